"""On seeded random experiments, four routes give one answer: the engine, a listing, the shown Python and trials.

For a longer search: `EXPERIMENTS=3000 python run.py test tests/ask/test_experiments.py`.
"""

import os
import random
from collections import Counter
from types import SimpleNamespace

import pytest
from scipy.stats import binomtest

from station import StationError
from station.ask import python_items, python_line
from station.ask.cases import Cases
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials, hits_among
from tests.ask.questions import ASKS, HOWS, MEASURES, random_case, run, value_of

SEEDS = range(int(os.environ.get("EXPERIMENTS", 200)))


def possible(seeds=SEEDS):
    return [(question, listed) for question, listed in map(random_case, seeds) if listed.rows]


def same(found, truth):
    """Exactly, unless a square root or an endless sum has made a float of either."""
    return found == (pytest.approx(truth, rel=1e-9, abs=1e-12) if float in (type(found), type(truth)) else truth)


def check_python(solution):
    python = python_for(solution)
    value, names = run(python)
    assert "random" not in names, python
    if solution.question.ask != "distribution":
        assert same(value, solution.answer), python
        assert isinstance(value, float) == (solution.question.ask == "sd"), python
        return
    shown, exact = dict(zip(value.value, value.chance, strict=True)), eval(python.splitlines()[-1][:-11], names)
    assert sum(shown.values()) == pytest.approx(1) and (solution.is_endless or len(shown) == len(solution.distribution))
    for number, chance in solution.distribution.items():
        assert exact[number] == chance, python
        assert solution.is_endless or shown[number if number.denominator == 1 else float(number)] == float(chance), (
            python
        )


def is_near(value, listed, trials):
    """Within five standard errors, and a little more for what is too rare to be bell-shaped."""
    power = 2 if listed.data["ask"] == "sd" else 1
    numbers = [number for _, _, number in listed.rows] if listed.about_a_number else [0, 1]
    one_trial = float(max(numbers) - min(numbers)) ** (2 if listed.data["ask"] in ("variance", "sd") else 1) / trials
    slack = 0 if listed.endless and listed.about_a_number else 3 * one_trial * listed.data["tries"]
    return abs(value**power - listed.answer**power) <= 5 * listed.error(trials) + slack + 1e-9


def test_the_exact_answer_is_that_of_the_listing():
    for question, listed in map(random_case, SEEDS):
        assert ChanceQuestion.from_code(question.to_code()) == question
        if not listed.rows and (listed.exact or not listed.once):
            with pytest.raises(StationError, match="It cannot be that"):
                Solution(question)
        elif listed.rows and not (solution := Solution(question)).is_exact:
            assert listed.endless and not listed.exact and not listed.about_a_number, question
        elif listed.rows and question.ask != "distribution":
            assert same(solution.answer, listed.answer), question
        elif listed.rows:
            assert solution.answer is None and sum(solution.distribution.values()) > 0.999
            assert solution.is_endless or list(solution.distribution) == list(listed.distribution), question
            assert all(same(chance, listed.distribution[n]) for n, chance in solution.distribution.items()), question


@pytest.mark.parametrize("few_cases", [python_items.FEW_CASES, 0], ids=["whole", "grouped"])
def test_the_python_gives_the_exact_answer(monkeypatch, few_cases):
    monkeypatch.setattr(python_items, "FEW_CASES", few_cases)
    for question, _ in possible():
        if (solution := Solution(question)).is_exact:
            check_python(solution)


def test_the_shortcuts_for_large_questions_agree_with_the_listing(monkeypatch):
    usual, taken = Cases._methods, Counter()
    monkeypatch.setattr(Cases, "_methods", lambda cases: usual(cases)[-1:] if cases.first.draws > 1 else usual(cases))
    for question, listed in possible():
        solution = Solution(question)
        if solution.is_exact and solution.once.method != "listed":
            taken[solution.once.method] += 1
            assert same(solution.mean if question.ask == "distribution" else solution.answer, listed.answer), question
            check_python(solution)
    assert min(taken["running"], taken["likeness"]) >= 5


