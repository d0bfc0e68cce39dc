"""A position as a table shows it, here or in a live class: the board, the moves, the news and the odds."""

from collections.abc import Callable, Collection, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.stamps import stamp
from widgets.frame.panel import Panel, show, styled
from widgets.games.canvas import SceneCanvas
from widgets.games.registry import views_of
from widgets.table.move_bar import GUESS, MoveButtons
from widgets.table.own_rules import own_rules_html
from widgets.table.seating import Seating
from widgets.table.side import ask_link, log_html, move_label

Parts = Sequence[ipw.Widget]


class TableFace:
    """The parts, for a table to lay out. `act` gets every move; picking up a counter is dealt with here."""

    def __init__(
        self, panel: Panel, act: Callable[[str], object], redraw: Callable[[], object], odds: bool = True
    ) -> None:
        self.canvas, self.moves = styled(SceneCanvas(panel, act), "sl-area-board"), MoveButtons(panel, act)
        self.moves.on_preview = self._paint
        self.prompt, self.text, self.link = ipw.HTML(), ipw.HTML(), styled(ipw.HTML(), "sl-to-ask")
        self.standing, self.story = styled(ipw.HTML(), "sl-standing"), styled(ipw.HTML(), "sl-story")
        self.own_rules, self.odds = styled(ipw.HTML(), "sl-own-rules"), styled(ipw.HTML(), "sl-odds")
        self.stock = styled(ipw.HTML(), "sl-left-to-draw")
        self.show_odds, self.counting = panel.tick_box("Odds", redraw, odds), panel.tick_box("Counting", redraw)
        self.work_out = panel.tick_box("Work out the dots", redraw)
        self.as_text = panel.tick_box("Position as text", redraw)
        self._state: Any = None
        self._offered: Sequence[str] = ()
        self._with_odds = False
        self._held = ""  # A counter that the user has picked up.

    def grid(self, refusal: ipw.Widget, now: Parts, more: Parts, tools: Parts, above: Parts = ()) -> ipw.Box:
        """The board, and beside it what to do `now`. `more` and the odds scroll in the room left above the `tools`."""
        news = [styled(refusal, "sl-refusal"), self.standing]
        rest = styled(ipw.VBox([self.story, self.own_rules, *more, self.stock, self.odds]), "sl-area-more")
        side = ipw.VBox([*above, self.prompt, self.moves, *now, *news, rest, *tools])
        return styled(ipw.Box([self.canvas, styled(side, "sl-area-side")]), "sl-grid")

    @property
    def _works_out(self) -> bool:
        return self.work_out.value and not self.work_out.disabled

    def show(
        self, seating: Seating, offered: Sequence[str], people: Collection[int], seconds: float, odds: bool, link: bool
    ) -> None:
        """Show the game as it concerns these seats, with any odds and link to Ask, and up to `seconds` of motion."""
        state, look = seating.game.state, seating.look
        view = state.view(0)  # All seats know the same in these games.
        self._held = self._held if state is self._state else ""
        self._state, self._offered, self._with_odds = state, offered, odds
        self._paint(seconds=seconds)
        odds_html = (self._works_out and look.worked_out) or look.odds
        shown = odds and view.outcome is None
        self.odds.value = f'<div tabindex="0">{odds_html(view, self.counting.value)}</div>' if shown else ""
        stock = look.stock(view, shown)
        self.stock.value = stock and f'<div tabindex="0">{stock}</div>'
        self.link.value = ask_link(view) if link else ""
        self.story.value = log_html(seating)
        show(self.story, bool(self.story.value))
        self.own_rules.value = own_rules_html(state.variant)
        show(self.own_rules, bool(self.own_rules.value))
        news = look.standing(view, people)
        self.standing.value = f'<p role="status">{escape(news)}</p>' if news else ""
        show(self.standing, bool(news))
        self.text.value = f'<pre class="sl-position">{escape(str(view))}</pre>' if self.as_text.value else ""

    def offer(self, otherwise: dict[str, str], prompt: str, *, chance: bool = True) -> None:
        """Put the moves in the bar, or in their place these other actions, and tell a screen reader what has happened.

        Without `chance`, nobody here draws, so there is no button for it.
        """
        look, state = views_of(self._state.variant), self._state
        names = {move: look.roll if move == "roll" else move_label(move) for move in (*self._offered, *look.buttons)}
        labels = otherwise or {move: names[move] for move in self._offered}
        standing = {move: names[move] for move in look.buttons if chance or move != "roll"}
        self.moves.bar.draft = stamp(prompt) if GUESS in labels else ""
        self.moves.offer(labels, standing, about=(id(state), prompt))
        self.moves.bar.aloud = " ".join([*map(str, state.events), prompt if labels else ""])

    def hold(self, colour: str) -> None:
        """Pick up a counter, or put down one that need not be placed."""
        self._held = "" if colour == self._held and not self._state.hand else colour
        self._paint()

    def _paint(self, only: str = "", seconds: float = 0) -> None:
        """With `only`, a move that is chosen in the menu, nothing else glows."""
        view, look = self._state.view(0), views_of(self._state.variant)
        offered, held = ([only], "") if only in self._offered else (self._offered, self._held)
        if self._with_odds and look.paint_odds:
            scene = look.paint_odds(view, offered, held, self._works_out)
        else:
            scene = look.paint(view, offered, held)
        scene.seconds = min(scene.seconds, seconds)
        self.canvas.show(scene, animate=seconds > 0)
