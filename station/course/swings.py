"""Splitting the ups and downs of a game into draws and decisions."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import hypot
from typing import NamedTuple

from station.chance.estimates import Estimate
from station.core.game import Game

CAUSES = DRAWS, YOURS, THEIRS = ("The draws", "Player 1's decisions", "The others' decisions")


class Stretch(NamedTuple):
    """The steps up to number `end` that all had one cause."""

    cause: str
    end: int


def stretches(game: Game) -> list[Stretch]:
    """The game as far as Player 1's pawn was aboard, cut wherever the cause changes."""
    live = [state for state in game.states[:-1] if state.pawns[0].fate == "aboard"]
    causes = [DRAWS if state.is_chance else YOURS if state.to_move == 0 else THEIRS for state in live]
    runs = groupby(enumerate(causes, start=1), key=lambda step: step[1])
    return [Stretch(cause, max(steps)[0]) for cause, steps in runs]


def split(parts: Sequence[Stretch], chances: Sequence[Estimate]) -> dict[str, Estimate]:
    """What each cause added to the chance of escape, from independent estimates at the start and after each part.

    The three add up to the whole change, from the first chance to the last.
    """
    totals = {}
    for cause in CAUSES:
        own = [pair for part, pair in zip(parts, pairwise(chances), strict=True) if part.cause == cause]
        total = sum(after.value - before.value for before, after in own)
        margin = hypot(*(chance.margin for pair in own for chance in pair))
        totals[cause] = Estimate(total, total - margin, total + margin, chances[0].n)
    return totals
