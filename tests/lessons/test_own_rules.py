"""Lessons, views and bag menus, given a variant with own rules."""

import pytest

import station
from station.ask.sources import preset_bags
from station.course.lessons import claims, lifetimes, samples
from station.course.positions import first_draws
from widgets import DistributionChart

OWN = [station.load("alien"), station.load("crew"), station.load("classic").replace(ignition=False)]


@pytest.mark.parametrize("variant", OWN)
@pytest.mark.parametrize(("lesson", "numbers"), [(claims, [50]), (lifetimes, [30]), (samples, [12, 60])])
def test_a_lesson_refuses_rules_of_which_its_words_would_be_false(lesson, numbers, variant):
    with pytest.raises(station.StationError, match="written for the usual rules"):
        lesson.plan_for(variant, *numbers)


def test_first_draws_are_not_staged_in_chambers_that_have_rules():
    assert first_draws("alien").state.to_fill[:2] == ("A1", "A1")
    with pytest.raises(station.StationError, match="three plain chambers"):
        first_draws("escape-pods")


def test_bag_menus_offer_no_preset_whose_bag_needs_its_rules():
    assert "skittles" in preset_bags() and not any(station.load(name).has_own_rules for name in preset_bags())


def test_a_chart_of_a_lifetime_says_what_it_leaves_out():
    assert "cards at the end of a turn or round" in DistributionChart("wildfire").summary.value
    assert "card <b>37.5%" in DistributionChart("explosions").summary.value
