"""A limit on how long handed-in problems may take to work out. It can refuse work, but never changes a mark."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

from station.errors import StationError

_limit = ContextVar("limit", default=(inf, ""))


@contextmanager
def within(seconds: float, refusal: str) -> Iterator[None]:
    token = _limit.set(min(_limit.get(), (monotonic() + seconds, refusal)))
    try:
        yield
    finally:
        _limit.reset(token)


def check_time() -> None:
    """Call it before each step that may be slow."""
    deadline, refusal = _limit.get()
    if monotonic() >= deadline:
        raise StationError(refusal)
