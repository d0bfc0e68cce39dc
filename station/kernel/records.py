"""The records that compiled code works in, as far as they are the same for both games."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from station.core.variant import Variant

MOST_SEATS = 5
MOST_MOVES = 512
MOST_RULES = 104
UNCOUNTED = MOST_RULES - 1  # Where a rule that is not in force is counted, and nobody looks.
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


def slot(variant: Variant, rule: str) -> int:
    """Where a game's `fired` counts this rule."""
    rules = variant.rules_in_force()
    return rules.index(rule) if rule in rules else UNCOUNTED


def slot_field(option: str) -> str:
    """The field of a packed variant that holds an option's slot, such as "win_slot"."""
    return "_".join((option, "slot"))


GAME_FIELDS: dict[str, Any] = {
    **numbers("steps draws turns choices rolls is_playout"),
    "rules": "i8",  # How many are in force,
    "fired": ("u4", MOST_RULES),  # and how often each has fired.
    "unused": "i8",  # Bytes at the end of the record that this variant never touches, so no game need copy.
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
    fired=("i8", (MOST_RULES, 3)),  # For each rule: the times, the games, and the first such game.
    trace=("i4", TRACE),  # The latest game's moves, by step, going round when it is full.
)
