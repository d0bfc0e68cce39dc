"""Sums, joint, binomial, cdf, sample and draws of any items, against brute force and against icepool."""

import operator
import random
import re
from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product
from math import prod, sqrt

import icepool
import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import station
from station import Distribution, StationError, binomial, draws, joint
from station.chance.events import at_least
from station.errors import TooLargeError

DIE, COIN = Distribution(range(1, 7)), Distribution(["heads", "tails"])

numbers = st.integers(-6, 6) | st.fractions(-2, 2, max_denominator=4)
runs = st.builds(lambda low, size: list(range(low, low + size)), st.integers(-4, 4), st.integers(1, 6))
faces = runs | st.lists(numbers, min_size=1, max_size=6)  # A fair die with no gaps is added by a quicker method.
things = st.lists(st.sampled_from([1, 2, 2.5, "ace", "king", (1, "a"), None]), min_size=1, max_size=6)


def shares(outcomes):
    counts = Counter(outcomes)
    return {value: F(count, counts.total()) for value, count in counts.items()}


def chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@given(faces, faces, st.sampled_from([operator.add, operator.sub]))
def test_sums_and_differences_agree_with_brute_force_and_icepool(a, b, combine):
    result = combine(Distribution(a), Distribution(b))
    assert dict(result) == shares(combine(x, y) for x, y in product(a, b))
    assert dict(result) == chances(combine(icepool.Die(a), icepool.Die(b)))
    assert list(result) == sorted(result)


@given(faces, numbers, st.sampled_from([operator.add, operator.sub]))
def test_a_number_works_on_either_side(a, number, combine):
    assert dict(combine(Distribution(a), number)) == shares(combine(x, number) for x in a)
    assert dict(combine(number, Distribution(a))) == shares(combine(number, x) for x in a)


def test_fifty_dice_agree_with_icepool():
    total, theirs = sum([DIE] * 50), 50 @ icepool.d6
    assert dict(total) == chances(theirs)
    assert (total.mean, total.variance, total.cdf(170)) == (175, 50 * F(35, 12), theirs.probability("<=", 170))


def test_floats_add_as_they_were_meant_and_the_parts_never_change():
    tenths = Distribution([0.1, 0.2])
    assert dict(tenths + tenths) == {0.2: F(1, 4), 0.3: F(1, 2), 0.4: F(1, 4)}
    total = DIE
    total += DIE
    assert (len(DIE), len(total), numpy.int64(1) + DIE) == (6, 11, DIE + 1)


@given(faces, numbers)
def test_cdf_is_the_share_at_or_below(a, limit):
    assert Distribution(a).cdf(limit) == F(sum(x <= limit for x in a), len(a))


@given(st.lists(things, min_size=1, max_size=3))
def test_joint_agrees_with_brute_force(parts):
    assert dict(joint(*map(Distribution, parts))) == shares(product(*parts))


def test_joint_agrees_with_icepool_and_takes_named_events():
    assert dict(joint(DIE, COIN)) == chances(icepool.tupleize(icepool.d6, icepool.Die(["heads", "tails"])))
    assert joint(DIE, DIE).chance(at_least(1, 6)) == F(11, 36)


@given(st.integers(0, 7), st.fractions(0, 1, max_denominator=9))
def test_binomial_agrees_with_brute_force_and_icepool(n, p):
    paths = Counter()
    for path in product([0, 1], repeat=n):
        paths[sum(path)] += prod(p if hit else 1 - p for hit in path)
    assert dict(binomial(n, p)) == +paths
    if n:
        theirs = chances(n @ icepool.Die({1: p.numerator, 0: p.denominator - p.numerator}))
        assert dict(binomial(n, p)) == {k: chance for k, chance in theirs.items() if chance}


