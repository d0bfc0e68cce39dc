"""The lessons that a class can be on, as the server needs to know them."""

from functools import cached_property
from pathlib import Path

from station.course.catalogue import Catalogue, ListedLesson
from station.course.pooled import Pooled
from station.formats.notebook import PYTHON, Part


class LiveLesson(ListedLesson):
    @cached_property
    def steps(self) -> dict[str, Part]:
        """By name, as the app shows them."""
        return {part.name: part for part in self.parts[1:] if PYTHON not in part.tags}

    @cached_property
    def pooled(self) -> list[Pooled]:
        return self.plan.pool()

    def step_with(self, view: str) -> Part | None:
        """The step that keeps a view under this name."""
        return next((step for step in self.steps.values() if step.keeps(view)), None)


def read_syllabus(folder: Path) -> dict[int, LiveLesson]:
    """The lessons that have a notebook in this folder."""
    listed = Catalogue(folder).lessons.values()
    return {each.number: LiveLesson(each.notebook) for each in listed if each.notebook.parent == folder}
