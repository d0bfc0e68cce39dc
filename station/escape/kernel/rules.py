"""One move and all that follows from it, as in `station.escape.step`.

What only own rules need is behind a test of `variant.own`, even where that is not needed to be right. In a browser,
one test that never changes costs much less than many.
"""

from numpy import uint64

from station.escape.kernel import changes, firing, moves
from station.escape.kernel.chambers import adjacent, awake, enter, kill, kinds_fire, put_in, take_out
from station.escape.kernel.changes import evacuate, settle, try_collapse_cards, try_timed_cards
from station.escape.kernel.moves import DRAWING, FILLING, NEXT, OVER, PLACING, REACTING, ROUND_ENDS, TURN_ENDS
from station.kernel.bits import count, lowest, rest
from station.kernel.jit import Record, compiled, inline

ESCAPED, KILLED, STRANDED = range(3)
to_act, chance_move, random_move = moves.to_act, moves.chance_move, moves.random_move


@inline
def play(variant: Record, game: Record, desk: Record, move: int) -> None:
    verb, colour, chamber = move >> 16, move >> 8 & 31, move & 63
    if verb == moves.DRAW:
        _draw(variant, game, colour)
    elif verb == moves.PLACE:
        _place(variant, game, colour, chamber)
    elif verb == moves.DONE:
        _done(variant, game)
    elif verb == moves.MOVE:
        _move(variant, game, chamber)
    elif verb == moves.FLEE:
        _flee(variant, game, chamber)
    elif verb == moves.START:
        _start(variant, game, chamber)
    else:
        _act(variant, game, verb, colour, chamber)


# Set-up and Danger


@inline
def _start(variant: Record, game: Record, chamber: int) -> None:
    game.at[game.active], game.pawns[chamber] = chamber, 1 << game.active
    game.driven |= variant.effects[game.has[chamber] & variant.kinds] & 1 << game.active
    game.active += 1
    if game.active < variant.players:
        return
    firing.count_start(variant, game)
    others = variant.blind
    for seat in range(variant.players):
        game.fill_order[game.to_fill] = game.at[seat]
        game.to_fill += others >> game.at[seat] & 1
        others &= ~(1 << game.at[seat])
    while others:
        game.fill_order[game.to_fill], others = lowest(others), rest(others)
        game.to_fill += 1
    game.phase, game.draws_left = FILLING, variant.starting_counters
    if not game.draws_left or not game.to_fill:
        _end_set_up(variant, game)


@inline
def _draw(variant: Record, game: Record, colour: int) -> None:
    game.draws += 1
    game.draws_left -= 1
    if not variant.replacement:
        _change_bag(variant, game, colour, -1)
    kept = variant.kept >> colour & 1
    if game.phase == FILLING:
        _fill(variant, game, colour, kept)
        return
    game.hand[colour] += kept
    game.in_hand |= kept << colour
    if not game.draws_left or not game.bag_size:
        game.phase = PLACING
        _carry_on(variant, game)


@inline
def _change_bag(variant: Record, game: Record, colour: int, more: int) -> None:
    game.bag_size += more
    for each in range(variant.colours):
        game.bag_up_to[each] += more * (each >= colour)


@inline
def _fill(variant: Record, game: Record, colour: int, kept: int) -> None:
    if kept:
        put_in(game, game.fill_order[game.filling], colour)
        settle(variant, game, game.fill_order[game.filling])
        if variant.own and game.fallen:
            try_collapse_cards(variant, game)
    while game.filling < game.to_fill and not (game.draws_left and game.live >> game.fill_order[game.filling] & 1):
        game.filling, game.draws_left = game.filling + 1, variant.starting_counters
    if game.filling == game.to_fill or not game.bag_size or not game.aboard or game.decided:
        _end_set_up(variant, game)


@inline
def _end_set_up(variant: Record, game: Record) -> None:
    evacuate(variant, game, 0)
    game.phase = NEXT
    _carry_on(variant, game)


@inline
def _place(variant: Record, game: Record, colour: int, chamber: int) -> None:
    if variant.own and variant.placing_near:
        game.fired[variant.placing_slot] += game.aboard >> game.active & 1
    game.hand[colour] -= 1
    game.in_hand &= ~((game.hand[colour] == 0) << colour)
    driven = game.driven
    put_in(game, chamber, colour)
    settle(variant, game, chamber)
    evacuate(variant, game, driven)
    _carry_on(variant, game)


# Reaction


@inline
def _move(variant: Record, game: Record, chamber: int) -> None:
    if variant.own:
        firing.count_move(variant, game)
    game.moves_left -= 1
    enter(variant, game, game.active, chamber, True)


@inline
def _act(variant: Record, game: Record, verb: int, colour: int, chamber: int) -> None:
    if variant.own:
        firing.count_action(variant, game, verb)
    here, driven = game.at[game.active], game.driven
    game.actions_left -= 1
    game.moves_left *= variant.either_order
    if verb == moves.JETTISON:
        _jettison(variant, game, chamber)
    else:
        take_out(game, here, colour)
        settle(variant, game, here)
        if verb == moves.PUSH:
            _push_into(variant, game, colour, chamber)
        elif variant.own and variant.refills:
            _change_bag(variant, game, colour, 1)
        evacuate(variant, game, driven)
    _carry_on(variant, game)


