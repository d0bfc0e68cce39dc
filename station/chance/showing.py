"""Values and chances as people write them."""

from fractions import Fraction
from typing import Any


def value_text(value: Any) -> str:
    """A value as people write it: "red, blue" for a pair of draws."""
    return (", ".join(map(str, value)) or "nothing") if type(value) is tuple else str(value)


def fraction_text(number: Fraction) -> str:
    """The fraction, or a decimal if its digits are too many to read."""
    return str(number) if number.denominator < 10**9 else f"≈ {float(number):.4g}"
