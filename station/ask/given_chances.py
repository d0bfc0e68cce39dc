"""Outcomes whose chances are given, as a textbook gives them: 0.3, 30%, 3/10, "the rest", or x and 2x."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import gcd, lcm

from station.ask.answers import AnswerError, read_answer
from station.ask.number_tests import plainly
from station.errors import StationError, quote

FINEST = 10**24  # The largest bottom that the chances may share.
UNKNOWN = re.compile(r"(\d+(?:\.\d+)?)? ?([a-z])")


def is_the_rest(typed: str) -> bool:
    return typed.strip().lower() in ("", "?", "rest", "the rest")


def read_chances(typed: Mapping[str, str]) -> dict[str, Fraction]:
    """Each outcome's chance. What the numbers leave goes to "the rest", or is shared among the multiples of x.

    >>> print(*read_chances({"red": "40%", "blue": "x", "green": "2x"}).values())
    2/5 1/5 2/5
    """
    known, shares, letters = {}, {}, {}
    for name, text in typed.items():
        if is_the_rest(text):
            shares[name], letters[name] = Fraction(1), name  # It is like no other.
        elif unknown := UNKNOWN.fullmatch(text.strip().lower()):
            shares[name], letters[name] = Fraction(unknown[1] or 1), f" {unknown[2]}"
        else:
            known[name] = _read(name, text)
    if len(set(letters.values())) > 1:
        first, *_, last = {letter: name for name, letter in letters.items()}.values()
        raise StationError(
            f"Neither {quote(first)} nor {quote(last)} has a chance. Only one can be the rest. "
            "If they are equally likely, write x for each."
        )
    left, parts = 1 - sum(known.values(), Fraction(0)), sum(shares.values())
    if typed and (left < 0 or (left and not parts)):
        raise StationError(_not_one(typed, known, left))
    return {name: known[name] if name in known else left * shares[name] / (parts or 1) for name in typed}


def whole_weights(chances: Mapping[str, Fraction]) -> dict[str, int]:
    """The smallest whole numbers that are in the same proportion."""
    bottom = lcm(*(chance.denominator for chance in chances.values()))
    if bottom > FINEST:
        raise StationError("These chances have too many digits between them. Round them to a few figures.")
    weights = {name: int(chance * bottom) for name, chance in chances.items()}
    unit = gcd(*weights.values()) or 1
    return {name: weight // unit for name, weight in weights.items()}


def written_like(value: Fraction, typed: str) -> str:
    """A chance in the form in which another was typed."""
    return f"{plainly(100 * value)}%" if "%" in typed else str(value) if "/" in typed else plainly(value)


def _read(name: str, text: str) -> Fraction:
    try:
        return read_answer(text).value
    except AnswerError as error:
        raise StationError(f"The chance of {quote(name)} will not do. {error}") from None


def _not_one(typed: Mapping[str, str], known: Mapping[str, Fraction], left: Fraction) -> str:
    """Any cell may be the wrong one. It names the last that could be mended by itself."""
    mendable = [name for name in known if known[name] + left >= 0]
    name = mendable[-1] if mendable else max(known, key=known.__getitem__)
    total, one = (written_like(each, typed[name]) for each in (1 - left, Fraction(1)))
    if mendable and len(known) == len(typed):
        right = written_like(known[name] + left, typed[name])
        cure = f'If the others are right, {quote(name)} should be {right}. Or write "rest" there.'
    else:
        cure = f"Make {quote(name)} or another of them smaller."
    return f"The chances add up to {total}, not {one}. {cure}"
