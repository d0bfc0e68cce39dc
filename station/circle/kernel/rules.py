"""One move and all that follows from it, as in `station.circle.step`."""

from numpy import uint64

from station.circle.bots import WHOLE
from station.circle.kernel import moves
from station.circle.kernel.moves import LIFTING, MOVING, OVER, PLACING, TURNING, loose, sheet_under
from station.kernel.bits import Bits, count, nth, rest, some
from station.kernel.dice import below
from station.kernel.jit import Record, compiled, inline

WON, LOST, DRAWN = range(3)
to_act, chance_move, random_move = moves.to_act, moves.chance_move, moves.random_move


@inline
def play(variant: Record, game: Record, desk: Record, move: int) -> None:
    verb, what = move >> 8, move & 127
    if verb == moves.LIFT:
        game.phase, game.lifted = MOVING, what
        _see(variant, game, variant.only[what])
        return
    if verb == moves.MOVE:
        _move(variant, game, desk, what)
    elif verb == moves.PASS:
        game.quiet += 1
        _end_turn(variant, game)
    elif verb == moves.PLACE:
        _place(variant, game, what)
    else:
        _turn(variant, game, what)
    if game.phase != PLACING:
        _test_level(variant, game)


# The moves


@inline
def _turn(variant: Record, game: Record, sixths: int) -> None:
    game.draws += 1
    game.turn, game.possible, game.near_is_known = sixths, variant.alike[sheet_under(game, sixths)], False
    game.phase = LIFTING if game.level else PLACING
    _look(variant, game)


@inline
def _place(variant: Record, game: Record, position: int) -> None:
    game.own[game.active] |= variant.only[position]
    game.pawns |= variant.only[position]
    _next_seat(variant, game)
    if count(game.pawns) == variant.pawns:
        game.phase = LIFTING


@inline
def _move(variant: Record, game: Record, desk: Record, position: int) -> None:
    sheet, hop = sheet_under(game, game.turn), variant.only[game.lifted] | variant.only[position]
    game.own[game.active] ^= hop
    game.pawns ^= hop
    unsafe = not some(hop & variant.spots[sheet])
    game.quiet = (game.quiet + 1) * unsafe
    game.near_is_known &= unsafe
    desk.heat[game.level, variant.printed[sheet, position]] += 1
    _end_turn(variant, game)


@inline
def _end_turn(variant: Record, game: Record) -> None:
    game.turns += 1
    _next_seat(variant, game)
    _look(variant, game)


@inline
def _next_seat(variant: Record, game: Record) -> None:
    game.active = game.active + 1 if game.active + 1 < variant.players else 0


# The end of a level


@inline
def _test_level(variant: Record, game: Record) -> None:
    sheet = sheet_under(game, game.turn)
    filled = not some(variant.spots[sheet] & ~game.pawns)
    if filled or game.quiet >= variant.patience or not moves.any_can_move(variant, game, sheet):
        game.stalls += not filled
        _end_level(variant, game)
        return
    while not some(loose(variant, game, game.active)):
        _next_seat(variant, game)
    game.phase = LIFTING
    if rest(game.possible):
        _learn_who_can_move(variant, game)


@inline
def _end_level(variant: Record, game: Record) -> None:
    game.pawns &= variant.spots[sheet_under(game, game.turn)]
    survivors, last = 0, -1
    for seat in range(variant.players):
        game.own[seat] &= game.pawns
        if some(game.own[seat]):
            survivors, last = survivors + 1, seat
    if survivors > 1 and not game.is_playout:
        game.phase, game.level, game.quiet = TURNING, game.level + 1, 0
    else:
        game.phase, game.winner = OVER, last


# What the players know


@inline
def _look(variant: Record, game: Record) -> None:
    if variant.shows_free:
        _see(variant, game, ~game.pawns | variant.shows_covered)


@inline
def _see(variant: Record, game: Record, spaces: Bits) -> None:
    if rest(game.possible):
        for turn in range(6):
            game.possible &= ~(some(variant.differs[sheet_under(game, game.turn), turn] & spaces) << turn)


@compiled
def _learn_who_can_move(variant: Record, game: Record) -> None:
    """Play goes on, so some pawn can move. Without touch move, the pawns that may be lifted show too."""
    truth = sheet_under(game, game.turn)
    for turn in range(6):
        sheet = sheet_under(game, turn)
        if game.possible >> turn & 1 and sheet != truth:
            fits = moves.any_can_move(variant, game, sheet)
            if fits and not variant.touch_move:
                fits = not some(moves.movable(variant, game, sheet) ^ moves.movable(variant, game, truth))
            game.possible &= ~((not fits) << turn)


# What a simulation asks


@inline
def guess_hidden(game: Record, luck: uint64) -> None:
    if game.possible:
        game.turn = nth(game.possible, below(luck, count(game.possible)))


@inline
def outcome(game: Record, seat: int) -> int:
    return DRAWN if game.winner < 0 else WON if game.winner == seat else LOST


@inline
def payoff(game: Record, seat: int) -> int:
    return WHOLE * count(game.own[seat]) // max(count(game.pawns), 1)


@inline
def measure(game: Record, desk: Record) -> tuple[int, int]:
    """The columns of `station.circle.measures`. The heat map is marked move by move."""
    return game.stalls, game.level + 1
