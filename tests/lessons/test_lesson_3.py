from fractions import Fraction

import pytest

from station.course.lessons.given import second_candy
from station.course.worksheet import worksheet
from station.errors import StationError
from tests.lessons.pages import App, Reading
from tests.plans import setup
from widgets import ByHand, Rates, SampleSpace, TwoWayTable, WhatIf, WorkItOut

BAG = setup(3)["bag"]
UNEVEN = ["orange", "orange", "red", "red", "green", "blue", "blue"]


@pytest.mark.parametrize(
    ("first_cell", "bag", "fires", "both", "first_burns", "firsts"),
    [(None, BAG, 11, 1, 5, 6), (f"bag = {UNEVEN}", UNEVEN, 5 * 5 - 3 * 3 + 4, 4, 10, 14)],
)
def test_every_figure_follows_the_bag(first_cell, bag, fires, both, first_burns, firsts):
    page = Reading(3, first_cell)
    plan, truths, pairs = page.lesson.plan, [1, Fraction(both, fires)], len(bag) ** 2
    assert [each.truth for each in plan.predictions] == truths
    assert f"{fires} ways to burn" in plan.predictions[1].why and f"{fires} squares burn" in worksheet(plan, key=True)
    assert f"{len(bag)} by {len(bag)} grid" in worksheet(plan) and ("Roll a die" in plan.by_hand) == (len(bag) == 6)
    assert ("happen to be equal" in " ".join(plan.misconceptions)) == (first_cell is None)
    held = {colour: bag.count(colour) for colour in bag}
    assert page.find(ByHand)[0].game.variant.bag == held
    for colour, count in held.items():
        assert all(f"{count} {colour}" in text for text in (page.text("predict"), page.text("try_it"), worksheet(plan)))

    assert [len(page[name]) for name in ("pairs", "fires", "both")] == [pairs, fires, both]
    assert page.values["count"][-2:] == [tuple(truths)] * 2  # By filtering, and by the engine.
    assert page.find(SampleSpace)[0].exact == truths[1]
    two, first = (page.find(TwoWayTable, step)[0].counts for step in ("table", "first_orange"))
    assert +page["table"] == {cell: ways for cell, ways in two.items() if ways}
    assert (two[True, True], two[True, False], two[False, True]) == (both, fires - both, 0)
    assert (first[True, True], first[False, True]) == (first_burns, firsts - first_burns)
    assert f"burning is {Fraction(first_burns, firsts)} " in page.text("first_orange")
    assert f"round it is {Fraction(first_burns, fires)} " in page.text("first_orange")

    red = Fraction(held["red"], len(bag))
    assert [each.answer for each in page.find(WorkItOut)[0].variant.values()] == [red, red]
    assert page.values["independence"][-1] == (red, red)
    assert f"{Fraction(fires, pairs)} =" in page.text("independence")
    (rates,) = page.find(Rates)
    rates.restore([1, 3000])
    for name, truth in zip(rates.tallies, truths, strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)


def test_the_student_ticks_the_grid_and_fills_the_tables_before_being_told():
    app = App(3).predict()
    for step, kind, answer in [
        ("count", SampleSpace, "1/11"),
        ("table", TwoWayTable, "1/11"),
        ("first_orange", TwoWayTable, "5/11"),
        ("independence", WorkItOut, "1/6"),
    ]:
        (view,) = app.turn_to(step).find(kind)
        assert not view.done and answer not in app.text()
        view.show_me()
        assert answer in app.text()


def test_slips_about_the_second_candy_are_named():
    plain, given = second_candy(BAG).values()
    assert "either draw" in plain.slip_for("11/36")
    assert "all the pairs" in given.slip_for("1/36") and "went back" in given.slip_for("1/5")


@pytest.mark.parametrize(
    "bag", [["orange", "red", "green"], ["red", "green", "blue"], [*BAG] * 3, ["orange"] * 6 + ["red", "green", "blue"]]
)
def test_a_bag_that_would_make_the_words_false_is_refused(bag):
    with pytest.raises(StationError):
        Reading(3, f"bag = {bag}")


def test_a_rare_fire_makes_the_alarm_usually_wrong():
    app = App(3).predict().turn_to("further")
    assert "27/34" in app.text() and "now false" not in app.text()  # 270 of 340.
    app.find(WhatIf)[0].slider.value = 10
    assert "9/10" in app.text() and "1/12" in app.text() and "now false" in app.text()  # 9 of 108.


def test_the_real_bag_follows_its_menu():
    app = App(3).predict().turn_to("real_bag")
    assert "1/11" in app.text()
    app.lesson.bag_chooser.children[0].value = "skittles"
    assert "green and purple" in app.text() and "1/9" in app.text()
