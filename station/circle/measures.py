"""What a simulation keeps of each game of Inner Circle. `core/measures.py` explains the names."""

from collections.abc import Iterator, Sequence

from station.circle.state import CircleState
from station.circle.variant import CircleVariant

COLUMNS = ("stalls", "level")  # The level on which the game ended, counted from 1.
TITLES = {"stalls": "Levels stalled", "level": "Level reached"}
ONE_WINNER = True


def measure(first: CircleState, last: CircleState) -> tuple[int, ...]:
    return last.stalls - first.stalls, last.level + 1


def shares(variant: CircleVariant) -> list[tuple[str, str, str, range]]:
    levels = range(1, len(variant.levels) + 1)
    ends = [(f"level_{n}", f"Games that end on level {n}", "level", range(n, n + 1)) for n in levels]
    return [("stalled", "Games with a stall", "stalls", levels), *ends]


def heat_axes(variant: CircleVariant) -> tuple[Sequence[str], Sequence[str]]:
    return [f"level {number + 1}" for number in range(len(variant.levels))], variant.grid.names


def heat(before: CircleState, after: CircleState) -> Iterator[tuple[int, str]]:
    """The level of a move, and where it ended on the sheet as printed."""
    verb, _, end = after.history[-1].partition(" ")
    if verb == "move":
        yield before.level, before.variant.grid.turned(end, -before.turn % 6)
