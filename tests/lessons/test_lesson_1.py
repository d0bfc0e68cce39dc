import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest

import station
from station.course.lessons.bag import average_own_rate, early_luck, fourth_candy
from station.course.worksheet import worksheet
from station.errors import StationError
from tests.lessons.pages import App, Reading
from widgets import BagSampler, ByHand, Rates, WorkItOut

SIX_REDS = 'bag = ["red"] * 6 + ["blue"] * 4'


@pytest.mark.parametrize(
    ("first_cell", "red", "likelier", "eaten", "diluted"),
    [
        (None, 4, "They are equally likely", "1 red out of 5", Fraction(23, 43)),
        (SIX_REDS, 6, "Red is more likely", "3 red out of 7", Fraction(33, 53)),
    ],
)
def test_every_figure_follows_the_bag(first_cell, red, likelier, eaten, diluted):
    page = Reading(1, first_cell)
    plan, chances = page.lesson.plan, [Fraction(red, red + 4), Fraction(red - 3, red + 1)]

    assert f"**{red} red** and **4 blue**" in page.text("predict")
    assert f"A bag of {red} red, 4 blue" in page.text("predict")
    assert f"{red} red and 4 blue" in worksheet(plan) and f"{red} red and 4 blue" in plan.predictions[0].why
    (by_hand,) = page.find(ByHand)
    for way, left in (("Put them back", red), ("Eat them", red - 3)):
        by_hand.way.value = way
        assert dict(by_hand.game.state.bag) == {"red": left, "blue": 4}
        assert f"A bag of {left} red, 4 blue" in page.text("try_it")

    assert [each.truth for each in plan.predictions] == [likelier, chances[1]]
    assert [page["chance_of_red"](page[name]) for name in ("bag", "left")] == list(page["exact"].values()) == chances
    count, luck, _ = page.find(WorkItOut)
    assert [each.answer for each in count.variant.values()] == chances
    count.show_me()
    assert f"{red} reds out of {red + 4}" in page.text("count") and f"= {red - 3} red out of" in page.text("count")
    assert f"Put back A bag of {red} red, 4 blue" in page.text("count")
    assert f"Eaten A bag of {red - 3} red, 4 blue" in page.text("count")
    assert eaten in plan.predictions[1].why and eaten in worksheet(plan, key=True)

    assert page.find(BagSampler, "settle")[0].exact == chances[0]
    assert [each.answer for each in luck.variant.values()] == [5 * red, diluted]
    assert page["share_after"](page["more"]) == diluted
    runs, students = page.find(Rates)
    runs.restore([1, 600])
    students.restore([1, 600])
    assert f"pool to {chances[0]} " in page.text("votes")
    for rates, truths in ((runs, chances), (students, [chances[0], average_own_rate(100, 3, page["bag"])])):
        for name, truth in zip(rates.tallies, truths, strict=True):
            assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)


def test_the_app_follows_the_bag_too():
    app = App(1, SIX_REDS)
    assert "6 red and 4 blue" in app.text() and "A bag of 6 red, 4 blue" in app.text()
    app.predict().turn_to("count").find(WorkItOut)[0].show_me()
    assert "3/7" in app.text()
    assert "3 red out of 7" in app.turn_to("finish").text() and "out of 5" not in app.text()


def test_the_count_is_the_students_before_it_is_told():
    app = App(1).predict().turn_to("count")
    assert "1/5" not in app.text() and "fallacy" not in app.text()
    app.find(WorkItOut)[0].show_me()
    assert "1/5" in app.text() and "fallacy" in app.text()


def test_slips_are_named():
    bag = {"red": 4, "blue": 4}
    put_back, eaten = fourth_candy(bag).values()
    coming, share = early_luck(bag, 40).values()
    assert "went back" in put_back.slip_for("1/5") and "bottom number too" in eaten.slip_for("1/8")
    assert "early reds" in coming.slip_for("17") and "still count" in share.slip_for("1/2")


def test_the_position_is_the_scenarios():
    staged, scenario = Reading(1).lesson.staged(), station.scenario("lesson-1")
    assert staged.moves == scenario.moves and staged.variant.rules == scenario.variant.rules
    assert staged.variant.bag == scenario.variant.bag


def test_the_average_rate_of_an_uneven_bag_against_every_run_of_draws():
    total = weights = Fraction(0)
    for drawn in product("rb", repeat=8):
        if after := [drawn[i] == "r" for i in range(2, 8) if drawn[i - 2 : i] == ("r", "r")]:
            weight = prod(6 if candy == "r" else 4 for candy in drawn)
            total, weights = total + weight * Fraction(sum(after), len(after)), weights + weight
    assert average_own_rate(8, 2, {"red": 6, "blue": 4}) == total / weights


@pytest.mark.parametrize(
    ("red", "blue", "green"), [(2, 2, 0), (5, 0, 0), (0, 5, 0), (4, 4, 1), (3, 12, 0), (20, 20, 0)]
)
def test_a_bag_that_would_make_the_words_false_is_refused(red, blue, green):
    with pytest.raises(StationError, match="This lesson"):
        Reading(1, f"bag = {['red'] * red + ['blue'] * blue + ['green'] * green}")


def test_the_smallest_bag_can_be_played():
    page = Reading(1, 'bag = ["red", "red", "red", "blue"]')
    assert page.lesson.plan.predictions[1].truth == 0
    assert page["experiment"](random.Random(1))["Red again, eaten"] is False


def test_the_real_bag_follows_its_menu():
    app = App(1).predict().turn_to("real_bag")
    assert "27/167" in app.text() and app.find(BagSampler)[0].exact == Fraction(1, 6)  # 81 of 501.
    app.lesson.bag_chooser.children[0].value = "skittles"
    assert "27/167" not in app.text() and app.find(BagSampler)[0].exact == Fraction(1, 5)
