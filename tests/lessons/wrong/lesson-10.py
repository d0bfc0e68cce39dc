"""Answers that a student might well give."""

from fractions import Fraction
from math import prod


def some(colour, bag, n):
    return 1 - (1 - Fraction(bag.count(colour), len(bag))) ** n


def just_one_hazard(bag, n):
    """The two circles, overlap and all."""
    return some("yellow", bag, n) + some("orange", bag, n)


def both_hazards(bag, n):
    """As if gas and fire were independent."""
    return some("yellow", bag, n) * some("orange", bag, n)


def every_colour(bag, n):
    """As if the colours were."""
    return prod(some(colour, bag, n) for colour in set(bag))