@given(things, st.integers(0, 3), st.booleans())
def test_draws_of_any_items_agree_with_brute_force(items, n, put_back):
    n = n if put_back else min(n, len(items))
    hands = list(product(items, repeat=n) if put_back else permutations(items, n))
    for bag in (items, Counter(items)):
        assert dict(draws(bag, n, replacement=put_back)) == shares(hands)
        unordered = draws(bag, n, replacement=put_back, ordered=False)
        assert dict(unordered) == shares(tuple(sorted(hand, key=items.index)) for hand in hands)
    if items[0] is not None:  # count=None asks for the hands.
        number = draws(items, n, replacement=put_back, count=items[0])
        assert dict(number) == shares(hand.count(items[0]) for hand in hands)


@pytest.mark.parametrize("deck", [dict.fromkeys(range(1, 14), 4), dict.fromkeys(["club", "diamond", "heart"], 13)])
def test_a_hand_from_a_deck_agrees_with_icepool(deck):
    assert dict(draws(deck, 5, ordered=False)) == chances(icepool.Deck(deck).deal(5).expand())


def test_the_limit_of_twelve_colours_is_the_games_alone():
    assert draws(range(52), 2).chance(lambda hand: hand[0] < hand[1]) == F(1, 2)
    assert draws("classic", 3, count="red")[2] == F(8715, 126253)


@pytest.mark.parametrize("generator", [random.Random, numpy.random.default_rng, int])
def test_a_sample_repeats_with_its_seed_and_follows_the_chances(generator):
    two, n = DIE + DIE, 20_000
    sample = two.sample(generator(1), n=n)
    assert sample == two.sample(generator(1), n=n) != two.sample(generator(2), n=n)
    assert set(sample) == set(two)
    for value, chance in two.items():
        assert abs(sample.count(value) / n - chance) < 4 * sqrt(chance * (1 - chance) / n)


def test_with_no_size_a_sample_is_one_value():
    assert COIN.sample(random.Random(1)) in COIN and COIN.sample(n=0) == []


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: DIE + COIN, "is not a number"),
        (lambda: DIE + "1", "numbers and distributions"),
        (lambda: 2 * DIE, "sum([die] * 2)"),
        (lambda: DIE / 2, "die.map("),
        (lambda: DIE > 3, "die.chance("),
        (lambda: DIE <= DIE, "(a - b).chance("),
        (lambda: DIE.cdf("4"), "is not a number"),
        (lambda: DIE.cdf(float("nan")), "is not a number"),
        (lambda: DIE.sample(10), ".sample(n=10)"),
        (lambda: DIE.sample(n=-1), "0 or more"),
        (lambda: joint([DIE, COIN]), "joint(*parts)"),
        (lambda: binomial(0.5, 10), "comes first"),
        (lambda: binomial(10, 30), "from 0 to 1"),
        (lambda: draws([[1], [2]], 1), "Make it a tuple"),
        (lambda: draws([1, 2], 3), "cannot give 3 draws"),
        (lambda: draws({"a": 0.5}, 1), "station.Distribution"),
        (lambda: draws(DIE, 2), "replacement=True"),
        (lambda: station.escape.lifetime(station.load("classic"), max_draws=5) + 1, "not listed"),
    ],
)
def test_a_slip_is_named(ask, words):
    with pytest.raises(StationError, match=re.escape(words)):
        ask()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Distribution(range(0, 10**4, 2)) + Distribution(range(0, 10**4, 2)),
        lambda: joint(*[DIE] * 10),
        lambda: binomial(10**9, 0.5),
        lambda: DIE.sample(n=10**9),
        lambda: draws(range(52), 5),
    ],
)
def test_what_is_too_large_is_refused(ask):
    with pytest.raises(TooLargeError):
        ask()


def test_a_distribution_shows_as_a_chart_and_a_table_of_counted_fractions():
    html = (DIE + DIE)._repr_html_()
    assert "A bar chart of the chances from 2 to 12" in html and html.count("<polygon") == 11
    assert "<td>7</td><td>6/36</td><td><b>16.7%</b></td>" in html


def test_a_long_distribution_says_what_its_table_leaves_out_and_text_stays_text():
    assert "It leaves out 211 more values" in sum([DIE] * 50)._repr_html_()
    html = Distribution(["<script>alert(1)</script>", "b"])._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html
