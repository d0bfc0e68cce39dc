"""A page's part in a live class: its line to the server, and the shared tables."""
