"""Solutions to the Python exercises of lesson 3, Given that it burns."""

from fractions import Fraction
from itertools import permutations, product


def both_given_one(bag):
    kept = [pair for pair in product(bag, repeat=2) if "orange" in pair]
    return Fraction(kept.count(("orange", "orange")), len(kept))


def first_given_second(bag, colour):
    firsts = [first for first, second in permutations(bag, 2) if second == colour]
    return Fraction(firsts.count("orange"), len(firsts))


def independent(bag, a, b):
    pairs = list(product(bag, repeat=2))
    kept = [pair for pair in pairs if b(pair)]
    return Fraction(sum(map(a, kept)), len(kept)) == Fraction(sum(map(a, pairs)), len(pairs))
