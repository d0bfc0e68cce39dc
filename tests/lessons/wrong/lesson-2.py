"""Answers that a student might well give."""

from fractions import Fraction


def matching_colours(bag):
    return Fraction(1, len(set(bag)))


def fire_without_replacement(bag):
    return 1 - (1 - Fraction(bag.count("orange"), len(bag))) ** 2


def fire_in(bag, n):
    return min(1, n * Fraction(bag.count("orange"), len(bag)))
