"""The button that sets a problem set, or a changed lesson, for a live class."""

from collections.abc import Callable

import ipywidgets as ipw

from station.errors import StationError
from widgets.frame.panel import Panel, show
from widgets.live.line import ClassLine, News


class AssignButton(ipw.Box):
    """Only a teacher whose class is running sees it. `code()` gives what to set, and the panel says how it went."""

    def __init__(
        self,
        panel: Panel,
        code: Callable[[], str],
        label: str = "Set it for the class",
        on_class: Callable[[str], object] = lambda name: None,
    ) -> None:
        self._notice, self._code, self._on_class = panel.notice, code, on_class
        self._class, self._is_waiting = "", False
        self.line = ClassLine(panel, self._hear)
        self.button = panel.button(label, self._assign, primary=True)
        super().__init__([self.line, self.button])
        show(self, False)

    def _assign(self) -> None:
        self.line.tell("assign", link=self._code())
        self._is_waiting = True

    def _hear(self, news: News) -> None:
        if news["kind"] == "status":
            before, self._class = self._class, news.get("class", "") if news.get("teacher") else ""
            show(self, bool(self._class))
            if self._class not in ("", before):
                self._on_class(self._class)
        elif self._is_waiting and news["kind"] in ("done", "refused", "unsent"):
            self._is_waiting = False
            if news["kind"] != "done":
                raise StationError(news.get("why", "The line to the class is down. Try again in a moment."))
            told = [f"It is set for {self._class}. Your class's view shows how they are getting on.", *news["told"]]
            self._notice.say(" ".join(told), "warn" if news["told"] else "good")
