"""Numbers as they were meant: the fraction that a float stands for, and the whole number that was typed."""

from fractions import Fraction
from functools import lru_cache
from math import isfinite, isqrt
from numbers import Rational, Real
from typing import Any

from station.errors import StationError, quote

DIGITS = 12  # A float has about 16, and arithmetic spoils the last few.


def as_fraction(number: Any) -> Fraction:
    """The number as it was meant: a short decimal as it is written, and a long one as a simple fraction if one fits.

    >>> print(as_fraction(0.1), as_fraction(0.333), as_fraction(1 / 6), as_fraction(1 - 0.9))
    1/10 333/1000 1/6 1/10
    """
    if type(number) is Fraction:
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if is_number(number):
        return _from_float(number)
    try:
        return Fraction(str(number))
    except (ValueError, ZeroDivisionError):
        raise StationError(f"{quote(number)} is not a number. Write one such as 0.25 or 1 / 6.") from None


@lru_cache(maxsize=10_000, typed=True)
def _from_float(number: Any) -> Fraction:
    written = Fraction(str(number))
    if written == Fraction(f"{number:.{DIGITS}g}"):
        return written
    simple = written.limit_denominator(1 + isqrt(10**DIGITS // abs(written)))
    return simple if abs(simple - written) <= abs(written) / 10 ** (DIGITS + 2) else written


def is_number(value: Any) -> bool:
    """Whether it is a number that a fraction can stand for, as infinity and NaN are not."""
    return isinstance(value, Rational) or (isinstance(value, Real) and isfinite(value))


def whole_number(value: Any) -> int | None:
    """3 for 3, 3.0 or "3"; None for anything that is not a whole number."""
    word = str(value).strip().removesuffix(".0")
    return int(word) if word.removeprefix("-").isdecimal() and len(word) < 25 else None


def check_count(value: Any, what: str) -> int:
    """The whole number, if it is 0 or more."""
    number = whole_number(value)
    if number is None or number < 0:
        raise StationError(f"{what} is a whole number, 0 or more, not {quote(value)}.")
    return number


def check_chance(value: Any, what: str) -> Fraction:
    """The number as it was meant, if it is from 0 to 1."""
    if not is_number(value) or not 0 <= as_fraction(value) <= 1:
        raise StationError(f"{what} is a number from 0 to 1, such as 0.25 or 1 / 6, not {quote(value)}.")
    return as_fraction(value)


def check_whole(value: Any, what: str, low: int, high: int, error: type[StationError] = StationError) -> int:
    """The whole number, if it is from `low` to `high`."""
    number = whole_number(value)
    if number is None or not low <= number <= high:
        raise error(f"{what}: {quote(value)} is not allowed. Write a whole number from {low:,} to {high:,}.")
    return number
