"""What a live class adds up: one figure from each student's tallies, and the exact value that it closes in on."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

TALLY = "-tally"  # After a view's name in saved work: what its seed has come to, which a server cannot work out.
YES, NO = "yes", "no"
Reading = Callable[[str], float | None]  # From a result's words to its number, or None if it does not count.
_TALLIES = TypeAdapter(dict[str, dict[str, Annotated[int, Field(ge=0, le=10**8)]]])


def tallies_in(kept: Mapping[str, Any], view: str) -> dict[str, Counter[str]]:
    """How often each result came in a view, for each thing that it counts. Damaged tallies count for nothing."""
    try:
        tallies = _TALLIES.validate_python((kept.get(view + TALLY) or kept[view])[0], strict=True)
    except (ValidationError, TypeError, LookupError):
        return {}
    return {name: +Counter(tally) for name, tally in tallies.items()}


def one_of(*hits: str, among: Collection[str] = ()) -> Reading:
    """For a rate. With `among`, only the hits and those other results count."""
    return lambda result: True if result in hits else False if result in among or not among else None


def number_in(result: str) -> float | None:
    """The number that a result starts with, as in "12 draws"."""
    try:
        number = float(result.partition(" ")[0])
    except ValueError:
        return None
    return number if abs(number) < 1e9 else None


def from_up(least: float) -> Reading:
    """For the rate of results whose number is at least this."""
    return lambda result: None if (number := number_in(result)) is None else number >= least


class Pooled(NamedTuple):
    """`view` is the name given to `lesson.keep`, and `tally` is a rate's name, a histogram's label or a way to play.

    The figure is a rate, unless it is read with `number_in`: then it is a mean.
    """

    view: str
    tally: str
    exact: Fraction | float | None = None
    read: Reading = one_of(YES)
    title: str = ""

    @property
    def is_rate(self) -> bool:
        return self.read is not number_in
