"""The Ask page in a live class: the teacher puts a question to everyone, and each student guesses."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from station.ask.question import ChanceQuestion
from station.errors import StationError
from widgets.frame.host import host
from widgets.frame.panel import Panel, Remark, row, show, styled
from widgets.live.line import ClassLine, News

LINE_DOWN = "The line to the class is down. Try again in a moment."
ONLY_A_CHANCE = "A class can only guess at a chance. For anything else, add it to a set."


class ClassBar(ipw.VBox):
    """`asked` is what the class says of its question, or None. `on_change()` follows a change to that or `has_heard`.

    Only a teacher whose class is running sees its buttons. `code()` gives the question to put.
    """

    def __init__(self, panel: Panel, code: Callable[[], str], on_change: Callable[[], object]) -> None:
        self._on_change, self._notice = on_change, panel.notice
        self.asked: dict[str, Any] | None = None
        self.is_student = False
        self.has_heard = host().shows_code  # Whether there is a class. A notebook is outside any.
        self.line = ClassLine(panel, self._hear)
        self.put = panel.button("Put it to the class", lambda: self.line.tell("ask", question=code()), primary=True)
        self.release = panel.button("Show everyone the answer", self._release, primary=True)
        self.end = panel.button("End the question", lambda: self.line.tell("ask", question=""))
        self.count = ipw.HTML()
        self._running = row(self.release, self.end, self.count)
        self._why_not = Remark()
        self._putting = row(self.put, self._why_not)
        super().__init__([self.line, self._putting, self._running])
        styled(self, "sl-class-bar")
        self._draw(teaching=False)

    def offer(self, question: ChanceQuestion | None) -> None:
        """Say whether the page's question can be put. None is one that is unfinished."""
        self.put.disabled = question is None or question.ask != "chance"
        self._why_not.say(ONLY_A_CHANCE if question and self.put.disabled else "")

    def guess(self, typed: str) -> None:
        if self.asked:
            self.line.tell("guess", number=self.asked["number"], guess=typed)

    def _release(self) -> None:
        if self.asked:
            self.line.tell("release", answer=self.asked["answer"], released=True)

    def _hear(self, news: News) -> None:
        if news["kind"] == "refused":
            raise StationError(news["why"])
        if news["kind"] == "unsent":
            raise StationError(LINE_DOWN)
        before = self.asked, self.has_heard
        if news["kind"] in ("absent", "status") and news.get("heard", True):  # Else it is what the browser had kept.
            self.has_heard = True
        if news["kind"] == "status":
            self.asked = news.get("asked")  # With the line down, it is the last word heard.
            self.is_student = "you" in news
            if news["online"] and self._notice.text == LINE_DOWN:
                self._notice.clear()
            self._draw(teaching=bool(news.get("teacher") and news.get("class") and news["online"]))
        if (self.asked, self.has_heard) != before:
            self._on_change()

    def _draw(self, teaching: bool) -> None:
        asked = self.asked or {}
        show(self._putting, teaching and not asked)
        show(self._running, teaching and bool(asked))
        self.release.disabled = bool(asked.get("released"))
        if "guessed" in asked:
            self.count.value = f'<span role="status"><b>{asked["guessed"]}</b> of {asked["of"]} have guessed</span>'
