"""The scores of `station.circle.bots`. They read `game.possible`, and of the true turn only what has shown."""

from station.circle.bots import HORIZON, RESTLESS, SAFE
from station.circle.kernel import moves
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
    if game.phase == moves.LIFTING:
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
        ends = moves.targets(variant, game, sheet_under(game, turn), game.active, position)
    distance = 0
    for reach in range(HORIZON + 1):
        distance += not some(ends & game.near[turn, reach])
    return (SAFE >> distance) * (distance <= horizon) | some(ends) & (distance > horizon)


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
        while some(free):
            spot, free = lowest(free), rest(free)
            for reach in range(HORIZON + 1):
                game.near[turn, reach] |= variant.within[sheet, spot, reach]
