"""The lessons that a class can be on, as the server needs to know them."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from station.course.catalogue import Catalogue, ListedLesson
from station.course.lesson_plan import LessonPlan
from station.course.pooled import Pooled
from station.errors import StationError
from station.formats.notebook import PYTHON, Part, read_parts


class LiveLesson:
    def __init__(self, lesson: ListedLesson | LessonPlan, steps: dict[str, Part]) -> None:
        self._listed = ListedLesson.of(lesson) if isinstance(lesson, LessonPlan) else lesson
        self.steps = steps  # By name, as the app shows them.

    @property
    def title(self) -> str:
        return self._listed.title

    @property
    def is_safe(self) -> bool:
        """Can `plan` be had with no notebook run? If not, only the teacher's word should get it."""
        return self._listed.is_safe

    @property
    def plan(self) -> LessonPlan:
        """The first use may run the lesson's notebook, and raises a `StationError` if that is broken."""
        return self._listed.plan

    @cached_property
    def pooled(self) -> list[Pooled]:
        return self.plan.pool()

    def step_with(self, view: str) -> Part | None:
        """The step that keeps a view under this name."""
        return next((step for step in self.steps.values() if step.keeps(view)), None)


def read_syllabus(folder: Path) -> dict[int, LiveLesson]:
    """The lessons that have a notebook in this folder. None of them is run."""
    lessons = {}
    for number, lesson in Catalogue(folder).lessons.items():
        with suppress(OSError, StationError):
            parts = read_parts((folder / f"lesson-{number}.ipynb").read_bytes())[1:]
            lessons[number] = LiveLesson(lesson, {part.name: part for part in parts if PYTHON not in part.tags})
    return lessons
