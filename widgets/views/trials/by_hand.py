"""Trying a staged position by hand, one draw at a time, with a tally."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from html import escape
from math import inf
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.chance.item_pictures import chip, pouch
from station.core.game import Game
from station.course.stamps import stamp
from station.errors import StationError
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import row, show, styled
from widgets.views.stage import Stage

Judge = Callable[[list[str], Any], str | None]
Tallies = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**6)]]]
MOST_SHOWN = 60  # Candies of one try.
MOST_WITH_TOKENS, MOST_TOKENS = 6, 30  # Different results, and tries, in one tally.


class Tallied(SavedView):
    """A board, and beside it a way of playing, some buttons and a tally for each way."""

    def __init__(self, ways: list[str], position: Any) -> None:
        super().__init__("views/trials/piles", "views/trials/by_hand")
        self._newest: str | None = None
        self.tallies: dict[str, Counter[str]] = {way: Counter() for way in ways}
        self.board = Stage(position)
        self.way = self.watch(ipw.ToggleButtons(options=ways), lambda _: self.begin())
        show(self.way, len(ways) > 1)
        self.news, self.tally = ipw.HTML(), styled(ipw.HTML(), "sl-all-tries")

    def begin(self) -> None:
        """Set the position up for a new try."""
        raise NotImplementedError

    def lay_out(self, *buttons: ipw.Button) -> None:
        side = ipw.VBox([self.way, row(*buttons), self.news, self.notice])
        self.arrange(styled(ipw.Box([self.board, side, self.tally]), "sl-trying"))

    def tell(self, news: str, position: Any) -> None:
        """Show the position, some HTML about it, and the tallies."""
        self.board.show(position)
        self.news.value = f'<div class="sl-told" role="status">{news}</div>'
        self.tally.value = "".join(
            f"<p><span><b>{escape(way)}</b> ({tally.total()} tried)</span> "
            f"{_chips(tally, self._newest if way == self.way.value else None)}</p>"
            for way, tally in self.tallies.items()
        )
        self._newest = None

    def _count(self, result: str) -> None:
        self.tallies[self.way.value][result] += 1
        self._newest = result

    def saved_tallies(self) -> dict[str, dict[str, int]]:
        return {way: dict(tally) for way, tally in self.tallies.items()}

    def restore_tallies(self, tallies: dict[str, dict[str, int]], way: str) -> None:
        """Replace the tallies and the way of playing, and begin a new try."""
        self.tallies = {way: Counter(tallies.get(way, {})) for way in self.tallies}
        self.notice.clear()
        with self.quietly():
            self.way.value = way if way in self.tallies else self.way.options[0]
        self.begin()


def _chips(tally: Counter[str], newest: str | None) -> str:
    """Each result and its count. While there is room it has a token for each try."""
    in_order = sorted(tally.items(), key=lambda item: [word.zfill(9) for word in item[0].split()])
    few = len(tally) <= MOST_WITH_TOKENS and tally.total() <= MOST_TOKENS
    chips = []
    for result, count in in_order:
        classes = "sl-tries sl-newest" if result == newest else "sl-tries"
        tokens = "<i></i>" * count if few else ""
        chips.append(f'<span class="{classes}">{escape(result)} <b>× {count}</b>{tokens}</span>')
    return " ".join(chips)


def _drawn_picture(drawn: list[str], arriving: int, among: list[str]) -> str:
    """Rows of candies. Each of the last few is told how far away the bag is, and when to leave it."""
    shown = drawn[-MOST_SHOWN:]
    size, across = ("few", 4) if len(shown) <= 4 else ("some", 10) if len(shown) <= 30 else ("many", 15)
    places = []
    for index, colour in enumerate(shown):
        turn = index - max(len(shown) - arriving, 0)
        flight = f"--row:{index // across};--column:{index % across};--wait:{0.6 * turn / max(arriving, 3):.2f}s"
        arrives = f' class="sl-arriving" style="{flight}"' if turn >= 0 else ""
        places.append(f"<span{arrives}>{chip(colour, among)}</span>")
    return f'<div class="sl-candies sl-{size}" style="--across:{across}">{"".join(places)}</div>'


class ByHand(Tallied):
    """Draw candies into a chamber until `judge(drawn, state)` names the result, again and again.

    `games` has a staged game for each way of playing. Candies go `into` a chamber, or else into Player 1's.
    """

    def __init__(self, games: Mapping[str, Game], judge: Judge, *, into: str = "", long: bool = False) -> None:
        super().__init__(list(games), next(iter(games.values())))
        self._games, self._judge, self._into = dict(games), judge, into
        staged = [[way, game.variant.unusual(), list(map(str, game.moves))] for way, game in self._games.items()]
        self.stamps = [stamp(json.dumps(staged, sort_keys=True), into)]  # A tally is of these games and no others.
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
        self._draw_up_to(1)

    def finish(self) -> None:
        self._draw_up_to(inf)

    def _draw_up_to(self, most: float) -> None:
        if self.result:
            self.begin()
        before = len(self.drawn)
        while not self.result and len(self.drawn) - before < most:
            self.game.roll()
            self._land()
        if self.result:
            self._count(self.result)
        self._show(arriving=len(self.drawn) - before)
        self.keeper.store([self.saved_tallies(), self.way.value, list(self.drawn), {"task": self.stamps[0]}])

    def restore(self, data: Any) -> None:
        saved = [{}, "", []] if data is None else checked(list, data)[:3]
        tallies, way, drawn = checked(tuple[Tallies, str, list[str]], saved)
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

    def _show(self, arriving: int = 0) -> None:
        self._draw.description = "Try again" if self.result else "Draw a candy"
        bag = self.game.state.bag
        candies = _drawn_picture(self.drawn, arriving, list(bag))
        hand = f"<div><p>Drawn{':' if self.drawn else ': nothing yet'}</p>{candies}</div>"
        result = f"<h3>{escape(self.result[0].upper() + self.result[1:])}</h3>" if self.result else ""
        self.tell(f'<div class="sl-drawing"><div aria-hidden="true">{pouch(bag)}</div>{hand}</div>{result}', self.game)
