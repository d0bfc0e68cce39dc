"""An exact answer: every value that can happen, with its chance as a fraction."""

from __future__ import annotations

import copy
from bisect import bisect
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, sqrt
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn

from station.chance import sampling, sums
from station.chance.askable import Askable
from station.chance.decimals import tidy_counts
from station.chance.exact_numbers import DIGITS, as_fraction, is_number
from station.chance.items import tally
from station.chance.showing import Display, chance_frame, value_text
from station.chance.weights import chance_under, check_length, over_one_denominator, whole_weights
from station.errors import StationError, TooLargeError, quote

if TYPE_CHECKING:
    import pandas as pd

MOST_PATHS = 2_000_000  # Through two stages.


class Distribution(Askable):
    """A mapping from value to `Fraction` that never changes. A value that cannot happen has chance 0.

    Make one from equally likely outcomes, or from a weight or a chance for each value. An *event* is a function
    that says yes or no to a value, a collection of values, or one value.

    >>> die = Distribution(range(1, 7))
    >>> die.chance(lambda face: face > 4), die.chance(6, given={2, 4, 6}), die.mean
    (Fraction(1, 3), Fraction(1, 3), Fraction(7, 2))
    >>> Distribution({"red": 3, "blue": 1})["blue"]
    Fraction(1, 4)

    In a sum, a difference or a product each part is independent, so `die + die` is two dice.

    >>> (die + die)[7], (die - die)[0], sum([die] * 3).cdf(4)
    (Fraction(1, 6), Fraction(1, 6), Fraction(1, 54))
    >>> (die * die)[12], abs(die - die)[1]
    (Fraction(1, 9), Fraction(5, 18))
    """

    _steps = 0  # The work that went into it, if it is a sum or a product.
    __array_ufunc__ = None  # So a NumPy number leaves `number + die` to us.

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Any]) -> None:
        if isinstance(weights, Distribution):
            self._keep(weights._weights)
        else:
            self._keep(tidy_counts(whole_weights(weights)) if isinstance(weights, Mapping) else tally(weights))

    def _keep(self, counts: Mapping[Any, int]) -> None:
        """Take whole weights for values that are tidy already."""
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

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real) or (isinstance(other, str | tuple) and other in self):
            raise StationError(
                f"A distribution is many values, so it is not equal to one. For the chance of {quote(other)}, "
                f"write .chance({other!r:.40})."
            )
        return super().__eq__(other)

    def get(self, value: Any, default: Any = None) -> Any:
        return self[value] or default

    def items(self) -> ItemsView[Any, Fraction]:
        return self._chances.items()

    def values(self) -> ValuesView[Fraction]:
        return self._chances.values()

    def chance(self, event: Any, *, given: Any = None) -> Fraction:
        """The chance of an event, or its chance once another is known to have happened."""
        if given is not None:
            return self.given(given).chance(event)
        return Fraction(sum(map(self._weights.__getitem__, self._where(event))), self._total)

    def cdf(self, value: Any) -> Fraction:
        """The chance of this value or less."""
        if not isinstance(value, Real) or value != value:
            raise StationError(f"cdf gives the chance of a number or less, and {quote(value)} is not a number.")
        limit: Any = as_fraction(value) if is_number(value) else value
        self._check_numbers()
        return self.chance(lambda number: number <= limit)

    def sample(self, rng: Any = None, n: int | None = None) -> Any:
        """One random value, or a list of `n`. `rng` is a `random.Random`, a NumPy generator or, with `n`, a seed."""
        values, running = self._tickets
        return sampling.sample(lambda ticket: values[bisect(running, ticket)], self._total, rng, n)

    def to_frame(self) -> pd.DataFrame:
        """A pandas table with the columns `value` and `chance`. Any chance that is not listed goes to None."""
        rest = {None: Fraction(self._unlisted(), self._total)} if self._unlisted() else {}
        return chance_frame(self._chances | rest)

    @cached_property
    def _tickets(self) -> tuple[list[Any], list[int]]:
        """Any chance that is not listed goes to the value None."""
        return [*self, None], [*accumulate(self._weights.values()), self._total]

    def given(self, event: Any) -> Distribution:
        """The distribution once this event is known to have happened."""
        found = set(self._where(event))
        return self.bayes(lambda value: 1 if value in found else 0)

    def bayes(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution after some evidence, from the chance of that evidence under each value."""
        fits, _ = self._fits(likelihood)
        weights = {value: weight * fits[value] for value, weight in self._weights.items()}
        if not any(weights.values()):
            raise StationError("That cannot happen, so there are no chances given that it did.")
        return self._like(weights)

    def with_evidence(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> dict[Any, Fraction]:
        """The chance of each value and the evidence together. They add up to the chance of the evidence."""
        return {value: self._chances[value] * fit for value, fit in self.likelihoods(likelihood).items()}

    def likelihoods(self, likelihood: Callable[[Any], Any] | Mapping[Any, Any]) -> dict[Any, Fraction]:
        """The chance of some evidence under each value. Under a value that a dict leaves out, it is 0."""
        fits, unit = self._fits(likelihood)
        return {value: Fraction(fit, unit) for value, fit in fits.items()}

    def _fits(self, likelihood: Any) -> tuple[dict[Any, int], int]:
        """The same as whole numbers, and what they are out of."""
        if callable(likelihood):
            fit_of = self._function(likelihood)
        elif isinstance(likelihood, Mapping):
            fit_of = (dict.fromkeys(self, 0) | self._table(likelihood)).__getitem__
        else:
            raise StationError("Give the chance of the evidence under each value, as a function or a dict.")
        fits, unit = over_one_denominator((chance_under(value, fit_of(value)) for value in self), len(self))
        check_length(len(self), (self._total * unit).bit_length())
        return dict(zip(self, fits, strict=True)), unit

    def map(self, function: Callable[[Any], Any] | Mapping[Any, Any]) -> Distribution:
        """The distribution of `function(value)`. A dict gives the new value for each old one.

        A result that is a distribution is a second stage, and the new value is drawn from it. To roll again on a 1:

        >>> die = Distribution(range(1, 7))
        >>> die.map(lambda face: die if face == 1 else face)[6]
        Fraction(7, 36)
        """
        weights: dict[Any, int] = {}
        stages: dict[int, tuple[Distribution, int]] = {}  # Each second stage, under its id, and its weight.
        apply, paths = self._function(function), 0
        for value, weight in self._weights.items():
            result = apply(value)
            if isinstance(result, Distribution):
                _, so_far = stages.get(id(result), (result, 0))
                stages[id(result)] = result, so_far + weight
                if not so_far and (paths := paths + len(result)) > MOST_PATHS:
                    raise TooLargeError("The two stages have too many paths to list. Simulate each with .sample(…).")
                continue
            try:
                weights[result] = weights.get(result, 0) + weight
            except TypeError:
                raise StationError(
                    f"For {quote(value)} the result is {quote(result)}. A list, set or dict cannot be a value, since "
                    "it can change. Make it a tuple, or to draw from it, a station.Distribution."
                ) from None
        if len(weights) + len(stages) == 1:
            self._look_for_slips(function)
        return _in_two_stages(weights, list(stages.values()), paths) if stages else Distribution(weights)

    def __add__(self, other: Any) -> Distribution:
        """The sum of one value from each, taken independently. A number is a value that is certain."""
        return self._combined(_as_part(other), sums.add)

    __radd__ = __add__

    def _combined(self, other: Distribution, combine: Callable[..., tuple[dict[Any, int], int]]) -> Distribution:
        result = Distribution.__new__(Distribution)
        result._weights, result._steps = combine(self._addends(), other._addends(), self._steps + other._steps)
        result._total = self._total * other._total
        check_length(len(result), result._total.bit_length())
        return result

    def __abs__(self) -> Distribution:
        """The size of each value, without its sign."""
        self._addends()
        return self.map(abs)

    def __neg__(self) -> Distribution:
        negative = Distribution({-value: weight for value, weight in self._addends().items()})
        negative._steps = self._steps
        return negative

    def __sub__(self, other: Any) -> Distribution:
        return self + -_as_part(other)

    def __rsub__(self, other: Any) -> Distribution:
        return -self + other

    def __mul__(self, other: Any) -> Distribution:
        """The product of one value from each, taken independently. Of plain numbers it takes only 1, for `prod`."""
        if isinstance(other, Distribution) or (type(other) is int and other == 1):
            return self._combined(_as_part(other), sums.multiply)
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
        return self._mean_of_power(1)

    @property
    def variance(self) -> Fraction:
        return self._mean_of_power(2) - self.mean**2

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
        """The middle value. If the chance splits exactly in half between two values, it is halfway between them.

        >>> Distribution([1, 2, 9]).median, Distribution(range(1, 7)).median
        (2, Fraction(7, 2))
        """
        self._check_numbers()
        so_far, lower = 0, None
        for value, weight in self._weights.items():
            so_far += weight
            if 2 * so_far > self._total:
                return value if lower is None else (as_fraction(lower) + as_fraction(value)) / 2
            if 2 * so_far == self._total:
                lower = value
        raise StationError("No more than half of the chance is listed, so there is no median.")

    def _mean_of_power(self, power: int) -> Fraction:
        self._check_numbers()
        numbers = (value if type(value) is int else as_fraction(value) for value in self)
        tops, unit = over_one_denominator(numbers, len(self))
        total = sum(top**power * weight for top, weight in zip(tops, self._weights.values(), strict=True))
        return Fraction(total, self._total * unit**power)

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

    def _like(self, weights: Mapping[Any, int]) -> Distribution:
        """The same kind of distribution, with other chances."""
        other = copy.copy(self)
        for worked_out in ("_chances", "_tickets", "_steps", "_known"):
            vars(other).pop(worked_out, None)
        other._keep(weights)
        return other

    def _mixed(self, stages: Sequence[Distribution], weights: Mapping[Any, int]) -> Distribution:
        """The distribution with these weights, which comes of drawing from this one or from another of the `stages`."""
        return Distribution(weights)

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


def _in_two_stages(plain: Mapping[Any, int], stages: Sequence[tuple[Distribution, int]], paths: int) -> Distribution:
    """Multiply along each path, and add up the paths to each value. The `plain` values have no second stage."""
    shares, unit = over_one_denominator((Fraction(weight, stage._total) for stage, weight in stages), paths)
    weights = {value: weight * unit for value, weight in plain.items()}
    for (stage, _), share in zip(stages, shares, strict=True):
        for value, weight in (dict.fromkeys(stage._ruled_out, 0) | stage._whole_weights()).items():
            weights[value] = weights.get(value, 0) + share * weight
    return Distribution(weights) if plain else stages[0][0]._mixed([stage for stage, _ in stages], weights)


def _as_part(other: Any) -> Distribution:
    if isinstance(other, Distribution):
        return other
    if not is_number(other):
        raise StationError(f"A sum or a difference takes numbers and distributions of them, not {quote(other)}.")
    return Distribution({other: 1})
