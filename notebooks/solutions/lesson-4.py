"""Solutions to the Python exercises of lesson 4, How long will it hold?"""

from collections import Counter
from fractions import Fraction


def still_holds(life, n):
    return sum(chance for draws, chance in life.items() if draws > n)


def draws_left(life, n):
    return sum((draws - n) * chance for draws, chance in life.items() if draws > n) / still_holds(life, n)


def last_draws(missing, room):
    life, lacking = {}, {missing: Fraction(1)}  # The chance of lacking each number of hazards.
    for draw in range(1, room + 1):
        after = Counter()
        for count, chance in lacking.items():
            after[count - 1] += chance * Fraction(count, 6)
            after[count] += chance * Fraction(6 - count, 6)
        life[draw] = after.pop(0, 0)
        lacking = after
    life[room + 1] = sum(lacking.values())
    return life
