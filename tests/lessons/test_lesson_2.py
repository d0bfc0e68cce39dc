from fractions import Fraction

import pytest

from station.course.worksheet import worksheet
from station.errors import StationError
from tests.lessons.pages import App, Reading
from widgets import ByHand, ProbabilityTree, Rates, SampleSpace


@pytest.mark.parametrize(
    ("first_cell", "held", "put_back", "kept_out", "sam"),
    [
        (None, {"orange": 2, "yellow": 1, "brown": 1}, Fraction(12, 16), Fraction(10, 12), "5/9"),
        ('bag = ["orange"] * 2 + ["brown"] * 5', {"orange": 2, "brown": 5}, Fraction(24, 49), Fraction(22, 42), "3/4"),
    ],
)
def test_every_figure_follows_the_bag(first_cell, held, put_back, kept_out, sam):
    page = Reading(2, first_cell)
    plan, truths = page.lesson.plan, [put_back, kept_out]
    assert [each.truth for each in plan.predictions] == truths
    assert [Fraction(len(page[f"fires{end}"]), len(page[f"pairs{end}"])) for end in ("", "_left")] == truths
    assert [view.exact for step in ("grid", "kept_out") for view in page.find(SampleSpace, step)] == truths
    assert page.find(ProbabilityTree)[0].exact == put_back
    assert rf"= \frac{{{put_back.numerator}}}{{{put_back.denominator}}}$$" in page.text("tree")
    assert page.find(ByHand)[0].game.variant.bag == held
    for colour, count in held.items():
        assert all(f"{count} {colour}" in text for text in (page.text("predict"), page.text("try_it"), worksheet(plan)))
    assert sam in page.text("explain")
    (rates,) = page.find(Rates)
    rates.restore([1, 3000])
    for name, truth in zip(rates.tallies, truths, strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)


@pytest.mark.parametrize(
    "bag",
    [["brown"] * 3, ["orange", "orange", "red"], ["orange"] + ["brown"] * 40, {"orange": 2, "brown": 2, "yellow": 0}],
)
def test_a_bag_that_would_make_the_words_false_is_refused(bag):
    with pytest.raises(StationError):
        Reading(2, f"bag = {bag}")


def test_the_real_bag_follows_its_menu():
    app = App(2).predict().turn_to("further")
    assert "923/3018" in app.text()
    app.lesson.bag_chooser.children[0].value = "skittles"
    assert "Green and purple" in app.text() and "923/3018" not in app.text()
