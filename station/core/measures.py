"""What a simulation keeps of a game, besides what it keeps of any. A game's own `measures.py` has these names."""

from collections.abc import Iterable, Sequence

from station.core.protocol import State
from station.core.variant import Variant

COLUMNS: tuple[str, ...] = ()  # Each holds a whole number, 0 or more.
TITLES: dict[str, str] = {}  # The columns that a playtest compares, and what it calls them.
ONE_WINNER = False  # If only one seat can win, the mean over seats says next to nothing.


def measure(first: State, last: State) -> tuple[int, ...]:
    """The columns, from a game's first state and its last."""
    return ()


def shares(variant: Variant) -> list[tuple[str, str, str, range]]:
    """The shares of games that a playtest reports: a key, a title, a column, and the values in it that count."""
    return []


def heat_axes(variant: Variant) -> tuple[Sequence[str], Sequence[str]]:
    """The heat map's layers, and the places in each."""
    return (), ()


def heat(before: State, after: State) -> Iterable[tuple[int, str]]:
    """The layer and the place of each mark made on the heat map from one state to the next."""
    return ()
