"""Answers that a student might well give."""

from fractions import Fraction


def expected_count(bag, colour, tries):
    return tries / len(set(bag))


def chance_after(bag, eaten, colour):
    return Fraction(bag.count(colour) - eaten.count(colour), len(bag))


def reds_to_eat(bag, target):
    return bag.count("red") - bag.count("blue")
