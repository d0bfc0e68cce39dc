"""A problem that is a question from Ask. The engine gives its answer, its slips, its hint and its working."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from station.ask.answers import are_apart
from station.ask.hints import hint_for
from station.ask.question import ChanceQuestion
from station.ask.slips import slips_for
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from station.ask.stories import faults, fill
from station.ask.told import working_in_words
from station.ask.varying import Span, Varied
from station.course.definitions import Authored
from station.course.patience import check_time
from station.course.questions import DEFAULT_CODE, Numbers, Question, Slip
from station.course.sets.found_ideas import ideas_in
from station.course.sets.problems import IdeaId, Note, Story
from station.course.sets.questions import NumberQuestion
from station.errors import StationError
from station.formats.files import lower_keys


class AskProblem(Authored):
    """With no `story`, the question's own sentence is asked. A story and a `hint` may have places for its numbers."""

    sort: Literal["ask"] = "ask"
    story: Story = ""
    hint: Note = ""
    idea: IdeaId = ""  # With none, its ideas are worked out from the question.
    vary: Annotated[dict[str, Span], BeforeValidator(lambda table: lower_keys(table, "vary"))] = Field(default={})
    question: ChanceQuestion

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_time()
        if self.question.ask == "distribution":
            raise StationError(
                "A whole distribution cannot be marked as one number. Ask for its expected value, or for one chance."
            )
        if self._versions.original.answer is None:
            raise StationError(
                "This is too large to count exactly, so it cannot be marked. Use fewer draws, or fewer kinds of thing."
            )
        for fault in faults(self.story, self.question, self.vary):
            raise StationError(fault)
        for fault in faults(self.hint, self.question, self.vary, must_give_all=False):
            raise StationError(f"In the hint, {fault}")
        own = self.question.model_dump()
        if self.vary and all(each.question.model_dump() == own for each in self._worded(Numbers("", ""))):
            raise StationError(
                "No other numbers in those ranges make a sound question that the story can tell. Change the ranges."
            )
        return self

    @cached_property
    def _versions(self) -> Varied:
        return Varied(self.question, self.vary)

    def _worded(self, numbers: Numbers) -> Iterator[Solution]:
        """The sound versions whose numbers can all be written as the story writes them."""

        def among(*values: Fraction) -> Fraction:
            check_time()
            return numbers.among(*values)

        for version in self._versions.sound(among):
            with suppress(StationError):
                fill(self.story + self.hint, version.question)
                yield version

    def question_for(self, numbers: Numbers) -> Question:
        """With no class code, and where no other version is found, the numbers are the teacher's own."""
        version = None if numbers.code == DEFAULT_CODE else next(self._worded(numbers), None)
        return self._asking(version) if version else self._as_typed

    @cached_property
    def _as_typed(self) -> Question:
        return self._asking(self._versions.original)

    def _asking(self, solution: Solution) -> Question:
        check_time()
        question = solution.question
        sources = [draw.source for stage in question.stages for draw in stage.branches]
        answer = solution.answer or Fraction(0)
        # A slip too near the answer would have other numbers drawn, and those must never depend on the slips.
        slips = [Slip(*each) for each in slips_for(solution) if are_apart(each.value, answer)]
        return NumberQuestion(
            text=fill(self.story, question) or own_sentence(question),
            tables=list(dict.fromkeys(filter(None, map(_typed_table, sources)))),
            answer=answer,
            kind="chance" if question.ask == "chance" else "number",
            ideas=self.idea or ideas_in(question),
            slips=slips,
            hint=fill(self.hint, question) or hint_for(solution),
            working=working_in_words(solution),
            experiment=question,
            varies=bool(self.vary),
        )


def own_sentence(question: ChanceQuestion) -> str:
    """All that a student needs to be told, besides any table."""
    text = f"{question.full_action} {question.asking}"
    for source in question.scopes[0].sources:
        text = text.replace(f" {source.contents}", "") if source.table and source.contents else text
    return text


def _typed_table(source: DrawSource) -> tuple[tuple[str, ...], ...]:
    """Its blanks stay blank. The totals are left out if none is typed."""
    if not (table := source.table):
        return ()
    rows, columns = (
        [f"{heading}: {name}" if heading else name for name in names]
        for heading, names in zip(table.headings, (table.rows, table.columns), strict=True)
    )
    lines = [["", *columns, "Total"]]
    lines += [[name, *map(str.strip, cells)] for name, cells in zip([*rows, "Total"], table.cells, strict=True)]
    if not any(lines[-1][1:]) and not any(line[-1] for line in lines[1:]):
        lines = [line[:-1] for line in lines[:-1]]
    return tuple(map(tuple, lines))