@inline
def _push_into(variant: Record, game: Record, colour: int, chamber: int) -> None:
    vents = game.has[chamber] & variant.vented_by[colour]
    kinds_fire(variant, game, vents | 1 << colour)
    if not vents:
        put_in(game, chamber, colour)
        settle(variant, game, chamber)


@inline
def _jettison(variant: Record, game: Record, chamber: int) -> None:
    game.jettisoned |= 1 << chamber
    game.live &= ~(1 << chamber)
    game.escaped |= game.pawns[chamber]
    game.aboard &= ~game.pawns[chamber]
    game.decided |= game.pawns[chamber] & variant.first_wins


@inline
def _done(variant: Record, game: Record) -> None:
    seat = game.active
    here, pawn = game.at[seat], 1 << seat
    kinds = awake(variant, game, here)
    if variant.own:
        firing.count_done(variant, game)
    if variant.own and kinds & variant.killing[seat]:
        game.pawns[here] &= ~pawn
        kill(variant, game, pawn)
    else:
        lingers = -(kinds & variant.lingering[seat] != 0) & pawn
        driven = game.driven & pawn | lingers & (game.lingered | ~variant.gas_waits)
        game.lingered = game.lingered & ~pawn | lingers & variant.gas_waits
        game.fleeing = driven & -((kinds & variant.holding[seat] == 0) & (adjacent(variant, game, here) != 0))
    game.phase = TURN_ENDS
    _carry_on(variant, game)


@inline
def _flee(variant: Record, game: Record, chamber: int) -> None:
    seat, game.fleeing = lowest(game.fleeing), rest(game.fleeing)
    enter(variant, game, seat, chamber, (seat == game.active) & (game.phase <= REACTING))
    _carry_on(variant, game)


# From one phase to the next


@inline
def _carry_on(variant: Record, game: Record) -> None:
    if _stops(variant, game):
        return
    if game.phase <= REACTING:
        if game.in_hand:
            return
        game.phase = REACTING
        if game.aboard >> game.active & 1:
            return
        game.phase = TURN_ENDS
    _next_turn(variant, game)


@inline
def _stops(variant: Record, game: Record) -> bool:
    """Whether a pawn must flee first, or the game has ended."""
    if game.fleeing:
        return True
    if game.aboard and not (variant.own and game.decided):
        return False
    _end_game(variant, game)
    return True


@inline
def _end_game(variant: Record, game: Record) -> None:
    game.phase = OVER
    if variant.own:
        firing.count_end(variant, game)


@inline
def _next_turn(variant: Record, game: Record) -> None:
    """Turns with no step go by at once."""
    while not (variant.own and variant.timed and _cards_stop(variant, game)):
        if game.turns == variant.most_turns:
            _end_game(variant, game)
            return
        seat = game.active + 1 if (game.turns > 0) & (game.active + 1 < variant.players) else 0
        game.active, game.turns, game.phase = seat, game.turns + 1, TURN_ENDS
        game.draws_left, game.actions_left = variant.draws[seat], variant.actions[seat]
        game.moves_left, aboard = variant.moves[seat], game.aboard >> seat & 1
        if variant.own:
            if variant.departed_rest and not aboard:
                game.fired[variant.departed_slot] += 1
                continue
            if variant.turns_to_rise:
                game.draws_left = min(game.draws_left + (game.turns - 1) // variant.turns_to_rise, variant.most_draws)
            firing.count_turn(variant, game)
        if game.bag_size or aboard:
            game.phase = DRAWING if game.bag_size else REACTING
            return


@compiled
def _cards_stop(variant: Record, game: Record) -> bool:
    """Try the cards that are due before the next turn. Returns whether that stops play."""
    while game.phase != NEXT:
        when, chambers, driven = changes.ROUND_ENDS, game.live, game.driven
        if game.phase == TURN_ENDS:
            when, chambers = changes.TURN_ENDS, (game.aboard >> game.active & 1) << game.at[game.active]
        game.phase = ROUND_ENDS if game.phase == TURN_ENDS and game.active == variant.players - 1 else NEXT
        if variant.cards[when]:
            try_timed_cards(variant, game, when, chambers)
            evacuate(variant, game, driven)
            if _stops(variant, game):
                return True
    return False


# What a simulation asks


@inline
def guess_hidden(game: Record, luck: uint64) -> None:
    """This game hides nothing."""


@inline
def outcome(game: Record, seat: int) -> int:
    return ESCAPED if game.escaped >> seat & 1 else STRANDED if game.aboard >> seat & 1 else KILLED


@inline
def payoff(game: Record, seat: int) -> int:
    return (game.escaped >> seat & 1) * (game.escaped & game.needed_to_win == game.needed_to_win)


@inline
def measure(game: Record, desk: Record) -> tuple[int, int, int, int]:
    """Mark the heat map, and return the columns of `station.escape.measures`."""
    gone = game.overfull | game.hazardous | game.jettisoned | game.by_card
    while gone:
        chamber, gone = lowest(gone), rest(gone)
        desk.heat[game.jettisoned >> chamber & 1, chamber] += 1
    return count(game.overfull), count(game.hazardous), count(game.jettisoned), count(game.by_card)
