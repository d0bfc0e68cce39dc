"""Random scoops from an endless supply: how many of each kind, without drawing them one by one."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import sqrt
from operator import add, sub
from random import Random

WIDEST = 100  # Beyond this standard deviation the bell curve is off by under 0.07%, and takes the place of a table.


def scoops(size: int, shares: Sequence[Fraction], rng: Random) -> Iterator[tuple[int, ...]]:
    """Scoop after scoop of this size. Each kind takes its part of what the kinds before it have left."""
    kinds = [_binomial(float(share / sum(shares[place:])), rng) for place, share in enumerate(shares[:-1])]
    while True:
        counts, left = [], [size] * 500  # Many scoops at a time are much quicker than one.
        for successes in kinds:
            counts.append([next(successes(n)) for n in left])
            left = list(map(sub, left, counts[-1]))
        yield from zip(*counts, left, strict=True)


def _binomial(p: float, rng: Random) -> Callable[[int], Iterator[int]]:
    @lru_cache(maxsize=4096)
    def successes(n: int) -> Iterator[int]:
        """Again and again, how many of n trials succeed: a random number, looked up in a table of the chances."""
        mean, sd = n * p, sqrt(n * p * (1 - p))
        if sd > WIDEST:
            return map(round, map(rng.gauss, repeat(mean), repeat(sd)))
        for unit in (100, 100**2, 100**3):  # 23,456 trials are 56, 3,400 and 20,000, so that few tables are needed.
            if n > 1000 and 0 < n % unit < n:
                return map(add, successes(n % unit), successes(n - n % unit))
        fewest, most, weights = max(0, int(mean - 7 * sd - 8)), min(n, int(mean + 7 * sd + 8)), [1.0]
        for k in range(fewest, most):
            weights.append(weights[-1] * (n - k) / (k + 1) * p / (1 - p))
        totals = list(accumulate(weights))
        return (fewest + bisect(totals, rng.random() * totals[-1]) for _ in repeat(None))

    return successes
