from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from station.course.lessons.oranges import paths_to_find, waits_to_find
from station.course.worksheet import worksheet
from station.errors import StationError
from station.words import percent
from tests.lessons.pages import App, Reading
from tests.plans import setup
from widgets import ByHand, DistributionChart, ProbabilityTree, WhatIf, WorkItOut

PLAIN_BAG = setup(11)["bag"]
QUARTER = ["orange"] * 2 + ["brown"] * 5 + ["green"]


@pytest.mark.parametrize(
    ("first_cell", "bag", "n", "sure"), [(None, PLAIN_BAG, 6, 17), (f"bag = {QUARTER}", QUARTER, 4, 11)]
)
def test_every_figure_follows_the_bag(first_cell, bag, n, sure):
    page, hands = Reading(11, first_cell), list(product(bag, repeat=n))

    def shares(measure):
        return {value: Fraction(ways, len(hands)) for value, ways in Counter(map(measure, hands)).items()}

    oranges, waits = (
        shares(lambda hand: hand.count("orange")),
        shares(lambda hand: (*hand, "orange").index("orange") + 1),
    )
    plan = page.lesson.plan
    assert [each.truth for each in plan.predictions] == [1 - oranges[0], "Draw 1"]
    assert f"Draw {n}" in plan.predictions[1].choices and f"95% sure takes {sure} draws" in " ".join(
        plan.misconceptions
    )
    assert all(percent(each) in worksheet(plan, key=True) for each in (oranges[1], waits[2], waits[n]))

    assert page["by_formula"] == oranges == dict(page.find(DistributionChart)[0].distribution)
    assert page.values["formula"][-1] == (True, True) and f"{float(1 - oranges[0]):.3f}" in page.text("whole")
    assert page.find(ProbabilityTree)[0].exact == shares(lambda hand: hand[:3].count("orange"))[1]
    keys = [[each.answer for each in view.variant.values()] for view in page.find(WorkItOut)]
    assert keys == [[oranges[1] / n, n, oranges[1]], [waits[1], waits[2], waits[n]]]
    assert (1, n) in page.values["count_wait"] and page.values["sure"][0] == sure

    (by_hand,) = page.find(ByHand)
    for _ in range(20):
        by_hand.finish()
        assert len(by_hand.drawn) == n and sorted(by_hand.game.state.chambers["A1"]) == sorted(by_hand.drawn)


def test_the_student_counts_before_being_told():
    app = App(11).predict()
    for step, kind, answer in [
        ("tree", ProbabilityTree, "25/72"),
        ("formula", WorkItOut, "40.2%"),
        ("count_wait", WorkItOut, "5/36"),
    ]:
        (view,) = app.turn_to(step).find(kind)
        assert not view.done and answer not in app.text()
        view.show_me()
        assert answer in app.text()
    for step, draws, said in [
        ("sure", 16, "under 95%"),
        ("sure", 17, "95% or more"),
        ("further", 60, "Exactly 10: 13.7%. From 5 to 15: 94.6%"),
    ]:
        app.turn_to(step).find(WhatIf)[0].slider.value = draws
        assert said in app.text()


def test_slips_in_the_counting_are_named():
    *_, one = paths_to_find(6).values()
    assert "one path" in one.slip_for("0.067") and one.review(["0.402"]).right
    first, second, _ = waits_to_find(6).values()
    assert first.review(["1/6"]).right and "all before it" in second.slip_for("1/6")


@pytest.mark.parametrize(
    "bag",
    [
        ["orange", "brown"],
        ["orange"] * 2 + ["brown"] * 7,
        ["orange"] + ["brown"] * 6,
        ["brown"] * 6,
        [*PLAIN_BAG[1:], "red"],
    ],
)
def test_a_bag_that_would_make_the_words_false_is_refused(bag):
    with pytest.raises(StationError):
        Reading(11, f"bag = {bag}")
