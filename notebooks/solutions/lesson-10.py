"""Solutions to the Python exercises of lesson 10, Gas or fire."""

from fractions import Fraction
from itertools import combinations, product


def just_one_hazard(bag, n):
    hands = list(product(bag, repeat=n))
    return Fraction(sum(("yellow" in hand) != ("orange" in hand) for hand in hands), len(hands))


def none_of(colours, bag, n):
    return Fraction(sum(candy not in colours for candy in bag), len(bag)) ** n


def both_hazards(bag, n):
    gas, fire = 1 - none_of(["yellow"], bag, n), 1 - none_of(["orange"], bag, n)
    either = 1 - none_of(["yellow", "orange"], bag, n)
    return gas + fire - either


def every_colour(bag, n):
    colours = set(bag)
    groups = [group for size in range(len(colours) + 1) for group in combinations(colours, size)]
    return sum((-1) ** len(group) * none_of(group, bag, n) for group in groups)
