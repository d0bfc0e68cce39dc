"""Station Lab."""
