"""Solutions to the Python exercises of lesson 12, How likely?"""

from fractions import Fraction


def chance_of(bag, colour):
    return Fraction(bag.count(colour), len(bag))


def chance_of_not(bag, colour):
    return 1 - chance_of(bag, colour)


def best_bag(bags, colour):
    return max(bags, key=lambda bag: chance_of(bag, colour))
