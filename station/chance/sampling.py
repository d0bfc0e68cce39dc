"""Random values with exact chances, from whichever generator is at hand."""

import random
from collections.abc import Callable
from numbers import Integral
from typing import Any

from station.chance.exact_numbers import check_count
from station.errors import StationError, TooLargeError, quote

MOST_SAMPLES = 1_000_000


def sample(value_of: Callable[[int], Any], tickets: int, rng: Any, n: Any) -> Any:
    """One value, or a list of `n`. Each is the value of a ticket from a hat, and these are numbered from 0."""
    if n is None and isinstance(rng, Integral):
        raise StationError(f"For {rng} values, write .sample(n={rng}). For a seed, .sample(random.Random({rng})).")
    size = 1 if n is None else check_count(n, "The size of a sample")
    if size > MOST_SAMPLES:
        raise TooLargeError(f"A sample of {size:,} is too large. Take up to {MOST_SAMPLES:,} at a time.")
    ticket = _generator(rng).randrange  # Whole numbers of any length, so nothing is rounded.
    taken = [value_of(ticket(tickets)) for _ in range(size)]
    return taken[0] if n is None else taken


def _generator(rng: Any) -> Any:
    if rng is None:
        return random
    if isinstance(rng, Integral):
        return random.Random(int(rng))
    if not isinstance(rng, type):
        if hasattr(rng, "randrange"):
            return rng
        if callable(getattr(rng, "bytes", None)):  # NumPy's, whose own whole numbers stop at 64 bits.
            return random.Random(rng.bytes(16))
    raise StationError(f"A sample needs a generator, such as random.Random(1), or a seed, not {quote(rng)}.")
