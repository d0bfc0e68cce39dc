"""Trying a staged position by hand, one draw at a time, with a tally."""

from collections import Counter
from collections.abc import Callable, Mapping
from html import escape
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.core.game import Game
from station.errors import StationError
from widgets.course.saved_views import SavedView, checked
from widgets.course.stage import Stage
from widgets.frame import markup
from widgets.frame.panel import row, show, styled

Judge = Callable[[list[str], Any], str | None]
Tallies = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**6)]]]


class Tallied(SavedView):
    """A board, and beside it a way of playing, some buttons and a tally for each way."""

    def __init__(self, ways: list[str], position: Any) -> None:
        super().__init__()
        self.tallies: dict[str, Counter[str]] = {way: Counter() for way in ways}
        self.board = Stage(position)
        self.way = self.watch(ipw.ToggleButtons(options=ways), lambda _: self.begin())
        show(self.way, len(ways) > 1)
        self.news, self.tally = ipw.HTML(), ipw.HTML()

    def begin(self) -> None:
        """Set the position up for a new try."""
        raise NotImplementedError

    def lay_out(self, *buttons: ipw.Button) -> None:
        side = ipw.VBox([self.way, row(*buttons), self.news, self.notice, self.tally])
        self.arrange(styled(ipw.Box([self.board, side]), "sl-by-hand"))

    def tell(self, news: str, position: Any) -> None:
        """Show the position, some HTML about it, and the tallies."""
        self.board.show(position)
        self.news.value = f'<div class="sl-news" role="status">{news}</div>'
        self.tally.value = "".join(
            f"<p><b>{escape(way)}</b> ({tally.total()} tried)<br>{_chips(tally)}</p>"
            for way, tally in self.tallies.items()
            if tally
        )

    def saved_tallies(self) -> dict[str, dict[str, int]]:
        return {way: dict(tally) for way, tally in self.tallies.items()}

    def restore_tallies(self, tallies: dict[str, dict[str, int]], way: str) -> None:
        """Replace the tallies and the way of playing, and begin a new try."""
        self.tallies = {way: Counter(tallies.get(way, {})) for way in self.tallies}
        self.notice.clear()
        with self.quietly():
            self.way.value = way if way in self.tallies else self.way.options[0]
        self.begin()


def _chips(tally: Counter[str]) -> str:
    in_order = sorted(tally.items(), key=lambda item: [word.zfill(9) for word in item[0].split()])
    return " ".join(f'<span class="sl-tallied">{escape(result)} <b>× {count}</b></span>' for result, count in in_order)


class ByHand(Tallied):
    """Draw candies into a chamber until `judge(drawn, state)` names the result, again and again.

    `games` has a staged game for each way of playing. Candies go `into` a chamber, or else into Player 1's.
    """

    def __init__(self, games: Mapping[str, Game], judge: Judge, *, into: str = "", long: bool = False) -> None:
        super().__init__(list(games), next(iter(games.values())))
        self._games, self._judge, self._into = dict(games), judge, into
        self._draw = self.button("Draw a candy", self.draw, primary=True, repeatable=True)
        self.lay_out(self._draw, *([self.button("Draw to the end", self.finish, repeatable=True)] if long else []))
        self.begin()

    def begin(self) -> None:
        staged = self._games[self.way.value]
        self.game = Game(staged.variant, moves=staged.moves)
        self._chamber = self._into or staged.state.pawns[0].at
        self.drawn: list[str] = []
        self.result: str | None = None
        self._show()

    def draw(self) -> None:
        if self.result:
            self.begin()
        self.game.roll()
        self._land()
        if self.result:
            self.tallies[self.way.value][self.result] += 1
        self._show()
        self.store([self.saved_tallies(), self.way.value, list(self.drawn)])

    def finish(self) -> None:
        self.draw()
        while not self.result:
            self.draw()

    def restore(self, data: Any) -> None:
        tallies, way, drawn = ({}, "", []) if data is None else checked(tuple[Tallies, str, list[str]], data)
        self.restore_tallies(tallies, way)
        try:
            for colour in drawn:
                self.game.play(f"draw {colour}")
                self._land()
        except StationError:
            self.begin()
        self._show()

    def _land(self) -> None:
        """Place the candy just drawn. The pawns only watch, unless the rules make them flee."""
        game = self.game
        self.drawn.append(game.moves[-1].args[0])
        placing = f"place {self.drawn[-1]} {self._chamber}"
        while game.state.to_move is not None:
            moves = game.state.legal_moves()
            game.play(next((move for move in moves if move in ("done", placing)), moves[0]))
        self.result = self._judge(self.drawn, game.state) or ("game over" if game.state.outcome else None)

    def _show(self) -> None:
        self._draw.description = "Try again" if self.result else "Draw a candy"
        candies = " ".join(f"<span>{markup.candy(colour)}</span>" for colour in self.drawn)
        result = f"<h3>{escape(self.result[0].upper() + self.result[1:])}</h3>" if self.result else ""
        self.tell(f"<p>Drawn: {candies or 'nothing yet'}</p>{result}", self.game)
