"""Reading a number as people type it: 1/6, 0.167, .17, 0,167, 16.7%, 1 in 6, 6^-1. Nothing is ever run as code."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from station.ask.spellings import spellings
from station.errors import StationError, quote
from station.words import listing, percent

Kind = Literal["chance", "number"]
LONGEST = 60
LARGEST_POWER = 1_000  # In bits, which is about 300 digits.
FLOAT_ERROR = Fraction(1, 10**12)  # The share by which a computer's own arithmetic may miss.

# Only words that leave the number as it is. Any other, such as "thousand" or "squared", is asked about.
_UNIT = (
    r"(?:chance|probability|cand(?:y|ies)|sweet|counter|draw|game|time|turn|chamber|room|test|interval|student|"
    r"sample|bag|miss(?:es)?|standard|error|deviation|se|sd|percentage|point|pt|pp|one|of|the|them|in total|or so|"
    r"run|trial|roll|throw|toss(?:es)?|flip|head|tail|pair|way|square|path|outcome|"
    r"people|person|pupil|tr(?:y|ies)|go(?:es)?|spin|"
    r"on average|red|orange|yellow|green|blue|brown|purple)s?"
)
_NUMBER = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:\^[-+]?\d+(?!e))?"
_FORMS = re.compile(
    rf"(?P<sign>[-+]?) ?(?:"
    rf"(?:(?P<whole>\d+) )?(?P<top>{_NUMBER}) ?(?P<bar>/|in) ?(?P<bottom>{_NUMBER})"
    rf"|(?P<digits>{_NUMBER})(?:e(?P<power>[-+]?\d\d?))?"
    rf") ?(?P<percent>%)?(?P<unit>(?: ?{_UNIT}\b)*)"
)
_ROUND_BOTTOMS = (10, 100, 1_000, 10_000, 100_000, 1_000_000)
_POINTS = re.compile(r" ?(?P<sure>percentage points?|pp)| ?(?:point|pt)s?")
_TWO_FORMS = re.compile(r"(?P<one>.*[^)\s])(?:\s+\((?P<bracketed>[^()]+)\)|,?\s+or\s+(?P<other>.*\d.*?))[.\s]*")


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

    def is_close(self, truth: Fraction, figures: int = 1) -> bool:
        """Is this the truth, rounded to at least so many figures? Cutting off, as in 0.166, needs one more."""
        needed = figures if abs(self.value - truth) <= self.step / 2 else figures + 1
        return self.rounds_from(truth) and abs(self.value) >= self.step * 10 ** (needed - 1)

    def matches(self, truth: Fraction) -> bool:
        """Is this the truth, exactly or to at least two figures? Rounding makes no whole number and no certainty."""
        if abs(self.value - truth) <= abs(truth) * FLOAT_ERROR:
            return True
        return self.is_close(truth, 2) and not (self.value.denominator == 1 == self.step or self.value == 1 > truth)


def are_apart(one: Fraction, other: Fraction, slack: Fraction = Fraction(0)) -> bool:
    """Are they so far apart that no answer matches both? `slack` is the share by which an answer may miss."""
    size, digit = max(abs(one), abs(other)), Fraction(100)
    while size and 10 * digit > size:  # Down to the second figure, the least that an answer must give.
        digit /= 10
    return abs(one - other) > digit + 2 * slack * size


def read_answer(text: str, kind: Kind = "chance") -> Reading:
    """The number in a typed answer, or an AnswerError that says how to write it."""
    first, *others = readings(text, kind)
    if kind == "chance" and any(other.value != first.value for other in others):
        meanings = listing(dict.fromkeys(percent(each.value) for each in (first, *others)), "or")
        raise AnswerError(f"{quote(text)} could mean {meanings}. Write the one that you mean as a percentage.")
    return first


@lru_cache(8192)  # A wrong answer is set beside each slip in turn.
def readings(text: str, kind: Kind = "chance", beyond: bool = False) -> list[Reading]:
    """Each number that a typed answer may mean, the likeliest first: 1/1.296 has two. With none, an AnswerError.

    With `beyond`, a chance may be more than 1, as it often is after a slip.
    """
    examples = "1/6, 0.17, 17% or 1 in 6" if kind == "chance" else "12, 2.5 or 5/2"
    if not text.strip():
        raise AnswerError(f"Type a number first, such as {examples}.")
    plain = spellings(text) if len(text) <= LONGEST else []
    found, errors = [], []
    for form in filter(None, map(_FORMS.fullmatch, plain)):
        try:
            found += _values(form, kind, beyond)
        except AnswerError as error:
            errors.append(error)
    if found:
        return found
    if errors:
        raise errors[0]
    if plain and re.fullmatch(r"\d+ ?(:|to|zu|a|à|contre|contra|tegen) ?\d+", plain[0]):
        raise AnswerError(f"{quote(text)} could be odds or a fraction. Write it like {examples}.")
    if plain and (both := _TWO_FORMS.fullmatch(text)):
        return [_agreed(both["one"], both["bracketed"] or both["other"], kind)]
    raise AnswerError(f"I cannot read {quote(text)}. Work it out to one number, such as {examples}.")


def is_rounded_fraction(text: str, truth: Fraction) -> bool:
    """Is this the truth with its top or its bottom rounded, as in 17 out of 100 or 1 in 3.27?"""
    form = _FORMS.fullmatch(spellings(text)[0])
    if not form or not form["top"] or form["whole"] or form["percent"] or (form["sign"] == "-") != (truth < 0):
        return False
    top, bottom = _top_and_bottom(form)
    one_in_many = top.value == 1 and bottom.value >= 10 and form["bar"] != "/"
    if (top.step < 1 or bottom.value in _ROUND_BOTTOMS) and top.is_close(abs(truth) * bottom.value):
        return True
    return bool(truth) and (bottom.step < 1 or one_in_many) and bottom.is_close(top.value / abs(truth))


def part_of_whole(text: str) -> str:
    """The 42 of "42 out of 150", or nothing."""
    form = _FORMS.fullmatch(spellings(text)[0])
    return form["top"] if form and form["bar"] == "in" else ""


def _agreed(one: str, other: str, kind: Kind) -> Reading:
    """The more exact of two forms of one number, as in 1/6 (16.7%)."""
    exact, rough = sorted((read_answer(one, kind), read_answer(other, kind)), key=lambda reading: reading.step)
    if one == other or not (rough.matches(exact.value) or (rough.step < 1 and rough.is_close(exact.value))):
        raise AnswerError(f"I see both {quote(one)} and {quote(other)} there. Give just one number.")
    return exact


def _values(form: re.Match[str], kind: Kind, beyond: bool) -> list[Reading]:
    sizes = [_fraction(form)] if form["top"] else _decimals(form, kind)
    signed = [Reading(-value if form["sign"] == "-" else value, step) for value, step in sizes]
    if kind == "number":
        if form["percent"]:
            raise AnswerError("This one asks for a plain number, so leave out the % sign.")
        return signed
    (whole,) = signed
    hundredths = Reading(whole.value / 100, whole.step / 100)
    points = _POINTS.fullmatch(form["unit"])  # A gap between rates is told in percentage points.
    meant = [whole, hundredths] if points else [whole]
    if form["percent"] or (points and points["sure"]):
        meant = [hundredths]
    if chances := [each for each in meant if each.value >= 0 and (beyond or each.value <= 1)]:
        return chances
    bare = form["digits"] and not form["percent"] and 1 < whole.value <= 100
    cure = f"If you mean {form['digits']}%, add the % sign." if bare else "Have another look."
    raise AnswerError(f"A chance lies between 0 and 1, or 0% and 100%. {cure}")


def _is_grouped(digits: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?(\^.*)?", digits))


def _plain(digits: str, *, grouped: bool) -> Reading:
    digits, _, power = digits.replace(",", "" if grouped else ".").partition("^")
    if digits.count(".") > 1:
        raise AnswerError("That number has more than one point or comma. Keep just the decimal point.")
    number = Reading(Fraction(digits), Fraction(1, 10 ** len(digits.partition(".")[2])))
    return _raised(number, int(power)) if power else number


def _raised(base: Reading, power: int) -> Reading:
    """A power of a whole number is exact. A decimal may have been rounded, which excuses a miss of up to 1%."""
    if not base.value:
        raise AnswerError("Write 0 with no power.")
    if max(base.value.as_integer_ratio()).bit_length() * abs(power) > LARGEST_POWER:
        raise AnswerError("That power is too large for me. Work it out to one number.")
    value = base.value**power
    if base.step < 1:
        return Reading(value, value * min(abs(power) * base.step / base.value, Fraction(1, 100)))
    return Reading(value, Fraction(1 if value.denominator == 1 else 0))


def _top_and_bottom(form: re.Match[str]) -> list[Reading]:
    return [_plain(form[part], grouped=_is_grouped(form[part])) for part in ("top", "bottom")]


def _fraction(form: re.Match[str]) -> Reading:
    top, bottom = _top_and_bottom(form)
    if bottom.value == 0:
        raise AnswerError("The bottom of a fraction cannot be 0.")
    is_decimal = bottom.value in _ROUND_BOTTOMS and (top.step < 1 or form["bar"] == "in")  # 41.7 out of 100 is 41.7%.
    step = top.step / bottom.value if is_decimal else Fraction(0)
    return Reading(int(form["whole"] or 0) + top.value / bottom.value, step)


def _decimals(form: re.Match[str], kind: Kind) -> list[Reading]:
    """The pages write thousands as 1,296, so that comes first. Where a comma is the decimal point, it is 1.296."""
    digits, scale = form["digits"], Fraction(10) ** int(form["power"] or 0)
    grouped = kind == "number" and _is_grouped(digits)
    meant = [_plain(digits, grouped=grouped)]
    if grouped and digits.count(",") == 1 and "." not in digits:
        meant.append(_plain(digits, grouped=False))
    return [Reading(value * scale, step * scale) for value, step in meant]
