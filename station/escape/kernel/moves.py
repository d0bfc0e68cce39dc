"""The legal moves, as sets, and picking among them. Their order is that of `legal_moves`."""

from numpy import uint64

from station.escape.kernel.chambers import adjacent, awake, not_burning
from station.kernel.bits import count, lowest, nth
from station.kernel.dice import below
from station.kernel.jit import Record, inline
from station.kernel.records import CHANCE, NOBODY

FILLING, DRAWING, STARTING, PLACING, REACTING, TURN_ENDS, ROUND_ENDS, NEXT, OVER = range(9)  # As in packing.PHASES.
START, DRAW, PLACE, FLEE, MOVE, REMOVE, PUSH, JETTISON, DONE = range(9)  # As in packing.VERBS.


@inline
def pack(verb: int, colour: int, chamber: int) -> int:
    return verb << 16 | colour << 8 | chamber


@inline
def to_act(game: Record) -> int:
    if game.phase <= DRAWING:
        return CHANCE
    if game.fleeing:
        return lowest(game.fleeing)
    return NOBODY if game.phase == OVER else game.active


@inline
def free_starts(variant: Record, game: Record) -> int:
    free = variant.starts
    for seat in range(game.active):
        free &= ~(1 << game.at[seat])
    return free


@inline
def in_reach(variant: Record, game: Record) -> int:
    if variant.own and variant.placing_near and game.aboard >> game.active & 1:
        return adjacent(variant, game, game.at[game.active]) | 1 << game.at[game.active]
    return game.live


@inline
def refuges(variant: Record, game: Record) -> int:
    seat = lowest(game.fleeing)
    near = adjacent(variant, game, game.at[seat])
    calm = not_burning(variant, game, near, seat)
    return calm if calm else near


@inline
def reactions(variant: Record, game: Record) -> tuple[int, int, int, int, int]:
    """The chambers to move to, the colours to remove, the colours to push and where, and the chambers to jettison."""
    seat = game.active
    here = game.at[seat]
    near, may_act = adjacent(variant, game, here), -(game.actions_left > 0)
    may_move = (game.moves_left > 0) & (awake(variant, game, here) & variant.holding[seat] == 0)
    at_hand = game.has[here] & may_act
    removals = at_hand & (variant.removable | variant.removable_alone & -(near == 0))
    ready = game.empty & game.live & variant.launches & (variant.jettison_anywhere | 1 << here)
    return not_burning(variant, game, near & -may_move, seat), removals, at_hand & variant.pushed, near, ready & may_act


@inline
def chance_move(variant: Record, game: Record, luck: uint64) -> int:
    ticket, colour = below(luck, game.bag_size), 0
    for each in range(variant.colours):
        colour += ticket >= game.bag_up_to[each]
    return pack(DRAW, colour, 0)


@inline
def _any_of(game: Record, chambers: int, luck: uint64) -> int:
    game.choices += count(chambers)
    return nth(chambers, below(luck, count(chambers)))


@inline
def _random_place(variant: Record, game: Record, luck: uint64) -> int:
    places = in_reach(variant, game)
    colours, chambers = count(game.in_hand), count(places)
    game.choices += colours * chambers
    colour = below(luck, colours)
    return pack(PLACE, nth(game.in_hand, colour), nth(places, below(luck, colours * chambers) - colour * chambers))


@inline
def _random_reaction(variant: Record, game: Record, luck: uint64) -> int:
    walks, removals, pushed, near, ready = reactions(variant, game)
    after_walks = count(walks)
    after_removals = after_walks + count(removals)
    after_pushes = after_removals + count(pushed) * count(near)
    after_jettisons = after_pushes + count(ready)
    game.choices += after_jettisons + 1
    index = below(luck, after_jettisons + 1)
    if index == after_jettisons:
        return pack(DONE, 0, 0)
    if index < after_walks:
        return pack(MOVE, 0, nth(walks, index))
    if index < after_removals:
        return pack(REMOVE, nth(removals, index - after_walks), 0)
    if index < after_pushes:
        index -= after_removals
        while variant.own and index >= count(near):
            index, pushed = index - count(near), pushed & pushed - 1
        return pack(PUSH, lowest(pushed), nth(near, index))
    return pack(JETTISON, 0, nth(ready, index - after_pushes))


@inline
def random_move(variant: Record, game: Record, luck: uint64) -> int:
    if game.fleeing:
        return pack(FLEE, 0, _any_of(game, refuges(variant, game), luck))
    if game.phase == PLACING:
        return _random_place(variant, game, luck)
    if game.phase == REACTING:
        return _random_reaction(variant, game, luck)
    return pack(START, 0, _any_of(game, free_starts(variant, game), luck))
