"""The `search` bot of both games: it tries its likeliest moves by playing the game out many times."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from station.bots import Bot
from station.errors import BotError, quote
from station.options import whole_number
from station.protocol import Move, View
from station.rng import below

BUDGET = 48  # Playouts a decision, unless a name such as "search:200" says otherwise.
LARGEST_BUDGET = 10_000
SHORTLIST = 4  # How many moves are tried.
TIE_BREAK = 256


@dataclass(frozen=True)
class Search:
    """Thinks ahead: it plays its most promising moves out to the end many times, and takes the one that wins most."""

    guide: Bot  # Plays every seat in the playouts.
    scores: Callable[[Any, random.Random], Mapping[Move, int]]  # The guide's opinion of each move.
    budget: int = BUDGET

    @property
    def __name__(self) -> str:
        return "search" if self.budget == BUDGET else f"search:{self.budget}"

    def __repr__(self) -> str:
        return f"<bot {quote(self.__name__)}>"

    def __call__(self, view: View, rng: random.Random) -> Move:
        from station.analysis.chances import playout_wins

        ranks = {move: score * TIE_BREAK + below(rng, TIE_BREAK) for move, score in self.scores(view, rng).items()}
        moves = sorted(ranks, key=lambda move: -ranks[move])[: min(SHORTLIST, self.budget)]
        if len(moves) == 1:
            return moves[0]
        wins = playout_wins(view, moves, self.guide, self.budget // len(moves), rng.getrandbits(64))
        return moves[wins.index(max(wins))]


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
        return Search(usual.guide, usual.scores, budget)
