"""One move and all that follows from it, as in `station.escape.step`."""

from numpy import uint64

from station.escape.kernel import moves
from station.escape.kernel.chambers import (
    BREACH,
    GAS,
    SPILL,
    adjacent,
    enter,
    has,
    leave_play,
    put_in,
    settle,
    take_out,
)
from station.escape.kernel.moves import DRAWING, FILLING, NEXT, OVER, PLACING, REACTING
from station.kernel.bits import count, lowest, rest
from station.kernel.jit import Record, inline

ESCAPED, KILLED, STRANDED = range(3)
to_act, chance_move, random_move = moves.to_act, moves.chance_move, moves.random_move


@inline
def play(variant: Record, game: Record, desk: Record, move: int) -> None:
    verb, colour, chamber = move >> 16, move >> 8 & 31, move & 63
    if verb == moves.DRAW:
        _draw(variant, game, colour)
    elif verb == moves.PLACE:
        _place(variant, game, colour, chamber)
    elif verb == moves.DONE:
        _done(variant, game)
    elif verb == moves.MOVE:
        game.may_move = 0
        enter(game, game.active, chamber, True)
    elif verb == moves.FLEE:
        _flee(variant, game, chamber)
    elif verb == moves.START:
        _start(variant, game, chamber)
    else:
        _act(variant, game, verb, colour, chamber)


# Set-up and Danger


@inline
def _start(variant: Record, game: Record, chamber: int) -> None:
    game.at[game.active], game.pawns[chamber] = chamber, 1 << game.active
    game.active += 1
    if game.active < variant.players:
        return
    for seat in range(variant.players):
        game.fill_order[seat] = game.at[seat]
    others, game.to_fill = moves.unoccupied(game, variant.players), variant.players
    while others:
        game.fill_order[game.to_fill], others = lowest(others), rest(others)
        game.to_fill += 1
    game.phase, game.draws_left = FILLING, variant.starting_counters
    if not game.draws_left:
        _end_set_up(variant, game)


@inline
def _draw(variant: Record, game: Record, colour: int) -> None:
    game.draws += 1
    game.draws_left -= 1
    if not variant.replacement:
        game.bag_size -= 1
        for each in range(variant.colours):
            game.bag_up_to[each] -= each >= colour
    kept = variant.kept >> colour & 1
    if game.phase == FILLING:
        _fill(variant, game, colour, kept)
        return
    game.hand[colour] += kept
    game.in_hand |= kept << colour
    if not game.draws_left or not game.bag_size:
        game.phase = PLACING
        _carry_on(variant, game)


@inline
def _fill(variant: Record, game: Record, colour: int, kept: int) -> None:
    chamber = game.fill_order[game.filling]
    if kept:
        put_in(game, chamber, colour)
        settle(variant, game, chamber)
    if not game.draws_left or not game.live >> chamber & 1:
        game.filling, game.draws_left = game.filling + 1, variant.starting_counters
    if game.filling == game.to_fill or not game.bag_size or not game.aboard:
        _end_set_up(variant, game)


@inline
def _end_set_up(variant: Record, game: Record) -> None:
    for seat in range(variant.players):
        here = game.at[seat]
        game.fleeing |= ((game.burning & game.live) >> here & (adjacent(variant, game, here) != 0)) << seat
    game.phase = NEXT
    _carry_on(variant, game)


@inline
def _place(variant: Record, game: Record, colour: int, chamber: int) -> None:
    game.hand[colour] -= 1
    game.in_hand &= ~((game.hand[colour] == 0) << colour)
    put_in(game, chamber, colour)
    game.fleeing = settle(variant, game, chamber)
    _carry_on(variant, game)


# Reaction


@inline
def _act(variant: Record, game: Record, verb: int, colour: int, chamber: int) -> None:
    here = game.at[game.active]
    game.actions_left -= 1
    game.may_move &= variant.either_order
    if verb == moves.REMOVE:
        take_out(game, here, colour)
        game.fleeing = settle(variant, game, here)
    elif verb == moves.PUSH:
        take_out(game, here, SPILL)
        if not has(game, chamber, BREACH):
            put_in(game, chamber, SPILL)
            game.fleeing = settle(variant, game, chamber)
    else:
        game.escaped |= game.pawns[chamber]
        game.jettisoned |= 1 << chamber
        leave_play(game, chamber)
    _carry_on(variant, game)


@inline
def _done(variant: Record, game: Record) -> None:
    seat = game.active
    here = game.at[seat]
    in_gas = has(game, here, GAS)
    driven = game.burning >> here | in_gas & (game.gassed >> seat | ~variant.gas_waits)
    game.gassed = game.gassed & ~(1 << seat) | (in_gas & variant.gas_waits) << seat
    game.fleeing = (driven & ~has(game, here, BREACH) & (adjacent(variant, game, here) != 0)) << seat
    game.phase = NEXT
    _carry_on(variant, game)


@inline
def _flee(variant: Record, game: Record, chamber: int) -> None:
    seat, game.fleeing = lowest(game.fleeing), rest(game.fleeing)
    enter(game, seat, chamber, (seat == game.active) & (game.phase != NEXT))
    _carry_on(variant, game)


# From one phase to the next


@inline
def _carry_on(variant: Record, game: Record) -> None:
    if game.fleeing:
        return
    if not game.aboard:
        game.phase = OVER
    elif game.phase == NEXT:
        _next_turn(variant, game)
    elif not game.in_hand:
        game.phase = REACTING
        if not game.aboard >> game.active & 1:
            _next_turn(variant, game)


@inline
def _next_turn(variant: Record, game: Record) -> None:
    while game.turns < variant.most_turns:
        game.active = game.active + 1 if (game.turns > 0) & (game.active + 1 < variant.players) else 0
        game.turns += 1
        game.draws_left, game.actions_left, game.may_move = variant.draws, variant.actions, 1
        if game.bag_size or game.aboard >> game.active & 1:
            game.phase = DRAWING if game.bag_size else REACTING
            return
    game.phase = OVER


# What a simulation asks


@inline
def guess_hidden(game: Record, luck: uint64) -> None:
    """This game hides nothing."""


@inline
def outcome(game: Record, seat: int) -> int:
    return ESCAPED if game.escaped >> seat & 1 else STRANDED if game.aboard >> seat & 1 else KILLED


@inline
def payoff(game: Record, seat: int) -> int:
    return game.escaped >> seat & 1


@inline
def measure(game: Record, desk: Record) -> tuple[int, int, int, int]:
    """Mark the heat map, and return the columns of `station.escape.measures`."""
    gone = game.overfull | game.hazardous | game.jettisoned
    while gone:
        chamber, gone = lowest(gone), rest(gone)
        desk.heat[game.jettisoned >> chamber & 1, chamber] += 1
    return count(game.overfull), count(game.hazardous), count(game.jettisoned), 0
