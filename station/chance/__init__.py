"""Probability with no game in it: distributions, draws, events and intervals."""
