"""The problems whose answer the teacher gives: a typed answer, a multiple choice and a written question."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from station.ask.answers import LONGEST, AnswerError, Kind, read_answer
from station.course.definitions import Authored
from station.course.ideas import idea_ids
from station.course.questions import Numbers, Question, Slip
from station.course.sets.found_ideas import ready_idea
from station.course.sets.questions import (
    ChoiceQuestion,
    NumberQuestion,
    WordQuestion,
    WrittenQuestion,
    plain_words,
    without_money,
)
from station.errors import StationError, quote
from station.words import one_line

LONGEST_STORY, LONGEST_NOTE, LONGEST_CHOICE = 1_500, 1_000, 200
MOST_CHOICES, MOST_SLIPS, MOST_WORDINGS = 6, 6, 10
ANY_HINT = "Read the question again. Write down what you know, and what it asks for."


def _lines(text: Any) -> Any:
    """Its line breaks stay."""
    return "\n".join(map(one_line, text.splitlines())).strip() if isinstance(text, str) else text


def lower(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


Story = Annotated[str, Field(max_length=LONGEST_STORY), BeforeValidator(_lines)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE), BeforeValidator(_lines)]
Short = Annotated[str, Field(max_length=LONGEST), BeforeValidator(one_line)]
Choice = Annotated[str, Field(max_length=LONGEST_CHOICE), BeforeValidator(one_line)]
IdeaId = Annotated[str, AfterValidator(lambda idea: "".join(idea_ids(lower(idea))))]


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except StationError as error:
        raise StationError(f"{place}: {error}") from None


class OwnSlip(Authored):
    """A wrong answer that the teacher expects, and what to say about it."""

    answer: Short
    why: Note
    kind: Short = ""  # The gradebook counts all the slips of one kind together.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.answer and self.why):
            raise StationError("A slip needs both the wrong answer and what to say about it.")
        return self


class _GivenProblem(Authored):
    """It is the same for every class code."""

    story: Story

    def question_for(self, numbers: Numbers) -> Question:
        raise NotImplementedError

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.story:
            raise StationError("Write the question first.")
        if not self.question_for(Numbers("", "")).tells_apart():
            raise StationError("A slip is the answer, or too near it to tell them apart. Take that slip out.")
        return self


class TypedProblem(_GivenProblem):
    """With no `kind`, a percentage or a fraction below 1 is a chance, and any other number is a number."""

    sort: Literal["typed"] = "typed"
    answer: Short
    kind: Annotated[Literal["", "chance", "number", "words"], BeforeValidator(lower)] = ""
    also: list[Short] = Field(default=[], max_length=MOST_WORDINGS)  # Other words that are right.
    slips: list[OwnSlip] = Field(default=[], max_length=MOST_SLIPS)
    hint: Note = ""
    working: Note = ""
    idea: IdeaId = ""
    slack: float = Field(default=0, ge=0, le=0.1)  # The share by which an answer may miss.

    @property
    def marked_as(self) -> Literal["chance", "number", "words"]:
        if self.kind:
            return self.kind
        if "%" in self.answer and _is_readable(self.answer, "chance"):
            return "chance"
        if not re.search(r"[\d¼-¾⅐-⅞]", self.answer) or not _is_readable(self.answer, "number"):
            return "words"
        is_fraction = re.search("[/¼-¾⅐-⅞]| in | out of ", self.answer)
        return "chance" if is_fraction and _is_readable(self.answer, "chance") else "number"

    def question_for(self, numbers: Numbers) -> Question:
        kind = self.marked_as
        same: dict[str, Any] = {"text": self.story, "hint": self.hint or ANY_HINT, "working": self.working}
        same["ideas"] = self.idea or ready_idea(self.story)
        if not plain_words(self.answer) or self.answer == "?":
            raise StationError("Type its answer.")
        if kind == "words":
            phrases = [[self.answer, *filter(plain_words, self.also)], *([each.answer] for each in self.slips)]
            slips = [Slip(Fraction(place), each.why, each.kind) for place, each in enumerate(self.slips, start=1)]
            return WordQuestion(**same, answer=Fraction(0), kind="number", phrases=phrases, slips=slips, varies=False)
        if self.also:
            raise StationError("Only an answer in words has other wordings. A number is right in any form.")
        with blaming("The answer"):
            value, step = read_answer(_plain(self.answer, kind), kind)
        with blaming("A slip"):
            slips = [
                Slip(read_answer(_plain(each.answer, kind), kind).value, each.why, each.kind) for each in self.slips
            ]
        may_be_rounded = 0 < step < 1 and abs(value) >= 100 * step  # So 1/6 is right for 0.167.
        slack = max(step / 2 / abs(value) if may_be_rounded else Fraction(0), Fraction(str(self.slack)))
        return NumberQuestion(
            **same, answer=value, kind=kind, slips=slips, slack=slack, shown=self.answer, varies=False
        )


def _plain(text: str, kind: Kind) -> str:
    return without_money(text) if kind == "number" else text


def _is_readable(text: str, kind: Kind) -> bool:
    try:
        read_answer(_plain(text, kind), kind)
    except AnswerError:
        return False
    return True


class ChoiceProblem(_GivenProblem):
    """Its `answer`, and each slip's, is the letter of a choice."""

    sort: Literal["choice"] = "choice"
    choices: list[Choice] = Field(max_length=MOST_CHOICES)
    answer: Annotated[Short, AfterValidator(str.upper)]
    slips: list[OwnSlip] = Field(default=[], max_length=MOST_SLIPS)
    hint: Note = ""
    working: Note = ""
    idea: IdeaId = ""

    def question_for(self, numbers: Numbers) -> Question:
        if len(self.choices) < 2 or not all(self.choices):
            raise StationError(f"Give from 2 to {MOST_CHOICES} choices, with none left empty.")
        if len(set(self.choices)) < len(self.choices):
            raise StationError("Two choices are the same. Change one.")
        return ChoiceQuestion(
            text=self.story,
            choices=tuple(self.choices),
            answer=self._place(self.answer),
            kind="number",
            ideas=self.idea or ready_idea(self.story),
            slips=[Slip(self._place(each.answer), each.why, each.kind) for each in self.slips],
            hint=self.hint or "Rule out the choices that cannot be right.",
            working=self.working,
            varies=False,
        )

    def _place(self, letter: str) -> Fraction:
        letters = list(ascii_uppercase[: len(self.choices)])
        if letter.upper() not in letters:
            raise StationError(f"There is no choice {quote(letter)}. Give a letter from A to {letters[-1]}.")
        return Fraction(letters.index(letter.upper()))


class WrittenProblem(_GivenProblem):
    """The teacher reads its answers. `working` says, on the key alone, what a good one holds."""

    sort: Literal["written"] = "written"
    working: Note = ""

    def question_for(self, numbers: Numbers) -> Question:
        return WrittenQuestion(text=self.story, answer=Fraction(0), hint="", working=self.working, varies=False)
