"""Station Escape once more, compiled by Numba. One seed gives the same game here as in the readable engine."""
