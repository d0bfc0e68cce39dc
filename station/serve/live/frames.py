"""The frame of a chart on the projector: students along the bottom, and their figures up the side."""

from collections.abc import Iterable
from math import ceil, floor, isfinite, log10

WIDTH, HEIGHT = 1200, 400  # Of all the charts on one screen.
MOST_STEPS = 5


class Frame:
    def __init__(self, places: int, values: Iterable[float], is_rate: bool, columns: int = 1) -> None:
        self.width, self.height = WIDTH / columns, HEIGHT
        self.left, self.right, self.top, self.bottom = 92, self.width - 16, 20, HEIGHT - 52
        self.gap = (self.right - self.left) / max(places, 6)
        self.radius = min(max(self.gap * 0.55, 5), 12)
        finite = [value for value in values if isfinite(value)] or [0, 1]
        least = (max(finite) - min(finite) or 1) / MOST_STEPS
        step = next(step for each in (1, 2, 2.5, 5, 10) if (step := each * 10 ** floor(log10(least))) >= least)
        first = floor(min(finite) / step + 1e-9)
        ticks = [n * step for n in range(first, max(ceil(max(finite) / step - 1e-9), first + 1) + 1)]
        self._low, self._high = ticks[0], ticks[-1]
        self.ticks = {tick: f"{tick * 100:.6g}%" if is_rate else f"{tick:.6g}" for tick in ticks}

    def x(self, place: float) -> float:
        return round(self.left + (place + 0.5) * self.gap, 1)

    def y(self, value: float) -> float:
        """A value that is off the chart stops at its edge."""
        part = min(max((float(value) - self._low) / (self._high - self._low), 0), 1)
        return round(self.bottom - part * (self.bottom - self.top), 1)

    def points(self, values: Iterable[float]) -> list[str]:
        return [f"{self.x(place)},{self.y(value)}" for place, value in enumerate(values)]
