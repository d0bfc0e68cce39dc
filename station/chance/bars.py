"""Which values a chart or a table has room for, and which of them share a bar."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from itertools import count
from math import floor, gcd, lcm, log10
from typing import Any

from station.chance.exact_numbers import as_fraction, is_number

FAINT = 2000  # A chart's ends leave out values that are this many times rarer than the mode.
FINEST = 10**6  # Values with no common denominator up to this are not looked at as evenly spaced.


@dataclass(frozen=True)
class Bins:
    """Bars of one width along the number line. Bar 0 begins at `start`, and each has room for `each` values."""

    start: Fraction
    step: Fraction
    each: int

    @property
    def width(self) -> Fraction:
        return self.step * self.each

    def index(self, value: Any) -> int:
        return (as_fraction(value) - self.start) // self.width

    def low(self, index: int) -> Fraction:
        return self.start + index * self.width

    def middle(self, index: int) -> Fraction:
        return self.low(index) + (self.width - self.step) / 2


def bins_for(values: Collection[Any], most: int) -> Bins:
    """A bar for each step between these numbers. If that is over `most` bars, for a round number of steps."""
    exact = [as_fraction(value) for value in values]
    low, span, unit = min(exact), max(exact) - min(exact), 1
    for value in exact:
        if (unit := lcm(unit, value.denominator)) > FINEST and span:
            step = Fraction(10) ** (floor(log10(span)) - 4)
            low -= low % step
            break
    else:
        step = Fraction(gcd(*(int((value - low) * unit) for value in exact)) or unit, unit)
    each = round_number((span / step + 1) / most)
    return Bins(low - low // step % each * step, step, each)


def round_number(least: Fraction | float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 … that is at least this."""
    return next(size for power in count() for size in (10**power, 2 * 10**power, 5 * 10**power) if size >= least)


def are_numbers(values: Collection[Any]) -> bool:
    """Whether they belong on a number line, as True and False do not."""
    return all(is_number(value) and not isinstance(value, bool) and abs(value) < 1e300 for value in values)


def without_tails(weights: Mapping[Any, Any]) -> list[Any]:
    """The values from the first that would show in a chart to the last."""
    values, tallest = list(weights), max(weights.values())
    clear = [place for place, weight in enumerate(weights.values()) if weight * FAINT >= tallest]
    return values[clear[0] : clear[-1] + 1]


def likeliest(weights: Mapping[Any, Any], most: int) -> list[Any]:
    """So many of the likeliest values, in their own order."""
    kept = set(nlargest(most, weights, key=weights.__getitem__))
    return [value for value in weights if value in kept]
