"""Solutions to the Python exercises of lesson 13, Is it fair?"""

from fractions import Fraction
from itertools import combinations, product


def chance_to_move(results, faces=6):
    rolls = list(product(range(1, faces + 1), repeat=2))
    return Fraction(sum(abs(one - two) in results for one, two in rolls), len(rolls))


def moves_expected(results, rolls):
    return chance_to_move(results) * rolls


def fair_shares(faces):
    shares = [share for size in range(faces) for share in combinations(range(faces), size)]
    return sum(chance_to_move(share, faces) == Fraction(1, 2) for share in shares)
