"""The designer's workbench, and the page of rulings."""
