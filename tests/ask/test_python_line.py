"""How the shown Python reads. `test_experiments.py` checks that it is right."""

import ast
from fractions import Fraction

import pytest

from station.ask.gallery import gallery
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.starts import first_questions
from tests.ask.problems import BUILT
from tests.ask.questions import value_of
from tests.ask.test_experiments import check_python

DIE, COIN = {"kind": "dice"}, {"kind": "coins"}
SHOTS = {"kind": "chances", "chances": {"hit": "70%", "miss": "rest"}}


def python(**question):
    return python_for(Solution(ChanceQuestion(**question)))


def test_a_first_question_takes_a_few_lines():
    lengths = {kind: len(ast.parse(python_for(Solution(each))).body) for kind, each in first_questions().items()}
    assert max(lengths[kind] for kind in ("bag", "coins", "spinner", "cards", "table", "venn")) == 3
    assert max(lengths.values()) <= 5


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"source": DIE, "draws": 2, "event": [{"test": "product", "number": 12}]}, "die * die"),
        ({"source": DIE, "draws": 2, "event": [{"test": "difference"}], "ask": "mean"}, "abs(die - die)\ngaps.mean"),
        ({"source": DIE, "draws": 2, "event": [{"test": "total"}], "ask": "distribution"}, "totals.to_frame()"),
        ({"source": DIE, "event": [{"what": "6"}], "repeat": {"until": True}}, "station.geometric(p)"),
        ({"source": DIE, "event": [{"what": "6"}], "repeat": {"times": 4}}, "station.binomial(4, p)"),
        ({"source": SHOTS, "draws": 5, "event": [{"what": "hit"}]}, '{"hit": 0.7, "miss": 1 - 0.7}'),
        ({"stages": [{"source": COIN}, {"source": DIE}], "event": [{"what": "6"}]}, "station.joint(coin, die)"),
        (first_questions()["venn"].fields, "station.overlap(0.4, 0.5, both=0.05)"),
        ({"source": DIE | {"sides": 365}, "draws": 23, "event": [{"test": "different"}]}, "perm(365, 23), 365**23"),
    ],
)
def test_it_uses_the_name_that_suits(question, words):
    assert words in python(**question)


def test_the_python_for_each_textbook_problem_is_exact_and_short():
    for problem in (*BUILT.values(), *gallery()):
        check_python(solution := Solution(problem.question))
        lines = python_for(solution).splitlines()
        assert len(lines) <= 30 and max(map(len, lines)) <= 120, problem.title


@pytest.mark.parametrize("typed", ["0.9999", "0.999999999", "1/1000003", "0.1234567890123"])
def test_the_rest_is_exact_where_a_float_would_not_be(typed):
    source = {"kind": "chances", "chances": {"a": typed, "b": "x", "c": "2x"}}
    assert value_of(python(source=source, event=[{"what": "b"}])) == (1 - Fraction(typed)) / 3


@pytest.mark.parametrize("name", ['"); print(1) #', "'''", "a\\", "{0} {x}", "item == 1", "not in", "é ♠ 名"])
def test_a_users_names_are_only_ever_string_literals(name):
    def shape(name):
        bag = {"kind": "bag", "items": {name: 2, "blue": 1}}
        stages = [{"name": name, "source": bag}, {"source": bag, "after": {name: {"source": bag, "draws": 2}}}]
        payout = {"prizes": [{"when": [{"what": name}], "amount": "2", "each": True}]}
        code = python(stages=stages, payout=payout, event=[{"test": "payout"}], given=[{"what": name}], ask="mean")
        return ast.dump(ast.parse(code)).replace(f"Constant(value={name!r})", "NAME"), value_of(code)

    assert shape(name) == shape("red")
