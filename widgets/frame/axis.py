"""An axis of a plot: its range, its ticks, and where a value lies on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10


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
        found = [self._along(value) for value in (*values, *(axis.names or ())) if isfinite(value)] or [0, 1]
        margin = (max(found) - min(found)) / 20 or abs(found[0]) / 10 or 1
        self.low = min(found) - margin if axis.low is None else self._along(axis.low)
        self.high = max(found) + margin if axis.high is None else self._along(axis.high)
        if self.high <= self.low:
            self.high = self.low + 1

    def _along(self, value: float) -> float:
        return log10(max(value, 1e-300)) if self.axis.log else float(value)

    def part(self, value: float) -> float:
        """How far along the axis a value is, from 0 to 1. One that is off the axis stops at its end."""
        part = min(max((self._along(value) - self.low) / (self.high - self.low), 0), 1)
        return 1 - part if self.axis.downward else part

    def ticks(self, most: float) -> Mapping[float, str]:
        """Round values and their labels, with at most so many steps between them."""
        if self.axis.names is not None:
            return self.axis.names
        least = max((self.high - self.low) / max(most, 2), self.axis.whole or self.axis.log)
        step = next(step for factor in (1, 2, 5, 10) if (step := factor * 10 ** floor(log10(least))) >= least * 0.999)
        values = [n * step for n in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]
        return {value: self._label(value) for value in ([10**n for n in values] if self.axis.log else values)}

    def _label(self, value: float) -> str:
        return (f"{value * 100:,.10g}%" if self.axis.percent else f"{value:,.10g}").replace("-", "−")
