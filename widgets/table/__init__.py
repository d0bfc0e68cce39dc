"""The playable table, for both games."""
