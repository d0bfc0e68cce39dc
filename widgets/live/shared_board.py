"""One shared table. It draws the moves that the server sends, and asks the server for each of its own."""

from collections.abc import Callable
from html import escape

import ipywidgets as ipw

from station.core.game import Game
from station.core.protocol import Move
from station.design.sharing import unpack
from widgets.frame.clickable import Clickable
from widgets.frame.files import Download
from widgets.frame.panel import Notice, Panel, row, show
from widgets.live.line import News
from widgets.live.seats import occupant, seats_html
from widgets.table.drawers import Drawers
from widgets.table.face import TableFace
from widgets.table.seating import Seating
from widgets.table.side import badge, prompt_box, results_of, tips

ANIMATION = 0.6  # Seconds, at most. The server does not wait for it.


class SharedBoard(ipw.VBox):
    """`game` has the true moves, except that a secret one is only one that fits what has been seen."""

    def __init__(self, panel: Panel, ask: Callable[..., object], on_action: Callable[[str], object]) -> None:
        self._ask = ask
        self._table: News = {}
        self.face, self.refusal = TableFace(panel, self.act, self._draw), Notice()
        self.rules = ipw.HTML()
        self.seats, self.download = Clickable(panel, on_action), Download("Download the game")
        face = self.face
        tools = [row(self.download), Drawers(panel, {"Chances": [row(face.show_odds, face.as_text, face.link)]})]
        super().__init__([face.grid(self.refusal, [], [self.seats, self.rules, face.text], tools)])

    def show(self, table: News, teacher: bool) -> None:
        before, moves = self._table, table["moves"]
        known = before.get("moves", [])
        if before.get("rules") != table["rules"] or moves[: len(known)] != known:
            self.game = Game(unpack(table["rules"]))
        for move in moves[self.game.cursor :]:
            self.game.play(move)
        self._table = table
        if moves != known:
            self.refusal.clear()
        self.seats.html = seats_html(table, self.game.variant, teacher)
        if table["record"]:
            self.download.offer(f"table-{table['number']}.json", table["record"])
        else:
            self.download.withdraw()
        self._draw(animate=len(moves) == len(known) + 1)

    def act(self, action: str) -> None:
        """A move, or "hold" and a colour. The server says whether the move may be made."""
        self.refusal.clear()
        if action.startswith("hold "):
            self.face.hold(action.removeprefix("hold "))
        elif action != "roll":  # Chance takes its own steps here.
            self._ask("move", table=self._table["number"], step=self.game.cursor, move=action)

    def _draw(self, animate: bool = False) -> None:
        table, state, face = self._table, self.game.state, self.face
        waiting = table["stage"] == "waiting"
        odds = face.show_odds.value and not waiting
        choosing = table["stage"] == "playing" and not table["goes_on"] and state.to_move == table["mine"]
        offered = list(state.legal_moves()) if choosing else []
        mine = [] if table["mine"] is None else [table["mine"]]
        face.show(Seating(self.game), offered, mine, ANIMATION if animate else 0, odds=odds, link=odds)
        face.offer({}, state.prompt(), chance=False)
        face.prompt.value = self._prompt(offered)
        self.rules.value = f'<pre class="sl-position">{escape(self.game.variant.describe())}</pre>' if waiting else ""
        show(face.moves, bool(mine) and table["stage"] == "playing")
        show(face.stock, not waiting)
        show(face.own_rules, bool(face.own_rules.value) and not waiting)

    def _prompt(self, offered: list[Move]) -> str:
        table, state = self._table, self.game.state
        title, seat = state.prompt(), state.to_move
        if table["stage"] == "waiting":
            title, seat = f"Table {table['number']}: {table['title']}", None
            tip = "Classmates can take a seat now. When the game begins, bots fill the empty ones."
        elif state.outcome is not None:
            tip = " ".join(
                f"<span>{badge(n)}{occupant(table, n)}: {word}</span>" for n, word in enumerate(results_of(state))
            )
        elif offered:
            tip = f"<b>Your choice.</b> {tips(Seating(self.game), offered)}"
        else:
            tip = "Chance decides." if seat is None else f"Waiting for {occupant(table, seat)}."
        return prompt_box(self.game, title, tip, seat, look="yours" if offered else "")
