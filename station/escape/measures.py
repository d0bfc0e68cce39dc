"""What a simulation keeps of each game of Station Escape, besides what it keeps of any game."""

from collections.abc import Iterator, Sequence

from station.escape.state import EscapeState
from station.escape.variant import EscapeVariant

COLUMNS = ("collapses_by_capacity", "collapses_by_hazards", "jettisons")


def _lost(states: Sequence[EscapeState]) -> dict[str, str]:
    return {name: cause for name, cause in states[-1].gone.items() if name not in states[0].gone}


def measure(states: Sequence[EscapeState]) -> tuple[int, ...]:
    """The columns, for a game that went through these states."""
    causes = list(_lost(states).values())
    return causes.count("capacity"), causes.count("hazards"), causes.count("jettisoned")


def heat_axes(variant: EscapeVariant) -> tuple[Sequence[str], Sequence[str]]:
    """The heat map's layers, and the places in each."""
    return ("collapses", "jettisons"), tuple(variant.cells)


def heat(states: Sequence[EscapeState]) -> Iterator[tuple[int, str]]:
    """The layer and the place of each mark that this game makes on the heat map."""
    for name, cause in _lost(states).items():
        yield int(cause == "jettisoned"), name
