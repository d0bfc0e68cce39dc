"""The quiz's questions against brute force, its memory, and its verdicts."""

import operator
import random
import re
from contextlib import suppress
from fractions import Fraction as F

import pytest

import station
from station.circle.quiz import QUIZ as CIRCLE
from station.core.calibration import bands, miss, verdict
from station.core.quiz import Quiz, QuizGuess
from station.errors import StationError
from station.escape.quiz import QUIZ as ESCAPE


def before_a_draw(variant, seed):
    game = station.Game(variant, seed)
    while game.state.in_setup or not game.state.is_chance:
        game.step()
    return game


def chance_by_playing(question, states):
    """Follow every outcome of chance until the question says that it is settled."""
    if states[1:] and (happened := question.came_true(states[1:])) is not None:
        return happened
    last = states[-1]
    return sum(p * chance_by_playing(question, [*states, last.play(move)]) for move, p in last.chances().items())


@pytest.mark.parametrize("change", [{}, {"replacement": True}, {"draws": 3}, {"draws": 1}])
@pytest.mark.parametrize("preset", ["classic", "tiny-bag"])
def test_a_question_about_a_hand_has_the_chance_that_play_gives_it(preset, change):
    for seed in range(8):
        state = before_a_draw(station.load(preset).replace(**change), seed).state
        question = ESCAPE.ask(state.view(0), "roll", random.Random(seed))
        assert 0 < F(question.ways, question.total) == chance_by_playing(question, [state]) < 1


def fits(question, dots):
    relation, number = re.search(r"(exactly|least|most) (\d)", question.event).groups()
    return {"exactly": operator.eq, "least": operator.ge, "most": operator.le}[relation](dots, int(number))


def at_a_lift(preset, seed):
    game = station.Game(preset, seed)
    while game.state.phase != "lift":
        game.step()
    return game


def twins(game):
    """The states that other turns of the first sheet lead to, where they would have looked the same all the way."""
    for turn in range(6):
        with suppress(StationError):
            twin = station.Game(game.variant, game.seed, [f"turn {turn}", *game.moves[1:]])
            if [*map(str, twin.states), *map(str, twin.log)] == [*map(str, game.states), *map(str, game.log)]:
                yield twin


@pytest.mark.parametrize("seed", range(4))
def test_a_question_about_unseen_dots_counts_the_turns_that_look_alike_and_gives_none_away(seed):
    game = at_a_lift("real-doubt", seed)
    move, alike = game.state.legal_moves()[seed], list(twins(game))
    question = Quiz().question(CIRCLE, game, move)
    under = [twin.state.sheet(twin.state.turn).dots[move.args[0]] for twin in alike]
    assert 0 < question.ways < question.total
    assert (question.ways, question.total) == (sum(fits(question, dots) for dots in under), len(alike))
    for twin, dots in zip(alike, under, strict=True):
        assert Quiz().question(CIRCLE, twin, move)[:4] == question[:4]
        assert question.came_true([twin.state.play(move)]) == fits(question, dots)


def test_dots_that_have_shown_are_certain_and_the_question_is_no_hint():
    game, stuck, answers = at_a_lift("inner-circle", 7), 0, []
    while game.state.turns < 12:
        state = game.state
        for move in state.legal_moves() if state.phase == "lift" else ():
            question = CIRCLE.ask(state.view(0), move, random.Random(state.turns))
            truth, after = fits(question, state.sheet(state.turn).dots[move.args[0]]), state.play(move)
            assert F(question.ways, question.total) == truth == question.came_true([after])
            answers.append((state.turns, question.event.partition(" hides ")[2], question.clue))
            stuck += after.legal_moves() == ("pass",)
        game.step()
    assert stuck and len(set(answers)) == 12  # The same words, whatever lies under the pawn.


def test_nothing_is_asked_that_only_the_printed_sheet_could_tell():
    game = at_a_lift("hidden-dots", 1)
    assert len(game.state.possible) == 1
    assert [Quiz().question(CIRCLE, game, move) for move in game.state.legal_moves()] == [None] * 9


def test_what_a_lift_showed_still_counts_after_undo():
    game, quiz = at_a_lift("real-doubt", 0), Quiz()
    start, first = game.cursor, game.state.legal_moves()[0]
    known = game.play(first).possible
    quiz.follow(CIRCLE, game)
    game.go_to(start)
    quiz.reached = 0
    asked = {move: quiz.question(CIRCLE, game, move) for move in game.state.legal_moves()}
    assert asked[first] is None and len(known) < len(game.state.possible)
    assert {question.total for question in asked.values() if question} == {len(known)}


def test_a_guess_is_marked_when_its_draw_ends_and_a_seen_draw_is_not_asked_again():
    game, quiz = before_a_draw("classic", 1), Quiz()
    start, question = game.cursor, quiz.question(ESCAPE, game, "roll")
    for typed in ("", "lots", "101", "-1", "0.5"):
        with pytest.raises(StationError, match="from 0 to 100"):
            quiz.guess(ESCAPE, game, "roll", typed)
    quiz.guess(ESCAPE, game, "roll", " 40% ")
    for marked in (0, 1):
        game.roll()
        quiz.follow(ESCAPE, game)
        assert len(quiz.guesses) == marked
    assert (quiz.guesses[0].said, quiz.guesses[0].exact) == (F(2, 5), F(question.ways, question.total))
    game.go_to(start)
    quiz.follow(ESCAPE, game)
    assert quiz.question(ESCAPE, game, "roll") is None and len(quiz.guesses) == 1


def guesses(*pairs):
    return [QuizGuess(event="it", percent=said, ways=exact, total=100, happened=exact > 50) for said, exact in pairs]


@pytest.mark.parametrize(
    ("pairs", "words"),
    [
        ([(10, 10), (90, 90)], "Too few guesses to judge"),
        ([(10, 12), (50, 47), (90, 93)], "Well calibrated"),
        ([(20, 10), (60, 50), (90, 80)], "Fairly well calibrated, but a little too high"),
        ([(50, 10), (50, 90), (50, 20), (50, 80)], "Not yet calibrated"),  # The errors would cancel.
        ([(0, 30), (10, 40), (60, 90)], "Not yet calibrated: too low"),
        ([(0, 30), (100, 70), (5, 30), (95, 70)], "Not yet calibrated: too sure"),
        ([(30, 5), (70, 95), (30, 5), (70, 95)], "Not yet calibrated: too cautious"),
    ],
)
def test_the_verdict(pairs, words):
    assert verdict(guesses(*pairs)) == words


def test_bands_average_their_guesses():
    made = guesses((10, 30), (30, 30), (80, 60))
    assert [band[1:] for band in bands(made)] == [(2, F(1, 5), F(3, 10), 0), (1, F(4, 5), F(3, 5), 1)]
    assert miss(made) == (F(1, 5) + 0 + F(1, 5)) / 3
