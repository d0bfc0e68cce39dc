"""A number from a sample, with its 95% interval. Only the standard library is needed here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape
from statistics import NormalDist
from typing import Any, Self

from station.chance.curves import t_within
from station.errors import StationError, quote
from station.words import percent

CONFIDENCE = 0.95


@dataclass(frozen=True, repr=False)
class Estimate:
    """`value` is the best guess from `n` trials, and `low` to `high` is its interval."""

    value: float
    low: float
    high: float
    n: int
    is_rate: bool = True  # A chance, shown as a percentage, and not an average.

    @property
    def margin(self) -> float:
        """The farthest that the interval reaches from the value."""
        return max(self.value - self.low, self.high - self.value)

    @property
    def has_interval(self) -> bool:
        """False for the average of a single game, whose interval is endless."""
        return self.margin < math.inf

    def within(self, least: float, most: float = math.inf) -> Self:
        """The same, for a number that cannot lie beyond these ends."""
        return replace(self, low=max(self.low, min(least, self.value)), high=min(self.high, max(most, self.value)))

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __float__(self) -> float:
        return self.value

    def format(self, number: float) -> str:
        """One of this estimate's numbers as text, with enough decimals to show the interval's width."""
        if not self.is_rate:
            return f"{number:,.{3 if self.margin < 0.01 else 2}f}"
        if 0 < self.margin < 0.001 and 0.005 <= abs(number) <= 0.995:
            return f"{number:.{2 if self.margin >= 0.0001 else 3}%}"
        return percent(number)

    @property
    def brief(self) -> str:
        """The value and its interval, for a table that gives n elsewhere."""
        reach = f"{self.format(self.low)} to {self.format(self.high)}" if self.has_interval else "no interval"
        return f"{self.format(self.value)} ({reach})"

    def __repr__(self) -> str:
        return f"{self.brief[:-1]}, n = {self.n:,})"

    def _repr_html_(self) -> str:
        return escape(repr(self))


def z_score(confidence: float = CONFIDENCE) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for 95%."""
    if not 0 < confidence < 1:
        raise StationError(f"A confidence lies between 0 and 1, such as 0.95, and {quote(confidence)} does not.")
    return NormalDist().inv_cdf((1 + confidence) / 2)


def wilson(successes: float, n: int, confidence: float = CONFIDENCE) -> Estimate:
    """The chance of success, with Wilson's interval, which keeps its width at 0% and 100%.

    >>> wilson(0, 20)
    0% (0% to 16.1%, n = 20)
    """
    if n < 1 or not 0 <= successes <= n:
        raise StationError(
            f"{quote(successes)} successes in {quote(n)} trials cannot be. "
            "Give at least 1 trial, and no more successes than trials."
        )
    return _score_interval(float(successes / n), int(n), n, z_score(confidence))


def textbook(hits: float, n: int, confidence: float) -> Estimate:
    """Wald's interval: the share, give or take so many standard errors."""
    share = hits / n
    reach = z_score(confidence) * math.sqrt(share * (1 - share) / n)
    return Estimate(share, max(0.0, share - reach), min(1.0, share + reach), n)


def _score_interval(share: float, n: int, worth: float, z: float) -> Estimate:
    """Wilson's interval for `n` trials that tell as much as `worth` yes-or-no trials would."""
    pull = z * z / worth
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(
        share, max(centre - reach, 0.0) if share else 0.0, min(centre + reach, 1.0) if share < 1 else 1.0, n
    )


def moments(tally: Mapping[Any, int]) -> tuple[int, float, float]:
    """The count, mean and variance of a sample given as {value: how often it came}."""
    n = sum(tally.values())
    mean = math.fsum(value * count for value, count in tally.items()) / n
    return n, mean, math.fsum((value - mean) ** 2 * count for value, count in tally.items()) / n


def share_estimate(tally: Mapping[float, int], confidence: float = CONFIDENCE) -> Estimate:
    """The mean of a share that each game gives, such as the share of its seats that escaped.

    The seats of one game are not independent, so the games' own spread says how many yes-or-no trials they
    are worth. That spread is taken with one made-up game at each extreme, so that it is never zero.
    """
    n, share, _ = moments(tally)
    padded = {0.0: 0, 1.0: 0, **tally}
    padded[0.0] += 1
    padded[1.0] += 1
    _, centre, variance = moments(padded)
    return _score_interval(share, n, n * centre * (1 - centre) / variance, z_score(confidence))


def mean_estimate(
    n: int, mean: float, variance: float, confidence: float = CONFIDENCE, *, third: float = 0
) -> Estimate:
    """An average, with Student's interval. Values that never varied are allowed a few that are off by 1.

    `third` is the mean cubed distance from the mean. A sample with too few of the rare, far values has too small a
    spread as well, so the interval reaches farther to that side, as Wilson's does for a rare success.
    """
    if n < 2:
        return Estimate(mean, -math.inf, math.inf, n, is_rate=False)
    pull = t_score(n - 1, confidence) ** 2 / (n - 1)
    if not variance:
        return Estimate(mean, mean - pull, mean + pull, n, is_rate=False)
    near, lean = math.sqrt(pull * variance), pull * abs(third) / variance / 2
    far = lean + math.hypot(lean, near)
    below, above = (near, far) if third > 0 else (far, near)
    return Estimate(mean, mean - below, mean + above, n, is_rate=False)


def tally_estimate(tally: Mapping[Any, int], confidence: float = CONFIDENCE) -> Estimate:
    """The average of a sample given as {value: how often it came}."""
    n, mean, variance = moments(tally)
    third = math.fsum((value - mean) ** 3 * count for value, count in tally.items()) / n
    return mean_estimate(n, mean, variance, confidence, third=third)


def array_estimate(values: Any, confidence: float = CONFIDENCE) -> Estimate:
    """The average of a NumPy array."""
    mean = float(values.mean())
    third = float(((values - mean) ** 2 * (values - mean)).mean())
    return mean_estimate(len(values), mean, float(values.var()), confidence, third=third)


def t_score(freedom: int, confidence: float = CONFIDENCE) -> float:
    """Student's t in place of `z_score`. With many degrees of freedom, a small correction to that is enough."""
    z = z_score(confidence)
    if freedom >= 30:
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = z, 1e17
    for _ in range(60):  # Close in on it. The ends are far apart, so try their geometric mean.
        middle = math.sqrt(low * high)
        low, high = (middle, high) if t_within(middle, freedom) < confidence else (low, middle)
    return high
