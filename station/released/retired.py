"""Released names that the engine no longer needs."""

from collections.abc import Iterator
from typing import Any

from station import games
from station.chance.exact_numbers import check_whole

GAMES = {name: entry.variant for name, entry in games.GAMES.items()}
RULINGS = {name: entry.rulings for name, entry in games.GAMES.items()}


def check_count(value: Any, place: str, most: int) -> int:
    return check_whole(value, place, 1, most)


def numpy_scores(test: Any, seed: int, measure: str) -> Iterator[float]:
    """`Fit.random_scores` for saved work whose seed is one of NumPy's."""
    import numpy

    rng, due = numpy.random.default_rng(seed), numpy.array([float(count) for count in test.expected.values()])
    while True:
        gaps = rng.multinomial(test.total, due / test.total, size=1000) - due
        yield from (abs(gaps) if measure == "gap" else gaps**2 / due).sum(axis=1).tolist()
