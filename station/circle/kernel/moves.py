"""The legal moves, as sets, and picking among them. A `sheet` is a level under one turn."""

from numpy import uint64

from station.circle.kernel import paths
from station.kernel.bits import Bits, count, lowest, nth, rest, some
from station.kernel.dice import below
from station.kernel.jit import Record, compiled, inline
from station.kernel.records import CHANCE, NOBODY

TURNING, ROLLING, PLACING, LIFTING, MOVING, OVER = range(6)  # As in packing.PHASES.
TURN, ROLL, PLACE, LIFT, MOVE, PASS = range(6)  # As in packing.VERBS. A phase's usual move has its number.


@inline
def pack(verb: int, what: int) -> int:
    return verb << 8 | what


@inline
def to_act(game: Record) -> int:
    return CHANCE if game.phase <= ROLLING else NOBODY if game.phase == OVER else game.active


@inline
def sheet_under(game: Record, turn: int) -> int:
    return 6 * game.level + turn


@inline
def loose(variant: Record, game: Record, seat: int) -> Bits:
    return game.own[seat] & ~variant.spots[sheet_under(game, game.turn)]


@inline
def blockers_of(variant: Record, game: Record, seat: int) -> Bits:
    return (game.pawns ^ game.own[seat]) & variant.others_block | game.own[seat] & variant.own_block


@inline
def prey_of(variant: Record, game: Record, sheet: int, seat: int) -> Bits:
    """The pawns that this seat may capture or swap with."""
    return (game.pawns ^ game.own[seat]) & ~variant.spots[sheet] & variant.lands_on_others


@inline
def count_to_go(variant: Record, game: Record) -> int:
    return max(game.rolled, variant.dots[sheet_under(game, game.turn), game.lifted])


@inline
def plain_targets(variant: Record, game: Record, sheet: int, seat: int, start: int) -> Bits:
    """The free positions at the full count of the dots in a straight line. By the usual rules there are no others."""
    met = variant.crossed[sheet, start] & blockers_of(variant, game, seat)
    return paths.in_sight(variant, start, variant.landings[sheet, start], met) & ~game.pawns


@compiled
def _targets(variant: Record, game: Record, sheet: int, seat: int, start: int, steps: int) -> Bits:
    blockers, prey = blockers_of(variant, game, seat), prey_of(variant, game, sheet, seat)
    lines = paths.open_lines(variant, sheet, start, steps, blockers)
    return paths.ends(variant, sheet, start, steps, lines, blockers, ~game.pawns, prey)


@inline
def _can_move(variant: Record, game: Record, sheet: int, seat: int, start: int) -> bool:
    if some(plain_targets(variant, game, sheet, seat, start)):
        return True
    return not variant.moves_plainly and _can_move_otherwise(variant, game, sheet, seat, start)


@compiled
def _can_move_otherwise(variant: Record, game: Record, sheet: int, seat: int, start: int) -> bool:
    dots = variant.dots[sheet, start] + 0
    for steps in range(dots, max(dots, variant.die) + 1):
        if some(_targets(variant, game, sheet, seat, start, steps)):
            return True
    return False


@inline
def any_can_move(variant: Record, game: Record, sheet: int) -> bool:
    for seat in range(variant.players):
        pawns = loose(variant, game, seat)
        while some(pawns):
            if _can_move(variant, game, sheet, seat, lowest(pawns)):
                return True
            pawns = rest(pawns)
    return False


@compiled
def movable(variant: Record, game: Record, sheet: int) -> Bits:
    """The active seat's loose pawns that could move."""
    pawns = found = loose(variant, game, game.active)
    while some(pawns):
        start, pawns = lowest(pawns), rest(pawns)
        if not _can_move(variant, game, sheet, game.active, start):
            found ^= variant.only[start]
    return found


@inline
def choices(variant: Record, game: Record) -> Bits:
    """The positions to place on, lift from or move to. With none, the only move is to pass."""
    sheet = sheet_under(game, game.turn)
    if game.phase == MOVING:
        if variant.moves_plainly:
            return plain_targets(variant, game, sheet, game.active, game.lifted)
        return _targets(variant, game, sheet, game.active, game.lifted, count_to_go(variant, game))
    if game.phase == LIFTING:
        return loose(variant, game, game.active) if variant.touch_move else movable(variant, game, sheet)
    return variant.rim & ~game.pawns


@inline
def chance_move(variant: Record, game: Record, luck: uint64) -> int:
    return pack(ROLL, 1 + below(luck, variant.die)) if game.phase == ROLLING else pack(TURN, below(luck, 6))


@inline
def random_move(variant: Record, game: Record, luck: uint64) -> int:
    positions = choices(variant, game)
    game.choices += max(count(positions), 1)
    if not some(positions):
        return pack(PASS, 0)
    return pack(game.phase, nth(positions, below(luck, count(positions))))
