"""Counting the standing rules, as in `station.escape.firing`."""

from station.escape.kernel import moves
from station.escape.kernel.chambers import awake, kinds_fire, kinds_in
from station.kernel.bits import lowest, rest
from station.kernel.jit import Record, inline


@inline
def count_start(variant: Record, game: Record) -> None:
    chambers = variant.set_up_apart
    while chambers:
        chamber, chambers = lowest(chambers), rest(chambers)
        game.fired[variant.chamber_slot[chamber]] += 1


@inline
def count_move(variant: Record, game: Record) -> None:
    game.fired[variant.role_slot[game.active]] += game.moves_left < variant.moves[game.active]


@inline
def count_action(variant: Record, game: Record, verb: int) -> None:
    seat = game.active
    game.fired[variant.role_slot[seat]] += variant.actions[seat] - game.actions_left >= variant.usual_actions
    game.fired[variant.removed_slot] += (verb == moves.REMOVE) & variant.refills


@inline
def count_done(variant: Record, game: Record) -> None:
    seat = game.active
    here = game.at[seat]
    acts = variant.killing[seat] | variant.holding[seat] | variant.burning[seat] | variant.lingering[seat]
    kinds_fire(variant, game, awake(variant, game, here) & acts | variant.felt_anyway[kinds_in(variant, game, here)])
    game.fired[variant.chamber_slot[here]] += variant.shut >> here & 1
    game.fired[variant.role_slot[seat]] += (variant.hampered >> seat & 1 | game.has[here] & variant.ignores[seat]) != 0


@inline
def count_turn(variant: Record, game: Record) -> None:
    seat = game.active
    game.fired[variant.role_slot[seat]] += variant.draws[seat] != variant.usual_draws
    game.fired[variant.draws_rise_slot] += game.draws_left > variant.draws[seat]


@inline
def count_end(variant: Record, game: Record) -> None:
    early = game.decided != 0 and game.aboard != 0
    in_vain = game.escaped != 0 and variant.all_must_escape & ~game.escaped != 0
    game.fired[variant.win_slot] += early or in_vain
