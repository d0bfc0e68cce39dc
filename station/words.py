"""Small pieces of English that the engine's sentences share."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsFloat

HALF_UP = 1 + 1e-12  # Python rounds 11.25 to 11.2. Times this, it goes to 11.3, as is taught in school.


def player(seat: int) -> str:
    """Seats count from 0 in code; people count from 1."""
    return f"Player {seat + 1}"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def with_article(noun: str) -> str:
    """ "a spill", "an overload"."""
    return f"an {noun}" if noun.startswith(tuple("aeiou")) else f"a {noun}"


def one_line(name: Any) -> Any:
    """A typed name on one line, with no control characters. What is not text is left for its reader to refuse."""
    if isinstance(name, str):
        shown = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
        return unicodedata.normalize("NFC", " ".join("".join(shown).split()))
    return "" if name is None else name


def power(base: object, exponent: object) -> str:
    """ "6⁴", or "6ⁿ"."""
    return f"{base}{str(exponent).translate(str.maketrans('0123456789n', '⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ'))}"


def how_many(number: int, noun: str) -> str:
    """ "1 dot", "3 dots"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(chance: SupportsFloat) -> str:
    """A chance as a percentage that never rounds the unlikely to 0% or the likely to 100%."""
    share = float(chance) * 100
    if isinstance(chance, Fraction) and 0 < chance < 1:
        share = min(max(share, 1e-9), 100 - 1e-9)  # A fraction can be nearer to either end than a float can.
    if share in (0, 100):
        return f"{share:.0f}%"
    if 0 < share < 0.001 or 99.999 < share < 100:
        return "under 0.001%" if share < 1 else "over 99.999%"
    return f"{share * HALF_UP:.{_decimals(share)}f}%"


def whole_percent(chance: SupportsFloat) -> str:
    """With no decimals, unless the chance is within 1% of either end."""
    return f"{float(chance) * HALF_UP:.0%}" if 0.01 <= float(chance) <= 0.99 else percent(chance)


def percents(value: float, *ends: float) -> list[str]:
    """A chance and its interval's ends, all with the same decimals: enough that none is rounded to 0% or 100%."""
    decimals = _decimals(value * 100) if 0 < value < 1 else 1
    while decimals < 3 and any(0 < end < 1 and round(end * 100 * HALF_UP, decimals) in (0, 100) for end in ends):
        decimals += 1
    words = {each: percent(each) for each in (value, *ends) if " " in percent(each)}  # Such as "under 0.001%".
    return [words.get(each, f"{each * 100 * HALF_UP:.{decimals}f}%") for each in (value, *ends)]


def _decimals(share: float) -> int:
    margin = min(abs(share), abs(100 - share))
    return 1 if margin >= 0.5 else 2 if margin >= 0.05 else 3
