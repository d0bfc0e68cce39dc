"""The fraction that a float stands for."""

from contextlib import suppress
from fractions import Fraction
from math import isqrt
from numbers import Real
from typing import Any

from station.errors import StationError, quote

DIGITS = 12  # A float has about 16, and arithmetic spoils the last few.


def as_fraction(number: Any) -> Fraction:
    """The number as it was meant: a short decimal as it is written, and a long one as a simple fraction if one fits.

    >>> print(as_fraction(0.1), as_fraction(0.333), as_fraction(1 / 6), as_fraction(1 - 0.9))
    1/10 333/1000 1/6 1/10
    """
    if isinstance(number, int | Fraction):
        return Fraction(number)
    written = Fraction(str(number))
    if written == Fraction(f"{number:.{DIGITS}g}"):
        return written
    simple = written.limit_denominator(1 + isqrt(10**DIGITS // abs(written)))
    return simple if abs(simple - written) <= abs(written) / 10 ** (DIGITS + 2) else written


def exact_weight(weight: Any, value: Any) -> int | Fraction:
    """The weight of a value as an exact number."""
    with suppress(ValueError):  # Infinity and NaN are no fractions.
        if isinstance(weight, Real) and not weight < 0:
            return weight if isinstance(weight, int | Fraction) else as_fraction(weight)
    raise StationError(f"The weight of {quote(value)} must be a number, 0 or more.")
