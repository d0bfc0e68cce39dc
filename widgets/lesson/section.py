"""One step of a lesson. Its contents are not even made until it is opened, so nothing can show early."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, Protocol

import ipywidgets as ipw

from station.course.lesson_plan import LessonPlan
from station.course.work import Work
from widgets.frame.panel import Panel, show, styled
from widgets.frame.stack import Stack

Parts = Callable[["Section"], Iterable[Any]]


class OpenLesson(Protocol):
    """What a step needs of the lesson around it."""

    plan: LessonPlan
    work: Work
    sections: dict[str, Section]
    bag_chooser: ipw.Box
    hand_in: list[Any]

    @property
    def predicted(self) -> bool: ...

    @property
    def in_class(self) -> bool: ...

    @property
    def onward_code(self) -> str | None: ...

    def save(self) -> None: ...

    def refresh(self, *names: str) -> None: ...


class Section(Panel):
    """A heading with a button, which gives way to the `parts(section)`. With no title, it is just the parts."""

    def __init__(
        self, lesson: OpenLesson, name: str, title: str, parts: Parts, *, uses_bag: bool = False, gated: bool = True
    ) -> None:
        super().__init__("frame/course")
        styled(self, "sl-section", f"sl-step-{name}" if title else f"sl-bare-{name}", *["sl-bare"] * (not title))
        self.lesson, self.name, self.uses_bag = lesson, name, uses_bag
        self._parts, self._gated, self._titled = parts, gated and bool(title), bool(title)
        self._opener = self.button("Open", self.unfold)
        self._opener.tooltip = f"Open {title}"
        self._head = styled(ipw.HBox([ipw.HTML(f"<h2>{escape(title)}</h2>"), self._opener]), "sl-head")
        self.body = Stack()

    @property
    def is_open(self) -> bool:
        return not self._gated or (self.lesson.predicted and self.name in self.lesson.work.opened)

    def unfold(self) -> None:
        if self.lesson.predicted and not self.is_open:
            self.lesson.work.opened.append(self.name)
            self.lesson.save()
            self.refresh()

    def refresh(self) -> None:
        """Make the contents afresh from the lesson's work."""
        self.body.fill()
        self.notice.clear()
        self._opener.disabled = not (self.lesson.predicted or self.is_open)
        self._opener.description = "Open" if self.lesson.predicted else "Predict first"
        self._opener.button_style = "primary" if self.lesson.predicted else ""
        show(self._opener, not self.is_open)
        if not self.is_open:
            self.arrange(self._head, self.notice)
            return
        chooser = [self.lesson.bag_chooser] if self.uses_bag else []
        footer = self.lesson.hand_in if self.name == "finish" else []
        self.arrange(*[self._head] * self._titled, *chooser, self.body, self.notice, *footer)
        with self.reporting():
            self.body.fill(self._parts(self))
