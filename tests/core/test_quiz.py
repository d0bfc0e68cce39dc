"""The quiz's questions against brute force, its memory, and its verdicts."""

import operator
import random
import re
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


@pytest.mark.parametrize("seed", range(4))
def test_a_question_about_dots_counts_the_unseen_spaces_and_gives_no_turn_away(seed):
    game = station.Game("real-doubt", seed)
    while game.state.phase != "lift":
        game.step()
    move = next(move for move in game.state.legal_moves() if move.args[0] not in game.state.showing)
    questions = set()
    assert len(game.state.possible) > 1
    for turn in game.state.possible:
        twin = station.Game(game.variant, seed, [f"turn {turn}", *game.moves[1:]])
        question, dots = Quiz().question(CIRCLE, twin, move), twin.state.sheet(turn).dots
        unseen = [count for name, count in dots.items() if name not in twin.state.showing]
        assert (question.ways, question.total) == (sum(fits(question, each) for each in unseen), len(unseen))
        assert question.came_true([twin.state.play(move)]) == fits(question, dots[move.args[0]])
        questions.add(question[:4])
    assert len(questions) == 1


def test_inner_circle_asks_at_every_lift_of_a_first_level_and_marks_a_pawn_that_cannot_move():
    game, stuck = station.Game("inner-circle", 7), 0
    while game.state.turns < 12:
        state = game.state
        for move in state.legal_moves() if state.phase == "lift" else ():
            question, after = CIRCLE.ask(state.view(0), move, random.Random(1)), state.play(move)
            assert question.came_true([after]) == fits(question, state.sheet(state.turn).dots[move.args[0]])
            stuck += after.legal_moves() == ("pass",)
        game.step()
    assert stuck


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
