from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.varying import Span, Varied, numbers_of
from station.errors import StationError
from tests.ask.problems import BUILT


def versions(question, *names, count=8):
    """With the usual ranges."""
    rng = Random(1)
    vary = {each.name: each.span for each in numbers_of(question) if each.name in names or not names}
    return list(islice(Varied(question, vary).sound(lambda *values: rng.choice(values)), count))


@pytest.mark.parametrize(
    "problem", [each for each in BUILT.values() if each.question.ask != "distribution"], ids=lambda each: each.title
)
def test_ticking_every_number_gives_sound_versions(problem):
    numbers, found = numbers_of(problem.question), versions(problem.question, count=3)
    assert all(each.value in each.span.values for each in numbers)
    assert len(found) > 1 if numbers else not found
    for version in found:
        assert Solution(ChanceQuestion.from_code(version.question.to_code())).answer == version.answer
        assert problem.question.ask != "chance" or 0 < version.answer < 1


def test_the_last_of_the_typed_chances_is_what_the_others_leave():
    chances = {"win": "50%", "draw": "0.45", "lose": "1/20"}
    question = ChanceQuestion(source={"kind": "chances", "chances": chances}, event=[{"what": "win"}])
    assert [each.name for each in numbers_of(question)] == ["win", "draw"]
    found = [each.question.stages[0].source.chances for each in versions(question)]
    assert len(found) == 8
    for win, draw, lose in map(dict.values, found):
        assert Fraction(lose) == 1 - Fraction(win.removesuffix("%")) / 100 - Fraction(draw) > 0


def test_a_table_keeps_its_blanks_and_its_totals_follow():
    table = {"rows": ["a", "b"], "columns": ["c", "d"], "cells": [["4", "6", "10"], ["3", "", ""], ["7", "", "20"]]}
    question = ChanceQuestion(source={"kind": "table", "table": table}, event=[{"what": "d"}])
    assert [each.name for each in numbers_of(question)] == ["a_c", "a_d", "b_c", "total"]
    found = versions(question)
    assert len(found) == 8
    for version in found:
        (ac, ad, a), (bc, *blanks), (c, blank, total) = version.question.stages[0].source.table.cells
        assert (int(a), int(c), [*blanks, blank]) == (int(ac) + int(ad), int(ac) + int(bc), [""] * 3)
        assert int(a) + int(bc) < int(total)
        assert version.answer == 1 - Fraction(int(c), int(total))


def test_all_stays_all_and_one_spinner_spun_in_two_stages_stays_one():
    spinner = {"source": {"kind": "spinner", "items": {"red": 3, "blue": 2}}}
    question = ChanceQuestion(stages=[spinner | {"draws": 2}, spinner], event=[{"number": 3, "what": "red"}])
    assert [each.name for each in numbers_of(question)] == ["red", "blue", "draws"]
    found = versions(question)
    assert {each.question.stages[0].draws for each in found} == {2, 3}
    for version in found:
        first = version.question.stages[0]
        assert version.answer == Fraction(first.source.items["red"], first.source.size) ** (first.draws + 1)


def test_a_loss_stays_a_loss():
    payout = {"prizes": [{"when": [{"what": "6"}], "amount": "$11"}], "cost": "$2"}
    question = ChanceQuestion(source={"kind": "dice"}, payout=payout, event=[{"test": "payout"}], ask="mean")
    assert [each.answer < 0 for each in versions(question, "cost", "prize")] == [True] * 8


@pytest.mark.parametrize(
    ("name", "span", "message"),
    [
        ("hit", ("0.5", "1", "0.1"), "below 1"),
        ("hit", ("0.2", "0.8", "1"), "no two numbers"),
        ("draws", ("0", "4", "1"), "above 0"),
        ("draws", ("2", "4", "0.5"), "whole number"),
        ("draws", ("1", "99999999", "1"), "more than 1,000"),
        ("draws", ("", "4", "1"), "will not do in a range"),
        ("drwas", ("2", "4", "1"), 'Did you mean "draws"'),
    ],
)
def test_a_bad_range_is_refused(name, span, message):
    source = {"kind": "chances", "chances": {"hit": "0.7", "miss": "rest"}}
    question = ChanceQuestion(source=source, draws=3, event=[{"what": "hit"}])
    with pytest.raises(StationError, match=message):
        Varied(question, {name: Span(**dict(zip(("low", "high", "step"), span, strict=True)))})
