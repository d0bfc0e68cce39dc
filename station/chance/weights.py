"""Chances as whole weights, which are far quicker than fractions, and a limit on how long they may grow."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any

from station.chance.decimals import tidy
from station.chance.exact_numbers import DIGITS, as_fraction, is_number
from station.errors import StationError, TooLargeError, quote

MOST_WORK = 4 * 10**12  # Reducing a fraction takes about the square of its length in binary digits.


def check_length(fractions: int, digits: int) -> None:
    """Refuse so many fractions of so many binary digits, if they would take too long."""
    if fractions * digits**2 > MOST_WORK:
        raise TooLargeError(
            "The fractions here are too long to work out exactly. Take fewer values, round the numbers, "
            "or simulate it with .sample(…)."
        )


def over_one_denominator(numbers: Iterable[int | Fraction], how_many: int) -> tuple[list[int], int]:
    """Their numerators over their common denominator, and that. It stops as soon as that is too long."""
    listed, unit = [], 1
    for number in numbers:
        listed.append(number)
        if unit % number.denominator:
            unit = lcm(unit, number.denominator)
            check_length(how_many, unit.bit_length())
    return [number.numerator * (unit // number.denominator) for number in listed], unit


def whole_weights(weights: Mapping[Any, Any]) -> Mapping[Any, int]:
    """Whole weights in the same proportions. Weights that are all under 1 are chances, and must add up to 1."""
    if set(map(type, weights.values())) == {int} and min(weights.values()) >= 0:
        return weights
    whole, unit = over_one_denominator((_exact_weight(weights[value], value) for value in weights), len(weights))
    if 0 < max(whole, default=0) < unit and abs(sum(whole) - unit) * 10**DIGITS > unit * len(whole):
        raise StationError(
            f"These look like chances, and they add up to {sum(whole) / unit:.{DIGITS}g}, not 1. Mend them, and write "
            "a third as 1 / 3. If they are only in proportion, give whole numbers, such as 3 and 1."
        )
    return dict(zip(weights, whole, strict=True))


def _exact_weight(weight: Any, value: Any) -> int | Fraction:
    if is_number(weight) and weight >= 0:
        return weight if isinstance(weight, int) else as_fraction(weight)
    raise StationError(f"The weight of {quote(value)} must be a number, 0 or more.")


def chance_under(value: Any, chance: Any) -> int | Fraction:
    """The chance of some evidence under this value, as an exact number."""
    number = chance if is_number(chance) else tidy(chance)
    if is_number(number) and 0 <= (exact := number if isinstance(number, int) else as_fraction(number)) <= 1:
        return exact
    raise StationError(
        f"Under {quote(value)} the evidence has chance {quote(chance)}, and that is no chance. "
        "A chance is at least 0 and at most 1: write 98% as 0.98."
    )
