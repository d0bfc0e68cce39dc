"""Answers that a student might well give."""

from fractions import Fraction


def chance_of(bag, colour):
    return Fraction(1, len(set(bag)))


def chance_of_not(bag, colour):
    return len(bag) - bag.count(colour)


def best_bag(bags, colour):
    return max(bags, key=lambda bag: bag.count(colour))
