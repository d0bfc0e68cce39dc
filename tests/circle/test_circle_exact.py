import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest

import station
from station import Distribution, StationError, TooLargeError
from station.circle import best_play, last_level, turn_chances

USUAL = station.load("inner-circle")
HIDDEN = station.load("hidden-dots")


def test_best_play_wins_seven_of_the_twelve_arrivals_and_each_can_be_thrown_away():
    spots, wins = sorted(USUAL.sheets[2][0].spots), 0
    for seats, turn in product(product((0, 1), repeat=3), (0, 1)):
        if len(set(seats)) == 2:
            state = last_level(USUAL, dict(zip(spots, seats, strict=True)), turn)
            if best_play(state).winner == 0:
                wins += 1
                lifted = [state.play(lift) for lift in state.legal_moves()]
                assert any(after.winner != 0 for each in lifted for after in best_play(each).moves.values())
    assert wins == 7


@cache
def can_force(state, seat):
    """Brute force on the real engine: can this seat win whatever the others do?"""
    if state.outcome:
        return seat in state.winners
    results = (can_force(state.play(move), seat) for move in state.legal_moves())
    return any(results) if state.to_move == seat else all(results)


def forced_winner(state):
    return next((seat for seat in range(state.variant.players) if can_force(state, seat)), None)


def test_best_play_agrees_with_brute_force_under_every_option():
    rng, verdicts = random.Random(3), Counter()
    for _ in range(50):
        variant = USUAL.replace(
            players=rng.randint(2, 4),
            patience=rng.randint(5, 6),
            dots=rng.choice(["open", "hidden"]),
            pass_over=rng.choice(["own", "none", "all"]),
            blocked=rng.choice(["illegal", "stop_short"]),
            touch_move=rng.random() < 0.5,
            path=rng.choice(["straight", "straight", "one_bend"]),
            landing=rng.choice(["free", "capture", "swap"]),
            extra_turn=rng.random() < 0.5,
        )
        places = rng.sample(sorted(variant.sheets[-1][0].dots), 2 if variant.stride.bends else rng.randint(2, 4))
        pawns = {place: rng.randrange(variant.players) for place in places}
        state = last_level(variant, pawns, rng.randrange(6), rng.randrange(variant.players))
        while state.outcome is None:
            best = best_play(state) if rng.random() < 0.3 and len(pawns) < 4 else None
            if best:
                assert best.winner == forced_winner(state)
                after = {move: forced_winner(state.play(move)) for move in state.legal_moves()}
                assert {move: each.winner for move, each in best.moves.items()} == after
                verdicts[best.winner] += 1
            state = state.play(rng.choice(state.legal_moves()))
        assert best_play(state).winner == state.winner
    assert all(verdicts[winner] for winner in (None, 0, 1, 2))


def test_a_win_that_takes_longer_than_patience_allows_is_a_draw():
    state = last_level(USUAL, {"c2": 0, "c5": 1, "f3": 1})
    best = best_play(state)
    assert best.turns > 1
    assert best_play(replace(state, quiet=200 - best.turns)).winner == best.winner
    assert best_play(replace(state, quiet=201 - best.turns)).winner is None


def test_the_posterior_is_the_share_of_turns_that_give_the_same_view():
    rng, sizes = random.Random(1), set()
    for _ in range(20):
        states = [last_level(HIDDEN, {"c2": 0, "c5": 1, "f3": 1}, turn) for turn in range(6)]
        true = rng.choice(states)
        while true.outcome is None and true.turns < 4:
            states = [state for state in states if state.view(0) == true.view(0) and state.events == true.events]
            assert turn_chances(true.view(0)) == Distribution(state.turn for state in states)
            sizes.add(len(states))
            move = rng.choice(true.legal_moves())
            true, states = true.play(move), [state.play(move) for state in states]
    assert {1, 6} < sizes
    assert turn_chances(HIDDEN.start().view(0))[5] == F(1, 6)


def test_what_cannot_be_solved_is_explained():
    with pytest.raises(StationError, match="last level"):
        best_play(USUAL.start())
    with pytest.raises(StationError, match="cannot yet tell"):
        best_play(last_level(HIDDEN, {"c2": 0, "c5": 1}).view(0))
    with pytest.raises(StationError, match="With a die"):
        best_play(last_level(USUAL.replace(die=4), {"c2": 0, "c5": 1}))
    with pytest.raises(StationError, match="no space"):
        last_level(USUAL, {"a1": 0})
    crowd = {place: index % 2 for index, place in enumerate(USUAL.sheets[-1][0].dots) if index < 9}
    far = [place for place in crowd if "d4" not in last_level(USUAL, {place: 0}).targets(place, 2)]
    with pytest.raises(TooLargeError, match="simulate"):
        best_play(last_level(USUAL, {place: crowd[place] for place in far}))
