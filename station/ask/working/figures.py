"""Numbers and sums as a textbook writes them.

A figure is exact if that is short enough to read. Otherwise it starts with `ABOUT`, and `chain` puts no "=" beside it.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor, log10

from station.ask.number_tests import Number, plainly
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource
from station.words import percent, power

ABOUT = "≈ "
DIGITS, MOST_DIGITS = 4, 12  # In a rounded figure.
LARGEST_WHOLE, LARGEST_BOTTOM, SMALL_BOTTOM = 10**13, 10**6, 10**4
MOST_FACTORS = 5


class Notation:
    """How one question's figures are written: as decimals if any were typed so, and else as fractions."""

    def __init__(self, question: ChanceQuestion) -> None:
        self.decimal = any(typed_as(source) in ("decimal", "percent") for source in question.scopes[0].sources)

    def figure(self, value: Number, bottom: int = 0, digits: int = DIGITS) -> str:
        """A fraction is left over this `bottom`, if it can be, so that it is easy to add to others like it."""
        if value.denominator == 1 or (self.decimal and 10**8 % value.denominator == 0):
            return amount(value, digits)
        if self.decimal or not 0 < bottom <= LARGEST_BOTTOM or bottom % value.denominator:
            bottom = value.denominator
        if bottom > (SMALL_BOTTOM if self.decimal else LARGEST_BOTTOM) or abs(Fraction(value)) > LARGEST_BOTTOM:
            return rounded(value, digits)
        return f"{value * bottom}/{bottom}".replace("-", "−")

    def result(self, expression: str, value: Number, bottom: int = 0) -> str:
        """A sum, what it comes to, and that in its lowest terms."""
        return chain(expression, self.figure(value, bottom), self.figure(value))

    def number(self, expression: str, value: Number, bottom: int = 0) -> str:
        """The same for what is not a chance, which ends as a decimal."""
        decimal = amount(value) if 10**6 % value.denominator == 0 else rounded(value)
        return chain(expression, self.figure(value, bottom), self.figure(value) if ABOUT in decimal else "", decimal)

    def share(self, source: DrawSource, item: str, count: int, size: int) -> str:
        """The chance of drawing an item, or one of the group that it stands for."""
        if source.is_counted:
            return f"{count}/{size}"
        chance, typed = Fraction(count, size), source.chances.get(item, "").strip()
        if re.fullmatch("[0-9]{1,6}/[0-9]{1,6}", typed) and Fraction(typed) == chance:
            return typed
        return str(chance) if typed_as(source) == "fraction" and size <= LARGEST_BOTTOM else self.figure(chance, 0, 8)


def typed_as(source: DrawSource) -> str:
    """ "percent", "decimal" or "fraction", or "" for things that are counted."""
    if source.is_counted:
        return ""
    typed = " ".join([fact.typed for fact in source.diagram.facts] if source.diagram else source.chances.values())
    return "percent" if "%" in typed else "decimal" if re.search("[.,][0-9]", typed) else "fraction"


def as_typed(figure: str, source: DrawSource) -> str:
    """A decimal as a percentage, if the source's were typed so. Sums are easier with the decimal."""
    is_decimal = re.fullmatch(r"[01](\.[0-9]+)?", figure)
    return f"{plainly(100 * Fraction(figure))}%" if is_decimal and typed_as(source) == "percent" else figure


def amount(value: Number, digits: int = DIGITS) -> str:
    """A count, or a value such as a total or a prize."""
    is_short = abs(value.numerator) < LARGEST_WHOLE and value.denominator <= 10**8
    return plainly(value).replace("-", "−") if is_short else rounded(value, digits)


def rounded(value: Number, digits: int = DIGITS) -> str:
    """To so many significant figures. A chance that is near 1 has more, to show how near."""
    size = abs(Fraction(value))
    if Fraction(9, 10) < size < 1:
        digits = min(digits - _exponent(1 - size) - 1, max(digits, MOST_DIGITS))
    exponent = _exponent(size)
    is_plain = -7 < exponent < 13
    places = max(digits - 1 - exponent, 0) if is_plain else digits - 1 - exponent
    whole = floor(size * Fraction(10) ** places + Fraction(1, 2))
    if is_plain:
        units, decimals = divmod(whole, 10**places)
        text = f"{units:,}.{decimals:0{places}}" if places else f"{units:,}"
    else:
        exponent += len(str(whole)) - digits  # 9.9999 has become 10.00.
        text = f"{str(whole)[0]}.{str(whole)[1:digits]} × {power(10, exponent).replace('-', '⁻')}"
    return f"{ABOUT}{'−' if value < 0 else ''}{text}"


def _exponent(size: Fraction) -> int:
    near = round(log10(size.numerator) - log10(size.denominator))
    return near if size >= Fraction(10) ** near else near - 1


def chain(*sides: str) -> str:
    """Sums that are equal, or nearly so. Blanks and repeats are left out."""
    kept = list(dict.fromkeys(filter(None, sides)))
    if len(kept) == 1:
        return ABOUT + kept[0].replace(ABOUT, "") if ABOUT in kept[0] else kept[0]
    signs = ["", *(" ≈ " if ABOUT in left + right else " = " for left, right in pairwise(kept))]
    return "".join(sign + side.replace(ABOUT, "") for sign, side in zip(signs, kept, strict=True))


def percent_after(chance: Fraction) -> str:
    """What follows a chance to give it as a percentage too."""
    text = percent(chance)
    if " " in text or chance in (0, 1):
        return ""
    return f" = {plainly(100 * chance)}%" if (chance * 10_000).denominator == 1 else f" ≈ {text}"


def bracketed(text: str, looser: str = "+−×÷") -> str:
    """In brackets, if it has any of these signs outside those that it has already."""
    bare = text
    while bare != (bare := re.sub(r"\([^()]*\)", "", bare)):
        pass
    return f"({text})" if set(looser) & set(bare) else text


def plus(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ −", "− ").replace(f"+ {ABOUT}−", f"− {ABOUT}")


def times(*factors: str) -> str:
    first, *others = [factor for factor in factors if factor] or ["1"]
    if not others:
        return first
    return " × ".join(bracketed(factor, "+−") for factor in (first, *others))


def over(top: str, bottom: str) -> str:
    if re.fullmatch("[0-9,]{1,5}/[0-9,]{1,5}", fraction := f"{top}/{bottom}"):
        return fraction.replace(",", "")
    return f"{bracketed(top, '+−')} ÷ {bracketed(bottom)}"


def raised(base: str, exponent: int) -> str:
    """To the power 0 it is "", which `times` leaves out."""
    return "" if not exponent else base if exponent == 1 else power(bracketed(base, "+−×÷/"), exponent)


def choose(n: int, k: int) -> str:
    return "" if k in (0, n) else str(n) if k == 1 else f"C({n}, {k})"


def falling(tops: Sequence[int], bottoms: Sequence[int]) -> str:
    """A product of fractions whose tops and bottoms go down steadily. A long one has a gap."""
    places = range(len(tops)) if len(tops) <= MOST_FACTORS else (0, 1, 2, None, -1)
    return " × ".join("…" if at is None else f"{tops[at]}/{bottoms[at]}" for at in places)
