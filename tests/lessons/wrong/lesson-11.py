"""Answers that a student might well give."""

from math import ceil, comb


def exactly_k(k, n, p):
    """Just one path."""
    return p**k * (1 - p) ** (n - k)


def draws_needed(p, sure):
    """Surely each draw adds p."""
    return ceil(sure / p)


def kth_orange_on(k, draw, p):
    """The oranges may come anywhere."""
    return comb(draw, k) * p**k * (1 - p) ** (draw - k)
