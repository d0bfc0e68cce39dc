"""One move and all that follows from it, as in `station.circle.step`."""

from numpy import uint64

from station.circle.bots import WHOLE
from station.circle.kernel import moves, paths
from station.circle.kernel.moves import LIFTING, MOVING, OVER, PLACING, ROLLING, TURNING, loose, sheet_under
from station.kernel.bits import Bits, count, nth, rest, some
from station.kernel.dice import below
from station.kernel.jit import Record, compiled, inline

WON, LOST, DRAWN = range(3)
to_act, chance_move, random_move = moves.to_act, moves.chance_move, moves.random_move


@inline
def play(variant: Record, game: Record, desk: Record, move: int) -> None:
    verb, what = move >> 8, move & 127
    if verb == moves.LIFT:
        game.phase, game.lifted = ROLLING if variant.die else MOVING, what
        _see(variant, game, variant.only[what])
        return
    earned = -1  # The seat, if any, that has earned an extra turn.
    if verb == moves.MOVE:
        seat = game.active + 0
        _move(variant, game, desk, what)
        if variant.extra_turn and not game.quiet:
            earned = seat
    elif verb == moves.ROLL:
        _roll(variant, game, what)
        return
    elif verb == moves.PASS:
        game.quiet += 1
        _end_turn(variant, game)
    elif verb == moves.PLACE:
        _place(variant, game, what)
    else:
        _turn(variant, game, what)
    if game.phase != PLACING:
        _test_level(variant, game, earned)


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
def _roll(variant: Record, game: Record, steps: int) -> None:
    game.draws += 1
    game.phase, game.rolled = MOVING, steps
    game.fired[variant.die_slot] += 1


@inline
def _move(variant: Record, game: Record, desk: Record, position: int) -> None:
    if not variant.moves_plainly:
        if variant.bends:
            game.fired[variant.path_slot] += not _goes_straight(variant, game, position)
        if some(game.pawns & variant.only[position]):
            _land_on(variant, game, position)
    sheet, hop = sheet_under(game, game.turn), variant.only[game.lifted] | variant.only[position]
    game.own[game.active] ^= hop
    game.pawns ^= hop
    unsafe = not some(hop & variant.spots[sheet])
    game.quiet = (game.quiet + 1) * unsafe
    game.near_is_known &= unsafe
    desk.heat[game.level, variant.printed[sheet, position]] += 1
    _end_turn(variant, game)


@compiled
def _goes_straight(variant: Record, game: Record, position: int) -> bool:
    sheet, start, steps = sheet_under(game, game.turn), game.lifted, moves.count_to_go(variant, game)
    blockers, prey = moves.blockers_of(variant, game, game.active), moves.prey_of(variant, game, sheet, game.active)
    lines = paths.open_lines(variant, sheet, start, steps, blockers)
    return some(paths.straight_ends(variant, start, steps, lines, blockers, ~game.pawns, prey) & variant.only[position])


@inline
def _land_on(variant: Record, game: Record, position: int) -> None:
    """The pawn that is there leaves, for good or for the place where the mover began."""
    hop = variant.only[position] | variant.only[game.lifted] & variant.swaps
    for seat in range(variant.players):
        game.own[seat] ^= hop if some(game.own[seat] & variant.only[position]) else variant.only[-1]
    game.pawns ^= hop
    game.fired[variant.landing_slot] += 1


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
def _test_level(variant: Record, game: Record, earned: int) -> None:
    sheet = sheet_under(game, game.turn)
    filled = not some(variant.spots[sheet] & ~game.pawns)
    if filled or game.quiet >= variant.patience or not moves.any_can_move(variant, game, sheet):
        game.stalls += not filled
        _end_level(variant, game)
        return
    if earned >= 0 and some(loose(variant, game, earned)):
        game.active = earned
        game.fired[variant.extra_turn_slot] += 1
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
    if survivors > 1 and (not game.is_playout or variant.looks_to_the_end):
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
