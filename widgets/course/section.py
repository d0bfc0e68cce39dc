"""One step of a lesson. Its contents are not even made until it is opened, so nothing can show early."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as ipw

from widgets.course.forms import prose
from widgets.panel import Panel, show, styled

if TYPE_CHECKING:
    from widgets.course.lesson import Lesson

Parts = Callable[["Section"], Iterable[Any]]


class Stack(ipw.VBox):
    """Widgets, and texts in Markdown, from top to bottom."""

    children: Any

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-body")

    def fill(self, parts: Iterable[Any] = ()) -> None:
        """Show these parts, and close those that were here."""
        old = self.children
        self.children = [_widget(part) for part in parts]
        for widget in old:
            _discard(widget)


class Section(Panel):
    """A heading with a button, which gives way to the `parts(section)`."""

    def __init__(
        self, lesson: Lesson, name: str, title: str, parts: Parts, *, uses_bag: bool = False, gated: bool = True
    ) -> None:
        super().__init__("course")
        styled(self, "sl-section", f"sl-step-{name}")
        self.lesson, self.name, self.uses_bag = lesson, name, uses_bag
        self._parts, self._gated = parts, gated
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
        footer = self.lesson.hand_in if self.name == "finish" else [self.lesson.saver] * self.lesson.predicted
        self.arrange(self._head, *chooser, self.body, self.notice, *footer)
        with self.reporting():
            self.body.fill(self._parts(self))


def _widget(part: Any) -> ipw.Widget:
    if isinstance(part, ipw.Widget):
        return part
    if isinstance(part, str):
        return prose(part)
    return ipw.HTML(part._repr_html_() if hasattr(part, "_repr_html_") else f"<pre>{escape(str(part))}</pre>")


def _discard(widget: ipw.Widget) -> None:
    """Close a widget and all within it, which also stops their tasks."""
    for child in getattr(widget, "children", ()):
        _discard(child)
    widget.close()
