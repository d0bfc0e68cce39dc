"""One shared table. It draws the moves that the server sends, and asks the server for each of its own."""

from collections.abc import Callable
from html import escape

import ipywidgets as ipw

from station.core.game import Game
from station.core.protocol import Move
from station.design.sharing import unpack
from widgets.frame.canvas import SceneCanvas
from widgets.frame.clickable import Clickable
from widgets.frame.files import Download
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.games.registry import views_of
from widgets.live.line import News
from widgets.live.seats import occupant, seats_html
from widgets.table.seating import Seating
from widgets.table.side import MoveButtons, badge, log_html, move_label


class SharedBoard(ipw.Box):
    """`game` has the true moves, except that a secret one is only one that fits what has been seen."""

    def __init__(self, panel: Panel, ask: Callable[..., object], on_action: Callable[[str], object]) -> None:
        self._ask, self._panel = ask, panel
        self._table: News = {}
        self._held = ""  # A counter that the player has picked up.
        self.canvas, self.moves = SceneCanvas(panel, self.act), MoveButtons(panel, self.act)
        self.prompt, self.story, self.text = ipw.HTML(), ipw.HTML(), ipw.HTML()
        self.odds, self.refusal = styled(ipw.HTML(), "sl-odds"), styled(Notice(), "sl-refusal")
        self.seats, self.download = Clickable(panel, on_action), Download("Download the game")
        self.show_odds, self.as_text = (
            panel.watch(ipw.Checkbox(False, description=label, indent=False), lambda _: self._draw())
            for label in ("Odds", "Position as text")
        )
        now = styled(ipw.VBox([self.prompt, self.refusal, self.moves]), "sl-area-now")
        rest = [self.seats, row(self.show_odds, self.as_text, self.download), self.odds, self.text, self.story]
        board = ipw.VBox([styled(self.canvas, "sl-area-board")])
        super().__init__([board, ipw.VBox([now, styled(ipw.VBox(rest), "sl-area-rest")])])
        self.add_class("sl-grid")

    def show(self, table: News, teacher: bool) -> None:
        before, moves = self._table, table["moves"]
        known = before.get("moves", [])
        if before.get("rules") != table["rules"] or moves[: len(known)] != known:
            self.game = Game(unpack(table["rules"]))
        for move in moves[self.game.cursor :]:
            self.game.play(move)
        self._table = table
        if moves != known:
            self._held = ""
            self.refusal.clear()
        self.seats.html = seats_html(table, teacher)
        if table["record"]:
            self.download.offer(f"table-{table['number']}.json", table["record"])
        else:
            self.download.withdraw()
        self._draw(animate=len(moves) == len(known) + 1)

    def act(self, action: str) -> None:
        """A move, or "hold" and a colour. The server says whether the move may be made."""
        self.refusal.clear()
        if action.startswith("hold "):
            colour = action.removeprefix("hold ")
            self._held = "" if colour == self._held and not self.game.state.hand else colour
            self._draw()
        elif action != "roll":  # Chance takes its own steps here.
            self._ask("move", table=self._table["number"], step=self.game.cursor, move=action)

    def _draw(self, animate: bool = False) -> None:
        table, view, look = self._table, self.game.state.view(0), views_of(self.game.variant)
        choosing = table["stage"] == "playing" and not table["goes_on"] and view.to_move == table["mine"]
        offered = list(view.legal_moves()) if choosing else []
        self.canvas.show(look.paint(view, offered, self._held), animate)
        self.moves.offer({move: move_label(move) for move in offered})
        self.prompt.value = self._prompt(offered)
        self.odds.value = look.odds(view, False) if self.show_odds.value and view.outcome is None else ""
        self.text.value = f'<pre class="sl-position">{escape(str(view))}</pre>' if self.as_text.value else ""
        rules = f'<pre class="sl-position">{escape(self.game.variant.describe())}</pre>'
        self.story.value = rules if table["stage"] == "waiting" else log_html(Seating(self.game))
        show(self.moves, bool(offered))

    def _prompt(self, offered: list[Move]) -> str:
        table, state = self._table, self.game.state
        title, seat = escape(state.prompt()), state.to_move
        if table["stage"] == "waiting":
            title, seat = f"Table {table['number']}: {escape(table['title'])}", None
            tip = "Classmates can take a seat now. When the game begins, bots fill the empty ones."
        elif state.outcome is not None:
            tip = " ".join(
                f"<span>{badge(n)}{occupant(table, n)}: {word}</span>" for n, word in enumerate(state.outcome)
            )
        elif offered:
            verbs, tips = {move.verb for move in offered}, views_of(state.variant).tips
            tip = " ".join(["<b>Your choice.</b>", *(tip for verb, tip in tips.items() if verb in verbs)])
        else:
            tip = "Chance decides." if seat is None else f"Waiting for {occupant(table, seat)}."
        look = " sl-over" if state.outcome else " sl-yours" * bool(offered)
        return (
            f'<div class="sl-prompt{look}" role="status" data-step="{self.game.cursor}">'
            f"<h3>{'' if seat is None else badge(seat)}{title}</h3><p>{tip}</p></div>"
        )
