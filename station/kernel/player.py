"""Playing whole games in compiled code, and `search`, for any game that has kernel rules and bots."""

from types import ModuleType
from typing import Any

from numpy import int64, uint64

from station.core.rng import GAMES, HIDDEN
from station.core.search import SHORTLIST, TIE_BREAK
from station.kernel import dice, scoring
from station.kernel.bits import copy_record, is_set
from station.kernel.jit import Record, compiled, inline
from station.kernel.records import CHANCE, GUIDE, MOST_SEATS, NO_MOVE, NOBODY, RANDOM, TRACE

Array = Any


def make_player(rules: ModuleType, bots: ModuleType) -> Any:
    """The function that plays a batch of one game's games."""
    play_on = _make_play_on(rules, bots)
    search = _make_search(rules, bots, play_on)

    @inline
    def play_games(
        variant: Record,
        games: Array,
        desks: Array,
        seed: uint64,
        first: int,
        guess: bool,
        opening: int,
        table: Array,
        halts: Array,
    ) -> None:
        """Fill a column of the table for each game. `games[0]` is the start, and the other two are worked in."""
        start, game, desk, halt = games[0], games[1], desks[0], halts[0]
        for column in range(table.shape[1]):
            _begin(rules, variant, game, start, seed, first + column, guess)
            play_on(variant, game, desk, opening)
            while rules.to_act(game) != NOBODY and not is_set(halt):
                play_on(variant, game, desk, search(variant, game, games[2], desk, desks[1], halt))
            if is_set(halt):
                return
            for seat in range(variant.players):
                table[seat, column] = rules.payoff(game, seat) if game.is_playout else rules.outcome(game, seat)
            steps, draws, row = game.steps - start.steps, game.draws - start.draws, variant.players
            common = (game.turns - start.turns, steps, draws, steps - draws, game.choices)
            for value in common + rules.measure(game, desk):
                table[row, column] = value
                row += 1
            _count_firings(game, desk, first + column)

    return play_games


@inline
def _begin(rules: Any, variant: Record, game: Record, start: Record, seed: uint64, index: int, guess: bool) -> None:
    """Make `game` the opening of a simulation's game number `index`."""
    own_seed = dice.number(dice.stream(seed, GAMES), index)
    copy_record(game, start, start.unused)
    dice.reseed(game, own_seed)
    if guess:
        rules.guess_hidden(game, dice.number(dice.stream(own_seed, HIDDEN), 0))


@inline
def _count_firings(game: Record, desk: Record, number: int) -> None:
    for rule in range(game.rules):
        if game.fired[rule]:
            if not desk.fired[rule, 1]:
                desk.fired[rule, 2] = number
            desk.fired[rule, 0] += game.fired[rule]
            desk.fired[rule, 1] += 1


def _make_play_on(rules: ModuleType, bots: ModuleType) -> Any:
    @compiled
    def play_on(variant: Record, game: Record, desk: Record, move: int) -> None:
        """Make this move, if there is one, and go on to the end or until a seat that searches must decide."""
        while True:
            if move == NO_MOVE:
                seat = rules.to_act(game)
                if seat == CHANCE:
                    move = rules.chance_move(variant, game, dice.number(game.chance_key, game.draws))
                elif seat == NOBODY or game.budget[seat]:
                    return
                elif game.policy[seat] == RANDOM:
                    move = rules.random_move(variant, game, dice.number(game.bot_key, game.steps << 32))
                else:
                    _score(bots, variant, game, desk, seat)
                    move = int64(scoring.best(game, desk))  # type: ignore[assignment]
            desk.trace[game.steps & TRACE - 1] = move
            game.steps += 1
            rules.play(variant, game, desk, move)
            move = NO_MOVE

    return play_on


@inline
def _score(bots: Any, variant: Record, game: Record, desk: Record, seat: int) -> None:
    dice.begin_decision(game)
    scoring.clear(desk)
    bots.score_moves(variant, game, desk, seat)
    game.choices += desk.offered


def _make_search(rules: ModuleType, bots: ModuleType, play_on: Any) -> Any:
    @compiled
    def search(variant: Record, game: Record, playout: Record, desk: Record, spare: Record, halt: Record) -> int:
        seat = rules.to_act(game)
        _score(bots, variant, game, desk, seat)
        tried = _shortlist(game, desk, min(SHORTLIST, game.budget[seat]))
        seed, choice, most_points = dice.roll(game), 0, -1
        for rank in range(tried if tried > 1 else 0):
            points = 0
            for index in range(game.budget[seat] // tried):
                if is_set(halt):
                    break
                _begin(rules, variant, playout, game, seed, index, True)
                playout.is_playout = True
                for each in range(MOST_SEATS):
                    playout.policy[each], playout.budget[each] = GUIDE, 0
                play_on(variant, playout, spare, int64(desk.best[rank]))
                points += rules.payoff(playout, seat)
            if points > most_points:
                choice, most_points = rank, points
        return int64(desk.best[choice])  # type: ignore[return-value]

    return search


@inline
def _shortlist(game: Record, desk: Record, most: int) -> int:
    """Put the moves with the highest scores in `desk.best`, in order, and return how many there are."""
    offered = int(int64(desk.offered))
    for index in range(offered):
        desk.scores[index] = desk.scores[index] * TIE_BREAK + dice.below(dice.roll(game), TIE_BREAK)
    size = min(most, offered)
    for rank in range(size):
        top = 0
        for index in range(offered):
            if desk.scores[index] > desk.scores[top]:
                top = index
        desk.best[rank], desk.scores[top] = desk.moves[top], -(1 << 62)
    return size
