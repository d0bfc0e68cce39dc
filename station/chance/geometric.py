"""Waiting for a first success. There is no longest wait, so the answers come from formulas and not from a list."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, inf, log, log1p, sqrt
from typing import TYPE_CHECKING, Any, NoReturn

from station.chance import sampling
from station.chance.distribution import Distribution
from station.chance.exact_numbers import as_fraction, check_chance, check_whole, is_number
from station.chance.showing import MOST_ROWS, Display, chance_frame
from station.chance.weights import check_length
from station.errors import StationError, TooLargeError, quote
from station.words import percent

if TYPE_CHECKING:
    import pandas as pd

LONGEST_POWER = 1_000_000  # Binary digits in the chance of a long wait.
MOST_LISTED = 2_000
RARE = Fraction(1, 1000)  # A table stops when less chance than this is left.
RAREST = Fraction(1, 10**100)
FINE = 2**53  # A float tells this many numbers apart between 0 and 1.


def geometric(p: Any) -> Geometric:
    """The number of tries up to and including the first success, if each has chance `p`.

    >>> wait = geometric(1 / 6)
    >>> print(wait[3], wait.cdf(2), wait.mean, wait.variance)
    25/216 11/36 6 30
    """
    chance = check_chance(p, "The chance of a success")
    if chance < RAREST:
        raise StationError("With no real chance of a success, the wait never ends. Give a chance above 0.")
    return Geometric(chance)


@dataclass(frozen=True, repr=False)
class Geometric:
    """The chance of each wait: 1, 2, 3 and so on without end. An event is one wait, or a set or a range of them."""

    p: Fraction
    __array_ufunc__ = None

    def __getitem__(self, tries: Any) -> Fraction:
        """Every try but the last is a miss."""
        return self._misses(round(tries) - 1) * self.p if tries in self else Fraction(0)

    def __contains__(self, tries: Any) -> bool:
        if isinstance(tries, bool) or not is_number(tries):
            raise StationError(
                f"A wait is a number of tries, such as 3, and {quote(tries)} is not. For several, use .chance(…)."
            )
        n = as_fraction(tries)
        return n == 1 or (n > 1 and n.denominator == 1 and self.p < 1)

    def cdf(self, tries: Any) -> Fraction:
        """The chance of a success within this many tries."""
        if tries == inf:
            return Fraction(1)
        if not is_number(tries):
            raise StationError(f"cdf gives the chance of a number or less, and {quote(tries)} is not a number.")
        return 1 - self._misses(max(0, floor(as_fraction(tries))))

    def chance(self, event: Any, *, given: Any = None) -> Fraction:
        """The chance of an event. With `given`, there is an end to the waits, so the event may be a function too."""
        if given is not None:
            return self.given(given).chance(event)
        if isinstance(event, range) and event and event.step == 1:
            return self.cdf(event.stop - 1) - self.cdf(event.start - 1)
        return sum(self._listed(event).values(), Fraction(0))

    def given(self, event: Any) -> Distribution:
        """The distribution once the wait is known to be one of these."""
        chances = self._listed(event)
        if not (total := sum(chances.values())):
            raise StationError("That cannot happen, so there are no chances given that it did.")
        return Distribution({tries: chance / total for tries, chance in chances.items()})

    @property
    def mean(self) -> Fraction:
        return 1 / self.p

    @property
    def variance(self) -> Fraction:
        return (1 - self.p) / self.p**2

    @property
    def sd(self) -> float:
        return sqrt(self.variance)

    @property
    def mode(self) -> int:
        return 1

    @property
    def median(self) -> int | Fraction:
        """The middle wait. If the chance splits exactly in half between two waits, it is halfway between them."""
        return Fraction(3, 2) if self.p == Fraction(1, 2) else self._tries_to_leave(1 / 2)

    def sample(self, rng: Any = None, n: int | None = None) -> Any:
        """One random wait, or a list of `n`. `rng` is a `random.Random`, a NumPy generator or, with `n`, a seed."""
        return sampling.sample(lambda ticket: self._tries_to_leave((ticket + 1) / FINE), FINE, rng, n)

    def to_frame(self, up_to: int | None = None) -> pd.DataFrame:
        """A pandas table of the waits `up_to` some number of tries. Its last row has all the longer ones."""
        last = self._last_shown() if up_to is None else check_whole(up_to, "up_to", 1, MOST_LISTED)
        chances: dict[Any, Fraction] = {**self._listed(range(1, last + 1))}
        if self.p < 1:
            chances[f"more than {last}"] = self._misses(last)
        return chance_frame(chances)

    def _misses(self, tries: int) -> Fraction:
        """The chance of so many misses in a row."""
        if self.p < 1 and tries * self.p.denominator.bit_length() > LONGEST_POWER:
            raise TooLargeError(
                "That wait is too long to work out exactly. In decimals, the chance of n misses in a row is "
                "(1 - p) ** n."
            )
        return (1 - self.p) ** tries

    def _tries_to_leave(self, chance: float) -> int:
        """The fewest tries after which no more than this chance is left of still waiting."""
        return 1 if float(self.p) == 1 else max(1, ceil(log(chance) / log1p(-self.p)))

    def _listed(self, event: Any) -> dict[int, Fraction]:
        if callable(event) or isinstance(event, Mapping):
            self._refuse()
        several = event if isinstance(event, Collection) and not isinstance(event, str) else [event]
        if len(several[: MOST_LISTED + 1] if isinstance(several, range) else several) > MOST_LISTED:
            raise TooLargeError(f"Those are too many waits to list. Keep to {MOST_LISTED:,}, or use .cdf(…).")
        waits = sorted({round(tries) for tries in several if tries in self})
        check_length(len(waits), max(waits, default=0) * self.p.denominator.bit_length())
        return {tries: self[tries] for tries in waits}

    def _refuse(self, *_: Any) -> NoReturn:
        raise StationError(
            "There is no longest wait, so the waits cannot all be listed, tested or combined. Write wait.cdf(3) for "
            "3 tries or fewer, 1 - wait.cdf(3) for more, or wait.chance(range(2, 6)) for 2 to 5. For anything else, "
            "simulate it with wait.sample(n=1000)."
        )

    __iter__ = __len__ = __neg__ = __abs__ = __gt__ = __ge__ = __lt__ = __le__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse
    map = bayes = items = keys = values = _refuse

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        if is_number(other):
            raise StationError(f"A wait can be many numbers, so it is not equal to one. Write .chance({quote(other)}).")
        return isinstance(other, Geometric) and self.p == other.p

    def __hash__(self) -> int:
        """So a wait is refused as a second stage, and not taken for a single value."""
        self._refuse()

    def _last_shown(self) -> int:
        return min(MOST_ROWS, self._tries_to_leave(float(RARE)))

    def _display(self) -> Display:
        last = self._last_shown()
        total = self.p.denominator**last
        weights = {tries: int(self[tries] * total) for tries in range(1, last + 1)}
        notes = [f"more than {last}: {percent(self._misses(last))}"] if self.p < 1 else []
        return Display(weights, total, str, [*notes, f"mean {float(self.mean):.4g}, standard deviation {self.sd:.4g}"])

    def __repr__(self) -> str:
        return self._display().text()

    def _repr_html_(self) -> str:
        return self._display().html()
