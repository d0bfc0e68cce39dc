"""Solutions to the Python exercises of lesson 8, Is the rulebook right?"""

from fractions import Fraction
from itertools import product
from math import comb, sqrt


def standard_error(wins_a, wins_b, games):
    a, b = wins_a / games, wins_b / games
    return sqrt(a * (1 - a) / games + b * (1 - b) / games)


def chance_of_gap(p, games, gap):
    chances = {wins: comb(games, wins) * p**wins * (1 - p) ** (games - wins) for wins in range(games + 1)}
    return sum(chances[a] * chances[b] for a, b in product(chances, repeat=2) if abs(a - b) >= gap)


def shuffle_test(wins_a, wins_b, games):
    wins, ways = wins_a + wins_b, 0
    for to_a in range(wins + 1):
        to_b = wins - to_a
        if abs(to_a - to_b) >= abs(wins_a - wins_b):
            ways += comb(games, to_a) * comb(games, to_b)
    return Fraction(ways, comb(2 * games, wins))
