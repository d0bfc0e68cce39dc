"""The built-in bots. Each is given a view and a random generator, and returns a move.

`loner`, `helper` and `saboteur` weigh moves in one way, and differ only in how much they care for the others.
"""

from __future__ import annotations

import random
from functools import cache
from typing import TYPE_CHECKING

from station.core.protocol import Move
from station.core.scoring import best, random_bot
from station.core.search import Roster, Search
from station.escape.chamber import Counters, without
from station.kernel.playouts import compiled_points

if TYPE_CHECKING:
    from station.escape.state import EscapeState, EscapeView
    from station.escape.variant import EscapeVariant

SELF = 16  # How much a bot cares for its own pawn.
CARE = {"loner": 0, "helper": 16, "saboteur": -3}  # How much it cares for each other pawn.
COUNTER = 4  # The trouble of one counter, which takes one action to clear.
COLLAPSE = 200  # The trouble of a chamber that collapses.
MOVE_FIRST = 100_000  # A move that is worth making comes before any action.
ESCAPE = 1_000


@cache
def trouble(count: int, hazards: frozenset[str], capacity: int, collapse_hazards: int) -> int:
    """How bad it is to be in a chamber with this many counters and these hazards."""
    if count > capacity or len(hazards) >= collapse_hazards:
        return COLLAPSE
    fire = "fire" in hazards or {"spill", "overload"} <= hazards
    score = COUNTER * count
    if fire and "breach" not in hazards:
        score += 6
    if "gas" in hazards and "breach" not in hazards:
        score += 3
    if "spill" in hazards:
        score += 2
    if count > 0 and (count >= capacity - 1 or len(hazards) == collapse_hazards - 1):  # On the brink.
        score += 8
    return score


def _trouble_of(variant: EscapeVariant, counters: Counters) -> int:
    hazards = frozenset([variant.hazard_of[colour] for colour in counters if colour in variant.hazard_of])
    return trouble(len(counters), hazards, variant.rules.capacity, variant.rules.collapse_hazards)


def scores(view: EscapeView, rng: random.Random, care: int = 0) -> dict[Move, int]:
    """What each legal move is worth to a bot. Saying "done" is worth 0."""
    variant, chambers, here = view.variant, view.chambers, view.pawns[view.seat].at
    spill = variant.hazards.spill
    lives = dict.fromkeys(chambers, 0)  # How much the bot cares for the pawns in each chamber.
    for seat in view.aboard():
        if view.pawns[seat].at:
            lives[view.pawns[seat].at] += SELF if seat == view.seat else care
    ways_out = variant.neighbours[here] if here and view.pawns[view.seat].fate == "aboard" else ()

    def trouble_in(chamber: str) -> int:
        return _trouble_of(variant, chambers[chamber])

    def gain(chamber: str, counters: Counters) -> int:
        """The good of changing a chamber's contents to these."""
        return (lives[chamber] + (chamber in ways_out)) * (trouble_in(chamber) - _trouble_of(variant, counters))

    def score(move: Move) -> int:
        match move.split(" "):
            case ["place", colour, chamber]:
                return gain(chamber, (*chambers[chamber], colour))
            case ["flee", chamber]:
                return -trouble_in(chamber)
            case ["move", chamber]:
                relief = trouble_in(here) - trouble_in(chamber)
                if view.has(chamber, "overload"):
                    relief -= COUNTER
                return MOVE_FIRST + relief if relief > 0 else -1
            case ["remove", colour]:
                return gain(here, without(chambers[here], colour))
            case ["push", chamber]:
                landing = 0 if view.has(chamber, "breach") else gain(chamber, (*chambers[chamber], spill))
                return gain(here, without(chambers[here], spill)) + landing
            case ["jettison", chamber]:
                return ESCAPE * lives[chamber] - 1
        return 0

    return {move: score(move) for move in view.legal_moves()}


def loner(view: EscapeView, rng: random.Random) -> Move:
    """Looks after itself: it clears its own chamber, and drops its counters anywhere else."""
    return best(rng, scores(view, rng, CARE["loner"]))


def helper(view: EscapeView, rng: random.Random) -> Move:
    """Tries to get everyone out: it keeps counters away from every pawn, and jettisons others too."""
    return best(rng, scores(view, rng, CARE["helper"]))


def saboteur(view: EscapeView, rng: random.Random) -> Move:
    """Escapes and hinders the rest: it drops its counters where they hurt the others most."""
    return best(rng, scores(view, rng, CARE["saboteur"]))


def payoff(view: EscapeView, state: EscapeState) -> int | None:
    """How a playout went for `search`: 1 if it escaped. None while its pawn is still aboard."""
    fate = state.pawns[view.seat].fate
    return None if fate == "aboard" else int(fate == "escaped")


BOTS = Roster(
    random=random_bot,
    loner=loner,
    helper=helper,
    saboteur=saboteur,
    search=Search(loner, scores, payoff, shortcut=compiled_points),
)
