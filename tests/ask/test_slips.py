"""The slips and hints that the engine finds: each kind against its own sum, and the rules that all must keep."""

import re
from contextlib import suppress
from fractions import Fraction as F
from itertools import combinations
from math import comb, sqrt

import pytest

from station.ask import cases
from station.ask.answers import AnswerError, are_apart
from station.ask.hints import hint_for
from station.ask.question import ChanceQuestion
from station.ask.slips import KINDS, MOST_SLIPS, every_slip, reworking, slips_for
from station.ask.slips.kinds import ADDING
from station.ask.solving import Solution
from station.course.questions import DEFAULT_CODE, Numbers, decimal
from station.course.sets import AskProblem
from station.errors import StationError
from tests.ask.problems import BUILT
from tests.ask.questions import random_experiment

# What a student who makes each slip writes down.
SLIPS = [
    ("A screening test", "reversed", [F("0.98")]),
    ("A screening test", "and_for_given", [F("0.02") * F("0.98")]),
    ("A screening test", "base_rate", [F(98, 98 + 5)]),
    ("Getting to school", "reversed", [F(13, 12 + 13 + 15)]),
    ("Getting to school", "ignored_given", [F(40, 80)]),
    ("French and Spanish", "wide_top", [F(14, 19)]),
    ("Two children", "which_one", [F(1, 2)]),
    ("Socks in the dark", "put_back", [F(6, 10) ** 2 + F(4, 10) ** 2]),
    ("Socks in the dark", "top_only", [F(6, 10) * F(5, 10) + F(4, 10) * F(3, 10)]),
    ("Socks in the dark", "bottom_only", [F(6, 10) * F(6, 9) + F(4, 10) * F(4, 9)]),
    ("Socks in the dark", "one_way", [F(6, 10) * F(5, 9), F(4, 10) * F(3, 9)]),
    ("Flat batteries", "top_only", [1 - F(9 * 8 * 7 * 6, 12**4)]),
    ("Flat batteries", "bottom_only", [1 - F(9**4, 12 * 11 * 10 * 9)]),
    ("Dealing to the first ace", "put_back", [F(52, 4)]),
    ("One of each colour", "kept_out", [2 * F(7, 10) * F(3, 9)]),
    ("One of each colour", "one_order", [F(7, 10) * F(3, 10)]),
    ("A biased coin", "one_order", [F("0.6") ** 3 * F("0.4") ** 2]),
    ("A biased coin", "no_misses", [F("0.6") ** 3]),
    ("A biased coin", "equally_likely", [F(comb(5, 3), 2**5)]),
    ("A committee", "one_order", [F(8 * 7 * 6 * 6 * 5, 14 * 13 * 12 * 11 * 10)]),
    ("A toffee and then a mint", "any_order", [2 * F(5, 12) * F(4, 11)]),
    ("A toffee and then a mint", "added", [F(5, 12) + F(4, 11)]),
    ("A coin and a die", "added", [F(1, 2) + F(2, 6)]),
    ("A coin and a die", "one_part", [F(1, 2), F(2, 6)]),
    ("A heart or a picture card", "overlap_twice", [F(13 + 12, 52)]),
    ("A heart or a picture card", "and_or", [F(3, 52), F(10 + 9, 52)]),
    ("Neither a cat nor a dog", "overlap_twice", [1 - F("0.4") - F("0.5")]),
    ("Three clubs", "wrong_region", [F(28 + 25 + 22 - 10 - 8 - 7 + 3, 60)]),
    ("A table with gaps", "independent", [F(40, 90) * F(52, 90)]),
    ("A double six in 24 rolls", "added_tries", [F(24, 36)]),
    ("A double six in 24 rolls", "one_trial", [F(1, 36)]),
    ("A second attempt", "added_tries", [F("0.45") + F("0.6")]),
    ("Two sets of lights", "added_tries", [F(2, 5) + F(1, 4)]),
    ("Two sets of lights", "wrong_opposite", [1 - F(2, 5) * F(1, 4)]),
    ("A shared birthday", "one_match", [1 - F(364, 365) ** 22, F(23, 365)]),
    ("A shared birthday", "added_tries", [F(comb(23, 2), 365)]),
    ("The total of two dice", "boundary", [F(3 + 2 + 1, 36)]),
    ("The total of two dice", "exactly", [F(4, 36)]),
    ("The total of two dice", "equally_likely", [F(4, 11)]),
    ("Coins from a purse", "boundary", [F(1, comb(6, 2))]),
    ("Calls until a sale", "boundary", [F("0.85") ** 4]),
    ("The highest of three dice", "exactly", [F(5, 6) ** 3]),
    ("A prime on a spinner", "not_prime", [F(6, 12), F(4, 12)]),
    ("A prime on a spinner", "odds", [F(5, 7)]),
    ("A bag of counters", "complement", [F(3, 12)]),
    ("A bag of counters", "equally_likely", [F(2, 3)]),
    ("The first six", "no_last_try", [F(5, 6) ** 2]),
    ("The first six", "extra_miss", [F(5, 6) ** 3 * F(1, 6)]),
    ("Choose a bag, then draw", "pooled", [F(3 + 1, 5 + 6)]),
    ("Choose a bag, then draw", "no_weights", [F(3, 5) + F(1, 6)]),
    ("Choose a bag, then draw", "equally_likely", [(F(3, 5) + F(1, 6)) / 2]),
    ("Two free throws", "not_dependent", [2 * F("0.7") * F("0.3")]),
    ("Moving a marble", "not_dependent", [F(2, 7)]),
    ("How many to expect", "chance_for_number", [F(2, 6)]),
    ("How many to expect", "boundary", [150 * F(3, 6)]),
    ("Is the game worth it?", "no_cost", [F(20 + 5 * 6, 36)]),
    ("Is the game worth it?", "cost_returned", [F(20 + 5 * 6 - 2 * 29, 36)]),
    ("Is the game worth it?", "wrong_sign", [2 - F(20 + 5 * 6, 36)]),
    ("The mean from a table", "plain_average", [F(0 + 1 + 2 + 3, 4)]),
    ("The mean from a table", "likeliest", [1]),
    ("The mean from a table", "shared_out", [F("1.25") / 4]),
    ("The variance from a table", "sd_for_variance", [pytest.approx(sqrt(611 / 144))]),
    ("The variance from a table", "mean_square", [F(1, 4) + F(4, 4) + F(25, 6)]),
    ("Guessing in a quiz", "variance_for_sd", [48 * F(1, 4) * F(3, 4)]),
    ("Guessing in a quiz", "mean_for_spread", [48 * F(1, 4)]),
]


