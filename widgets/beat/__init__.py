"""The page for Beat the odds with one projector and no devices."""
