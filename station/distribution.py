"""An exact answer: every value that can happen, with its chance as a fraction."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from contextlib import suppress
from fractions import Fraction
from html import escape
from math import sqrt
from numbers import Real
from typing import Any

from station.errors import StationError, quote
from station.words import percent

MOST_ROWS = 40  # Shown in a cell.


class Distribution(Mapping[Any, Fraction]):
    """A mapping from value to `Fraction` that never changes. A value that cannot happen has chance 0.

    Make one from equally likely outcomes, or from a weight for each value. An *event* is a function that says
    yes or no to a value, a set, list or range of values, or one value.

    >>> die = Distribution(range(1, 7))
    >>> die.chance(lambda face: face > 4), die.chance(6, given={2, 4, 6}), die.mean
    (Fraction(1, 3), Fraction(1, 3), Fraction(7, 2))
    >>> Distribution({"red": 3, "blue": 1})["blue"]
    Fraction(1, 4)
    """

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

    def __getitem__(self, value: Any) -> Fraction:
        return self._chances.get(value, Fraction(0))

    def __contains__(self, value: object) -> bool:
        return value in self._chances

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def get(self, value: Any, default: Any = None) -> Any:
        return self._chances.get(value, default)

    def items(self) -> ItemsView[Any, Fraction]:
        return self._chances.items()

    def values(self) -> ValuesView[Fraction]:
        return self._chances.values()

    def matches(self, event: Any) -> Callable[[Any], bool]:
        """The event as a function that says yes or no to a value."""
        if callable(event):
            return event
        if isinstance(event, set | frozenset | list | range):
            return event.__contains__
        return lambda value: value == event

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
        of = likelihood if callable(likelihood) else lambda value: likelihood.get(value, 0)
        weights = {value: chance * exact_weight(of(value), value) for value, chance in self.items()}
        if not any(weights.values()):
            raise StationError("That cannot happen, so there are no chances given that it did.")
        return self._like(weights)

    def map(self, function: Callable[[Any], Any]) -> Distribution:
        """The distribution of `function(value)`."""
        weights: dict[Any, Fraction] = {}
        apply = self.matches(function)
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
        return [(Fraction(value), chance) for value, chance in self.items()]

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


def exact_weight(weight: Any, value: Any) -> int | Fraction:
    """The weight of a value as an exact number."""
    with suppress(ValueError, ZeroDivisionError):
        if not isinstance(weight, int | Fraction):
            weight = Fraction(str(weight)) if isinstance(weight, Real) else None  # So 0.1 is 1/10.
        if weight is not None and weight >= 0:
            return weight
    raise StationError(f"The weight of {quote(value)} must be a number, 0 or more.")
