"""Products, gaps, tables, waits and overlaps, against brute force and against SciPy."""

import random
import re
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod, sqrt

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import station
from station import Distribution, StationError, TooLargeError, draws, geometric, overlap

DIE, COIN, SIX = Distribution(range(1, 7)), Distribution(["heads", "tails"]), geometric(1 / 6)

faces = st.lists(st.integers(-6, 6) | st.fractions(-2, 2, max_denominator=4), min_size=1, max_size=6)


def shares(outcomes):
    counts = Counter(outcomes)
    return {value: F(count, counts.total()) for value, count in counts.items()}


@given(faces, faces)
def test_products_and_gaps_agree_with_brute_force(a, b):
    times, gap = Distribution(a) * Distribution(b), abs(Distribution(a) - Distribution(b))
    assert dict(times) == shares(x * y for x, y in product(a, b))
    assert dict(gap) == shares(abs(x - y) for x, y in product(a, b))
    assert (list(times), list(gap)) == (sorted(times), sorted(gap))


def test_a_product_takes_decimals_as_they_were_meant_and_works_with_prod():
    assert dict(Distribution([0.1, 0.3]) * Distribution([1, 3])) == {0.1: F(1, 4), 0.3: F(1, 2), 0.9: F(1, 4)}
    assert dict(prod([DIE] * 3)) == shares(map(prod, product(range(1, 7), repeat=3)))


def test_a_coin_chooses_the_bag():
    a, b = ["red"] * 3 + ["blue"], ["red", "blue", "blue"]
    assert coin_then(Distribution(a), Distribution(b))["red"] == F(1, 2) * F(3, 4) + F(1, 2) * F(1, 3)
    assert coin_then(draws(a, 2), draws(b, 2))["red", "blue"] == F(1, 2) * F(1, 4) + F(1, 2) * F(1, 3)


def coin_then(bag_a, bag_b):
    return COIN.map({"heads": bag_a, "tails": bag_b})


def test_a_frame_has_a_row_for_each_value_and_all_the_chance():
    frame = (DIE + DIE).to_frame()
    assert list(frame.columns) == ["value", "chance"] and frame.chance.dtype == float
    assert dict(frame.values) == {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    assert list(draws(["ab", "c"], 2).to_frame().value) == [("ab", "c"), ("c", "ab")]
    assert list(Distribution([F(1, 2), 2]).to_frame().value) == [0.5, 2]
    cut_short = station.escape.lifetime(station.load("classic"), max_draws=8)
    assert cut_short.to_frame().chance.sum() == pytest.approx(1) and cut_short.remaining > 0.01


@pytest.mark.parametrize(("hits", "sides"), [(1, 1), (1, 2), (1, 3), (2, 3), (3, 4)])
def test_a_wait_agrees_with_every_run_of_five_tries(hits, sides):
    runs = product(range(sides), repeat=5)
    waits = shares(next((n for n, face in enumerate(run, 1) if face < hits), 6) for run in runs)
    wait = geometric(hits / sides)
    for n in range(-1, 6):
        assert wait[n] == wait.chance(n) == waits.get(n, 0)
        assert (
            wait.cdf(n) == wait.cdf(n + 0.5) == wait.chance(range(n + 1)) == sum(waits.get(k, 0) for k in range(n + 1))
        )
    odd = waits[1] + waits.get(3, 0)
    assert wait.chance([1, 3, 3, 2.5]) == wait.chance(range(1, 5, 2)) == odd
    assert wait.chance(lambda n: n % 2, given=range(1, 5)) == odd / wait.cdf(4)


@pytest.mark.parametrize("p", [0.9, 0.3, 1 / 6, 0.001])
def test_a_waits_summaries_agree_with_scipy(p):
    from scipy.stats import geom

    wait, theirs = geometric(p), geom(p)
    assert [wait.mean, wait.variance, wait.sd] == pytest.approx([theirs.mean(), theirs.var(), theirs.std()])
    assert (wait.median, wait.mode, float(wait.cdf(700))) == (theirs.median(), 1, pytest.approx(theirs.cdf(700)))


def test_the_median_wait_is_halfway_in_a_tie_as_a_distributions_is():
    assert (geometric(0.5).median, geometric(1).median) == (F(3, 2), 1)


@pytest.mark.parametrize("generator", [random.Random, numpy.random.default_rng, int])
def test_sampled_waits_repeat_with_their_seed_and_follow_the_chances(generator):
    n = 10_000
    sample = SIX.sample(generator(1), n=n)
    assert sample == SIX.sample(generator(1), n=n) and min(sample) == 1
    for tries in range(1, 15):
        assert abs(sample.count(tries) / n - SIX[tries]) < 4 * sqrt(SIX[tries] / n)
    assert geometric(1).sample() == 1 and geometric(1e-12).sample(random.Random(1)) > 10**6


def test_a_wait_shows_its_first_tries_and_what_is_left():
    assert repr(geometric(0.9)).split()[:6] == ["1", "9/10", "90.0%", "2", "9/100", "9.0%"]
    assert "more than 40: 66.9%" in geometric(0.01)._repr_html_() and "<polygon" in SIX._repr_html_()
    assert "more than" not in repr(geometric(1)) and "mean 1e+30" in geometric(1e-30)._repr_html_()
    assert geometric(0.5).to_frame(up_to=2).values.tolist() == [[1, 0.5], [2, 0.25], ["more than 2", 0.25]]
    assert SIX.to_frame().chance.sum() == pytest.approx(1)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=12))
