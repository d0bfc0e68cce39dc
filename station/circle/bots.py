"""The built-in bots. Each is given a view and a random generator, and returns a move."""

from __future__ import annotations

import random
from functools import lru_cache
from typing import TYPE_CHECKING

from station.circle.hexes import Grid
from station.circle.reach import Stride, any_landings, landings
from station.circle.sheet import Sheet
from station.core.protocol import Move
from station.core.rng import below
from station.core.scoring import best, random_bot
from station.core.search import Roster, Search
from station.kernel.playouts import compiled_points

if TYPE_CHECKING:
    from station.circle.state import CircleState, CircleView
    from station.circle.variant import CircleRules, CircleVariant

HORIZON = 4  # How many moves ahead `greedy` looks for a spot.
SAFE = 64  # The worth of a spot. Each move further from one halves it.
WHOLE = 1000  # Shares are in thousandths.
RESTLESS = 8  # After this many quiet turns the short way may be blocked, so it tries others.


@lru_cache(maxsize=1024)
def worths(grid: Grid, sheet: Sheet, stride: Stride, free_spots: frozenset[str], horizon: int) -> dict[str, int]:
    """What it is worth to stand at each position within `horizon` moves of a free spot.

    With a die most positions are one lucky move away, so there each roll that would reach a spot doubles the worth.
    """
    worth = dict.fromkeys(free_spots, SAFE)
    for moves in range(1, horizon + 1):
        nearer = frozenset(worth)
        for name, ends in any_landings(grid, sheet, stride).items():
            if name not in nearer and not ends.isdisjoint(nearer):
                worth[name] = SAFE >> moves
    if stride.die:
        by_roll = [landings(grid, sheet, stride.bends, roll) for roll in range(1, stride.die + 1)]
        for name in worth.keys() - free_spots:
            lucky = sum(not ends[name].isdisjoint(free_spots) for ends in by_roll)
            worth[name] = SAFE >> max(HORIZON - lucky, 1)
    return worth


def scores(view: CircleView, rng: random.Random) -> dict[Move, int]:
    """What each legal move is worth, added up over every way that the sheet may be turned and the die may fall."""
    horizon = 0 if view.quiet >= RESTLESS and below(rng, 3) == 0 else HORIZON
    total = dict.fromkeys(view.legal_moves(), 0)
    variant, free_spots = view.variant, view.spots.difference(view.pawns)
    for turn in view.possible:
        worth = worths(variant.grid, view.sheet(turn), variant.stride, free_spots, horizon)
        for move in total:
            verb, _, name = move.partition(" ")
            if verb == "lift":
                for count in view.counts(name, turn):
                    total[move] += max((_gain(view, worth, name, end) for end in view.targets(name, count)), default=0)
            elif name:
                total[move] += _gain(view, worth, view.lifted, name)
    return total


def _gain(view: CircleView, worth: dict[str, int], start: str, end: str) -> int:
    """A swap takes nothing from an opponent whom it sends to as good a place."""
    rules, here = view.variant.rules, worth.get(end, 1)
    return gain(rules, here, end in view.pawns and (rules.landing == "capture" or worth.get(start, 1) < here))


def gain(rules: CircleRules, worth: int, takes: bool) -> int:
    """A spot that brings an extra turn counts twice. A place taken from an opponent counts half as much again."""
    if worth == SAFE and rules.extra_turn:
        return 2 * worth
    return worth + (worth + 1) // 2 if takes else worth


def greedy(view: CircleView, rng: random.Random) -> Move:
    """Takes a Survival Spot when it can, and otherwise moves a pawn as near to a free one as it can."""
    return best(rng, scores(view, rng))


def looks_to_the_end(variant: CircleVariant) -> bool:
    """Whether a playout goes on past this level, to the end of the game.

    With bends and no die, a spot is nearly always in reach. Who starts a level then matters more than the pawns.
    """
    return variant.stride.bends and not variant.stride.die


def payoff(view: CircleView, state: CircleState) -> int | None:
    """How a playout went for `search`: its share of the pawns that survive this level. None until that is over."""
    if state.outcome is None and (state.level == view.level or looks_to_the_end(view.variant)):
        return None
    return WHOLE * list(state.pawns.values()).count(view.seat) // max(len(state.pawns), 1)


BOTS = Roster(random=random_bot, greedy=greedy, search=Search(greedy, scores, payoff, shortcut=compiled_points))
