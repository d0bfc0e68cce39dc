"""What must hold of both games, under any variant."""

import gc
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.core.bots import ask, built_in
from station.core.loading import read_toml
from station.core.protocol import State
from tests.random_variants import circle_variants, escape_variants, games, variants
from widgets.games.registry import VIEWS


@settings(max_examples=80)
@given(games())
def test_a_legal_step_always_exists_and_games_end(game):
    *states, end = game.states
    for state in states:
        moves = state.legal_moves()
        assert moves and len(set(moves)) == len(moves)
        assert state.outcome is None and state.prompt()
        assert sum(state.chances().values()) == (1 if state.to_move is None else 0)
    assert end.legal_moves() == () and end.to_move is None and end.chances() == {}
    assert len(end.outcome) == game.variant.players and set(end.outcome) <= set(end.OUTCOMES)
    assert all(state.events for state in game.states[1:])
    assert all(event.rule and event.text[-1] in ".!" for event in game.log)


@settings(max_examples=60)
@given(games(escape_variants()))
def test_counters_are_accounted_for(game):
    for state in game.states:
        in_play = len(state.hand) + sum(map(len, state.chambers.values()))
        put_back = sum(move.startswith("remove") for move in state.history) if game.variant.bag_refills else 0
        assert in_play + state.discarded + put_back == state.draws + state.spares
        taken = 0 if game.variant.rules.replacement else state.draws
        assert sum(state.bag.values()) == sum(game.variant.bag.values()) - taken + put_back
        assert all(len(held) <= game.variant.book.chambers[name].capacity for name, held in state.chambers.items())


@settings(max_examples=40)
@given(games(), st.randoms(use_true_random=True))
def test_every_other_move_is_refused_with_a_rule(game, rng):
    texts = {*game.moves, "", "dance", "draw", "move z9", "place red", "lift a1 a2", "turn 9", "pass", "done"}
    for state in rng.sample(game.states, min(8, len(game.states))):
        for text in texts - set(state.legal_moves()):
            with pytest.raises(station.IllegalMoveError) as refusal:
                state.play(text)
            assert refusal.value.rule in str(refusal.value)


@settings(max_examples=40)
@given(games(), st.integers(0, 5))
def test_records_round_trip(game, undone):
    for _ in range(undone):
        game.undo()
    again = station.Game.from_json(game.to_json())
    assert (again.variant, again.seed, again.moves, again.undone) == (game.variant, game.seed, game.moves, game.undone)
    assert again.state == game.state == pickle.loads(pickle.dumps(game.state))
    assert again.log == game.log and hash(again.state) == hash(game.state)


@settings(max_examples=60)
@given(variants, st.data())
def test_saving_and_loading_commutes_with_replace(variant, data):
    option = data.draw(st.sampled_from(list(variant.options().values())))
    change = {option.key: data.draw(st.sampled_from(option.choices or (option.low, option.high)))}
    loaded = read_toml(variant.to_toml())
    assert loaded == variant == station.load(variant.to_dict())
    try:
        changed = variant.replace(**change)
    except station.VariantError:
        with pytest.raises(station.VariantError):
            loaded.replace(**change)
    else:
        assert read_toml(changed.to_toml()) == loaded.replace(**change) == changed


@settings(max_examples=60)
@given(games(circle_variants()), st.randoms(use_true_random=True))
def test_the_possible_turns_are_exactly_those_that_give_the_same_view_log_odds_and_bot_moves(game, rng):
    """Replay the level under each other turn. The players cannot tell it apart just when it is `possible`."""
    game.go_to(rng.randrange(1, game.cursor + 1))
    state, look = game.state, VIEWS["circle"]
    if not state.possible or state.outcome:
        return
    last_turn = max(n for n, move in enumerate(game.moves) if move.verb == "turn")
    for turn in range(6):
        moves = [f"turn {turn}" if n == last_turn else move for n, move in enumerate(game.moves)]
        try:
            other = station.Game(game.variant, game.seed, moves)
        except station.IllegalMoveError:
            assert turn not in state.possible
            continue
        seen = [[(str(s), s.legal_moves(), s.events) for s in each.states] for each in (game, other)]
        assert (seen[0] == seen[1]) == (turn in state.possible) == (other.state.view(0) == state.view(0))
        if turn in state.possible:
            for odds in (look.odds, look.worked_out):
                assert odds(other.state.view(0), True) == odds(state.view(0), True)
            assert look.paint(other.state, (), "").shapes == look.paint(state, (), "").shapes
            for bot in () if state.is_chance else built_in(game.variant).values():
                assert ask(bot, other.state, 3) == ask(bot, state, 3)


@settings(max_examples=20)
@given(games())
def test_a_view_holds_no_state_and_samples_agree_with_it(game):
    for state in game.states[::7]:
        view = state.view(1)
        assert not any(isinstance(held, State) for held in gc.get_referents(vars(view)))
        assert not hasattr(view, "turn") and not any(move.startswith("turn ") for move in view.history)
        assert view.sample(random.Random(1)).view(1) == view
        assert view.seat == 1 and view.legal_moves() == state.legal_moves()


@settings(max_examples=20)
@given(games())
def test_played_states_and_their_views_hold_just_what_their_constructors_would_give(game):
    for state in game.states[::7]:
        for position in (state, state.view(0)):
            built = replace(position)
            assert built.legal_moves() == position.legal_moves()
            assert vars(built) == vars(position) and hash(built) == hash(position)


def test_a_pickled_variant_shares_its_grid():
    variant = station.load("inner-circle")
    assert pickle.loads(pickle.dumps(variant)).grid is variant.grid


def test_a_sample_takes_each_possible_turn():
    view = station.scenario("circle-hidden").state.view(0)
    rng = random.Random(0)
    assert {view.sample(rng).turn for _ in range(100)} == set(range(6))


def test_states_and_variants_cannot_be_changed():
    state = station.load("classic").start()
    with pytest.raises(TypeError):
        state.bag["red"] = 0
    with pytest.raises(TypeError):
        state.variant.bag["red"] = 0
    with pytest.raises(AttributeError):
        state.phase = "over"
    assert state.play("start B2") != state == replace(state)


def test_importing_the_engine_loads_no_heavy_library():
    heavy = "{'numba', 'scipy', 'pandas', 'matplotlib', 'ipywidgets'}"
    code = f"import sys, station; station.Game('classic').finish(); print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
