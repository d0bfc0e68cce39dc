"""What happens in a chamber, and to the pawns in it."""

from station.kernel.bits import count
from station.kernel.jit import Record, inline

GAS, BREACH, SPILL, OVERLOAD, FIRE = range(5)
HAZARDS = 0b11111


@inline
def has(game: Record, chamber: int, colour: int) -> int:
    return game.has[chamber] >> colour & 1


@inline
def adjacent(variant: Record, game: Record, chamber: int) -> int:
    return variant.neighbours[chamber] & game.live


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
def leave_play(game: Record, chamber: int) -> None:
    game.live &= ~(1 << chamber)
    game.aboard &= ~game.pawns[chamber]


@inline
def settle(variant: Record, game: Record, chamber: int) -> int:
    """Collapse, then ignition. Returns the seats that must then evacuate."""
    overfull = game.total[chamber] > variant.capacity
    if overfull | (count(game.has[chamber] & HAZARDS) >= variant.collapse_hazards):
        game.overfull |= overfull << chamber
        game.hazardous |= (not overfull) << chamber
        leave_play(game, chamber)
        return 0
    if game.has[chamber] & (1 << SPILL | 1 << OVERLOAD | 1 << FIRE) == 1 << SPILL | 1 << OVERLOAD:
        take_out(game, chamber, SPILL)
        take_out(game, chamber, OVERLOAD)
        put_in(game, chamber, FIRE)
    was, now = game.burning >> chamber & 1, has(game, chamber, FIRE) & ~has(game, chamber, BREACH)
    game.burning ^= (was ^ now) << chamber
    return game.pawns[chamber] & -(now & ~was & (adjacent(variant, game, chamber) != 0))


@inline
def enter(game: Record, seat: int, chamber: int, own_turn: bool) -> None:
    game.pawns[game.at[seat]] &= ~(1 << seat)
    game.pawns[chamber] |= 1 << seat
    game.at[seat] = chamber
    game.gassed &= ~(1 << seat)
    game.actions_left *= 1 - (own_turn & has(game, chamber, OVERLOAD))
