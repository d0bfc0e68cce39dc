"""The sum or product of two independent numbers. Each is a whole weight for each of its values, from the lowest up."""

import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

from station.chance.exact_numbers import as_fraction
from station.errors import TooLargeError

MOST_STEPS = 2_000_000  # For a whole chain of additions. A step is one product of two short weights.
MOST_SUMS = 200_000

Weights = Mapping[Any, int]


def add(a: Weights, b: Weights, steps: int) -> tuple[dict[Any, int], int]:
    """The weight of each sum, and the steps taken so far. `steps` is how many went into making `a` and `b`."""
    if len(a) < len(b):
        a, b = b, a
    rolling = _has_no_gaps(a) and _has_no_gaps(b) and set(b.values()) == {1}
    if len(b) > 1:
        steps += _steps(a, b, len(a) * (1 if rolling else len(b)))
        _check(steps <= MOST_STEPS, operator.add)
    return (_add_die(a, b) if rolling else _pairs(a, b, operator.add)), steps


def multiply(a: Weights, b: Weights, steps: int) -> tuple[dict[Any, int], int]:
    """The same for each product."""
    if len(a) < len(b):
        a, b = b, a
    steps += _steps(a, b, len(a) * len(b))
    _check(steps <= MOST_STEPS, operator.mul)
    return _pairs(a, b, operator.mul), steps


def _steps(a: Weights, b: Weights, pairs: int) -> int:
    digits_a, digits_b = (max(each.values()).bit_length() + 60 for each in (a, b))
    return int(pairs * (1 + digits_a * digits_b / 100_000))


def _pairs(a: Weights, b: Weights, combine: Callable[[Any, Any], Any]) -> dict[Any, int]:
    """Every value of one with every value of the other. Floats add as they were meant, so 0.1 + 0.2 is 0.3."""
    left, sums = [(_exact(x), ways) for x, ways in a.items()], defaultdict[Any, int](int)
    for value, weight in b.items():
        y = _exact(value)
        for x, ways in left:
            sums[combine(x, y)] += ways * weight
        _check(len(sums) <= max(MOST_SUMS, len(a)), combine)
    if not any(isinstance(value, float) for value in (*a, *b)):
        return dict(sorted(sums.items()))
    rounded = defaultdict[Any, int](int)
    for total in sorted(sums):
        rounded[float(total)] += sums[total]
    return dict(rounded)


def _add_die(a: Weights, die: Weights) -> dict[Any, int]:
    """With a fair die, each new weight is a run of the old ones: the difference of two running totals."""
    padding = [0] * (len(die) - 1)
    running = list(accumulate([0, *padding, *a.values(), *padding]))
    return dict(enumerate(map(operator.sub, running[len(die) :], running), next(iter(a)) + next(iter(die))))


def _has_no_gaps(weights: Weights) -> bool:
    return set(map(type, weights)) == {int} and max(weights) - min(weights) == len(weights) - 1


def _exact(number: Any) -> int | Fraction:
    if isinstance(number, Fraction):
        return number
    exact = as_fraction(number)
    return exact.numerator if exact.denominator == 1 else exact


def _check(small_enough: bool, combine: Callable[[Any, Any], Any]) -> None:
    if not small_enough and combine is operator.mul:
        raise TooLargeError(
            "This product is too long to work out exactly. Multiply fewer parts, or simulate it with a .sample(…) of "
            "each. Its mean is the product of the parts' means."
        )
    if not small_enough:
        raise TooLargeError(
            "This sum is too long to work out exactly. Add fewer parts, or simulate it by adding up a .sample(…) of "
            "each. Its mean is the sum of the parts' means, and its variance the sum of their variances."
        )
