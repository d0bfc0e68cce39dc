"""Variants, positions and moves as the kernel's numbers.

Chambers are numbered in reading order and colours in the variant's order. Sets of them, and of seats, are bits.
"""

from functools import cache, lru_cache
from itertools import accumulate

import numpy as np

from station.core.protocol import Move
from station.escape.bots import CARE, trouble
from station.escape.state import EscapePosition
from station.escape.variant import EscapeVariant
from station.kernel.records import GAME_FIELDS, MOST_SEATS, indexes, mask, numbers, record

CHAMBERS, COLOURS = 64, 17
HAZARDS = ("gas", "breach", "spill", "overload", "fire")
PHASES = ("fill", "draw", "start", "place", "react", "next", "over")
VERBS = ("start", "draw", "place", "flee", "move", "remove", "push", "jettison", "done")

VARIANT = record(
    **numbers("players colours draws starting_counters actions capacity collapse_hazards most_turns"),
    **numbers("replacement kept either_order gas_waits jettison_anywhere spill_vents"),
    neighbours=("i8", CHAMBERS),
    care=("i8", 4),  # By policy.
    trouble=("u1", (32, 32)),  # By the number of counters and the set of hazards.
)
GAME = record(
    **GAME_FIELDS,
    **indexes("active filling"),
    **numbers("phase draws_left actions_left may_move to_fill bag_size"),
    **numbers("live burning empty overfull hazardous jettisoned"),  # Sets of chambers.
    **numbers("aboard escaped fleeing gassed"),  # Sets of seats.
    in_hand="i8",  # A set of colours.
    bag_up_to=("i4", COLOURS),  # The counters of each colour and of all before it.
    hand=("u1", COLOURS),
    at=("u1", MOST_SEATS),
    fill_order=("u1", CHAMBERS),
    pawns=("u1", CHAMBERS),
    total=("u1", CHAMBERS),
    has=("i4", CHAMBERS),
    counts=("u1", (CHAMBERS, COLOURS)),
)


def game_type(variant: EscapeVariant) -> np.dtype:
    return GAME


def examples() -> list[EscapeVariant]:
    """The variants to compile for. Any one stands for all."""
    return [EscapeVariant.build({})]


@cache
def _trouble_table(capacity: int, collapse_hazards: int) -> list[list[int]]:
    sets = [frozenset(name for bit, name in enumerate(HAZARDS) if bits >> bit & 1) for bits in range(32)]
    return [[trouble(count, hazards, capacity, collapse_hazards) for hazards in sets] for count in range(32)]


@lru_cache(maxsize=16)
def pack_variant(variant: EscapeVariant) -> np.ndarray:
    packed, rules, names = np.zeros(1, VARIANT), variant.rules, list(variant.cells)
    fields = packed[0]
    for key in ("draws", "starting_counters", "actions", "capacity", "collapse_hazards", "replacement"):
        fields[key] = getattr(rules, key)
    fields["players"], fields["colours"] = variant.players, len(variant.colours)
    fields["most_turns"] = rules.max_rounds * variant.players
    fields["kept"] = mask(range(COLOURS if rules.neutrals == "placed" else len(HAZARDS)))
    fields["either_order"] = rules.order == "either"
    fields["gas_waits"] = rules.gas == "next_turn"
    fields["jettison_anywhere"] = mask(range(CHAMBERS)) if rules.jettison == "anywhere" else 0
    fields["spill_vents"] = rules.lone_spill == "vents"
    fields["neighbours"][: len(names)] = [mask(map(names.index, variant.neighbours[name])) for name in names]
    fields["care"][1:] = list(CARE.values())
    fields["trouble"] = _trouble_table(rules.capacity, rules.collapse_hazards)
    return packed


def pack_position(position: EscapePosition, game: np.void) -> None:
    """Write a state or a view into an empty GAME record."""
    variant, colours = position.variant, position.variant.colours
    number = {name: index for index, name in enumerate(variant.cells)}
    for key in ("active", "draws_left"):
        game[key] = getattr(position, key)
    game["may_move"] = position.moves_left
    game["phase"] = PHASES.index("next" if position.phase == "end" else position.phase)
    game["actions_left"] = 0 if position.stunned_by else position.actions_left
    game["bag_size"] = sum(position.bag.values())
    game["bag_up_to"] = game["bag_size"]
    game["bag_up_to"][: len(colours)] = list(accumulate(position.bag.get(colour, 0) for colour in colours))
    game["in_hand"] = mask(map(colours.index, position.hand))
    game["hand"][: len(colours)] = [position.hand.count(colour) for colour in colours]
    if position.to_fill:
        order = [number[name] for name in dict.fromkeys(position.to_fill)]
        game["fill_order"][: len(order)], game["to_fill"] = order, len(order)
        game["draws_left"] = position.to_fill.count(position.to_fill[0])
    _pack_chambers(position, game, number)
    _pack_pawns(position, game, number)


def _pack_chambers(position: EscapePosition, game: np.void, number: dict[str, int]) -> None:
    colours = position.variant.colours
    game["live"] = mask(number[name] for name in position.chambers)
    game["burning"] = mask(number[name] for name in position.chambers if position.burning(name))
    game["empty"] = mask(number[name] for name, counters in position.chambers.items() if not counters)
    for name, counters in position.chambers.items():
        game["total"][number[name]] = len(counters)
        game["has"][number[name]] = mask(map(colours.index, counters))
        game["counts"][number[name], : len(colours)] = [counters.count(colour) for colour in colours]


def _pack_pawns(position: EscapePosition, game: np.void, number: dict[str, int]) -> None:
    game["aboard"], game["fleeing"] = mask(position.aboard()), mask(position.fleeing)
    game["escaped"] = mask(seat for seat, pawn in enumerate(position.pawns) if pawn.fate == "escaped")
    game["gassed"] = mask(seat for seat, pawn in enumerate(position.pawns) if pawn.lingered)
    for seat, pawn in enumerate(position.pawns):
        game["aboard"] |= (pawn.fate == "stranded") << seat
        if pawn.at:
            game["at"][seat] = number[pawn.at]
            game["pawns"][number[pawn.at]] |= 1 << seat


def pack_move(variant: EscapeVariant, move: Move) -> int:
    """A move's verb, colour and chamber, a byte each."""
    colour = next((variant.colours.index(word) for word in move.args if word in variant.colours), 0)
    chamber = next((list(variant.cells).index(word) for word in move.args if word in variant.cells), 0)
    return VERBS.index(move.verb) << 16 | colour << 8 | chamber
