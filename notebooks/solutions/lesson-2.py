"""Solutions to the Python exercises of lesson 2, Two candies."""

from fractions import Fraction
from itertools import permutations, product


def matching_colours(bag):
    pairs = list(product(bag, repeat=2))
    return Fraction(sum(first == second for first, second in pairs), len(pairs))


def fire_without_replacement(bag):
    pairs = list(permutations(bag, 2))
    return Fraction(sum("orange" in pair for pair in pairs), len(pairs))


def fire_in(bag, n):
    others = len(bag) - bag.count("orange")
    no_fire = Fraction(1)
    for drawn in range(n):
        no_fire *= Fraction(others - drawn, len(bag) - drawn)
    return 1 - no_fire
