"""Positions and moves as the kernel's numbers. `tables.py` does the same for a variant."""

from itertools import accumulate

import numpy as np

from station.core.protocol import Move
from station.escape.chamber import must_flee
from station.escape.kernel import tables
from station.escape.kernel.sizes import CHAMBERS, COLOURS
from station.escape.kernel.tables import chamber_set, colour_set
from station.escape.state import EscapePosition
from station.escape.variant import EscapeVariant
from station.kernel.records import GAME_FIELDS, MOST_SEATS, indexes, mask, numbers, record

PHASES = ("fill", "draw", "start", "place", "react", "turn_ends", "round_ends", "next", "over")
VERBS = ("start", "draw", "place", "flee", "move", "remove", "push", "jettison", "done")

GAME = record(
    **GAME_FIELDS,
    **indexes("active filling to_fill"),
    **numbers("phase draws_left actions_left moves_left bag_size"),
    # Sets of chambers. The fallen wait for their cards, and the measured were in play when `distance` was found.
    **numbers("live burning empty overfull hazardous by_card jettisoned fallen measured"),
    # Sets of seats. The driven are where it burns and nothing holds them. The fate of the decided has ended the game.
    **numbers("aboard escaped fleeing lingered driven decided needed_to_win"),
    in_hand="i8",  # A set of colours.
    bag_up_to=("i4", COLOURS),  # The counters of each colour and of all before it.
    hand=("u1", COLOURS),
    at=("u1", MOST_SEATS),
    **dict.fromkeys(("fill_order", "pawns", "total", "distance"), ("u1", CHAMBERS)),
    has=("u4", CHAMBERS),
    counts=("u1", (CHAMBERS, COLOURS)),  # It comes last, as most of it is unused.
)
pack_variant = tables.pack_variant


def game_type(variant: EscapeVariant) -> np.dtype:
    return GAME


def examples() -> list[EscapeVariant]:
    """The variants to compile for. Any one stands for all."""
    return [EscapeVariant.build({})]


def pack_position(position: EscapePosition, game: np.void) -> None:
    """Write a state or a view into an empty GAME record."""
    variant, colours = position.variant, position.variant.colours
    number = {name: index for index, name in enumerate(variant.cells)}
    for key in ("active", "draws_left", "moves_left"):
        game[key] = getattr(position, key)
    game["phase"] = PHASES.index("turn_ends" if position.phase == "end" else position.phase)
    game["actions_left"] = 0 if position.stunned_by else position.actions_left
    game["bag_size"] = sum(position.bag.values())
    game["bag_up_to"] = game["bag_size"]
    game["bag_up_to"][: len(colours)] = list(accumulate(position.bag.get(colour, 0) for colour in colours))
    game["in_hand"] = colour_set(variant, position.hand)
    game["hand"][: len(colours)] = [position.hand.count(colour) for colour in colours]
    if position.to_fill:
        order = [number[name] for name in dict.fromkeys(position.to_fill)]
        game["fill_order"][: len(order)], game["to_fill"] = order, len(order)
        game["draws_left"] = position.to_fill.count(position.to_fill[0])
    _pack_chambers(position, game, number)
    _pack_pawns(position, game, number)


def _pack_chambers(position: EscapePosition, game: np.void, number: dict[str, int]) -> None:
    variant = position.variant
    game["unused"] = game["counts"][len(variant.cells) :].nbytes
    game["live"] = chamber_set(variant, position.chambers)
    game["burning"] = chamber_set(variant, filter(position.burning, position.chambers))
    game["empty"] = mask(number[name] for name, counters in position.chambers.items() if not counters)
    for name, counters in position.chambers.items():
        game["total"][number[name]] = len(counters)
        game["has"][number[name]] = colour_set(variant, counters)
        game["counts"][number[name], : len(variant.colours)] = [counters.count(colour) for colour in variant.colours]


def _pack_pawns(position: EscapePosition, game: np.void, number: dict[str, int]) -> None:
    variant, pawns = position.variant, list(enumerate(position.pawns))
    game["aboard"] = mask(seat for seat, pawn in pawns if pawn.fate in ("aboard", "stranded"))
    game["escaped"] = mask(seat for seat, pawn in pawns if pawn.fate == "escaped")
    game["lingered"] = mask(seat for seat, pawn in pawns if pawn.lingered)
    game["fleeing"] = mask(position.fleeing)
    game["needed_to_win"] = mask(range(variant.players)) if variant.wins_together else 0
    for seat, pawn in pawns:
        if pawn.at and pawn.fate == "aboard":
            game["at"][seat] = number[pawn.at]
            game["pawns"][number[pawn.at]] |= 1 << seat
            game["driven"] |= must_flee(variant, position.chambers[pawn.at], seat) << seat


def pack_move(variant: EscapeVariant, move: Move) -> int:
    """A move's verb, colour and chamber, a byte each."""
    words = [*move.args, variant.book.pushed_unnamed] if move.verb == "push" else move.args
    colour = next((variant.colours.index(word) for word in words if word in variant.colours), 0)
    chamber = next((list(variant.cells).index(word) for word in words if word in variant.cells), 0)
    return VERBS.index(move.verb) << 16 | colour << 8 | chamber
