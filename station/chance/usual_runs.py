"""How many successes most runs have, for the band on a chart of a relative frequency."""

from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from station.chance.estimates import CONFIDENCE, z_score

WIDEST = 10  # Beyond this standard deviation the bell curve's ends are within one success of the true ones.


def usual_successes(trials: int, chance: Fraction, bag: int | None = None) -> tuple[int, int]:
    """The fewest and the most, leaving out up to 2.5% of runs on each side. From a `bag` of so many, none goes back.

    >>> usual_successes(10, Fraction(1, 2)), usual_successes(10, Fraction(1, 2), bag=10)
    ((2, 8), (5, 5))
    """
    p = float(chance)
    mean, sd = trials * p, sqrt(trials * p * (1 - p) * ((bag - trials) / max(1, bag - 1) if bag else 1))
    if not 0 < sd <= WIDEST:
        return round(mean - z_score() * sd), round(mean + z_score() * sd)
    hits, misses = (int(bag * chance), int(bag * (1 - chance))) if bag else (trials, trials)
    fewest, most = max(0, trials - misses, int(mean - 6 * sd - 6)), min(trials, hits, int(mean + 6 * sd + 6))
    weights = [1.0]
    for k in range(fewest, most):
        odds = (hits - k) / (misses - trials + k + 1) if bag else p / (1 - p)
        weights.append(weights[-1] * (trials - k) / (k + 1) * odds)
    running, tail = list(accumulate(weights)), (1 - CONFIDENCE) / 2
    return fewest + bisect_left(running, running[-1] * tail), fewest + bisect_left(running, running[-1] * (1 - tail))
