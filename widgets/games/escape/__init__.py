"""Station Escape's views."""
