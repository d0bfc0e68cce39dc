"""The records that compiled code works in, as far as they are the same for both games."""

from collections.abc import Iterable
from typing import Any

import numpy as np

MOST_SEATS = 5
MOST_MOVES = 512
TRACE = 4096
NO_MOVE = -1
CHANCE, NOBODY = -1, -2  # Who acts on a chance step, and at the end.
RANDOM, GUIDE = 0, 1  # A policy is a bot's place in its game's BOTS. The second bot guides `search`.


def record(**fields: Any) -> np.dtype:
    """A record type. A field is a type such as "i8", or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def numbers(names: str) -> dict[str, str]:
    """Fields that each hold a whole number."""
    return dict.fromkeys(names.split(), "i8")


def indexes(names: str) -> dict[str, str]:
    """Fields that are never negative. Knowing that, an array lookup need not be ready to count from the end."""
    return dict.fromkeys(names.split(), "u4")


def mask(members: Iterable[int]) -> int:
    """A set of numbers below 64, as the bits of an int64."""
    bits = sum(1 << member for member in set(members))
    return bits - (bits >> 63 << 64)


GAME_FIELDS: dict[str, Any] = {
    **numbers("steps draws turns choices rolls is_playout"),
    "chance_key": "u8",
    "bot_key": "u8",
    "policy": ("u1", MOST_SEATS),
    "budget": ("i4", MOST_SEATS),  # Playouts a decision for a seat that searches, and otherwise 0.
}

HALT = record(is_set="u1")  # Another thread sets it, to stop the games.

# What a thread writes on as it plays.
DESK = record(
    **indexes("offered ties"),
    top="i8",
    moves=("i4", MOST_MOVES),  # The moves that a bot has scored,
    scores=("i8", MOST_MOVES),
    best=("i4", MOST_MOVES),  # and those that tie for the top score.
    heat=("i8", (6, 91)),
    trace=("i4", TRACE),  # The latest game's moves, by step, going round when it is full.
)
