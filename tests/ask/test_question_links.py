import copy
import random
from fractions import Fraction
from pathlib import Path

import pytest

from station import StationError, load
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.design.sharing import pack
from station.formats.links import from_code, to_code
from tests.ask.questions import random_case

SAMPLE, SAMPLE_2 = (
    (Path(__file__).parents[1] / f"samples/question-{n}.txt").read_text(encoding="utf-8").strip() for n in (1, 2)
)


def test_the_sample_of_format_1_opens():
    question = ChanceQuestion.from_code(SAMPLE)
    assert str(question) == (
        "Draw 3 from a bag of 3 red, 2 blue, putting each back. "
        "What is the chance that at least 2 are red or the third is not blue, given that they are not all the same?"
    )
    assert Solution(question).chance == Fraction(11, 15)


def test_the_sample_of_format_2_opens():
    question = ChanceQuestion.from_code(SAMPLE_2)
    assert from_code(SAMPLE_2)["format"] == 2 and question.stages[0].name == "Weather"
    assert question.asking == (
        "In 100 trials in which the number of times is not 0, "
        "how many times would you expect that the number of times is 2 or 3?"
    )
    # Two reds win 2, and so do no reds with a cat. A red is moved 2 times in 3, and a ride on the bus stops the game.
    two_reds, no_reds = Fraction(2, 3) / 6, Fraction(2, 3) / 6 + Fraction(1, 3) / 2
    p = Fraction(3, 10) * (two_reds + no_reds * Fraction(2, 5)) + Fraction(7, 10) * Fraction(18, 40) * two_reds
    assert Solution(question).answer == 100 * (3 * p**2 * (1 - p) + p**3) / (1 - (1 - p) ** 3)


def places_in(data):
    """Each list or dict in some plain data, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places_in(data[key])


ODD_VALUES = [None, True, 0, -1, 2.5, 5, 1e-300, 10**30, "", "stop", "x", "0x", "1/0", "٣x", "9" * 40, [], [1], {}]


def test_a_link_with_any_one_value_changed_is_answered_or_refused():
    rng, answered = random.Random(1), 0
    for code in [SAMPLE_2] * 100 + [random_case(seed % 40)[0].to_code() for seed in range(400)]:
        data = from_code(code)
        part, key = rng.choice(places := list(places_in(data)))
        values = [*ODD_VALUES, *(other[its_key] for other, its_key in places)]
        alike = [value for value in values if type(value) is type(part[key])]
        part[key] = copy.deepcopy(rng.choice(rng.choice([ODD_VALUES, alike, alike])))
        try:
            solution = Solution(ChanceQuestion.from_code(to_code(data)))
        except StationError:
            continue
        assert str(solution.question) and compile(python_for(solution), "cell", "exec")
        assert solution.chance is None or (0 <= solution.chance <= 1 and solution.distribution)
        answered += 1
    assert 50 < answered < 400


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "newer Station Lab"),
        ({"draws": 101}, "100 or less"),
        ({"draws": True}, "whole number"),
        ({"draws": 2}, "no draw 3 among 2"),
        ({"draws": 6, "replacement": False}, "cannot give 6"),
        ({"event": []}, "event"),
        ({"event": [{"what": "rde"}]}, 'Did you mean "red"'),
        ({"event": [{"test": "total"}]}, "Only numbers"),
        ({"event": [{"test": "__import__('os')"}]}, "not allowed"),
        ({"source": {"kind": "bag", "items": {"red": 0}}}, "empty"),
        ({"source": {"kind": "bag", "items": {"red": -1}}}, "0 or more"),
        ({"source": {"kind": "bag", "items": {"a\nb": 1}}}, "will not do as a name"),
        ({"source": {"kind": "bag", "items": {str(n): 1 for n in range(101)}}}, "up to 100"),
        ({"source": {"kind": "dice", "sides": 10**9}}, "366 or less"),
    ],
)
def test_a_bad_link_says_why(change, cause):
    with pytest.raises(StationError, match=cause):
        ChanceQuestion.from_code(to_code(from_code(SAMPLE) | change))


@pytest.mark.parametrize(("code", "cause"), [(SAMPLE[:40], "cut short"), (pack(load("classic")), "something else")])
def test_a_link_to_no_question_says_so(code, cause):
    with pytest.raises(StationError, match=cause):
        ChanceQuestion.from_code(code)
