import random
import re
from collections import Counter
from fractions import Fraction
from math import comb, perm

import pytest
from scipy.stats import binomtest

import station
from station.ask.conditions import Condition
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution, hits_among
from station.ask.sources import DrawSource
from station.ask.starts import first_questions, question_about
from station.ask.trying import QuestionTrials
from station.ask.working import big, formula_of, grid_of, tree_of, venn_of, ways_in, workings
from tests.ask.questions import by_listing, random_question, value_of

DICE, COINS, CARDS = (DrawSource(kind=kind) for kind in ("dice", "coins", "cards"))


def ask(source, draws, *event, **more):
    return Solution(ChanceQuestion(source=source, draws=draws, event=list(event), **more))


def answerable(seeds, most_ways=3_000):
    for seed in seeds:
        question = random_question(seed, most_ways)
        try:
            yield Solution(question)
        except station.StationError as error:
            assert "Change what is given" in str(error)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_the_exact_answer_is_that_of_listing_every_way_and_of_the_python(first):
    uncertain = 0
    for seed in range(first, first + 100):
        question = random_question(seed)
        if (listed := by_listing(question)) is None:
            with pytest.raises(station.StationError, match="Change what is given"):
                Solution(question)
            continue
        solution = Solution(question)
        assert solution.chance == listed, question
        assert value_of(python_for(solution)) == listed, python_for(solution)
        assert ChanceQuestion.from_code(question.to_code()) == question
        uncertain += 0 < listed < 1
    assert uncertain > 40


def test_the_python_agrees_where_there_are_too_many_ways_to_list_one_by_one():
    exact = [each for each in answerable(range(1000, 1080), 10**9) if each.cases and len(each.cases) < 1500]
    assert len(exact) > 50
    for solution in exact:
        assert value_of(python_for(solution)) == solution.chance, python_for(solution)


def test_the_exact_answer_lies_within_the_simulations_error():
    covered = []
    for seed, solution in enumerate(answerable(range(2000, 2250))):
        trials = QuestionTrials(solution.question, random.Random(seed))
        trials.run(400)
        if trials.estimate:
            assert binomtest(*hits_among(trials.tally), float(solution.chance)).pvalue > 1e-4, solution.question
            covered += [float(solution.chance) in trials.estimate] * (0 < solution.chance < 1)
    assert len(covered) > 100 and 0.9 <= sum(covered) / len(covered) < 1


def product_of(text):
    raised = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    python = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda digits: f"**{digits[0].translate(raised)}", text.replace("×", "*"))
    return eval(python, {"C": comb})


def test_every_working_adds_up_to_the_answer():
    seen = Counter()
    for solution in answerable(range(3000, 3300)):
        for working in workings(solution):
            seen[working] += 1
            top, bottom = ways_in(working, solution)
            assert Fraction(top, bottom) == solution.chance
            if working == "grid":
                squares = [each for line in grid_of(solution)[1] for each in line if each and each.counts]
                assert (sum(each.happens for each in squares), len(squares)) == (top, bottom)
            elif working == "tree":
                paths = tree_of(solution).values()
                assert (sum(each.ways for each in paths if each.happens), sum(each.ways for each in paths)) == (
                    top,
                    bottom,
                )
            elif working == "venn":
                _, ways, shaded = venn_of(solution)
                assert sum(ways[region] for region in shaded) == top
                assert sum(n for (_, given), n in ways.items() if given or not solution.question.given) == bottom
            else:
                terms, opposite, all_ways = formula_of(solution)
                assert sum(each.ways for each in terms) == (bottom - top if opposite else top)
                assert product_of(all_ways) == solution.total
                assert solution.by_total or all(each.cases * product_of(each.product) == each.ways for each in terms)
    assert min(seen[working] for working in ("grid", "tree", "venn", "formula")) > 15


def test_two_reds_in_three_draws_from_classic():
    solution = Solution(first_questions()["bag"])
    assert str(solution.question) == (
        "Draw 3 from the classic bag, putting none back. What is the chance that exactly 2 are red?"
    )
    assert solution.chance == value_of(python_for(solution)) == Fraction(8715, 126253)
    assert 'station.draws("classic", 3' in python_for(solution)
    assert workings(solution) == ["tree", "formula"]
    assert [each.product for each in formula_of(solution).terms] == ["C(84, 2) × 420"]


def test_well_known_answers():
    pair = ask(CARDS, 5, Condition(test="different", what="rank", negated=True))
    assert pair.chance == 1 - Fraction(comb(13, 5) * 4**5, comb(52, 5))
    assert formula_of(pair).opposite and [each.cases for each in formula_of(pair).terms] == [comb(13, 5)]
    assert ask(CARDS, 5, Condition(test="same", what="suit")).chance == Fraction(33, 16660)
    assert ask(DICE, 4, Condition(how="at least", what="6")).chance == Fraction(671, 1296)
    assert ask(COINS, 100, Condition(number=50, what="heads")).chance == Fraction(comb(100, 50), 2**100)
    assert ask(DICE, 100, Condition(test="total", number=101)).chance == Fraction(100, 6**100)
    assert ask(CARDS, 52, Condition(test="nth", number=2, what="ace")).chance == Fraction(1, 13)


@pytest.mark.parametrize("source", [DrawSource(kind="dice", sides=100), CARDS])
def test_too_large_a_question_is_only_simulated_and_so_is_its_python(source):
    likeness, sorts = ("rank", 13) if source == CARDS else ("", 100)
    solution = ask(source, 7, Condition(test="different", what=likeness))
    truth = perm(sorts, 7) * (4**7 / perm(52, 7) if source == CARDS else 100**-7)
    assert (solution.chance, workings(solution)) == (None, [])
    random.seed(1)
    assert value_of(python_for(solution)) == pytest.approx(truth, abs=0.02)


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
    what = next(iter(source.traits))
    event = [Condition(test="nth", what=what), Condition(test="different", what=source.likenesses[-1])]
    event += [Condition(test="same", what=source.likenesses[0])]
    assert ask(source, 15, *event, given=[Condition(how="at least", what=what)]).chance is None
    with pytest.raises(station.StationError, match="It cannot be that exactly 16 are"):
        ask(source, 15, *event, given=[Condition(number=16, what=what)])


@pytest.mark.parametrize(
    ("source", "given"),
    [(LARGE[0], Condition(test="total", number=1)), (CARDS, Condition(test="different", what="rank"))],
)
def test_so_is_one_that_is_itself_too_large_to_count(source, given):
    with pytest.raises(station.StationError, match=r"never happened .* It cannot happen, or it is too rare"):
        ask(source, 14, given, given=[given])
    assert ask(source, 14, given, given=[given.model_copy(update={"negated": True})]).chance is None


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


def test_a_large_number_of_ways_is_rounded():
    assert [big(n) for n in (2_598_960, 6**100, 9_999 * 10**12)] == [
        "2,598,960",
        "about 6.53 × 10⁷⁷",
        "about 1.00 × 10¹⁶",
    ]


def test_a_question_about_a_game_draws_from_its_bag_as_it_stands():
    game = station.Game("classic", seed=3)
    while game.state.turns < 3:
        game.play(game.state.legal_moves()[0])
    question = question_about(game.state.view(0))
    assert question.source.counts == game.state.bag and question.source.size < 504


def test_a_question_about_inner_circle_does_not_give_away_the_turn():
    start = station.Game("inner-circle").state
    questions = [question_about(start.play(turn).view(0)) for turn in start.legal_moves()]
    assert questions[0].source.is_numbered and all(each == questions[0] for each in questions)
