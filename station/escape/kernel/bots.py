"""The scores of `station.escape.bots`.

Each function takes `full`. Where it is False, which is with no own rules and no liking for company, the compiler
leaves out all that could not matter.
"""

from station.escape.bots import ESCAPE, FAR, MOVE_FIRST, POD, READY, ROOM, SELF
from station.escape.kernel import moves
from station.escape.kernel.chambers import adjacent, awake, not_burning
from station.escape.kernel.changes import would_meet
from station.escape.kernel.moves import pack
from station.escape.trouble import COLLAPSE, COUNTER, LOST
from station.kernel.bits import count, lowest, rest
from station.kernel.jit import Record, compiled, inline
from station.kernel.scoring import offer


@inline
def score_moves(variant: Record, game: Record, desk: Record, seat: int) -> None:
    if variant.own or variant.company[game.policy[seat]]:
        _score_in_full(variant, game, desk, seat)
    else:
        _score_plainly(variant, game, desk, seat)


@compiled
def _score_plainly(variant: Record, game: Record, desk: Record, seat: int) -> None:
    _score(variant, game, desk, seat, False)


@compiled
def _score_in_full(variant: Record, game: Record, desk: Record, seat: int) -> None:
    if game.live & ~variant.launches and game.live != game.measured:
        _measure_distances(variant, game)
    _score(variant, game, desk, seat, True)


@inline
def _score(variant: Record, game: Record, desk: Record, seat: int, full: bool) -> None:
    if game.fleeing:
        refuges, company = moves.refuges(variant, game), variant.company[game.policy[seat]]
        while refuges:
            chamber, refuges = lowest(refuges), rest(refuges)
            offer(desk, pack(moves.FLEE, 0, chamber), -_cost(variant, game, seat, chamber, company, full))
    elif game.phase == moves.PLACING:
        _placings(variant, game, desk, full)
    elif game.phase == moves.REACTING:
        _reactions(variant, game, desk, full)
    else:
        free = moves.free_starts(variant, game)
        while free:
            chamber, free = lowest(free), rest(free)
            offer(desk, pack(moves.START, 0, chamber), _start(variant, game, chamber) if full else 0)


@inline
def _placings(variant: Record, game: Record, desk: Record, full: bool) -> None:
    colours, places = game.in_hand, moves.in_reach(variant, game) if full else game.live
    while colours:
        colour, colours, chambers = lowest(colours), rest(colours), places
        while chambers:
            chamber, chambers = lowest(chambers), rest(chambers)
            offer(desk, pack(moves.PLACE, colour, chamber), _gain(variant, game, chamber, colour, 1, full))


@inline
def _reactions(variant: Record, game: Record, desk: Record, full: bool) -> None:
    seat = game.active
    here, company = game.at[seat], variant.company[game.policy[seat]]
    walks, removals, pushed, near, ready = moves.reactions(variant, game)
    staying = _cost(variant, game, seat, here, company, full)
    while walks:
        chamber, walks = lowest(walks), rest(walks)
        relief = staying - _cost_of_going(variant, game, chamber, company, full)
        offer(desk, pack(moves.MOVE, 0, chamber), MOVE_FIRST + relief if relief > 0 else -1)
    while removals:
        colour, removals = lowest(removals), rest(removals)
        offer(desk, pack(moves.REMOVE, colour, 0), _gain(variant, game, here, colour, -1, full))
    while pushed:
        colour, pushed, chambers = lowest(pushed), rest(pushed), near
        leaving = _gain(variant, game, here, colour, -1, full)
        while chambers:
            chamber, chambers = lowest(chambers), rest(chambers)
            stays = game.has[chamber] & variant.vented_by[colour] == 0
            landing = stays * _gain(variant, game, chamber, colour, 1, full)
            offer(desk, pack(moves.PUSH, colour, chamber), leaving + landing)
    while ready:
        chamber, ready = lowest(ready), rest(ready)
        lives = _lives(variant, game, chamber)
        waits = full and variant.all_must_escape and lives and _should_wait(variant, game, chamber)
        offer(desk, pack(moves.JETTISON, 0, chamber), -1 if waits else ESCAPE * lives - 1)
    offer(desk, pack(moves.DONE, 0, 0), 0)


# Changing a chamber


@inline
def _lives(variant: Record, game: Record, chamber: int) -> int:
    own = game.pawns[chamber] >> game.active & 1
    return SELF * own + variant.care[game.policy[game.active]] * (count(game.pawns[chamber]) - own)


@inline
def _trouble(variant: Record, game: Record, outlook: int, chamber: int, colour: int, more: int, full: bool) -> int:
    """With one counter of this colour more, or fewer, or as it is."""
    total, has = game.total[chamber] + more, game.has[chamber] + 0
    if more > 0:
        has |= 1 << colour
    elif more < 0:
        has &= ~((game.counts[chamber, colour] == 1) << colour)
    if not full:
        return variant.plain_trouble[total, has & 31] + 0
    cards = variant.deadly_cards
    while cards:
        card, cards = lowest(cards), rest(cards)
        if would_meet(variant, game, card, chamber, has, colour, more):
            return COLLAPSE
    of_kinds = variant.trouble[outlook, has & variant.kinds, variant.crowding[chamber, total]]
    return min(COUNTER * total + of_kinds, COLLAPSE)


