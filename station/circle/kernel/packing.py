"""Variants, positions and moves as the kernel's numbers.

Positions are numbered in reading order, and a set of them is bits (see `station.kernel.bits`).
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

import numpy as np

from station.circle import hexes
from station.circle.bots import HORIZON, SAFE, gain, looks_to_the_end
from station.circle.hexes import Grid
from station.circle.reach import Stride, any_landings, landings, stops_short
from station.circle.sheet import RADII, TURNS, grid_of, turned_sheet
from station.circle.state import CirclePosition
from station.circle.variant import CircleVariant
from station.core.protocol import Move
from station.kernel.records import GAME_FIELDS, indexes, mask, numbers, record, slot, slot_field

LEVELS, POSITIONS, SEATS = 6, 91, 4
MOST_STEPS = 6  # In one move.
SHEETS = LEVELS * len(TURNS)  # Sheet 6 * level + turn is that level as it lies under that turn.
PHASES = ("turn", "roll", "place", "lift", "move", "over")
VERBS = ("turn", "roll", "place", "lift", "move", "pass")
NARROW, WIDE = "i8", "c16"  # A set of up to 64 positions, and of up to 128.


def _set_type(grid: Grid) -> str:
    return NARROW if len(grid.names) < 64 else WIDE


def _sheet_fields(bits: str) -> dict[str, tuple[str, tuple[int, ...]]]:
    return {
        "spots": (bits, ()),
        "present": (bits, ()),
        "alike": ("i8", ()),  # The turns that show the same spots and gaps.
        "differs": (bits, (len(TURNS),)),  # The spaces whose dots tell this turn from another.
        "dots": ("u1", (POSITIONS,)),  # With a die, 1 on every space: the least that it can show.
        "printed": ("u1", (POSITIONS,)),  # Where each position is on the sheet as printed.
        "landings": (bits, (POSITIONS,)),  # Where a pawn could go if no other were there,
        "crossed": (bits, (POSITIONS,)),  # and the positions on its ways.
        "lines": (bits, (POSITIONS,)),  # All that lies in a straight line with no gap between.
        "within": (bits, (POSITIONS, HORIZON + 1)),  # The positions within so many moves of a spot.
    }


def _variant_type(bits: str) -> np.dtype:
    return record(
        **numbers("players pawns touch_move patience stop_short shows_free die bends extra_turn looks_to_the_end"),
        moves_plainly="i8",  # Whether `plain_targets` are all that there are, and no move is worth more than usual.
        **indexes(" ".join(map(slot_field, CircleVariant.OWN_OPTIONS))),
        gains=("i8", (HORIZON + 2, 2)),  # To `greedy`, by the distance from a spot, and by whether a pawn is taken.
        rim=bits,
        others_block=bits,  # Everywhere or nowhere, like the next four.
        own_block=bits,
        shows_covered=bits,
        lands_on_others=bits,
        swaps=bits,
        only=(bits, POSITIONS + 1),  # The set of just this position.
        around=(bits, (POSITIONS, MOST_STEPS + 1)),  # The positions in line with one, within so many steps.
        distance=("u1", (POSITIONS, POSITIONS)),  # Between two that are in line,
        before=("u1", (POSITIONS, POSITIONS)),  # and the last position on the way from the first to the second.
        # What lies behind the second position, seen from the first. The lowest of an empty set is 64 or 128.
        beyond=(bits, (POSITIONS, 129)),
        **{name: (kind, (SHEETS, *shape)) for name, (kind, shape) in _sheet_fields(bits).items()},
    )


@cache
def _game_type(bits: str) -> np.dtype:
    return record(
        **GAME_FIELDS,
        **indexes("level turn active lifted rolled"),
        **numbers("phase quiet stalls winner near_is_known"),
        possible="i8",  # A set of turns.
        pawns=bits,
        own=(bits, SEATS),
        near=(bits, (len(TURNS), HORIZON + 2)),  # By turn, those within so many moves of a free spot, and then all.
    )


def game_type(variant: CircleVariant) -> np.dtype:
    return _game_type(_set_type(variant.grid))


def examples() -> list[CircleVariant]:
    """A variant for each width of set. The kernel is compiled for both."""
    widest = hexes.grid(RADII[-1])
    level = widest.draw(dict.fromkeys(widest.names, "1") | {widest.centre: "o"})
    return [CircleVariant.build({}), CircleVariant.build({"levels": [level]})]


def _bits(grid: Grid, names: Iterable[str]) -> int:
    return sum([1 << grid.index[name] for name in names])


def _set(grid: Grid, names: Iterable[str]) -> Any:
    return _packed(grid, _bits(grid, names))


def _packed(grid: Grid, bits: int) -> Any:
    if _set_type(grid) == NARROW:
        return bits
    return np.frombuffer(bits.to_bytes(16, "little"), "<u8").astype("u8").view(_set_type(grid))[0]


@lru_cache(maxsize=1024)
def _pack_sheet(drawing: str, turn: int, stride: Stride) -> dict[str, np.ndarray]:
    grid, sheet = grid_of(drawing), turned_sheet(drawing, turn)
    packed = {name: np.zeros(shape, kind) for name, (kind, shape) in _sheet_fields(_set_type(grid)).items()}
    packed["spots"][...], packed["present"][...] = _set(grid, sheet.spots), _set(grid, sheet.present)
    for other in (turn,) if stride.die else TURNS:  # With a die, turns that look alike play alike, so one will do.
        rival = turned_sheet(drawing, other)
        packed["alike"] |= ((rival.spots, rival.present) == (sheet.spots, sheet.present)) << other
        packed["differs"][other] = _set(grid, (name for name in sheet.dots if rival.dots.get(name) != sheet.dots[name]))
    packed["printed"][: len(grid.names)] = [grid.index[grid.turned(name, -turn % 6)] for name in grid.names]
    for name in sheet.present:
        lines = (position for line in grid.lines[name] for position in takewhile(sheet.present.__contains__, line))
        packed["lines"][grid.index[name]] = _set(grid, lines)
    least_roll = 1 if stride.die else 0
    for name, ends in landings(grid, sheet, False, least_roll).items():
        place, dots = grid.index[name], least_roll or sheet.dots[name]
        ways = [line[: dots - 1] for line in grid.lines[name] if not ends.isdisjoint(line)]
        packed["dots"][place], packed["landings"][place] = dots, _set(grid, ends)
        packed["crossed"][place] = _set(grid, (position for way in ways for position in way))
    steps = [(_bits(grid, [name]), _bits(grid, ends)) for name, ends in any_landings(grid, sheet, stride).items()]
    for spot in sheet.spots:
        near = _bits(grid, [spot])
        for moves in range(HORIZON + 1):
            packed["within"][grid.index[spot], moves] = _packed(grid, near)
            near |= sum([start for start, ends in steps if ends & near])
    return packed


@lru_cache(maxsize=4)
def _pack_grid(grid: Grid) -> np.ndarray:
    packed = np.zeros(1, _variant_type(_set_type(grid)))
    fields = packed[0]
    fields["rim"] = _set(grid, grid.rim)
    for name, place in grid.index.items():
        fields["only"][place] = _set(grid, [name])
        for steps in range(MOST_STEPS + 1):
            fields["around"][place, steps] = _set(grid, (each for line in grid.lines[name] for each in line[:steps]))
        for line in grid.lines[name]:
            for steps, position in enumerate(line, start=1):
                pair = place, grid.index[position]
                fields["beyond"][pair] = _set(grid, line[steps:])
                fields["distance"][pair], fields["before"][pair] = steps, grid.index[(name, *line)[steps - 1]]
    return packed


@lru_cache(maxsize=16)
def pack_variant(variant: CircleVariant) -> np.ndarray:
    packed, rules, grid = _pack_grid(variant.grid).copy(), variant.rules, variant.grid
    fields = packed[0]
    fields["players"], fields["pawns"] = variant.players, variant.players * variant.pawns_each
    fields["touch_move"], fields["patience"] = rules.touch_move, rules.patience
    fields["stop_short"], fields["shows_free"] = stops_short(dict(rules)), rules.dots != "hidden"
    fields["die"], fields["bends"], fields["extra_turn"] = rules.die, variant.stride.bends, rules.extra_turn
    fields["moves_plainly"] = not variant.rules_in_force() and not fields["stop_short"]
    for key in variant.OWN_OPTIONS:
        fields[slot_field(key)] = slot(variant, f"rules.{key}")
    fields["looks_to_the_end"] = looks_to_the_end(variant)
    worths = [*(SAFE >> moves for moves in range(HORIZON + 1)), 1]
    fields["gains"] = [[gain(rules, worth, takes) for takes in (False, True)] for worth in worths]
    fields["lands_on_others"] = _set(grid, grid.names if rules.landing != "free" else ())
    fields["swaps"] = _set(grid, grid.names if rules.landing == "swap" else ())
    fields["others_block"] = _set(grid, grid.names if rules.pass_over != "all" else ())
    fields["own_block"] = _set(grid, grid.names if rules.pass_over == "none" else ())
    fields["shows_covered"] = _set(grid, grid.names if rules.dots == "open" else ())
    for level, drawing in enumerate(variant.levels):
        for turn in TURNS:
            for name, values in _pack_sheet(drawing, turn, variant.stride).items():
                fields[name][len(TURNS) * level + turn] = values
    return packed


def pack_position(position: CirclePosition, game: np.void) -> None:
    """Write a state or a view into an empty record. A view's turn is guessed afresh for each game."""
    grid = position.variant.grid
    for key in ("level", "active", "quiet", "rolled"):
        game[key] = getattr(position, key)
    game["phase"], game["turn"] = PHASES.index(position.phase), getattr(position, "turn", 0)
    game["lifted"], game["possible"] = grid.index.get(position.lifted, 0), mask(position.possible)
    game["winner"] = -1 if position.winner is None else position.winner
    game["pawns"] = _set(grid, position.pawns)
    for seat in range(position.variant.players):
        game["own"][seat] = _set(grid, (name for name, owner in position.pawns.items() if owner == seat))


def pack_move(variant: CircleVariant, move: Move) -> int:
    """A move's verb, and its position or number, a byte each."""
    what = int(move.args[0]) if move.verb in ("turn", "roll") else sum(variant.grid.index[name] for name in move.args)
    return VERBS.index(move.verb) << 8 | what
