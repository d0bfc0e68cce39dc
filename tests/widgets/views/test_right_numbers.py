"""A view takes a number or a name as it was meant, or refuses it."""

from fractions import Fraction as F

import numpy
import pytest

from station import Distribution, StationError
from station.chance.events import at_least, first, named
from station.escape import burning
from tests.lessons.pages import words
from widgets import BagSampler, BayesBars, DistributionChart, Histogram, ProbabilityTree, Rates, SampleSpace


@pytest.mark.parametrize("half", [0.5, F(1, 2), numpy.float32(0.5), [True, False], (numpy.True_, 0)])
def test_a_share_is_the_same_however_it_is_given(half):
    rates = Rates(lambda rng: {"Red": half})
    rates.run(10)
    assert rates.rate("Red").value == 0.5 and "50.0%" in words(rates.summary)


@pytest.mark.parametrize("result", [3, -1, 1.5, F(3, 2), float("nan"), [2, 0], ["red"], {"red"}])
def test_a_count_has_no_rate(result):
    rates = Rates(lambda rng: {"Fire": True, "Reds": result})
    with rates.reporting():
        rates.run(1)
    assert "has no rate" in rates.notice.text and rates.runs == 0 and not rates.tallies


@pytest.mark.parametrize("result", [0.7 + 0.1, F(4, 5), numpy.float32(0.8)])
@pytest.mark.parametrize("reach", [0.8, F(4, 5)])
def test_a_decimal_reaches_its_line(result, reach):
    histogram = Histogram(lambda rng: result, "Cents", reach=reach)
    histogram.run(5)
    assert histogram.tallies["Cents"] == {0.8: 5} and "5 of 5 reached" in words(histogram.summary)


def test_a_shade_takes_in_its_decimal_ends():
    tenths = Distribution(range(1, 7)).map(lambda face: F(face, 10))
    assert DistributionChart(tenths, shade=(0.1, 0.3)).exact == F(1, 2)


@pytest.mark.parametrize("view", [SampleSpace, ProbabilityTree, BagSampler])
@pytest.mark.parametrize("bag", [["Orange", "Orange", "Blue"], {"Orange": 2, "Blue": 1}])
def test_a_function_sees_the_colours_as_its_bag_spelt_them(view, bag):
    def starts_orange(hand):
        return hand[0] == "Orange"

    events = [starts_orange, named("mine", starts_orange) & at_least(1, "Orange"), first("orange") & burning]
    options = {"n": 2} if view is BagSampler else {}
    assert [view(bag, event, **options).exact for event in events] == [F(2, 3)] * 3


@pytest.mark.parametrize(
    ("prior", "clue", "why"),
    [({"ill": 0.01, "well": 0.9}, {"ill": 1}, "add up to 0.91"), (["ill", "well"], {"ill": 98}, "no chance")],
)
def test_bayes_bars_take_only_chances(prior, clue, why):
    with pytest.raises(StationError, match=why):
        BayesBars(prior, {"Positive": clue})
