"""Answers that a student might well give."""

from fractions import Fraction
from itertools import product
from math import comb, sqrt


def standard_error(wins_a, wins_b, games):
    return sum(sqrt(wins / games * (1 - wins / games) / games) for wins in (wins_a, wins_b))


def chance_of_gap(p, games, gap):
    chances = {wins: comb(games, wins) * p**wins * (1 - p) ** (games - wins) for wins in range(games + 1)}
    return sum(chances[a] * chances[b] for a, b in product(chances, repeat=2) if a - b >= gap)


def shuffle_test(wins_a, wins_b, games):
    return Fraction(comb(games, wins_a) * comb(games, wins_b), comb(2 * games, wins_a + wins_b))
