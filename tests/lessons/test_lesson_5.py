from fractions import Fraction
from math import sqrt

import pytest

from station.course.mystery import made_up, seal
from station.course.worksheet import worksheet
from station.errors import StationError
from station.words import percent
from tests.lessons.pages import App, Reading, words
from widgets import ByHand, Chances, Chart, IntervalLadder, MysteryBag, Rates, WorkItOut

EVEN = dict.fromkeys(("yellow", "red", "green", "blue", "orange", "brown"), 84)
PINK = {"blue": 7, "pink": 3}


def by_adding(n, p):
    """The chance of each number of blues, a draw at a time."""
    row = [Fraction(1)]
    for _ in range(n):
        row = [fewer * p + same * (1 - p) for fewer, same in zip([0, *row], [*row, 0], strict=True)]
    return row


@pytest.mark.parametrize(
    ("bag", "small", "large"), [(EVEN, 12, 60), ({"brown": 7, "blue": 2}, 18, 36)], ids=["shipped", "changed"]
)
def test_every_figure_follows_the_bag_and_the_sizes(bag, small, large):
    page = Reading(5, None if bag is EVEN else f"bag, small, large = {bag}, {small}, {large}")
    plan, p = page.lesson.plan, Fraction(bag["blue"], sum(bag.values()))
    thirds = {n: sum(by_adding(n, p)[n // 3 :]) for n in (small, large)}
    errors = [sqrt(p * (1 - p) / n) for n in (small, large, 4 * large)]
    assert [each.truth for each in plan.predictions] == [f"The sample of {small}", thirds[large]]
    assert page.values["sampling"][:2] == [pytest.approx(thirds), [True, True]]
    assert all(f"of {n}: {percent(thirds[n])}" in page.text("sampling") for n in thirds)
    plots = [chart for chart in page.find(Chart, "sampling") if not isinstance(chart, Chances)]
    assert all(f"{float(thirds[n]):.2%}" in plot.alt for n, plot in zip(thirds, plots, strict=True))
    assert rf"\approx {float(by_adding(small, p)[small // 3]):.3f}$$" in page.text("count")
    assert [list(value) for value in page.values["error"][:3]] == [pytest.approx(errors[:2])] * 3
    assert f"misses by {100 * errors[0]:.0f} percentage" in page.text("error")
    asked = [question.answer for view in page.find(WorkItOut) for question in view.variant.values()]
    assert asked == pytest.approx([(p * (1 - p)) ** 2, 6, by_adding(4, p)[2], *errors])
    assert all(f"True share of blue {percent(p)}" in words(ladder) for ladder in page.find(IntervalLadder))

    assert f"**{p.numerator} in {p.denominator}**" in page.text("predict") and f"{p} of the" in worksheet(plan)
    assert f"draws {small} candies, finds {small // 3}" in page.text("explain")
    assert f"{errors[0]:.2f} and {errors[1]:.2f}" in worksheet(plan, key=True)
    assert ("Roll a die" in plan.by_hand) == (bag is EVEN)
    (by_hand,) = page.find(ByHand)
    by_hand.finish()
    assert by_hand.game.variant.bag == bag and len(by_hand.drawn) == small
    assert by_hand.game.variant.rules.starting_counters * 6 == small
    (rates,) = page.find(Rates)
    rates.restore([1, 2000])
    for n, truth in thirds.items():
        rate = rates.rate(f"Sample of {n}")
        assert rate.value == pytest.approx(truth, abs=2 * rate.margin)


@pytest.mark.parametrize(
    ("bag", "small", "large"),
    [({"red": 3}, 12, 60), ({"blue": 1, "red": 1}, 12, 60), (EVEN, 10, 60), (EVEN, 12, 12), (EVEN, 12, 50)],
)
def test_a_set_up_that_would_make_the_words_false_is_refused(bag, small, large):
    with pytest.raises(StationError):
        Reading(5, f"bag, small, large = {bag}, {small}, {large}")


def test_other_bags_follow_the_menu():
    app = App(5).predict().turn_to("bags")
    app.lesson.bag_chooser.children[0].value = "skittles"
    assert "Share of purple" in app.text() and percent(sum(by_adding(60, Fraction(1, 5))[20:])) in app.text()


def mystery(app):
    return app.turn_to("mystery").find(MysteryBag)[0]


@pytest.fixture
def open_link(monkeypatch):
    def opened(query):
        monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1:8866/voila/render/lesson-5.ipynb")
        monkeypatch.setenv("QUERY_STRING", query)
        return App(5).predict()

    return opened


def test_a_link_names_the_bag_long_before_its_step(open_link):
    app = open_link(f"code=7B&mystery={seal(PINK)}")
    app.lesson._class.value = "7C"
    bag = mystery(app)
    assert bag.variant.bag == PINK and "pink" not in app.text()
    bag._toggle()
    assert "lesson-5.ipynb?code=7C&mystery=m1-" in app.text()
    app.lesson.start_again()
    assert mystery(app.predict()).variant.bag == PINK
    assert "whole bag code" in mystery(open_link("mystery=m1-cut")).notice.text


def test_the_bag_follows_a_class_code_typed_before_or_after_its_step():
    app = App(5).predict()
    app.lesson._class.value = "7B"
    bag = mystery(app)
    assert bag.variant.bag == made_up("7B")
    app.lesson._class.value = "7C"
    assert bag.variant.bag == made_up("7C")


def test_in_a_notebook_the_bag_follows_the_class_code_of_resumed_work():
    app, page = App(5).predict(), Reading(5)
    app.lesson._class.value = "7B"
    (bag,) = page.find(MysteryBag)
    usual = bag.code
    page.lesson.resume(app.lesson.saver.code)
    assert bag.variant.bag == made_up("7B")
    page.lesson.start_again()
    assert bag.code == usual
    page.lesson._class.value = "7C"
    assert bag.variant.bag == made_up("7C")
