"""The built-in bots. Each is given a view and a random generator, and returns a move."""

from __future__ import annotations

import random
from functools import lru_cache
from typing import TYPE_CHECKING

from station.circle.hexes import Grid
from station.circle.sheet import Sheet
from station.core.protocol import Move
from station.core.rng import below
from station.core.scoring import best, random_bot
from station.core.search import Roster, Search
from station.kernel.playouts import compiled_points

if TYPE_CHECKING:
    from station.circle.state import CircleState, CircleView

HORIZON = 4  # How many moves ahead `greedy` looks for a spot.
SAFE = 64  # The worth of a spot. Each move further from one halves it.
WHOLE = 1000  # Shares are in thousandths.
RESTLESS = 8  # After this many quiet turns the short way may be blocked, so it tries others.


@lru_cache(maxsize=512)
def landings(grid: Grid, sheet: Sheet) -> dict[str, frozenset[str]]:
    """Where a pawn could go from each space if no other pawn were on the level."""
    return {
        name: frozenset(
            line[dots - 1] for line in grid.lines[name] if len(line) >= dots and sheet.present.issuperset(line[:dots])
        )
        for name, dots in sheet.dots.items()
    }


@lru_cache(maxsize=1024)
def worths(grid: Grid, sheet: Sheet, free_spots: frozenset[str], horizon: int) -> dict[str, int]:
    """What it is worth to stand at each position within `horizon` moves of a free spot."""
    worth = dict.fromkeys(free_spots, SAFE)
    for moves in range(1, horizon + 1):
        nearer = frozenset(worth)
        for name, ends in landings(grid, sheet).items():
            if name not in nearer and not ends.isdisjoint(nearer):
                worth[name] = SAFE >> moves
    return worth


def scores(view: CircleView, rng: random.Random) -> dict[Move, int]:
    """What each legal move is worth, added up over every way that the sheet may be turned."""
    horizon = 0 if view.quiet >= RESTLESS and below(rng, 3) == 0 else HORIZON
    total = dict.fromkeys(view.legal_moves(), 0)
    free_spots = view.spots.difference(view.pawns)
    for turn in view.possible:
        sheet = view.sheet(turn)
        worth = worths(view.variant.grid, sheet, free_spots, horizon)
        for move in total:
            ends = move.args
            if move.verb == "lift":
                ends = view.targets(ends[0], sheet.dots[ends[0]])
            total[move] += max((worth.get(end, 1) for end in ends), default=0)
    return total


def greedy(view: CircleView, rng: random.Random) -> Move:
    """Takes a Survival Spot when it can, and otherwise moves a pawn as near to a free one as it can."""
    return best(rng, scores(view, rng))


def payoff(view: CircleView, state: CircleState) -> int | None:
    """How a playout went for `search`: its share of the pawns that survive this level. None until that is over."""
    if state.level == view.level and state.outcome is None:
        return None
    return WHOLE * list(state.pawns.values()).count(view.seat) // max(len(state.pawns), 1)


BOTS = Roster(random=random_bot, greedy=greedy, search=Search(greedy, scores, payoff, shortcut=compiled_points))
