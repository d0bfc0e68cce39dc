"""Beat the odds: a game for a whole class, in which everyone guesses a chance and then sees the draw."""
