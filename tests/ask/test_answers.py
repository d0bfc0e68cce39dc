from fractions import Fraction
from math import comb

import pytest

import station
from station.ask.conditions import Condition
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from station.ask.starts import first_questions, question_about
from tests.ask.questions import value_of

DICE, COINS, CARDS = (DrawSource(kind=kind) for kind in ("dice", "coins", "cards"))


def ask(source, draws, *event, **more):
    return Solution(ChanceQuestion(source=source, draws=draws, event=list(event), **more))


def test_two_reds_in_three_draws_from_classic():
    solution = Solution(first_questions()["bag"])
    assert str(solution.question) == (
        "Draw 3 from the classic bag, putting none back. What is the chance that exactly 2 are red?"
    )
    assert solution.chance == value_of(python_for(solution)) == Fraction(8715, 126253)
    assert 'station.draws("classic", 3' in python_for(solution)


def test_well_known_answers():
    pair = ask(CARDS, 5, Condition(test="different", what="rank", negated=True))
    assert pair.chance == 1 - Fraction(comb(13, 5) * 4**5, comb(52, 5))
    assert ask(CARDS, 5, Condition(test="same", what="suit")).chance == Fraction(33, 16660)
    assert ask(DICE, 4, Condition(how="at least", what="6")).chance == Fraction(671, 1296)
    assert ask(COINS, 100, Condition(number=50, what="heads")).chance == Fraction(comb(100, 50), 2**100)
    assert ask(DICE, 100, Condition(test="total", number=101)).chance == Fraction(100, 6**100)
    assert ask(CARDS, 52, Condition(test="nth", number=2, what="ace")).chance == Fraction(1, 13)


NUMBERS = {str(number): 2 for number in range(1, 21)}
LARGE = [
    DrawSource(kind="dice", sides=100),
    DrawSource(kind="bag", items=NUMBERS),
    DrawSource(kind="spinner", items=NUMBERS),
    CARDS,
    COINS,
]


@pytest.mark.parametrize("source", LARGE, ids=lambda source: source.kind)
def test_an_impossible_given_is_refused_when_the_question_is_only_simulated(source):
    what = "ace" if source == CARDS else source.outcomes[0]
    event = [Condition(test="nth", what=what), Condition(test="different", what=source.likenesses[-1])]
    event += [Condition(test="same", what=source.likenesses[0])]
    assert ask(source, 15, *event, given=[Condition(how="at least", what=what)]).chance is None
    with pytest.raises(station.StationError, match="It cannot be that exactly 16 are"):
        ask(source, 15, *event, given=[Condition(number=16, what=what)])


def test_so_is_one_that_is_itself_too_large_to_count():
    source, given = LARGE[1], Condition(test="total", number=1)
    with pytest.raises(station.StationError, match=r"never happened .* It cannot happen, or it is too rare"):
        ask(source, 14, given, given=[given])
    assert ask(source, 14, given, given=[given.changed(negated=True)]).chance is None


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ([{"how": "at least", "what": "ace", "negated": True}], "none is an ace"),
        ([{"how": "at most", "number": 2, "what": "8", "negated": True}], "more than 2 are 8s"),
        ([{"what": "red", "negated": True}], "the number that are red is not 1"),
        ([{"test": "different", "what": "rank", "negated": True}], "at least two are the same rank"),
        (
            [{"test": "nth", "what": "club"}, {"what": "king", "joiner": "or"}, {"test": "same", "what": "colour"}],
            "(the first is a club or exactly 1 is a king) and they are all the same colour",
        ),
    ],
)
def test_a_question_reads_as_a_sentence(conditions, words):
    question = ChanceQuestion(source=CARDS, draws=3, event=conditions)
    assert str(question) == f"Deal 3 cards from a deck of 52, putting none back. What is the chance that {words}?"


def test_a_question_about_a_game_draws_from_its_bag_as_it_stands():
    game = station.Game("classic", seed=3)
    while game.state.turns < 3:
        game.play(game.state.legal_moves()[0])
    question = question_about(game.state.view(0))
    assert question.stages[0].source.counts == game.state.bag and question.stages[0].source.size < 504


def test_a_question_about_inner_circle_does_not_give_away_the_turn():
    start = station.Game("inner-circle").state
    questions = [question_about(start.play(turn).view(0)) for turn in start.legal_moves()]
    assert questions[0].stages[0].source.is_numbered and all(each == questions[0] for each in questions)
