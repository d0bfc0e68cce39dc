"""The numbers in a piece of English, and how to write another number in the same form: 30%, 0.3, 3/10 or "three"."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
WORDS = [*_UNITS, *_TEENS, *(f"{tens}-{unit}".removesuffix("-zero") for tens in _TENS for unit in _UNITS[:10])]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_TIMES = ("once", "twice")
_PARTS = {"half": 2, "quarter": 4} | {word: place for place, word in enumerate(_ORDINALS[2:], start=3)}
# No other number can take the place of one of these.
_IDIOMS = {"both": 2, "neither": 2, "pair": 2, "couple": 2, "double": 2, "single": 1, "dozen": 12, "hundred": 100}
_IDIOMS |= {"thousand": 1_000}
_MOST_PLACES = 6

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12})(?:\.\d{1,12})?|\.\d{1,12}"
_NUMBER = re.compile(
    rf"""(?<![\w.])(?:
      (?P<top>\d{{1,9}})\ ?(?P<bar>/|in|out\ of)\ ?(?P<bottom>[1-9]\d{{0,2}}(?:,\d{{3}}){{1,2}}|[1-9]\d{{0,8}})(?!\.?\d)
    | (?P<digits>{_DIGITS})(?!\d)(?:(?P<percent>\ ?(?:%|per\ ?cent\b))|(?P<nth>st|nd|rd|th)\b)?
    | (?:(?P<many>a|{"|".join(_UNITS)})[ -](?P<part>{"|".join(_PARTS)})s?|half)\b(?=\ (?:of|the|are)\b|[.,]|$)
    | (?P<run>(?-i:[HT]{{2,9}}))\b
    | (?P<word>{"|".join([*reversed(WORDS), *_ORDINALS, *_TIMES, *_IDIOMS])})\b(?P<spelt>\ per\ ?cent\b)?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Numbers that are no part of the sum: a question's label, its marks, how to round, a year and an age.
_ASIDE = re.compile(
    r"^\(?\d+[a-z]?[.)] |\b(?:question|problem|exercise|page|year|grade|aged?) \d+|\bin (?:19|20)\d\d(?=[,.]\s)"
    r"|\w+[ -]?(?:marks?[)\]]|decimal places?|significant figures?|years?[ -]old|\b(?:d\.?p|s\.?f)\b)",
    re.IGNORECASE,
)
_SMALL_CHANGE = re.compile(r" ?(?:p|pence|c|¢|cents?)(?!\w)")


class SaidNumber(NamedTuple):
    """`forms` has each value that it may be, with the form that writes it so. An idiom, such as "both", has None."""

    start: int
    end: int
    forms: dict[Fraction, str | None]
    parts: tuple["SaidNumber", ...] = ()  # "3 out of 10" may also be a 3 and a 10.


def numbers_in(text: str) -> Iterator[SaidNumber]:
    asides = {place for each in _ASIDE.finditer(text) for place in range(*each.span())}
    for found in (each for each in _NUMBER.finditer(text) if each.start() not in asides):
        parts = tuple(
            SaidNumber(*found.span(each), {_value(found[each]): ""}) for each in ("top", "bottom") if found[each]
        )
        yield SaidNumber(*found.span(), _forms(found, text), parts)


def _value(digits: str) -> Fraction:
    return Fraction(digits.replace(",", ""))


def _forms(found: re.Match[str], text: str) -> dict[Fraction, str | None]:
    after = text[found.end() :]
    if found["top"]:
        form = {"/": "fraction", "in": "in", "out of": "out_of"}[found["bar"].lower()]
        return {_value(found["top"]) / _value(found["bottom"]): form}
    if digits := found["digits"]:
        value = _value(digits)
        if found["percent"] or found["nth"]:
            return {value / 100: "percent"} if found["percent"] else {value: "nth"}
        if _SMALL_CHANGE.match(after):
            return {value / 100: "cents", value: ""}
        return {value: "money" if text[: found.start()].endswith(tuple("£$€")) else "decimal" if "." in digits else ""}
    if run := found["run"]:  # HHT is three tosses.
        return {Fraction(len(run)): None}
    if word := (found["word"] or "").lower():
        if word in WORDS:
            return (
                {Fraction(WORDS.index(word), 100): "percent"}
                if found["spelt"]
                else {Fraction(WORDS.index(word)): "words"}
            )
        if word in _ORDINALS:
            return {Fraction(_ORDINALS.index(word) + 1): "ordinal"}
        if word in _TIMES:
            return {Fraction(_TIMES.index(word) + 1): None if after.startswith(" as ") else "times"}
        return {Fraction(_IDIOMS[word]): None}
    many = (found["many"] or "a").lower()
    return {Fraction(1 if many == "a" else _UNITS.index(many), _PARTS[(found["part"] or "half").lower()]): None}


def _decimal(value: Fraction) -> str | None:
    if 10**_MOST_PLACES % value.denominator:
        return None
    return f"{Decimal(value.numerator) / value.denominator:,f}"


def _money(value: Fraction) -> str | None:
    if value.denominator == 1:
        return _decimal(value)
    return None if 100 % value.denominator else f"{Decimal(value.numerator) / value.denominator:,.2f}"


def _whole(write: Callable[[int], str]) -> Callable[[Fraction], str | None]:
    return lambda value: write(value.numerator) if value.denominator == 1 else None


def _word(number: int) -> str:
    return WORDS[number] if number < len(WORDS) else f"{number:,}"


def _nth(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


# Each writes a number that is 0 or more, or gives None if it cannot do so exactly.
FORMS: dict[str, Callable[[Fraction], str | None]] = {
    "": lambda value: _decimal(value) or str(value),
    "decimal": _decimal,
    "percent": lambda value: (digits := _decimal(100 * value)) and f"{digits}%",
    "fraction": str,
    "in": lambda value: f"{value.numerator:,} in {value.denominator:,}",
    "out_of": lambda value: f"{value.numerator:,} out of {value.denominator:,}",
    "money": _money,
    "cents": lambda value: _whole(str)(100 * value),
    "words": _whole(_word),
    "times": _whole(lambda number: _TIMES[number - 1] if number in (1, 2) else f"{_word(number)} times"),
    "ordinal": _whole(lambda number: _ORDINALS[number - 1] if 1 <= number <= len(_ORDINALS) else _nth(number)),
    "nth": _whole(_nth),
}
