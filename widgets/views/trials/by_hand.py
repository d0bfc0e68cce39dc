"""Trying a staged position by hand, one draw at a time, with a tally."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from html import escape
from math import inf
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.chance.item_pictures import Signs, chip
from station.core.game import Game
from station.course.stamps import stamp
from station.errors import StationError, quote
from station.words import listing
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import row, show, styled
from widgets.views.stage import Stage, bag_of, signs_of
from widgets.views.stills import TO_COME, sorted_rows

Judge = Callable[[list[str], Any], str | None]
Tallies = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**6)]]]
SHOWS = ("station", "chamber", "candies", "piles")
MOST_SHOWN = 60  # Candies of one try.
MOST_WITH_TOKENS, MOST_TOKENS = 6, 60  # Different results, and tries, in one tally.


class Tallied(SavedView):
    """Some buttons and a way of playing, a board with news beside it, and a tally for each way."""

    def __init__(self, ways: list[str], position: Any, only: str = "") -> None:
        super().__init__("views/trials/piles", "views/stills", "views/trials/by_hand")
        self._tokens: dict[str, str] = {}  # The results that have a picture of their own.
        self._newest: str | None = None
        self.tallies: dict[str, Counter[str]] = {way: Counter() for way in ways}
        self.board = Stage(position, only=only, bag=False)
        self.way = self.watch(ipw.ToggleButtons(options=ways), lambda _: self.begin())
        show(self.way, len(ways) > 1)
        self.news, self.tally = styled(ipw.HTML(), "sl-news"), styled(ipw.HTML(), "sl-all-tries")

    def begin(self) -> None:
        """Set the position up for a new try."""
        raise NotImplementedError

    def lay_out(self, *buttons: ipw.Button, pictures: Sequence[ipw.Widget] = ()) -> None:
        parts = [styled(row(*buttons, self.way), "sl-presses"), *(pictures or [self.board]), self.news, self.tally]
        self.arrange(styled(ipw.Box(parts), "sl-trying"), self.notice)

    def tell(self, news: str, position: Any) -> None:
        """Show the position, some HTML about it, and the tallies."""
        self.board.show(position)
        self.news.value = f'<div class="sl-told" role="status">{news}</div>'
        self.tally.value = "".join(
            f"<p><span><b>{escape(way)}</b> ({tally.total()} tried)</span> "
            f"{_chips(tally, self._newest if way == self.way.value else None, self._tokens)}</p>"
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


def _chips(tally: Counter[str], newest: str | None, pictures: Mapping[str, str]) -> str:
    """Each result and its count. While there is room it has a token for each try."""
    in_order = sorted(tally.items(), key=lambda item: [word.zfill(9) for word in item[0].split()])
    few = len(tally) <= MOST_WITH_TOKENS and tally.total() <= MOST_TOKENS
    chips = []
    for result, count in in_order:
        classes = "sl-tries sl-newest" if result == newest else "sl-tries"
        token = pictures.get(result, '<i class="sl-chip"></i>')
        tokens = f'<span aria-hidden="true">{token * count}</span>' if few else ""
        chips.append(f'<span class="{classes}">{escape(result)} <b>× {count}</b>{tokens}</span>')
    return " ".join(chips)


def _drawn_picture(earlier: list[str], drawn: list[str], arriving: int, among: list[str], signs: Signs) -> str:
    """Rows of candies. Each of the last few is told how far away the bag is, and when to leave it."""
    shown = drawn[-MOST_SHOWN:]
    size, across = ("few", 4) if len(earlier) + len(shown) <= 4 else ("some", 10)
    places = [f'<span class="sl-drawn-before">{chip(colour, among, signs=signs)}</span>' for colour in earlier]
    for index, colour in enumerate(shown):
        turn, (down, along) = index - max(len(shown) - arriving, 0), divmod(len(places), across)
        flight = f"--row:{down};--column:{along};--wait:{0.6 * turn / max(arriving, 3):.2f}s"
        arrives = f' class="sl-arriving" style="{flight}"' if turn >= 0 else ""
        places.append(f"<span{arrives}>{chip(colour, among, signs=signs)}</span>")
    return f'<div class="sl-candies sl-{size}">{"".join(places)}{"" if shown else TO_COME}</div>'


class ByHand(Tallied):
    """Draw candies into a chamber until `judge(drawn, state)` names the result, again and again.

    `games` has a staged game for each way of playing. Candies go `into` a chamber, or else into Player 1's.
    Beside the bag it shows the whole "station", that one "chamber", only the "candies", or those sorted into "piles".
    """

    def __init__(
        self, games: Mapping[str, Game], judge: Judge, *, into: str = "", long: bool = False, shows: str = "station"
    ) -> None:
        if shows not in SHOWS:
            raise StationError(f"shows is {listing(map(quote, SHOWS), 'or')}, not {quote(shows)}.")
        first = next(iter(games.values())).state
        super().__init__(list(games), first, (into or first.pawns[0].at) if shows == "chamber" else "")
        self._games, self._judge, self._into, self._shows = dict(games), judge, into, shows
        staged = [[way, game.variant.unusual(), list(map(str, game.moves))] for way, game in self._games.items()]
        self.stamps = [stamp(json.dumps(staged, sort_keys=True), into)]  # A tally is of these games and no others.
        has_board = shows in ("station", "chamber")
        self._signs = signs_of(first) if has_board else {}
        self._colours = [colour for colour, count in first.variant.bag.items() if count]
        for colour in self._colours:
            names = [colour, *([sign, f"a {sign}", f"only {sign}"] if (sign := self._signs.get(colour)) else [])]
            self._tokens |= dict.fromkeys(names, chip(colour, self._colours, signs=self._signs))
        self.bag, self._presses = styled(ipw.HTML(), "sl-bag-now"), 0
        self._draw = self.button("Draw a candy", self.draw, primary=True, repeatable=True)
        more = [self.button("Draw to the end", self.finish, repeatable=True)] if long else []
        self.lay_out(self._draw, *more, pictures=[self.bag, self.board] if has_board else [self.bag])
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
        self._presses += 1  # New HTML, so that the bag shakes again.
        bag = bag_of(self.game.state, self._signs)
        self.bag.value = f'<div class="{"sl-shaken" if arriving else ""}" data-press="{self._presses}">{bag}</div>'
        result = f"<h3>{escape(self.result[0].upper() + self.result[1:])}</h3>" if self.result else ""
        self.tell(self._candies(arriving) + result, self.game)

    def _candies(self, arriving: int) -> str:
        if self._shows == "piles":
            return sorted_rows({colour: self.drawn.count(colour) for colour in self._colours})
        staged = self._games[self.way.value].moves if self._shows == "candies" else ()
        earlier = [move.args[0] for move in staged if move.verb == "draw"]
        candies = _drawn_picture(earlier, self.drawn, arriving, self._colours, self._signs)
        return f'<p class="sl-muted">Drawn{":" if earlier or self.drawn else ": nothing yet"}</p>{candies}'
