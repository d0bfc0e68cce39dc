"""The page where a live class plays at shared tables."""

from functools import cached_property
from typing import Any

import ipywidgets as ipw

from station.design.sharing import unpack
from widgets.frame.host import host
from widgets.frame.panel import Panel, show, styled
from widgets.live.line import ClassLine, News
from widgets.live.lobby import Lobby
from widgets.live.shared_board import SharedBoard

NO_SERVER = (
    "Shared tables need a live class, which a teacher starts with <b>python run.py app --host</b>. "
    "A site on GitHub Pages has none."
)
OFFLINE = "The line to the class is down. Your seat is kept, and this page comes back by itself."


class SharedTables(Panel):
    """With `?variant=` in its link, as the workbench writes one, it offers those rules first."""

    def __init__(self) -> None:
        super().__init__("table/table", "table/stock", "live/together")
        styled(self, "sl-table", "sl-together")
        self._status: News = {}
        self._at: int | None = None  # The table on show, or 0 for the list.
        self.about = ipw.HTML("<p>Looking for the class…</p>")
        self.line = ClassLine(self, self._hear)
        self.lobby, self._at_a_table = Lobby(self, self.ask, self._pressed), ipw.VBox()
        self.arrange(self.about, self.notice, self.lobby, self._at_a_table, self.line)
        self._show(None)
        if code := host().query("variant"):
            with self.reporting():
                self.lobby.offer(unpack(code))

    @cached_property
    def board(self) -> SharedBoard:
        """It is made late, as a canvas loads NumPy."""
        self._at_a_table.children = [board := SharedBoard(self, self.ask, self._pressed)]
        return board

    def ask(self, kind: str, **facts: Any) -> None:
        self.notice.clear()
        self.line.tell(kind, **facts)

    def _pressed(self, action: str) -> None:
        kind, *numbers = action.split()
        self.ask(kind, **dict(zip(("table", "seat"), map(int, numbers), strict=False)))

    def _hear(self, news: News) -> None:
        match news["kind"]:
            case "status":
                self._follow(news)
            case "lobby":
                self._arrive(news)
            case "table":
                self.lobby.left()
                self.board.show(news, self._status.get("teacher", False))
                self._at = news["number"]
                self._show(self._at_a_table)
            case "refused" | "unsent":
                (self.board.refusal if self._at else self.notice).say(news.get("why", OFFLINE), "bad")
            case "absent":
                self._show(None, NO_SERVER)

    def _follow(self, status: News) -> None:
        before, self._status = self._status, status
        belongs = status.get("class") and (status.get("you") or status.get("teacher"))
        if not belongs and status["heard"]:
            joining = 'To play, <a href="/join">join the class</a> first.'
            self._show(None, joining if status.get("class") else "No class is running.")
        elif not status["online"]:
            self.notice.say(OFFLINE if status["heard"] else "", "warn")
        elif not (before.get("online") and before.get("class")):
            self.ask("watch", table=self._at or 0)

    def _arrive(self, lobby: News) -> None:
        """Whoever comes back to a game that is under way goes straight to it."""
        mine = [each["number"] for each in lobby["tables"] if each["mine"] is not None and each["stage"] != "over"]
        returning, self._at = self._at is None and mine, 0
        self.lobby.show(lobby)
        self._show(self.lobby)
        if returning:
            self.ask("watch", table=mine[-1])

    def _show(self, part: ipw.Widget | None, words: str = "Looking for the class…") -> None:
        self.about.value = f'<p class="sl-note">{words}</p>'
        for each in (self.about, self.lobby, self._at_a_table):
            show(each, each is (part or self.about))