@inline
def _gain(variant: Record, game: Record, chamber: int, colour: int, more: int, full: bool) -> int:
    seat, outlook = game.active, 0
    aboard = game.aboard >> seat & 1
    weight = _lives(variant, game, chamber) + (variant.neighbours[game.at[seat]] >> chamber & aboard)
    if full:
        if game.live & ~variant.launches:
            weight += POD * (variant.launches >> chamber & (aboard | (variant.care[game.policy[seat]] > 0)))
        outlook = variant.outlook[seat] * (game.pawns[chamber] & ~(1 << seat) == 0)
    before = _trouble(variant, game, outlook, chamber, 0, 0, full)
    return weight * (before - _trouble(variant, game, outlook, chamber, colour, more, full))


# Choosing where to be


@inline
def _distance(variant: Record, game: Record, chamber: int) -> int:
    return game.distance[chamber] * (~variant.launches >> chamber & 1)


@inline
def _cost(variant: Record, game: Record, seat: int, chamber: int, company: int, full: bool) -> int:
    if not full:
        return _trouble(variant, game, 0, chamber, 0, 0, full) - READY * (game.empty >> chamber & 1)
    cost = _trouble(variant, game, variant.outlook[seat], chamber, 0, 0, full) + FAR * _distance(variant, game, chamber)
    if variant.placing_near:
        cost -= ROOM * count(adjacent(variant, game, chamber))
    ready = (game.empty & variant.launches) >> chamber & 1
    return cost - company * count(game.pawns[chamber] & ~(1 << seat)) - READY * ready


@inline
def _cost_of_stunning(variant: Record, game: Record, chamber: int) -> int:
    return COUNTER * (awake(variant, game, chamber) & variant.stunning[game.active] != 0)


@inline
def _cost_of_going(variant: Record, game: Record, chamber: int, company: int, full: bool) -> int:
    seat = game.active
    cost = _cost(variant, game, seat, chamber, company, full)
    if full and game.moves_left > 1 and not awake(variant, game, chamber) & variant.holding[seat]:
        beyond = not_burning(variant, game, adjacent(variant, game, chamber), seat)
        while beyond:
            other, beyond = lowest(beyond), rest(beyond)
            further = _cost(variant, game, seat, other, company, full) + _cost_of_stunning(variant, game, other)
            cost = min(cost, further + 1)
    return cost + _cost_of_stunning(variant, game, chamber)


@inline
def _start(variant: Record, game: Record, chamber: int) -> int:
    seat, score = game.active, -FAR * _distance(variant, game, chamber)
    if not variant.blind >> chamber & 1:
        score += COUNTER * variant.starting_counters - _trouble(
            variant, game, variant.outlook[seat], chamber, 0, 0, True
        )
    return score + (count(variant.neighbours[chamber]) if variant.company[game.policy[seat]] else 0)


@inline
def _one_move_from(variant: Record, chambers: int, goals: int) -> int:
    """Those of these chambers that lead to one of the goals."""
    near = 0
    while chambers:
        chamber, chambers = lowest(chambers), rest(chambers)
        near |= (variant.neighbours[chamber] & goals != 0) << chamber
    return near


@compiled
def _measure_distances(variant: Record, game: Record) -> None:
    """They hold until a chamber leaves play."""
    found, game.measured = game.live & variant.launches, game.live
    distance = 0
    while found != game.live:
        near, distance = _one_move_from(variant, game.live & ~found, found), distance + 1
        if not near:
            near, distance = game.live & ~found, LOST
        found |= near
        while near:
            game.distance[lowest(near)], near = distance, rest(near)


@compiled
def _should_wait(variant: Record, game: Record, chamber: int) -> bool:
    left = game.live & ~(1 << chamber)
    near = found = left & variant.launches
    while near:
        near = _one_move_from(variant, left & ~found, found)
        found |= near
    seats, company = game.aboard & ~game.pawns[chamber], variant.company[game.policy[game.active]]
    while seats:
        seat, seats = lowest(seats), rest(seats)
        there = game.at[seat]
        hemmed_in = variant.placing_near and adjacent(variant, game, there) == 1 << chamber
        if not found >> there & 1 or hemmed_in:
            return True
        may_come = variant.moves[seat] and not awake(variant, game, there) & variant.holding[seat]
        in_time = game.turns <= variant.most_turns - variant.players
        wants_to = _cost(variant, game, seat, chamber, company, True) < _cost(variant, game, seat, there, company, True)
        if may_come and wants_to and in_time and variant.neighbours[there] >> chamber & 1:
            return True
    return False
