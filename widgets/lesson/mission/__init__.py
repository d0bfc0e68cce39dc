"""A lesson's mission on the page."""
