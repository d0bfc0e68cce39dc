"""The `search` bot of both games: it tries its likeliest moves by playing on from them many times."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from station.chance.exact_numbers import whole_number
from station.core.bots import Bot
from station.core.playout import play_on
from station.core.protocol import Move, View
from station.core.rng import below, game_seed, hidden_rng
from station.errors import BotError, quote

BUDGET = 48  # Playouts a decision, unless a name such as "search:200" says otherwise.
LARGEST_BUDGET = 10_000
SHORTLIST = 4  # How many moves are tried.
TIE_BREAK = 256


@dataclass(frozen=True)
class Search:
    """Thinks ahead: it plays on from each promising move many times, and takes the one that turns out best."""

    guide: Bot  # Plays every seat in the playouts.
    scores: Callable[[Any, random.Random], Mapping[Move, int]]  # The guide's opinion of each move.
    payoff: Callable[[Any, Any], int | None]  # From the view and a later state. A playout ends once it is known.
    budget: int = BUDGET
    # A faster way to `_points`. It gives None when it cannot help.
    shortcut: Callable[[View, Search, Move, int, int], int | None] = field(default=lambda *_: None, compare=False)

    @property
    def __name__(self) -> str:
        return "search" if self.budget == BUDGET else f"search:{self.budget}"

    def __repr__(self) -> str:
        return f"<bot {quote(self.__name__)}>"

    def __call__(self, view: View, rng: random.Random) -> Move:
        ranks = {move: score * TIE_BREAK + below(rng, TIE_BREAK) for move, score in self.scores(view, rng).items()}
        moves = sorted(ranks, key=lambda move: -ranks[move])[: min(SHORTLIST, self.budget)]
        if len(moves) == 1:
            return moves[0]
        playouts, seed = self.budget // len(moves), rng.getrandbits(64)  # Every move meets the same luck.
        return max(moves, key=lambda move: self._points(view, move, playouts, seed))

    def _points(self, view: View, move: Move, playouts: int, seed: int) -> int:
        if (total := self.shortcut(view, self, move, playouts, seed)) is not None:
            return total
        total, guides = 0, [self.guide] * view.variant.players
        for index in range(playouts):
            own_seed = game_seed(seed, index)
            states = play_on(view.sample(hidden_rng(own_seed)).play(move), guides, own_seed)
            total += next(points for state in states if (points := self.payoff(view, state)) is not None)
        return total


class Roster(dict[str, Bot]):
    """A game's bots by name. It also answers to "search:200", which is `search` with that budget."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or str(name).startswith("search:")

    def __missing__(self, name: str) -> Bot:
        if name not in self:
            raise KeyError(name)
        budget = whole_number(name.removeprefix("search:"))
        if budget is None or not 1 <= budget <= LARGEST_BUDGET:
            raise BotError(
                f'{quote(name)} has no usable budget. Write 1 to {LARGEST_BUDGET:,} playouts, as in "search:200".'
            )
        usual: Any = self["search"]
        return replace(usual, budget=budget)
