"""A set of problems: as data, as a file, and as a plan that is done and marked like a lesson's practice."""

import secrets
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from station.course.catalogue import DefinedLesson, FindsLessons
from station.course.definitions import Definition
from station.course.lesson_plan import LessonPlan
from station.course.questions import Maker, Numbers, Question
from station.course.sets.ask_problem import AskProblem
from station.course.sets.problems import ChoiceProblem, Story, TypedProblem, WrittenProblem, blaming, lower
from station.course.sets.set_file import read_table, write_table
from station.course.stamps import stamp
from station.errors import StationError, quote, suggest
from station.formats.checking import validated
from station.formats.files import lower_keys
from station.formats.resources import SEEDS
from station.words import one_line

MOST_PROBLEMS, LONGEST_TITLE, LONGEST_ID = 20, 80, 40

Problem = AskProblem | TypedProblem | ChoiceProblem | WrittenProblem
_SORTS = {"ask": AskProblem, "typed": TypedProblem, "choice": ChoiceProblem, "written": WrittenProblem}


def new_id() -> str:
    return secrets.token_hex(4)


def _read_problems(problems: Any) -> list[Problem]:
    if not isinstance(problems, list | tuple):
        raise StationError("problems: this is no list. Start each problem with the line [[problems]]")
    if len(problems) > MOST_PROBLEMS:
        raise StationError(f"A set holds up to {MOST_PROBLEMS} problems. Start another set.")
    read = []
    for number, problem in enumerate(problems, start=1):
        with blaming(f"Problem {number}"):
            read.append(problem if isinstance(problem, Problem) else _read_problem(problem))
    return read


def _read_problem(table: Any) -> Problem:
    data = lower_keys(table, "its keys")
    if (sort := lower(data.get("sort", ""))) not in list(_SORTS):
        raise StationError(f"sort: {quote(sort)} is no sort of problem. {suggest(sort, _SORTS)}")
    return validated(_SORTS[sort], data | {"sort": sort})


def _as_data(problems: list[Problem]) -> list[dict[str, Any]]:
    return [{"sort": each.sort, **each.model_dump(mode="json", exclude_defaults=True)} for each in problems]


class ProblemSet(Definition):
    """Its `id` stays through every edit, so that work on an earlier version can be found."""

    SORT = "set"
    FORMAT = 1

    id: Annotated[str, Field(max_length=LONGEST_ID), BeforeValidator(one_line)] = ""
    title: Annotated[str, Field(max_length=LONGEST_TITLE), BeforeValidator(one_line)]
    intro: Story = ""
    problems: Annotated[list[Problem], BeforeValidator(_read_problems), PlainSerializer(_as_data)] = Field(default=[])

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.title:
            raise StationError("Give the set a title.")
        object.__setattr__(self, "id", self.id or stamp(self.title))
        self.to_code(editable=True)  # It must fit in a link.
        return self

    def to_toml(self) -> str:
        return write_table(self.to_data())

    @classmethod
    def from_toml(cls, data: bytes | str) -> Self:
        return cls.from_data(read_table(data))

    def makers(self) -> list[Maker]:
        """One for each problem. Saved work knows them as q1, q2 and so on."""
        return [_ProblemMaker(number, problem) for number, problem in enumerate(self.problems, start=1)]

    @cached_property
    def plan(self) -> LessonPlan:
        if not self.problems:
            raise StationError(f"The set {quote(self.title)} has no problems yet. Add one.")
        code = self.to_code()
        return LessonPlan(
            number=self.number, title=self.title, story=self.intro, practice=self.makers(), definition=code
        )

    def listed(self, catalogue: FindsLessons) -> DefinedLesson:
        plan = self.plan
        return DefinedLesson(self.number, lambda: plan)


class _ProblemMaker:
    """Its questions always tell their slips apart, so the numbers that are drawn first are kept."""

    def __init__(self, number: int, problem: Problem) -> None:
        self.__name__, self.problem = f"q{number}", problem
        self.is_marked = problem.sort != "written"

    def __call__(self, numbers: Numbers) -> Question:
        return self.problem.question_for(numbers)


def shipped_sets() -> dict[str, ProblemSet]:
    """The sets that come with Station Lab, by the names of their files."""
    return {path.stem: ProblemSet.from_toml(path.read_bytes()) for path in sorted((SEEDS / "sets").glob("*.toml"))}
