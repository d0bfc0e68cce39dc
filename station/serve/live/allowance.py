"""A limit on how fast somebody may ask for things."""

import time
from collections.abc import Callable

MOST_REMEMBERED = 5_000


class Allowance:
    """Each key may spend `most` at once, and earns it back at so much a second."""

    def __init__(self, most: float, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._a_second, self._clock = most, a_second, clock
        self._left: dict[str, tuple[float, float]] = {}

    def left(self, key: str) -> float:
        had, then = self._left.get(key, (self._most, self._clock()))
        return min(self._most, had + (self._clock() - then) * self._a_second)

    def spend(self, key: str, cost: float = 1) -> bool:
        if (left := self.left(key)) < cost:
            return False
        self._left.pop(key, None)
        self._left[key] = left - cost, self._clock()
        if len(self._left) > MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        return True
