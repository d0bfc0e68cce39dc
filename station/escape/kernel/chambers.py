"""What a chamber holds, and what that does to the pawns in it."""

from station.kernel.bits import lowest, rest
from station.kernel.jit import Record, inline


@inline
def kinds_in(variant: Record, game: Record, chamber: int) -> int:
    return game.has[chamber] & variant.kinds


@inline
def awake(variant: Record, game: Record, chamber: int) -> int:
    """The kinds here that nothing smothers."""
    return variant.awake[kinds_in(variant, game, chamber)] + 0


@inline
def adjacent(variant: Record, game: Record, chamber: int) -> int:
    return variant.neighbours[chamber] & game.live


@inline
def not_burning(variant: Record, game: Record, chambers: int, seat: int) -> int:
    """Those of these chambers that are not burning for this pawn."""
    calm = chambers & ~game.burning
    if variant.own and variant.outlook[seat]:  # It ignores something.
        burning = chambers & game.burning
        while burning:
            chamber, burning = lowest(burning), rest(burning)
            calm |= (awake(variant, game, chamber) & variant.burning[seat] == 0) << chamber
    return calm


@inline
def put_in(game: Record, chamber: int, colour: int) -> None:
    game.counts[chamber, colour] += 1
    game.total[chamber] += 1
    game.has[chamber] |= 1 << colour
    game.empty &= ~(1 << chamber)


@inline
def take_out(game: Record, chamber: int, colour: int) -> None:
    left, total = game.counts[chamber, colour] - 1, game.total[chamber] - 1
    game.counts[chamber, colour], game.total[chamber] = left, total
    game.has[chamber] &= ~((left == 0) << colour)
    game.empty |= (total == 0) << chamber


@inline
def kill(variant: Record, game: Record, seats: int) -> None:
    game.aboard &= ~seats
    game.decided |= seats & variant.all_must_escape


@inline
def collapse(variant: Record, game: Record, chamber: int) -> None:
    """Its counters and pawns stay on record, for the "collapses" cards to judge."""
    game.live &= ~(1 << chamber)
    game.fallen |= variant.may_fall & 1 << chamber
    kill(variant, game, game.pawns[chamber])


@inline
def enter(variant: Record, game: Record, seat: int, chamber: int, own_turn: bool) -> None:
    pawn = 1 << seat
    game.pawns[game.at[seat]] &= ~pawn
    game.pawns[chamber] |= pawn
    game.at[seat] = chamber
    game.lingered &= ~pawn
    game.driven = game.driven & ~pawn | variant.effects[kinds_in(variant, game, chamber)] & pawn
    stunners = awake(variant, game, chamber) & variant.stunning[seat] & -own_turn
    game.actions_left *= stunners == 0
    kinds_fire(variant, game, stunners)


@inline
def kinds_fire(variant: Record, game: Record, kinds: int) -> None:
    counted = kinds & variant.counted_kinds if variant.own else 0
    while counted:
        colour, counted = lowest(counted), rest(counted)
        game.fired[variant.kind_slot[colour]] += 1
