"""An exact answer: every value that can happen, with its chance as a fraction."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from contextlib import suppress
from dataclasses import is_dataclass
from fractions import Fraction
from functools import cached_property
from html import escape
from math import sqrt
from numbers import Real
from typing import Any

from station.chance.exact_numbers import DIGITS, as_fraction, exact_weight
from station.errors import StationError, quote, suggest
from station.words import percent

MOST_ROWS = 40  # Shown in a cell.


class Distribution(Mapping[Any, Fraction]):
    """A mapping from value to `Fraction` that never changes. A value that cannot happen has chance 0.

    Make one from equally likely outcomes, or from a weight for each value. An *event* is a function that says
    yes or no to a value, a collection of values, or one value.

    >>> die = Distribution(range(1, 7))
    >>> die.chance(lambda face: face > 4), die.chance(6, given={2, 4, 6}), die.mean
    (Fraction(1, 3), Fraction(1, 3), Fraction(7, 2))
    >>> Distribution({"red": 3, "blue": 1})["blue"]
    Fraction(1, 4)
    """

    _ruled_out: frozenset[Any] = frozenset()  # Values that were named, but cannot happen.

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Any]) -> None:
        counts = weights if isinstance(weights, Mapping) else Counter(weights)
        exact = {value: exact_weight(weight, value) for value, weight in counts.items()}
        total = sum(exact.values())
        if not total:
            raise StationError("A distribution needs at least one value that can happen.")
        values = [value for value in exact if exact[value]]
        if all(isinstance(value, Real) for value in values):
            values.sort()
        self._chances = {value: Fraction(exact[value], total) for value in values}
        self._ruled_out |= exact.keys() - self._chances.keys()

    def __getitem__(self, value: Any) -> Fraction:
        return self._chances.get(self._value(value), Fraction(0))

    def __contains__(self, value: object) -> bool:
        with suppress(StationError):
            return self._value(value) in self._chances
        return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def get(self, value: Any, default: Any = None) -> Any:
        return self._chances.get(self._value(value), default)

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
        return sum((chance for value, chance in self.items() if happens(value)), Fraction(0))

    def given(self, event: Any) -> Distribution:
        """The distribution once this event is known to have happened."""
        happens = self.matches(event)
        return self.bayes(lambda value: bool(happens(value)))

    def bayes(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution after some evidence, from the chance of that evidence under each value."""
        weights = self.with_evidence(likelihood)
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
        weights: dict[Any, Fraction] = {}
        apply = self._function(function)
        for value, chance in self.items():
            result = apply(value)
            weights[result] = weights.get(result, 0) + chance
        return Distribution(weights)

    @property
    def mean(self) -> Fraction:
        return sum((value * chance for value, chance in self._numbers()), Fraction(0))

    @property
    def variance(self) -> Fraction:
        return sum((value**2 * chance for value, chance in self._numbers()), -(self.mean**2))

    @property
    def sd(self) -> float:
        """The standard deviation. It is a square root, so it is not a fraction."""
        return sqrt(self.variance)

    @property
    def mode(self) -> Any:
        """The likeliest value; of several, the first."""
        return max(self, key=self.__getitem__)

    @property
    def median(self) -> Any:
        """The first value by which half of the chance is used up."""
        so_far = Fraction(0)
        for value, (_, chance) in zip(self, self._numbers(), strict=True):
            so_far += chance
            if 2 * so_far >= 1:
                return value
        raise StationError("Less than half of the chance is listed, so there is no median.")

    def _numbers(self) -> list[tuple[Fraction, Fraction]]:
        for value in self:
            if not isinstance(value, Real):
                raise StationError(f"{quote(value)} is not a number. Turn the values into numbers with .map(…) first.")
        return [(as_fraction(value), chance) for value, chance in self.items()]

    def _value(self, asked: Any) -> Any:
        """The value that is meant. One that only looks like a value here is refused, and not given chance 0."""
        if not isinstance(asked, Hashable):
            raise StationError(f"{quote(asked)} is not one value. For any of several, use .chance(…).")
        if asked in self._chances or asked in self._ruled_out:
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
        Distribution.__init__(other, weights)
        return other

    def _footnotes(self) -> list[str]:
        notes = [f"… and {len(self) - MOST_ROWS:,} more values"] if len(self) > MOST_ROWS else []
        with suppress(StationError):
            if not all(isinstance(value, bool) for value in self):
                notes.append(f"mean {float(self.mean):.4g}, standard deviation {self.sd:.4g}")
        return notes

    def _rows(self) -> list[tuple[str, str, Fraction]]:
        return [(value_text(value), fraction_text(self[value]), self[value]) for value in list(self)[:MOST_ROWS]]

    def __repr__(self) -> str:
        rows = self._rows()
        left, middle = (max((len(str(row[column])) for row in rows), default=0) for column in (0, 1))
        lines = [f"{value:<{left}}  {text:>{middle}}  {percent(chance):>6}" for value, text, chance in rows]
        return "\n".join([*lines, *self._footnotes()])

    def _repr_html_(self) -> str:
        tallest = max(self.values(), default=1)
        rows = "".join(
            f"<tr><td>{escape(value)}</td><td>{text}</td><td>{percent(chance)}</td><td><div style='height:.8em;"
            f"border-radius:3px;background:#5470e0;width:{float(chance / tallest) * 120:.0f}px'></div></td></tr>"
            for value, text, chance in self._rows()
        )
        notes = "".join(f"<div>{escape(note)}</div>" for note in self._footnotes())
        return f"<table><tr><th>value</th><th>chance</th><th></th><th></th></tr>{rows}</table>{notes}"


def value_text(value: Any) -> str:
    """A value as people write it: "red, blue" for a pair of draws."""
    return (", ".join(map(str, value)) or "nothing") if type(value) is tuple else str(value)


def fraction_text(number: Fraction) -> str:
    """The fraction, or a decimal if its digits are too many to read."""
    return str(number) if number.denominator < 10**9 else f"≈ {float(number):.4g}"


def _spelling(value: Any) -> str:
    """The same for values that are easily mixed up: 6 and "6", "red" and ("red",), 1/3 as a float and a Fraction."""
    inexact = isinstance(value, float | Fraction)
    return f"{float(value):.{DIGITS}g}" if inexact else value_text(value)
