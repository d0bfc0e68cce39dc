"""The widget that shows a `Plot` or a `Scene`, and saves it."""
