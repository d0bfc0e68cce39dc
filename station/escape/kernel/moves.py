"""The legal moves, as sets, and picking among them. Their order is that of `legal_moves`."""

from numpy import uint64

from station.escape.kernel.chambers import BREACH, SPILL, adjacent, has
from station.kernel.bits import count, lowest, nth
from station.kernel.dice import below
from station.kernel.jit import Record, inline
from station.kernel.records import CHANCE, NOBODY

FILLING, DRAWING, STARTING, PLACING, REACTING, NEXT, OVER = range(7)  # As in packing.PHASES.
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
def unoccupied(game: Record, seats: int) -> int:
    """The chambers that none of the first seats has picked."""
    free = game.live
    for seat in range(seats):
        free &= ~(1 << game.at[seat])
    return free


@inline
def refuges(variant: Record, game: Record) -> int:
    near = adjacent(variant, game, game.at[lowest(game.fleeing)])
    return near & ~game.burning if near & ~game.burning else near


@inline
def reactions(variant: Record, game: Record) -> tuple[int, int, int, int]:
    """The chambers to move to, the colours to remove, the chambers to push to, and those to jettison."""
    here = game.at[game.active]
    near, may_act = adjacent(variant, game, here), -min(game.actions_left, 1)
    walks = near & ~game.burning & -(game.may_move & ~has(game, here, BREACH))
    stuck = (1 - (variant.spill_vents & (near == 0))) << SPILL
    empty = game.empty & game.live & (variant.jettison_anywhere | 1 << here)
    return walks, game.has[here] & ~stuck & may_act, near & -has(game, here, SPILL) & may_act, empty & may_act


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
def _random_place(game: Record, luck: uint64) -> int:
    colours, chambers = count(game.in_hand), count(game.live)
    game.choices += colours * chambers
    colour = below(luck, colours)
    return pack(PLACE, nth(game.in_hand, colour), nth(game.live, below(luck, colours * chambers) - colour * chambers))


@inline
def _random_reaction(variant: Record, game: Record, luck: uint64) -> int:
    walks, removals, pushes, empty = reactions(variant, game)
    after_walks = count(walks)
    after_removals = after_walks + count(removals)
    after_pushes = after_removals + count(pushes)
    after_jettisons = after_pushes + count(empty)
    game.choices += after_jettisons + 1
    index = below(luck, after_jettisons + 1)
    if index == after_jettisons:
        return pack(DONE, 0, 0)
    if index < after_walks:
        return pack(MOVE, 0, nth(walks, index))
    if index < after_removals:
        return pack(REMOVE, nth(removals, index - after_walks), 0)
    if index < after_pushes:
        return pack(PUSH, 0, nth(pushes, index - after_removals))
    return pack(JETTISON, 0, nth(empty, index - after_pushes))


@inline
def random_move(variant: Record, game: Record, luck: uint64) -> int:
    if game.fleeing:
        return pack(FLEE, 0, _any_of(game, refuges(variant, game), luck))
    if game.phase == PLACING:
        return _random_place(game, luck)
    if game.phase == REACTING:
        return _random_reaction(variant, game, luck)
    return pack(START, 0, _any_of(game, unoccupied(game, game.active), luck))
