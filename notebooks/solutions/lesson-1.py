"""Solutions to the Python exercises of lesson 1, The bag."""

from fractions import Fraction


def expected_count(bag, colour, tries):
    return tries * Fraction(bag.count(colour), len(bag))


def chance_after(bag, eaten, colour):
    return Fraction(bag.count(colour) - eaten.count(colour), len(bag) - len(eaten))


def reds_to_eat(bag, target):
    reds = 0
    while chance_after(bag, ["red"] * reds, "blue") < target:
        reds += 1
    return reds
