"""An axis of a plot: its range, its ticks, and where a value lies on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, isclose, isfinite, log10


@dataclass(frozen=True)
class Axis:
    """An end that is not given follows the data. `names` puts these ticks in place of round numbers."""

    title: str = ""
    low: float | None = None
    high: float | None = None
    percent: bool = False
    whole: bool = False
    log: bool = False
    downward: bool = False
    names: Mapping[float, str] | None = None


class Scale:
    """An axis that has been fitted to its data."""

    def __init__(self, axis: Axis, values: Iterable[float]) -> None:
        self.axis = axis
        usable = (value for value in (*values, *(axis.names or ())) if isfinite(value) and (value > 0 or not axis.log))
        found = [self._along(value) for value in usable] or [0, 1]
        least, most = min(found), max(found)
        margin = (abs(most) / 10 or 1) if isclose(least, most, rel_tol=1e-13) else (most - least) / 20
        self.low = least - margin if axis.low is None else self._along(axis.low)
        self.high = most + margin if axis.high is None else self._along(axis.high)
        if self.high <= self.low:
            self.high = self.low + (abs(self.low) / 10 or 1)

    def _along(self, value: float) -> float:
        return log10(max(value, 1e-300)) if self.axis.log else float(value)

    def meets(self, values: Sequence[float]) -> bool:
        """Is any of the stretch that these values cover on the axis?"""
        return self._along(min(values)) <= self.high and self._along(max(values)) >= self.low

    def part(self, value: float) -> float:
        """How far along the axis a value is, from 0 to 1. One that is off the axis stops at its end."""
        part = min(max((self._along(value) - self.low) / (self.high - self.low), 0), 1)
        return 1 - part if self.axis.downward else part

    def ticks(self, most: float) -> Mapping[float, str]:
        """Round values and their labels, with at most so many steps between them."""
        if self.axis.names is not None:
            return self.axis.names
        if self.axis.log and self.high - self.low >= 2:
            values = [10**power for power in _round_numbers(self.low, self.high, most, whole=True)]
        else:
            ends = [10**end if self.axis.log else end for end in (self.low, self.high)]
            values = _round_numbers(ends[0], ends[1], most, self.axis.whole)
        factor, unit = (100, "%") if self.axis.percent else (1, "")
        return {value: f"{value * factor:,.14g}{unit}".replace("-", "−") for value in values}


def _round_numbers(low: float, high: float, most: float, whole: bool) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten."""
    least = max((high - low) / min(max(most, 2), 12), whole, 1e-300)
    step = next(step for factor in (1, 2, 5, 10) if (step := factor * 10 ** floor(log10(least))) >= least * 0.999)
    return [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
