"""Views of chance that the lessons share, each usable in one line. `ChanceView` says what they have in common."""
