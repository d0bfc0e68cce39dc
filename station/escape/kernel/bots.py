"""The scores of `station.escape.bots`."""

from station.escape.bots import COUNTER, ESCAPE, MOVE_FIRST, SELF
from station.escape.kernel import moves
from station.escape.kernel.chambers import BREACH, HAZARDS, OVERLOAD, SPILL, has
from station.escape.kernel.moves import pack
from station.kernel.bits import count, lowest, rest
from station.kernel.jit import Record, compiled, inline
from station.kernel.scoring import offer


@compiled
def score_moves(variant: Record, game: Record, desk: Record, seat: int) -> None:
    if game.fleeing:
        _flights(variant, game, desk)
    elif game.phase == moves.PLACING:
        _placings(variant, game, desk)
    elif game.phase == moves.REACTING:
        _reactions(variant, game, desk)
    else:
        free = moves.unoccupied(game, seat)
        while free:
            offer(desk, pack(moves.START, 0, lowest(free)), 0)
            free = rest(free)


@inline
def _trouble(variant: Record, game: Record, chamber: int) -> int:
    return variant.trouble[game.total[chamber], game.has[chamber] & HAZARDS] + 0


@inline
def _lives(variant: Record, game: Record, chamber: int) -> int:
    own = game.pawns[chamber] >> game.active & 1
    return SELF * own + variant.care[game.policy[game.active]] * (count(game.pawns[chamber]) - own)


@inline
def _gain_of_landing(variant: Record, game: Record, chamber: int, colour: int) -> int:
    way_out = variant.neighbours[game.at[game.active]] >> chamber & game.aboard >> game.active & 1
    after = variant.trouble[game.total[chamber] + 1, (game.has[chamber] | 1 << colour) & HAZARDS]
    return (_lives(variant, game, chamber) + way_out) * (_trouble(variant, game, chamber) - after)


@inline
def _gain_of_taking(variant: Record, game: Record, here: int, colour: int) -> int:
    left = game.has[here] & ~((game.counts[here, colour] == 1) << colour)
    after = variant.trouble[game.total[here] - 1, left & HAZARDS]
    return _lives(variant, game, here) * (_trouble(variant, game, here) - after)


@inline
def _flights(variant: Record, game: Record, desk: Record) -> None:
    refuges = moves.refuges(variant, game)
    while refuges:
        chamber, refuges = lowest(refuges), rest(refuges)
        offer(desk, pack(moves.FLEE, 0, chamber), -_trouble(variant, game, chamber))


@inline
def _placings(variant: Record, game: Record, desk: Record) -> None:
    colours = game.in_hand
    while colours:
        colour, colours, chambers = lowest(colours), rest(colours), game.live
        while chambers:
            chamber, chambers = lowest(chambers), rest(chambers)
            offer(desk, pack(moves.PLACE, colour, chamber), _gain_of_landing(variant, game, chamber, colour))


@inline
def _reactions(variant: Record, game: Record, desk: Record) -> None:
    here = game.at[game.active]
    walks, removals, pushes, empty = moves.reactions(variant, game)
    while walks:
        chamber, walks = lowest(walks), rest(walks)
        relief = _trouble(variant, game, here) - _trouble(variant, game, chamber)
        relief -= COUNTER * has(game, chamber, OVERLOAD)
        offer(desk, pack(moves.MOVE, 0, chamber), MOVE_FIRST + relief if relief > 0 else -1)
    while removals:
        colour, removals = lowest(removals), rest(removals)
        offer(desk, pack(moves.REMOVE, colour, 0), _gain_of_taking(variant, game, here, colour))
    while pushes:
        chamber, pushes = lowest(pushes), rest(pushes)
        landing = (1 - has(game, chamber, BREACH)) * _gain_of_landing(variant, game, chamber, SPILL)
        offer(desk, pack(moves.PUSH, 0, chamber), _gain_of_taking(variant, game, here, SPILL) + landing)
    while empty:
        chamber, empty = lowest(empty), rest(empty)
        offer(desk, pack(moves.JETTISON, 0, chamber), ESCAPE * _lives(variant, game, chamber) - 1)
    offer(desk, pack(moves.DONE, 0, 0), 0)
