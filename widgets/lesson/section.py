"""A part that every lesson has, such as its predictions. It is made afresh whenever the work changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from station.course.lesson_plan import LessonPlan
from station.course.work import Work
from widgets.frame.panel import Panel, styled
from widgets.frame.stack import Stack

Parts = Callable[["Section"], Iterable[Any]]


class OpenLesson(Protocol):
    """What a step needs of the lesson around it."""

    plan: LessonPlan
    work: Work
    sections: dict[str, Section]
    hand_in: list[Any]

    @property
    def predicted(self) -> bool: ...

    @property
    def is_sent(self) -> bool: ...

    def save(self) -> None: ...

    def refresh(self, *names: str) -> None: ...


class Section(Panel):
    """Shows the texts and widgets of `parts(section)`."""

    def __init__(self, lesson: OpenLesson, name: str, parts: Parts) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/predicting")
        styled(self, "sl-section", "sl-bare", f"sl-bare-{name}")
        self.lesson, self._parts = lesson, parts
        self.body = Stack()
        footer = lesson.hand_in if name == "finish" else []
        self.arrange(self.body, self.notice, *footer)
        self.refresh()

    def refresh(self) -> None:
        """Make the contents afresh from the lesson's work."""
        self.body.fill()
        self.notice.clear()
        with self.reporting():
            self.body.fill(self._parts(self))
