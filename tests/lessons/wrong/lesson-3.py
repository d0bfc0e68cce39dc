"""Answers that a student might well give."""

from fractions import Fraction
from itertools import product


def both_given_one(bag):
    """One is orange, so surely only the other matters."""
    return Fraction(bag.count("orange"), len(bag))


def first_given_second(bag, colour):
    """Surely the second draw can say nothing about the first."""
    return Fraction(bag.count("orange"), len(bag))


def independent(bag, a, b):
    """Never together."""
    return not any(a(pair) and b(pair) for pair in product(bag, repeat=2))
