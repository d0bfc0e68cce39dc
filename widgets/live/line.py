"""A page's line to the live class. The browser holds it, so it is the same with a kernel and without."""

from collections.abc import Callable
from typing import Any

import anywidget

from widgets.frame.assets import script
from widgets.frame.panel import Panel

News = dict[str, Any]  # See station/live/news.py.


class ClassLine(anywidget.AnyWidget):
    """Calls `on_news` with each message from the class, and `tell` sends one there. It takes no room.

    A message's `kind` is "absent" if the page's server has no live class, and "unsent" if the line is down.
    """

    _esm = script("live/class_line")

    def __init__(self, panel: Panel, on_news: Callable[[News], object]) -> None:
        super().__init__()
        self.add_class("sl-gone")
        self.hear = panel.guard(on_news)
        self.on_msg(lambda _widget, message, _buffers: self.hear(message))

    def tell(self, kind: str, **facts: Any) -> None:
        self.send({"kind": kind, **facts})
