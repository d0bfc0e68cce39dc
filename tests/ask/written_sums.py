"""Reads the sums of a working as a student with a calculator would, knowing nothing of how they were made."""

import re
from fractions import Fraction
from itertools import pairwise
from math import comb, isqrt

RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
GAP = r"(\d+)/(\d+) × (\d+)/(\d+) × (\d+)/(\d+) × … × (\d+)/(\d+)"


def _without_gap(found):
    a, b, c, d, e, f, top, bottom = map(int, found.groups())
    assert (a - c, b - d) == (c - e, d - f)
    factors = [(a, b)]
    while factors[-1] != (top, bottom):
        factors.append((factors[-1][0] - (a - c), factors[-1][1] - (b - d)))
        assert factors[-1][0] >= top
    return "prod([" + "; ".join(f"{top}/{bottom}" for top, bottom in factors) + "])"


def _root(square):
    return Fraction(isqrt(square.numerator * square.denominator * 10**80), square.denominator * 10**40)


def _product(factors):
    return factors[0] * _product(factors[1:]) if factors else 1


def worth(text):
    """The exact value of one side of an equation."""
    if text.endswith(" + …"):
        first, second, third = map(worth, text.split(" + ")[:-1])
        assert second / first == third / second < 1
        return first / (1 - second / first)
    text = re.sub(r"(?<=\d),(?=\d{3})", "", re.sub(GAP, _without_gap, text))
    text = re.sub(r"√([\d.]+)", r"√(\1)", text)
    assert not re.search(r"/\d+[⁰¹²³⁴⁵⁶⁷⁸⁹]", text), "A fraction needs brackets before a power."
    text = re.sub(r"[\d.]+(/\d+)?", lambda number: f"F('{number[0]}')", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda digits: f"**{digits[0].translate(RAISED)}", text)
    text = re.sub(r"(F\('[^']*'\))%", r"(\1/100)", text)
    python = text.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "√": "root", ";": ","}))
    return eval(
        python, {"F": Fraction, "C": lambda n, k: Fraction(comb(int(n), int(k))), "root": _root, "prod": _product}
    )


def is_near(one, other):
    """As near as sums of figures with four digits can be."""
    return abs(one - other) <= max(abs(one), abs(other)) * Fraction(2, 1000)


def rounds_to(value, figure):
    """Is the figure right to its last digit?"""
    digits, _, scale = figure.partition(" × ")
    unit = Fraction(1, 10 ** len(digits.rstrip("%").partition(".")[2])) * worth(scale or "1")
    return abs(value - worth(figure)) <= (unit / 100 if "%" in digits else unit) / 2


def check_figure(text, value):
    assert rounds_to(value, text[2:]) if text.startswith("≈ ") else worth(text) == value, (text, float(value))


def check_equation(text, value=None):
    """Each "=" is exact and each "≈" is near. If it should come to a `value`, no "=" may hide a rounding."""
    sides = re.split(" [=≈] ", text.removeprefix("≈ "))
    signs, values = re.findall(" ([=≈]) ", text), list(map(worth, sides))
    for sign, (left, right) in zip(signs, pairwise(values), strict=True):
        assert left == right if sign == "=" else is_near(left, right), text
    if value is not None:
        assert values[-1] == value or ("≈" in text and rounds_to(value, sides[-1])), (text, float(value))
        exact = [each == value for each in values]
        assert all(exact[at] for at, sign in enumerate(signs) if sign == "="), text
    return values[-1]
