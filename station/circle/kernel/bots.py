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
    wanders = game.quiet >= RESTLESS and below(roll(game), 3) == 0
    horizon = 0 if wanders else HORIZON
    if not game.near_is_known:
        _find_near(variant, game)
    positions = moves.choices(variant, game)
    if not some(positions):
        offer(desk, pack(moves.PASS, 0), 0)
    while some(positions):
        position, positions = lowest(positions), rest(positions)
        offer(desk, pack(game.phase, position), _score(variant, game, position, horizon))


@inline
def _score(variant: Record, game: Record, position: int, horizon: int) -> int:
    total, turns = 0, game.possible
    while turns:
        turn, turns = lowest(turns), rest(turns)
        ends = variant.only[position]
        if game.phase == moves.LIFTING:
            ends = moves.targets(variant, game, sheet_under(game, turn), game.active, position)
        total += _best_worth(game, turn, ends, horizon)
    return total


@inline
def _best_worth(game: Record, turn: int, ends: Bits, horizon: int) -> int:
    distance = 0
    for reach in range(HORIZON + 1):
        distance += not some(ends & game.near[turn, reach])
    return SAFE >> distance if distance <= horizon else int(some(ends))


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
