"""Inner Circle's views."""
