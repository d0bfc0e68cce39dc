"""The lessons that a class can be on, as the server needs to know them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from station.course.catalogue import Catalogue
from station.course.lesson_plan import LessonPlan
from station.course.pooled import Pooled
from station.errors import StationError
from station.formats.notebook import PYTHON, Part, read_parts


@dataclass(frozen=True)
class LiveLesson:
    plan: LessonPlan
    steps: dict[str, Part]  # By name, as the app shows them.

    @cached_property
    def pooled(self) -> list[Pooled]:
        return self.plan.pool()

    def step_with(self, view: str) -> Part | None:
        """The step that keeps a view under this name."""
        calls = [f"keep({mark}{view}{mark}" for mark in "\"'"]
        return next((step for step in self.steps.values() if any(call in step.code for call in calls)), None)


def read_syllabus(folder: Path) -> dict[int, LiveLesson]:
    """The lessons that have a notebook in this folder. Their plans are run, so give only a trusted one."""
    lessons = {}
    for number, plan in Catalogue(folder).plans.items():
        with suppress(OSError, StationError):
            parts = read_parts((folder / f"lesson-{number}.ipynb").read_bytes())[1:]
            lessons[number] = LiveLesson(plan, {part.name: part for part in parts if PYTHON not in part.tags})
    return lessons
