"""What a lesson asks, and what its teacher needs to know. The notebook tells the story around it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from station.course.predictions import Prediction
from station.course.questions import Maker, Question, make_question

STANDARDS_NOTE = "AP codes are those of the five-unit course of 2026–27, taken from secondary sources."


@dataclass(frozen=True, kw_only=True)
class LessonPlan:
    number: int
    title: str
    ages: str
    standards: str
    goals: tuple[str, ...]
    timing: tuple[tuple[int, str], ...]  # Minutes, and what happens in them.
    extension: str
    misconceptions: tuple[str, ...]
    discussion: tuple[str, ...]
    story: str  # For the worksheet: the position and its rules.
    by_hand: str  # For the worksheet: the experiment, with no screen.
    count: str  # For the worksheet: how to find the exact answer.
    counted: Callable[[], str]  # For the key: what that count comes to.
    explain: str
    rubric: tuple[str, str, str]  # What earns 2, 1 and 0.
    predict: Callable[[], list[Prediction]]
    practice: tuple[Maker, ...]

    @cached_property
    def predictions(self) -> list[Prediction]:
        return self.predict()

    def questions(self, code: str) -> list[Question]:
        """The practice questions, with this class code's numbers."""
        return [make_question(maker, code) for maker in self.practice]
