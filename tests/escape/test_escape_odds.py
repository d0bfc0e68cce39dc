import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.ask.starts import question_about
from station.core.frozen import FrozenMap
from station.escape.chamber import in_order, is_deadly, is_set_aside
from station.escape.hands import next_danger, next_hands
from station.escape.odds import threats
from station.escape.quiz import QUIZ
from station.escape.step import EscapeStep
from tests.core.test_quiz import before_a_draw, chance_by_playing
from tests.random_variants import escape_variants, seeds
from widgets.games.escape.odds import escape_odds

CLASSIC = station.load("classic")
SPARE = ["black", "white", "grey", "teal", "gold", "lime"]
CROWDED = CLASSIC.replace(
    bag=dict.fromkeys([*CLASSIC.bag, *SPARE], 20), kinds={f"{colour}ish": {"colour": colour} for colour in SPARE}
)


def just(state, move):
    """The state after a move, without the cards of a collapse or of the turn's end, which the odds leave out."""
    step = EscapeStep(state)
    getattr(step, f"_{move.verb}")(*move.args)
    step._settle()
    step._evacuate()
    return state._next(step.facts(), move)


def harms_by_playing(state, name):
    """By brute force on the real rules: what could be done to the chamber by placing counters of the hand in it."""

    @cache
    def from_here(now):
        if name in now.gone:
            return {"collapse"}
        done = {"burn"} if now.burning(name) and not state.burning(name) else set()
        if is_deadly(now.variant, now.chambers[name]) and not is_deadly(now.variant, state.chambers[name]):
            done.add("deadly")
        if not now.hand:
            return done
        moves = [move for move in now.legal_moves() if move.verb == "flee" or move.args[1] == name]
        return done.union(*(from_here(just(now, move)) for move in moves))

    return from_here(state)


def hands_by_drawing(state):
    replacement, hands = state.variant.rules.replacement, Counter()
    size = state.draws_left if replacement else min(state.draws_left, sum(state.bag.values()))
    for drawn in product([colour for colour in state.bag if state.bag[colour]], repeat=size):
        bag, chance = dict(state.bag), Fraction(1)
        for colour in drawn:
            chance *= Fraction(max(bag[colour], 0), sum(bag.values()))
            bag[colour] -= not replacement
        placed = [colour for colour in (*state.hand, *drawn) if not is_set_aside(state.variant, colour)]
        hands[in_order(state.variant, placed)] += chance
    return hands


def assert_exact(state, names):
    found, hands = threats(state.view(0)), hands_by_drawing(state)
    for name in names:
        chances = Counter()
        for hand, chance in hands.items():
            harms = harms_by_playing(replace(state, phase="place", draws_left=0, hand=hand), name) if hand else set()
            chances.update(dict.fromkeys([*harms, *(["any"] if harms else [])], chance))
        assert [each.chance for each in found[name][:4]] == [chances[h] for h in ("collapse", "burn", "deadly", "any")]


@settings(max_examples=40)
@given(escape_variants(), seeds, st.integers(1, 3))
def test_threats_agree_with_placing_every_draw_in_every_order(variant, seed, draws):
    game = station.Game(variant.replace(draws=draws), seed)
    game.finish()
    drawing = [state for state in game.states if state.phase == "draw" and state.draws_left + len(state.hand) <= 3]
    for state in random.Random(seed).sample(drawing, min(1, len(drawing))):
        assert_exact(state, dict.fromkeys([*(state.pawns[s].at for s in state.aboard()[:1]), *[*state.chambers][-1:]]))


def staged(variant, **chambers):
    """Player 1 is in A1 and about to draw."""
    game = station.Game(variant.replace(players=2, starting_counters=0), 0, ["start A1", "start B2"])
    return replace(game.state, chambers=FrozenMap(game.state.chambers | chambers))


