"""A class's own candy counts, and the test of a claim about them."""
