"""What a simulation keeps of each game of Inner Circle. `core/measures.py` explains the names."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from station.circle.state import CircleState
from station.circle.variant import CircleVariant

COLUMNS = ("stalls", "level")  # The level on which the game ended, counted from 1.
TITLES = {"stalls": "Levels stalled", "level": "Level reached"}
ONE_WINNER = True


def measure(states: Sequence[CircleState]) -> tuple[int, ...]:
    return states[-1].stalls - states[0].stalls, states[-1].level + 1


def shares(variant: CircleVariant) -> list[tuple[str, str, str, range]]:
    levels = range(1, len(variant.levels) + 1)
    ends = [(f"level_{n}", f"Games that end on level {n}", "level", range(n, n + 1)) for n in levels]
    return [("stalled", "Games with a stall", "stalls", levels), *ends]


def heat_axes(variant: CircleVariant) -> tuple[Sequence[str], Sequence[str]]:
    return [f"level {number + 1}" for number in range(len(variant.levels))], variant.grid.names


def heat(states: Sequence[CircleState]) -> Iterator[tuple[int, str]]:
    """The level of each move, and where it ended on the sheet as printed."""
    for before, after in pairwise(states):
        verb, _, end = after.history[-1].partition(" ")
        if verb == "move":
            yield before.level, before.variant.grid.turned(end, -before.turn % 6)