def test_a_pawn_that_flees_midway_changes_what_the_rest_of_the_hand_can_do():
    card = {"when": "changed", "has": ["fire", "gas", "gas"], "occupied": False, "collapse": True}
    state = staged(CLASSIC.replace(cards=[card]), A1=("yellow",))
    assert set(threats(state)["A1"].collapse.hands) == {("yellow", "orange")}
    assert_exact(state, ["A1"])
    one_way = {"B1": {"closed_to": ["A1"]}, "A2": {"closed_to": ["A1"]}}
    state = staged(CLASSIC.replace(players=2, cards=[card], placing="near", chambers=one_way), A1=("yellow",))
    assert not threats(state)["A1"].collapse.hands and not threats(state)["B2"].in_reach
    assert_exact(state, ["A1", "B2"])


def test_a_neutral_that_a_card_names_is_counted_by_itself():
    card = {"when": "changed", "has": ["brown"], "collapse": True}
    state = staged(CLASSIC.replace(bag={"brown": 1, "pink": 2, "white": 3}, draws=1, cards=[card]))
    assert next_hands(state) == {("brown",): 1, ("pink",): 5}
    assert threats(state)["A1"].collapse.chance == Fraction(1, 6)
    assert "other neutral" in escape_odds(state, counting=True)


@pytest.mark.parametrize("preset", ["crew", "wildfire"])
def test_the_next_draw_is_the_one_that_comes(preset):
    for seed in range(3):
        game = station.Game(station.load(preset).replace(win="each", max_rounds=6), seed)
        game.finish()
        for before, after in zip(game.states, game.states[1:], strict=False):
            fates = [[pawn.fate for pawn in state.pawns] for state in (before, after)]
            if after.turns > before.turns and after.phase == "draw" and fates[0] == fates[1]:
                assert next_danger(before) == (after.active, after.round, (), after.draws_left)
                assert question_about(before).stages[0].draws == after.draws_left


def test_there_are_no_odds_for_a_draw_that_will_not_come():
    state = replace(staged(CLASSIC.replace(max_rounds=1)), turns=2, active=1, phase="react")
    assert threats(state) == {} and "No Danger draw is left" in escape_odds(state, counting=False)


def test_too_many_hands_are_not_counted_and_the_quiz_is_still_exact():
    state = staged(CROWDED.replace(draws=6))
    assert threats(state) == {} and "too many to count" in escape_odds(state, counting=True)
    questions = {each.event: each for each in (QUIZ.ask(state, "roll", random.Random(seed)) for seed in range(30))}
    hazards = station.draws(state.variant, 6, count="brown")[0]
    assert Fraction(*questions["this draw has only hazards"][2:4]) == hazards


@settings(max_examples=25)
@given(escape_variants(), seeds)
def test_a_quiz_question_has_the_chance_that_play_gives_it(variant, seed):
    game = station.Game(variant.replace(draws=2), seed)
    game.finish()
    for state in [state for state in game.states if state.phase == "draw" and state.draws_in(state.turns) <= 2][:1]:
        if question := QUIZ.ask(state.view(0), "roll", random.Random(seed)):
            assert Fraction(question.ways, question.total) == chance_by_playing(question, [state])


def test_the_quiz_asks_a_role_that_has_its_own_draws():
    state = before_a_draw(CLASSIC.replace(roles={"scout": {"player": 1, "draws": 1}}), 1).state
    assert "It takes 1 counter" in QUIZ.ask(state, "roll", random.Random(1)).clue


def test_the_panel_says_what_it_covers_and_keeps_names_as_text():
    name = '<b>x</b> {0} $a$ "q"'
    card = {"name": name, "when": "round_ends", "has": ["fire"], "spread": ["fire"]}
    for counting in (False, True):
        html = escape_odds(staged(station.load("alien").replace(cards=[card], placing="near")), counting)
        assert "leave out “&lt;b&gt;x&lt;/b&gt; {0} $a$" in html and "cannot reach B2 from A1" in html
        assert ("deadly" in html) == counting and "Removing a counter changes the bag" in html


def test_two_draws_from_six_equal_colours():
    moves = ["start A1", "start B1", *(f"draw {c}" for c in ("yellow", "red", "green", "orange"))]
    state = station.Game(
        station.load("classic").replace(players=2, replacement=True, starting_counters=4), 0, moves
    ).state
    assert threats(state)["A1"].collapse.chance == Fraction(11, 36)
    assert threats(state)["B1"].burn.chance == Fraction(13, 36)  # An orange, or a green and a blue.
