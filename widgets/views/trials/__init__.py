"""Runs of trials, and the views that show them."""
