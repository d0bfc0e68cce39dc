from fractions import Fraction
from pathlib import Path

import pytest

from station import StationError, load
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.design.sharing import pack
from station.formats.links import from_code, to_code

SAMPLE = (Path(__file__).parents[1] / "samples/question-1.txt").read_text(encoding="utf-8").strip()


def test_the_sample_of_format_1_opens():
    question = ChanceQuestion.from_code(SAMPLE)
    assert str(question) == (
        "Draw 3 from a bag of 3 red, 2 blue, putting each back. "
        "What is the chance that at least 2 are red or the third is not blue, given that they are not all the same?"
    )
    assert Solution(question).chance == Fraction(11, 15)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer Station Lab"),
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
        ({"source": {"kind": "bag", "items": {str(n): 1 for n in range(25)}}}, "up to 24"),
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
