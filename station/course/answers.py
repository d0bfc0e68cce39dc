"""Reading a number as people type it: 1/6, 0.167, .17, 0,167, 16.7%, 1 in 6. Nothing is ever run as code."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple

from station.errors import StationError, quote

Kind = Literal["chance", "number"]
LONGEST = 60

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_PHRASES = {"certain": "1", "impossible": "0", "evens": "1/2", "50-50": "1/2", "fifty-fifty": "1/2"}
_NUMBER = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)"
_UNITS = r"(?: (?:chance|cand(?:y|ies)|draws?|games?|points?|times|chambers?|tests?|reds?|blues?|oranges?))?"
_FORMS = re.compile(
    rf"(?P<sign>[-+]?) ?(?:"
    rf"(?:(?P<whole>\d+) )?(?P<top>{_NUMBER}) ?(?:/|÷|over|in|out of|chances? in) ?(?P<bottom>{_NUMBER})"
    rf"|(?P<digits>{_NUMBER})(?:e(?P<power>[-+]?\d\d?))? ?(?P<percent>%|per ?cent)?"
    rf"){_UNITS}"
)


class AnswerError(StationError):
    """What was typed is not a number that can be marked. It never costs a try."""


class Reading(NamedTuple):
    """A typed value, and the size of its last digit. A fraction is exact, so its `step` is 0."""

    value: Fraction
    step: Fraction = Fraction(0)

    def rounds_from(self, truth: Fraction) -> bool:
        """Is this the truth, rounded or cut off at the last digit typed?"""
        gap = abs(truth) - abs(self.value)
        return truth * self.value >= 0 and (gap == 0 or -self.step / 2 <= gap < self.step)

    def matches(self, truth: Fraction) -> bool:
        """Is this the truth, exactly or to at least two figures? Cutting off, as in 0.166, needs three."""
        if self.value == truth:
            return True
        if not self.rounds_from(truth) or self.value.denominator == 1 == self.step or self.value == 1 > truth:
            return False
        rounded = abs(self.value - truth) <= self.step / 2
        return abs(self.value) >= self.step * (10 if rounded else 100)


def read_answer(text: str, kind: Kind = "chance") -> Reading:
    """The number in a typed answer, or an AnswerError that says how to write it."""
    examples = "1/6, 0.17, 17% or 1 in 6" if kind == "chance" else "12, 2.5 or 5/2"
    if not text.strip():
        raise AnswerError(f"Type a number first, such as {examples}.")
    tidy = _tidy(text) if len(text) <= LONGEST else ""
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", tidy):
        raise AnswerError(f"{quote(text)} could be odds or a fraction. Write it like {examples}.")
    found = _FORMS.fullmatch(tidy)
    if not found:
        raise AnswerError(f"I cannot read {quote(text)}. Work it out to one number, such as {examples}.")
    reading = _fraction(found) if found["top"] else _decimal(found, kind)
    if found["sign"] == "-":
        reading = reading._replace(value=-reading.value)
    if kind == "chance" and not 0 <= reading.value <= 1:
        bare = found["digits"] and not found["percent"] and 1 < reading.value <= 100
        cure = f"If you mean {found['digits']}%, add the % sign." if bare else "Have another look."
        raise AnswerError(f"A chance lies between 0 and 1, or 0% and 100%. {cure}")
    if kind == "number" and found["percent"]:
        raise AnswerError("This one asks for a plain number, so leave out the % sign.")
    return reading


def _tidy(text: str) -> str:
    """The text with one spelling for each way of writing a number."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    if re.search("[²³¹⁰-⁹]", text):  # Normalising would turn 6² into 62.
        return ""
    text = unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("⁄∕−–·", "//--."))
    text = " ".join(re.split("[=≈~]", text)[-1].split()).rstrip(".… ")
    text = re.sub(r"^(about|roughly|around|±|\+/-) ?", "", text)
    text = _PHRASES.get(text, text)
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBERS.index(word[0])) if word[0] in _NUMBERS else word[0], text)
    if part := re.fullmatch(rf"(?:(?:a|(\d+))[ -])?({'|'.join(_PARTS)})s?", text):
        return f"{part[1] or 1}/{_PARTS[part[2]]}"
    return text.removeprefix("a ")


def _is_grouped(digits: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits))


def _plain(digits: str, *, grouped: bool) -> Reading:
    digits = digits.replace(",", "" if grouped else ".")
    if digits.count(".") > 1:
        raise AnswerError("That number has more than one point or comma. Keep just the decimal point.")
    return Reading(Fraction(digits), Fraction(1, 10 ** len(digits.partition(".")[2])))


def _fraction(found: re.Match[str]) -> Reading:
    top, bottom = (_plain(found[part], grouped=_is_grouped(found[part])).value for part in ("top", "bottom"))
    if bottom == 0:
        raise AnswerError("The bottom of a fraction cannot be 0.")
    return Reading(int(found["whole"] or 0) + top / bottom)


def _decimal(found: re.Match[str], kind: Kind) -> Reading:
    digits = found["digits"]
    grouped = kind == "number" and _is_grouped(digits)
    if grouped and digits.count(",") == 1 and "." not in digits:
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise AnswerError(f"Do you mean {whole} or {decimal}? Type it without the comma.")
    value, step = _plain(digits, grouped=grouped)
    scale = Fraction(10) ** int(found["power"] or 0) / (100 if found["percent"] else 1)
    return Reading(value * scale, step * scale)
