"""The legal moves, as sets, and picking among them. A `sheet` is a level under one turn."""

from numpy import uint64

from station.kernel.bits import Bits, count, lowest, nth, rest, some
from station.kernel.dice import below
from station.kernel.jit import Record, compiled, inline
from station.kernel.records import CHANCE, NOBODY

TURNING, PLACING, LIFTING, MOVING, OVER = range(5)  # As in packing.PHASES.
TURN, PLACE, LIFT, MOVE, PASS = range(5)  # As in packing.VERBS. A phase's usual move has its number.


@inline
def pack(verb: int, what: int) -> int:
    return verb << 8 | what


@inline
def to_act(game: Record) -> int:
    return CHANCE if game.phase == TURNING else NOBODY if game.phase == OVER else game.active


@inline
def sheet_under(game: Record, turn: int) -> int:
    return 6 * game.level + turn


@inline
def loose(variant: Record, game: Record, seat: int) -> Bits:
    return game.own[seat] & ~variant.spots[sheet_under(game, game.turn)]


@inline
def targets(variant: Record, game: Record, sheet: int, seat: int, start: int) -> Bits:
    blockers = (game.pawns ^ game.own[seat]) & variant.others_block | game.own[seat] & variant.own_block
    ends, met = variant.landings[sheet, start], variant.crossed[sheet, start] & blockers
    for _ in range(2):  # There are seldom more, and a loop of a fixed length leaves the processor nothing to guess.
        ends, met = ends & ~variant.beyond[start, lowest(met)], rest(met)
    while some(met):
        ends, met = ends & ~variant.beyond[start, lowest(met)], rest(met)
    if variant.stop_short:
        ends |= _short_stops(variant, sheet, start, blockers)
    return ends & ~game.pawns


@compiled
def _short_stops(variant: Record, sheet: int, start: int, blockers: Bits) -> Bits:
    """The position just before the first blocker, in each direction that has one within reach."""
    stops = variant.only[-1]
    for direction in range(6):
        last = start
        for _ in range(variant.dots[sheet, start]):
            position = variant.next[last, direction] + 0
            if not some(variant.only[position] & variant.present[sheet]):
                break
            if some(variant.only[position] & blockers):
                stops |= variant.only[last]
                break
            last = position
    return stops


@inline
def any_can_move(variant: Record, game: Record, sheet: int) -> bool:
    for seat in range(variant.players):
        pawns = loose(variant, game, seat)
        while some(pawns):
            if some(targets(variant, game, sheet, seat, lowest(pawns))):
                return True
            pawns = rest(pawns)
    return False


@compiled
def movable(variant: Record, game: Record, sheet: int) -> Bits:
    """The active seat's loose pawns that could move."""
    pawns = found = loose(variant, game, game.active)
    while some(pawns):
        start, pawns = lowest(pawns), rest(pawns)
        if not some(targets(variant, game, sheet, game.active, start)):
            found ^= variant.only[start]
    return found


@inline
def choices(variant: Record, game: Record) -> Bits:
    """The positions to place on, lift from or move to. With none, the only move is to pass."""
    sheet = sheet_under(game, game.turn)
    if game.phase == MOVING:
        return targets(variant, game, sheet, game.active, game.lifted)
    if game.phase == LIFTING:
        return loose(variant, game, game.active) if variant.touch_move else movable(variant, game, sheet)
    return variant.rim & ~game.pawns


@inline
def chance_move(variant: Record, game: Record, luck: uint64) -> int:
    return pack(TURN, below(luck, 6))


@inline
def random_move(variant: Record, game: Record, luck: uint64) -> int:
    positions = choices(variant, game)
    game.choices += max(count(positions), 1)
    if not some(positions):
        return pack(PASS, 0)
    return pack(game.phase, nth(positions, below(luck, count(positions))))
