"""The scores of `station.circle.bots`. They read `game.possible`, and of the true turn only what has shown."""

from station.circle.bots import HORIZON, RESTLESS, SAFE
from station.circle.kernel import moves, paths
from station.circle.kernel.moves import pack, sheet_under
from station.kernel.bits import Bits, lowest, rest, some
from station.kernel.dice import below, roll
from station.kernel.jit import Record, compiled, inline
from station.kernel.scoring import offer


@compiled
def score_moves(variant: Record, game: Record, desk: Record, seat: int) -> None:
    positions = moves.choices(variant, game)
    if not some(rest(positions)):  # With no choice to make, any score will do.
        offer(desk, pack(game.phase, lowest(positions)) if some(positions) else pack(moves.PASS, 0), 0)
        return
    wanders = game.quiet >= RESTLESS and below(roll(game), 3) == 0
    horizon = 0 if wanders else HORIZON
    if not game.near_is_known:
        _find_near(variant, game)
    if not variant.moves_plainly:
        _offer_by_any_rules(variant, game, desk, positions, horizon)
    elif game.phase == moves.LIFTING:
        _offer_all(variant, game, desk, positions, horizon, True)
    else:
        _offer_all(variant, game, desk, positions, horizon, False)


@inline
def _offer_all(variant: Record, game: Record, desk: Record, positions: Bits, horizon: int, lifting: bool) -> None:
    """The first possible turn is taken apart from the others, since there seldom are others."""
    first, others = lowest(game.possible), rest(game.possible)
    while some(positions):
        position, positions = lowest(positions), rest(positions)
        score = _worth(variant, game, first, position, horizon, lifting)
        if others:
            score += _worth_under(variant, game, others, position, horizon)
        offer(desk, pack(game.phase, position), score)


@compiled
def _worth_under(variant: Record, game: Record, turns: int, position: int, horizon: int) -> int:
    total = 0
    while turns:
        total += _worth(variant, game, lowest(turns), position, horizon, game.phase == moves.LIFTING)
        turns = rest(turns)
    return total


@inline
def _worth(variant: Record, game: Record, turn: int, position: int, horizon: int, lifting: bool) -> int:
    """The worth of this position, or of the best that a pawn lifted from it could reach."""
    ends = variant.only[position]
    if lifting:
        ends = moves.plain_targets(variant, game, sheet_under(game, turn), game.active, position)
    distance = _distance(game, turn, ends)
    return (SAFE >> distance) * (distance <= horizon) | some(ends) & (distance > horizon)


@inline
def _distance(game: Record, turn: int, ends: Bits) -> int:
    """How often a spot's worth is halved for the best of these positions. Past HORIZON, it is out of sight."""
    distance = 0
    for reach in range(HORIZON + 1):
        distance += not some(ends & game.near[turn, reach])
    return distance


@compiled
def _offer_by_any_rules(variant: Record, game: Record, desk: Record, positions: Bits, horizon: int) -> None:
    blockers, free = moves.blockers_of(variant, game, game.active), ~game.pawns
    prey = moves.prey_of(variant, game, sheet_under(game, game.turn), game.active)
    while some(positions):
        position, positions = lowest(positions), rest(positions)
        score, turns = 0, game.possible
        while turns:
            turn, turns = lowest(turns), rest(turns)
            if game.phase != moves.LIFTING:
                score += _gain(variant, game, turn, game.lifted, variant.only[position], prey, horizon)
                continue
            sheet = sheet_under(game, turn)
            dots = variant.dots[sheet, position] + 0
            lines = paths.open_lines(variant, sheet, position, max(dots, variant.die), blockers)
            for steps in range(dots, max(dots, variant.die) + 1):
                ends = paths.ends(variant, sheet, position, steps, lines, blockers, free, prey)
                score += _gain(variant, game, turn, position, ends, prey, horizon)
        offer(desk, pack(game.phase, position), score)


@inline
def _gain(variant: Record, game: Record, turn: int, start: int, ends: Bits, prey: Bits, horizon: int) -> int:
    """The most that is gained by a move from the start to one of these ends."""
    distance = _distance(game, turn, ends)
    distance = distance if distance <= horizon else HORIZON + 1
    as_near = game.near[turn, distance]
    takes = some(ends & as_near & prey) & (not some(variant.only[start] & as_near & variant.swaps))
    return variant.gains[distance, takes + 0] * some(ends)


@inline
def _find_near(variant: Record, game: Record) -> None:
    """This changes only when a spot is taken or a level is turned."""
    turns, game.near_is_known = game.possible, True
    while turns:
        turn, turns = lowest(turns), rest(turns)
        sheet = sheet_under(game, turn)
        free = variant.spots[sheet] & ~game.pawns
        for reach in range(HORIZON + 1):
            game.near[turn, reach] = free
        game.near[turn, HORIZON + 1] = ~variant.only[-1]
        if variant.die:
            _count_lucky_rolls(variant, game, turn, free)
            continue
        while some(free):
            spot, free = lowest(free), rest(free)
            for reach in range(HORIZON + 1):
                game.near[turn, reach] |= variant.within[sheet, spot, reach]


@compiled
def _count_lucky_rolls(variant: Record, game: Record, turn: int, free: Bits) -> None:
    """A path can be run both ways, so the positions that a roll takes to a spot are those that it takes from one."""
    sheet, nobody = sheet_under(game, turn), variant.only[-1]
    for steps in range(1, variant.die + 1):
        lucky, spots = nobody, free
        while some(spots):
            spot, spots = lowest(spots), rest(spots)
            lucky |= paths.ends(variant, sheet, spot, steps, variant.lines[sheet, spot], nobody, ~nobody, nobody)
            game.near[turn, HORIZON] |= variant.within[sheet, spot, HORIZON]
        for reach in range(1, HORIZON - 1):
            game.near[turn, reach] |= game.near[turn, reach + 1] & lucky
        game.near[turn, HORIZON - 1] |= lucky
