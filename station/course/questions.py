"""Practice questions: their numbers come from a class code, and their feedback from what was typed."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeVar

from station.ask.answers import AnswerError, Kind, are_apart, is_rounded_fraction, part_of_whole, readings
from station.chance.exact_numbers import as_fraction
from station.course.ideas import idea_ids
from station.errors import StationError, quote
from station.words import HALF_UP, percent

if TYPE_CHECKING:
    from station.ask.question import ChanceQuestion

T = TypeVar("T")
Sort = Literal["number", "words", "choice", "written"]

DEFAULT_CODE = "STATION"
LONGEST_CODE = 40
STUCK = "?"  # The try that "I'm stuck" leaves behind.
TRIES = 3


def class_code(text: str | None) -> str:
    """A class code in its one spelling, whatever its letter case and spacing. No code means the default."""
    code = " ".join(unicodedata.normalize("NFKC", text or "").upper().split())
    if len(code) > LONGEST_CODE or not code.isprintable():
        raise StationError(f"{quote(code)} will not do as a class code. Use up to {LONGEST_CODE} letters or digits.")
    return code or DEFAULT_CODE


class Numbers:
    """The choices behind one question. Marks are recomputed from saved answers, so these must never change."""

    def __init__(self, code: str, name: str) -> None:
        self.code = code
        self._state = f"{code}\n{name}".encode()

    def among(self, *choices: T) -> T:
        self._state = sha256(self._state).digest()
        return choices[int.from_bytes(self._state[:8]) % len(choices)]

    def between(self, low: int, high: int) -> int:
        return self.among(*range(low, high + 1))


def decimal(value: Fraction | float, figures: int = 4) -> str:
    """A number to a few figures, with no exponent and a real minus sign."""
    number = float(value) * HALF_UP
    rounded = float(f"{number:.{figures}g}") if abs(value) < 10**figures else round(number)
    return f"{Decimal(str(rounded)):f}".removesuffix(".0").replace("-", "−")


def written(value: Fraction, kind: Kind = "chance") -> str:
    """A value as it would be said: a chance as a fraction and a percentage, if the fraction is short."""
    if kind == "number":
        return decimal(value)
    share = percent(value)
    if 0 < value < Fraction(1, 100):  # A mark needs two figures, even if the second is 0.
        digits = decimal(100 * value, 2)
        share = f"{digits}0%" if len(digits.lstrip("0.")) == 1 and Fraction(digits) != 100 * value else f"{digits}%"
        share = "1.0%" if digits == "1" else share
    return f"{value} ({share})" if value.denominator < 10_000 else share


def tex(value: Fraction | int) -> str:
    """A fraction, for a formula."""
    return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


class Slip(NamedTuple):
    """The wrong answer that a known misconception leads to, and what to say about it."""

    value: Fraction
    why: str
    kind: str = ""  # The gradebook counts all the slips of one kind together. With none, it goes by their words.


class Feedback(NamedTuple):
    """Where a student stands on a question after their tries."""

    tries: int = 0
    right: bool = False
    slip: str = ""
    hint: str = ""
    solution: str = ""
    changed: bool = False  # Their only tries were at what this question used to ask.
    written: str = ""  # Their answer to a written question, which has no mark.

    @property
    def finished(self) -> bool:
        return bool(self.solution or self.written)


@lru_cache(20_000)  # A live class marks each student's tries again whenever their work changes.
def _reads_as(text: str, value: Fraction, kind: Kind, slack: Fraction) -> bool:
    found = readings(text, kind)
    return any(each.matches(value) or (slack and abs(each.value - value) <= abs(value) * slack) for each in found)


@dataclass(frozen=True, kw_only=True)
class Question:
    """One whose answer is a number. A problem set has other sorts too."""

    sort: ClassVar[Sort] = "number"

    text: str
    answer: Fraction
    slips: Sequence[Slip] = ()
    hint: str
    working: str
    kind: Kind = "chance"
    slack: Fraction = Fraction(0)  # The share by which an answer may miss, where the working is rounded on the way.
    ideas: Sequence[str] = ()  # What it is about, by the ids in ideas.py.
    name: str = ""
    tables: Sequence[Sequence[Sequence[str]]] = ()  # To show under the text. Each one's first row is its heading.
    bags: Sequence[Mapping[str, int]] = ()  # To draw under the text, each as a count for each colour.
    choices: Sequence[str] = ()
    experiment: "ChanceQuestion | None" = None  # What a student can try 1,000 times.
    varies: bool = True  # Has it other numbers?

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", as_fraction(self.answer))
        object.__setattr__(self, "slips", [Slip(as_fraction(value), *said) for value, *said in self.slips])
        object.__setattr__(self, "ideas", idea_ids(self.ideas))
        if self.kind == "chance" and not 0 <= self.answer <= 1:
            raise StationError(f'The answer to {quote(self.text)} is no chance. Give that question kind="number".')

    @property
    def key(self) -> str:
        return decimal(self.answer, 3) if self.slack else written(self.answer, self.kind)

    @cached_property
    def solution(self) -> str:
        stop = "." if self.working[-1:].isalnum() else ""
        return f"{self.working}{stop} The answer is {self.key}.".lstrip()

    @property
    def most_wrong(self) -> int:
        """So many wrong answers bring the solution."""
        return TRIES

    def said(self, value: Fraction) -> str:
        """A slip's value, as a student would give it."""
        return written(value, self.kind)

    def _is(self, text: str, value: Fraction) -> bool:
        return _reads_as(text, value, self.kind, self.slack)

    def slip_for(self, text: str) -> str:
        return next((slip.why for slip in self.slips if self._is(text, slip.value)), "")

    def admit(self, text: str) -> None:
        """Raise an AnswerError if this should not count as a try: it is unreadable, or only rounded too far."""
        for value, why, _ in self.slips:
            if self.kind == "chance" and value > 1 and any(each.matches(value) for each in readings(text, beyond=True)):
                raise AnswerError(f"A chance cannot be more than 1. {why}")
        if self._is(text, self.answer) or self.slip_for(text):
            return
        if any(each.value != 1 and each.is_close(self.answer) for each in readings(text, self.kind)):
            raise AnswerError("That is close, but rounded too far. Give another digit or two, or a fraction.")
        if is_rounded_fraction(text, self.answer):
            raise AnswerError("That is close, but a fraction must be exact. Give the exact one, or a decimal.")
        if self.kind == "number" and (part := part_of_whole(text)) and self._is(part, self.answer):
            raise AnswerError("This one asks how many, and not what share. Type just the one number.")

    def review(self, tries: Sequence[str]) -> Feedback:
        """The misconception first, then the hint, then the worked solution. Tries after that do not count."""
        return self._reviewed(tuple(tries))

    @cached_property
    def _reviewed(self) -> Callable[[Sequence[str]], Feedback]:
        return lru_cache(512)(self._review)  # Many in a class type the same.

    def _review(self, tries: Sequence[str]) -> Feedback:
        feedback, used, wrong = Feedback(), 0, 0
        for number, text in enumerate(tries, start=1):
            try:
                if self._is(text, self.answer):
                    return Feedback(number, right=True, solution=self.solution)
                slip = self.slip_for(text)
            except AnswerError:
                slip = ""
            used = TRIES if text == STUCK and feedback.hint else used + 1
            wrong += text != STUCK
            if used == TRIES or wrong == self.most_wrong:
                return Feedback(number, slip=slip, solution=self.solution)
            feedback = Feedback(number, slip=slip, hint=self.hint if used > 1 or not slip else "")
        return feedback

    def tells_apart(self) -> bool:
        """Whether every slip is far enough from the answer that a wrong method cannot earn the mark."""
        return all(are_apart(slip.value, self.answer, self.slack) for slip in self.slips)


Maker = Callable[[Numbers], Question]


def make_question(maker: Maker, code: str) -> Question:
    """The question for a class code. The maker's name is the question's name in saved work."""
    numbers = Numbers(class_code(code), maker.__name__)
    for _ in range(1_000):
        if (question := maker(numbers)).tells_apart():
            return replace(question, name=maker.__name__)
    raise StationError(f"A slip of {maker.__name__} is always too near its answer to tell them apart. Take it out.")