def test_an_overlap_gives_back_the_people_that_its_facts_came_from(people):
    def share(test):
        return sum(map(test, people)) / len(people)

    a, b = share(lambda pair: pair[0]), share(lambda pair: pair[1])
    facts = {"both": share(all), "either": share(any), "neither": share(lambda pair: not any(pair))}
    for some in [*({name: fact} for name, fact in facts.items()), facts]:
        found = overlap(a, b, **some)
        assert dict(found) == shares(people)
        assert all(found[pair] == F(people.count(pair), len(people)) for pair in product([True, False], repeat=2))


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: DIE * 2, "sum([die] * 2)"),
        (lambda: DIE * COIN, "is not a number"),
        (lambda: abs(COIN), "is not a number"),
        (lambda: geometric(0), "never ends"),
        (lambda: geometric(30), "from 0 to 1"),
        (lambda: geometric("1/6"), "from 0 to 1"),
        (lambda: SIX["3"], "number of tries"),
        (lambda: SIX[1:3], ".chance("),
        (lambda: SIX.chance(True), "number of tries"),
        (lambda: SIX.cdf("3"), "is not a number"),
        (lambda: SIX.chance(lambda n: n > 3), "1 - wait.cdf(3)"),
        (lambda: SIX.given(0), "cannot happen"),
        (lambda: SIX == 3, ".chance(3)"),
        (lambda: SIX > 3, "no longest wait"),
        (lambda: SIX + SIX, "no longest wait"),
        (lambda: list(SIX), "no longest wait"),
        (lambda: SIX.map(str), "no longest wait"),
        (lambda: Distribution(SIX), "no longest wait"),
        (lambda: COIN.map({"heads": SIX, "tails": geometric(0.5)}), "no longest wait"),
        (lambda: SIX.sample(10), ".sample(n=10)"),
        (lambda: overlap(0.4, 0.5), "both=, either= or neither="),
        (lambda: overlap(40, 50, both=5), "The chance of A is a number from 0 to 1"),
        (lambda: overlap(0.4, 0.5, both=0.45), "both is from 0 to 0.4"),
        (lambda: overlap(0.7, 0.5, both=0.1), "both is from 0.2 to 0.5"),
        (lambda: overlap(0.4, 0.5, either=0.95), "either is from 0.5 to 0.9"),
        (lambda: overlap(0.4, 0.5, neither=0.05), "neither is from 0.1 to 0.5"),
        (lambda: overlap(0.4, 0.5, both=0.1, either=0.7), "both and either do not agree"),
    ],
)
def test_a_slip_is_named(ask, words):
    with pytest.raises(StationError, match=re.escape(words)):
        ask()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Distribution(range(5000)) * Distribution(range(5000)),
        lambda: SIX[10**9],
        lambda: SIX.cdf(1e300),
        lambda: SIX.chance(range(0, 10**30, 2)),
        lambda: SIX.chance(set(range(300_000, 301_000))),
    ],
)
def test_what_is_too_large_is_refused(ask):
    with pytest.raises(TooLargeError):
        ask()