def test_the_trials_come_within_their_error():
    covered = []
    for seed, (question, listed) in enumerate(possible()):
        trials = QuestionTrials(question, random.Random(seed))
        trials.run(60 if question.repeat else 150)
        hits, fitting = hits_among(trials.tally)
        if fitting < 30:
            continue
        assert is_near(trials.estimate.value, listed, fitting), question
        if not listed.about_a_number:
            assert binomtest(hits, fitting, min(1, float(listed.chance))).pvalue > 1e-5, question
        if listed.error(fitting):
            covered.append(float(listed.answer) in trials.estimate)
    assert len(covered) > len(SEEDS) / 2 and 0.88 < sum(covered) / len(covered) < 0.99


@pytest.mark.parametrize("method", ["", "listed"], ids=["every draw", "only the repeats"])
def test_the_python_that_simulates_comes_within_its_error(monkeypatch, method):
    monkeypatch.setattr(python_line, "TRIALS", "300")
    monkeypatch.setattr(python_line, "LONG_TRIALS", "100")
    for seed, (question, listed) in enumerate(possible()):
        if (method and not question.repeat) or (question.repeat and question.repeat.keep_out and not method):
            continue  # A single draw can always be counted.
        if listed.share < 0.2:
            continue
        python = python_for(SimpleNamespace(question=question, is_exact=False, once=SimpleNamespace(method=method)))
        random.seed(seed)
        value = value_of(python)
        if question.ask == "distribution":
            value = (value.value * value.chance).sum()
        assert is_near(float(value), listed, int((100 if question.repeat else 300) * listed.share)), python


def kinds_in(question):
    stages, repeat, payout = question.stages, question.repeat, question.payout
    sources = question.scopes[0].sources
    typed = [text for source in sources for text in source.chances.values()]
    yield from {source.kind for source in sources} | {each.test for each in (*question.event, *question.given)}
    yield from {each.how for each in question.conditions if each.is_about_a_number} | {question.ask}
    yield from {"stop" if each == "stop" else "after" for stage in stages for each in stage.after.values()}
    facts = {
        "independent stages": len(stages) > 1 and not any(stage.after or stage.receives for stage in stages),
        "three stages": len(stages) > 2,
        "moved": any(stage.receives for stage in stages),
        "kept out": any(stage.draws > 1 and not stage.put_back for stage in stages),
        "put back": any(stage.draws > 1 and stage.replacement and stage.source.can_keep_out for stage in stages),
        "the rest": any("rest" in text for text in typed),
        "x": any(text.endswith("x") for text in typed),
        "decimals": any("." in item for source in sources if source.is_numbered for item in source.outcomes),
        "shares": any(source.diagram and not source.is_counted for source in sources),
        "blank cells": any(source.table and "" in source.table.cells[0][:-1] for source in sources),
        "three circles": any(source.venn and len(source.venn.circles) == 3 for source in sources),
        "given": question.given,
        "or": any(each.joiner == "or" for each in question.event[1:]),
        "for each": payout and any(prize.each for prize in payout.prizes),
        "cost": payout and payout.price,
        "times": repeat and not repeat.until,
        "endless wait": repeat and repeat.is_endless,
        "wait, keeping out": repeat and repeat.keep_out,
        "given about a repeat": repeat and repeat.given,
    }
    yield from (name for name, true in facts.items() if true)


def test_the_experiments_are_of_every_kind():
    """Those with a certain answer do not count."""
    seen = Counter(kind for question, listed in possible() if listed.error(10) for kind in kinds_in(question))
    wanted = [
        *("bag", "dice", "coins", "spinner", "cards", "chances", "table", "venn"),
        *("count", "nth", "same", "different", "payout", *MEASURES, *HOWS, *ASKS),
        *("independent stages", "three stages", "after", "stop", "moved", "kept out", "put back"),
        *("the rest", "x", "decimals", "shares", "blank cells", "three circles", "given", "or", "for each", "cost"),
        *("times", "endless wait", "wait, keeping out", "given about a repeat"),
    ]
    assert {kind: seen[kind] for kind in wanted if seen[kind] < 3} == {}
    assert len(SEEDS) > len(possible()) > 0.8 * len(SEEDS)
