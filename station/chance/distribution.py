"""An exact answer: every value that can happen, with its chance as a fraction."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from contextlib import suppress
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import floor, lcm, sqrt
from numbers import Real
from typing import Any, NoReturn

from station.chance import sampling, sums
from station.chance.exact_numbers import DIGITS, as_fraction, exact_weight, is_number
from station.chance.items import tally
from station.chance.showing import Display
from station.chance.showing import fraction_text as fraction_text
from station.chance.showing import value_text as value_text
from station.errors import StationError, quote, suggest


class Distribution(Mapping[Any, Fraction]):
    """A mapping from value to `Fraction` that never changes. A value that cannot happen has chance 0.

    Make one from equally likely outcomes, or from a weight for each value. An *event* is a function that says
    yes or no to a value, a collection of values, or one value.

    >>> die = Distribution(range(1, 7))
    >>> die.chance(lambda face: face > 4), die.chance(6, given={2, 4, 6}), die.mean
    (Fraction(1, 3), Fraction(1, 3), Fraction(7, 2))
    >>> Distribution({"red": 3, "blue": 1})["blue"]
    Fraction(1, 4)

    In a sum or a difference each part is independent, so `die + die` is two dice.

    >>> (die + die)[7], (die - die)[0], sum([die] * 3).cdf(4)
    (Fraction(1, 6), Fraction(1, 6), Fraction(1, 54))
    """

    _ruled_out: frozenset[Any] = frozenset()  # Values that were named, but cannot happen.
    _steps = 0  # The work that went into it, if it is a sum.
    __array_ufunc__ = None  # So a NumPy number leaves `number + die` to us.

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Any]) -> None:
        counts = _whole_numbers(weights) if isinstance(weights, Mapping) else tally(weights)
        values = [value for value, count in counts.items() if count]
        if not values:
            raise StationError("A distribution needs at least one value that can happen.")
        if all(issubclass(kind, Real) for kind in set(map(type, values))):
            values.sort()
        self._weights, self._total = {value: counts[value] for value in values}, sum(counts.values())
        if len(values) < len(counts):
            self._ruled_out |= counts.keys() - self._weights.keys()

    # A chance is a whole weight out of a total, since whole numbers are far quicker than fractions. A subclass may
    # set `_chances` instead, and those may add up to less than 1. Either form is made from the other when needed.

    @cached_property
    def _chances(self) -> dict[Any, Fraction]:
        return {value: Fraction(weight, self._total) for value, weight in self._weights.items()}

    @cached_property
    def _weights(self) -> dict[Any, int]:
        return {value: p.numerator * (self._total // p.denominator) for value, p in self._chances.items()}

    @cached_property
    def _total(self) -> int:
        return lcm(*(chance.denominator for chance in self._chances.values()))

    def __getitem__(self, value: Any) -> Fraction:
        return Fraction(self._weights.get(self._value(value), 0), self._total)

    def __contains__(self, value: object) -> bool:
        with suppress(StationError):
            return self._value(value) in self._weights
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def get(self, value: Any, default: Any = None) -> Any:
        return self[value] or default

    def items(self) -> ItemsView[Any, Fraction]:
        return self._chances.items()

    def values(self) -> ValuesView[Fraction]:
        return self._chances.values()

    def matches(self, event: Any) -> Callable[[Any], bool]:
        """The event as a function that says yes or no to a value."""
        if callable(event):
            return event
        if isinstance(event, Mapping) or (isinstance(event, bool) and not self.keys() <= {False, True, None}):
            raise StationError(
                f"{quote(event)} is no event. Give a value, a set of them, or a function that tests one."
            )
        if self._is_one_value(event):
            return {self._value(event)}.__contains__
        return event.__contains__ if isinstance(event, range) else set(map(self._value, event)).__contains__

    def chance(self, event: Any, *, given: Any = None) -> Fraction:
        """The chance of an event, or its chance once another is known to have happened."""
        if given is not None:
            return self.given(given).chance(event)
        happens = self.matches(event)
        return Fraction(sum(weight for value, weight in self._weights.items() if happens(value)), self._total)

    def cdf(self, value: Any) -> Fraction:
        """The chance of this value or less."""
        if not isinstance(value, Real) or value != value:
            raise StationError(f"cdf gives the chance of a number or less, and {quote(value)} is not a number.")
        limit: Any = as_fraction(value) if is_number(value) else value
        if is_number(value) and self._unlisted():
            self._value(floor(limit))  # Refused if the list stops short of it.
        return Fraction(sum(weight for number, weight in self._numbers() if number <= limit), self._total)

    def sample(self, rng: Any = None, n: int | None = None) -> Any:
        """One random value, or a list of `n`. `rng` is a `random.Random`, a NumPy generator or, with `n`, a seed."""
        return sampling.sample(*self._tickets, rng, n)

    @cached_property
    def _tickets(self) -> tuple[list[Any], list[int]]:
        """Any chance that is not listed goes to the value None."""
        return [*self, None], [*accumulate(self._weights.values()), self._total]

    def given(self, event: Any) -> Distribution:
        """The distribution once this event is known to have happened."""
        happens = self.matches(event)
        return self.bayes(lambda value: 1 if happens(value) else 0)

    def bayes(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution after some evidence, from the chance of that evidence under each value."""
        weights = {value: self._weights[value] * fit for value, fit in self.likelihoods(likelihood).items()}
        if not any(weights.values()):
            raise StationError("That cannot happen, so there are no chances given that it did.")
        return self._like(weights)

    def with_evidence(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> dict[Any, Fraction]:
        """The chance of each value and the evidence together. They add up to the chance of the evidence."""
        return {value: self._chances[value] * fit for value, fit in self.likelihoods(likelihood).items()}

    def likelihoods(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> dict[Any, int | Fraction]:
        """The chance of some evidence under each value. Under a value that a dict leaves out, it is 0."""
        if callable(likelihood):
            return {value: exact_weight(likelihood(value), value) for value in self}
        if not isinstance(likelihood, Mapping):
            raise StationError("Give the chance of the evidence under each value, as a function or a dict.")
        table = self._table(likelihood)
        if left_out := [value for value in self if value not in table]:
            for key in table:
                if not (key in self or key in self._ruled_out or isinstance(key, Real)):
                    raise StationError(f"There is no value {quote(key)}. {suggest(key, map(value_text, left_out))}")
        return {value: exact_weight(table.get(value, 0), value) for value in self}

    def map(self, function: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution of `function(value)`. A dict gives the new value for each old one."""
        weights: dict[Any, int] = {}
        apply = self._function(function)
        for value, weight in self._weights.items():
            result = apply(value)
            weights[result] = weights.get(result, 0) + weight
        return Distribution(weights)

    def __add__(self, other: Any) -> Distribution:
        """The sum of one value from each, taken independently. A number is a value that is certain."""
        other, total = _as_part(other), Distribution.__new__(Distribution)
        total._weights, total._steps = sums.add(self._addends(), other._addends(), self._steps + other._steps)
        total._total = self._total * other._total
        return total

    __radd__ = __add__

    def __neg__(self) -> Distribution:
        negative = Distribution({-value: weight for value, weight in self._addends().items()})
        negative._steps = self._steps
        return negative

    def __sub__(self, other: Any) -> Distribution:
        return self + -_as_part(other)

    def __rsub__(self, other: Any) -> Distribution:
        return -self + other

    def __mul__(self, other: Any) -> NoReturn:
        if isinstance(other, Distribution):
            raise StationError("For a product, write station.joint(a, b).map(lambda pair: pair[0] * pair[1]).")
        k = quote(other) if is_number(other) else 2
        several = f"For the total of {k} dice, write sum([die] * {k}). " if str(k).isdecimal() else ""
        raise StationError(
            f"Multiplying a distribution could mean two things. {several}"
            f"For one die's value times {k}, write die.map(lambda value: {k} * value)."
        )

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> NoReturn:
        raise StationError("To divide each value, write die.map(lambda value: value / 2).")

    def __gt__(self, other: Any) -> NoReturn:
        raise StationError(
            "A distribution is many values, so it is not larger or smaller. For the chance of more than 3, write "
            "die.chance(lambda value: value > 3). For one against another, write (a - b).chance(lambda gap: gap > 0)."
        )

    __ge__ = __lt__ = __le__ = __gt__

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * weight for value, weight in self._numbers()), self._total)

    @property
    def variance(self) -> Fraction:
        return Fraction(sum(value**2 * weight for value, weight in self._numbers()), self._total) - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation. It is a square root, so it is not a fraction."""
        return sqrt(self.variance)

    @property
    def mode(self) -> Any:
        """The likeliest value; of several, the first."""
        return max(self, key=self._weights.__getitem__)

    @property
    def median(self) -> Any:
        """The first value by which half of the chance is used up."""
        so_far = 0
        for value, (_, weight) in zip(self, self._numbers(), strict=True):
            so_far += weight
            if 2 * so_far >= self._total:
                return value
        raise StationError("Less than half of the chance is listed, so there is no median.")

    def _numbers(self) -> list[tuple[int | Fraction, int]]:
        self._check_numbers()
        return [(value if type(value) is int else as_fraction(value), ways) for value, ways in self._weights.items()]

    def _check_numbers(self) -> None:
        for value in self if set(map(type, self)) != {int} else ():
            if not is_number(value):
                raise StationError(f"{quote(value)} is not a number. Turn the values into numbers with .map(…) first.")

    def _addends(self) -> dict[Any, int]:
        self._check_numbers()
        return self._whole_weights()

    def _unlisted(self) -> int:
        return self._total - sum(self._weights.values())

    def _whole_weights(self) -> dict[Any, int]:
        """The weights, for combining with another distribution's. No chance may be missing from them."""
        if self._unlisted():
            raise StationError(
                "Some of the chance is not listed here, so it cannot be combined exactly. "
                "To suppose that a listed value happens, put it in station.Distribution(…) first."
            )
        return self._weights

    def _value(self, asked: Any) -> Any:
        """The value that is meant. One that only looks like a value here is refused, and not given chance 0."""
        if not isinstance(asked, Hashable):
            raise StationError(f"{quote(asked)} is not one value. For any of several, use .chance(…).")
        if asked in self._weights or asked in self._ruled_out:
            return asked
        if isinstance(asked, tuple) and not self._is_one_value(asked) and any(part in self for part in asked):
            raise StationError(f"{quote(asked)} is not one value. For any of several, use .chance(…).")
        if isinstance(asked, str | Real) and self and all(isinstance(v, tuple) or is_dataclass(v) for v in self):
            raise StationError(f"Each value here has several parts, unlike {quote(asked)}. Test them with a function.")
        if (spelt := _spelling(asked)) in self._spellings:
            raise StationError(f"There is no value {asked!r:.40}. Did you mean {self._spellings[spelt]!r:.40}?")
        return asked

    @cached_property
    def _spellings(self) -> dict[str, Any]:
        return {_spelling(value): value for value in self}

    def _is_one_value(self, event: Any) -> bool:
        if isinstance(event, tuple | frozenset):
            kind = tuple if isinstance(event, tuple) else frozenset
            return any(isinstance(value, kind) for value in self)
        return isinstance(event, str) or not isinstance(event, Iterable)

    def _table(self, table: Mapping[Any, Any]) -> dict[Any, Any]:
        """A dict with an entry for some values, under those values as they are written here."""
        entries: dict[Any, Any] = {}
        for key, entry in table.items():
            if entries.setdefault(self._value(key), entry) != entry:
                raise StationError(f"{quote(key)} is there twice, with different entries. Keep one.")
        return entries

    def _function(self, function: Any) -> Callable[[Any], Any]:
        if callable(function) or not isinstance(function, Mapping):
            return self.matches(function)
        table = self._table(function)
        if left_out := [value for value in self if value not in table]:
            raise StationError(f"The dict has no entry for {quote(left_out[0])}. Give one for every value.")
        return table.__getitem__

    def _like(self, weights: Mapping[Any, Any]) -> Distribution:
        """The same kind of distribution, with other chances."""
        other = copy.copy(self)
        for worked_out in ("_chances", "_tickets", "_steps"):
            vars(other).pop(worked_out, None)
        Distribution.__init__(other, weights)
        return other

    def _footnotes(self) -> list[str]:
        with suppress(StationError, OverflowError):
            if not all(isinstance(value, bool) for value in self):
                return [f"mean {float(self.mean):.4g}, standard deviation {self.sd:.4g}"]
        return []

    def _name(self, value: Any) -> str:
        """The value as a chart labels it."""
        return f"{value:.6g}" if isinstance(value, float) and len(str(value)) > DIGITS else value_text(value)

    def __repr__(self) -> str:
        return Display(self._weights, self._total, self._name, self._footnotes()).text()

    def _repr_html_(self) -> str:
        return Display(self._weights, self._total, self._name, self._footnotes()).html()


def _whole_numbers(weights: Mapping[Any, Any]) -> Mapping[Any, int]:
    """Whole weights in the same proportions."""
    if set(map(type, weights.values())) == {int} and min(weights.values()) >= 0:
        return weights
    exact = {value: exact_weight(weight, value) for value, weight in weights.items()}
    unit = lcm(*{weight.denominator for weight in exact.values()})
    return {value: weight.numerator * (unit // weight.denominator) for value, weight in exact.items()}


def _as_part(other: Any) -> Distribution:
    if isinstance(other, Distribution):
        return other
    if not is_number(other):
        raise StationError(f"A sum or a difference takes numbers and distributions of them, not {quote(other)}.")
    return Distribution({other: 1})


def _spelling(value: Any) -> str:
    """The same for values that are easily mixed up: 6 and "6", "red" and ("red",), 1/3 as a float and a Fraction."""
    inexact = isinstance(value, float | Fraction)
    return f"{float(value):.{DIGITS}g}" if inexact else value_text(value)