def solved(title):
    return Solution(BUILT[title].question)


def marked(question):
    return AskProblem(question=question).question_for(Numbers(DEFAULT_CODE, "q1"))


@pytest.fixture(scope="module")
def solutions():
    found = [solved(title) for title in BUILT]
    for seed in range(60):
        with suppress(StationError):  # Such as a given that cannot happen.
            found.append(Solution(random_experiment(seed)))
    assert len(found) > 100
    return [(solution, slips_for(solution)) for solution in found]


@pytest.mark.parametrize(("title", "kind", "values"), SLIPS)
def test_a_slip_is_what_that_mistake_gives(title, kind, values):
    found = [slip.value for slip in slips_for(solved(title)) if slip.kind == kind]
    assert len(found) == len(values) and all(value in found for value in values)


def test_every_kind_is_tested_and_has_a_title_of_its_own():
    assert {kind for _, kind, _ in SLIPS} == set(KINDS) and len(set(KINDS.values())) == len(KINDS)


def test_every_textbook_problem_with_one_answer_has_a_slip():
    assert [title for title in BUILT if not slips_for(solved(title))] == ["The lower of two dice"]


def test_slips_are_few_and_apart_with_the_most_telling_first(solutions):
    for solution, slips in solutions:
        values, places = [slip.value for slip in slips], [list(KINDS).index(slip.kind) for slip in slips]
        assert len(slips) <= MOST_SLIPS and places == sorted(places)
        assert all(isinstance(value, F) for value in values)
        assert all(are_apart(*pair) for pair in combinations([solution.answer, *values], 2))
        if solution.question.ask == "chance":
            assert all(0 < slip.value < 1 or (slip.value >= 1 and slip.kind in ADDING) for slip in slips)


def test_no_slip_or_hint_has_a_figure_that_the_question_does_not_give(solutions):
    def figures(text):
        return set(re.findall(r"\d+(?:[.,/]\d+)*", text))

    for solution, slips in solutions:
        question = solution.question
        known = figures(f"{question.full_action} {question.asking}") | {"1"}  # As in "1 is not a prime".
        for text in [hint_for(solution), *(slip.why for slip in slips)]:
            assert figures(text) <= known and text[0].isupper() and text[-1] in ".?" and "  " not in text, text


@pytest.mark.parametrize("title", [title for title in BUILT if BUILT[title].question.ask != "distribution"])
def test_a_student_who_types_a_slip_is_told_its_name_and_gets_no_mark(title):
    question = marked(BUILT[title].question)
    for value, why, _ in slips_for(solved(title)):
        text = decimal(value)
        if question.kind == "chance" and value > 1:
            with pytest.raises(AnswerError, match=re.escape(why)):
                question.admit(text)
        else:
            question.admit(text)
            assert question.review([text])[:3] == (1, False, why)


@pytest.mark.parametrize("text", ["21/20", "1.05", "105%", "1 1/20"])
def test_a_slip_above_1_is_named_and_costs_no_try(text):
    question = marked(BUILT["A second attempt"].question)
    with pytest.raises(AnswerError, match=r"cannot be more than 1\. That adds the chances"):
        question.admit(text)
    with pytest.raises(AnswerError, match="between 0 and 1"):
        question.admit("1.3")


def test_a_slip_too_near_the_answer_is_left_out():
    huge = {"kind": "bag", "items": {"red": 500, "blue": 500}}
    solution = Solution(ChanceQuestion(source=huge, draws=2, event=[{"what": "red", "number": 2}]))
    assert "put_back" in [slip.kind for slip in every_slip(solution)]
    assert "put_back" not in [slip.kind for slip in slips_for(solution)]


def test_a_large_question_is_not_counted_again(monkeypatch):
    numbers = {"kind": "bag", "items": dict.fromkeys(map(str, range(1, 21)), 1)}
    solution = Solution(
        ChanceQuestion(source=numbers, draws=4, event=[{"test": "total", "how": "at most", "number": 30}])
    )
    assert len(solution.once.ways) > 10 * reworking.MOST_CASES
    monkeypatch.setattr(cases, "exact_draws", lambda *_: pytest.fail("The hands were listed again."))
    assert "complement" in [slip.kind for slip in slips_for(solution)]


def test_bags_too_large_to_tip_together_still_give_slips():
    bag = {"kind": "bag", "items": {"red": 100_000, "blue": 50_000}}
    other = {"kind": "bag", "items": {"red": 1_000, "blue": 50_000}}
    stages = [{"source": {"kind": "coins"}}, {"source": bag, "after": {"heads": {"source": other}}}]
    assert slips_for(Solution(ChanceQuestion(stages=stages, event=[{"what": "red", "stage": 2}])))


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("A bag of counters", "how many are there in all"),
        ("The total of two dice", "grid"),
        ("Coins from a purse", "cannot be taken twice"),
        ("Socks in the dark", "Nothing goes back"),
        ("Flat batteries", "there is none"),
        ("A committee", "Count the groups"),
        ("A biased coin", "count the orders"),
        ("A screening test", "tree"),
        ("Getting to school", "only the cases where it is a cyclist"),
        ("A table with gaps", "fill its gaps"),
        ("Three clubs", "Venn diagram"),
        ("The missing chance", "multiply by the number of trials"),
        ("The first six", "the last must succeed"),
        ("A double six in 24 rolls", "never happens"),
        ("A shared birthday", "unlike all those before"),
        ("Is the game worth it?", "Remember the cost"),
        ("Guessing in a quiz", "square root"),
    ],
)
def test_a_hint_suits_the_method(title, words):
    assert words in hint_for(solved(title))
