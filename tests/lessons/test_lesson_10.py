from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from station.course.lessons.either import hands_to_count, safe_hands
from station.course.worksheet import worksheet
from station.errors import StationError
from station.words import percent
from tests.lessons.pages import App, Reading
from tests.plans import setup
from widgets import ByHand, VennDiagram, WhatIf, WorkItOut

PLAIN_BAG = setup(10)["bag"]
UNEVEN = ["yellow", "yellow", "orange", "blue", "brown"]


@pytest.mark.parametrize(("first_cell", "bag", "n"), [(None, PLAIN_BAG, 4), (f"bag = {UNEVEN}\nn = 3", UNEVEN, 3)])
def test_every_figure_follows_the_bag(first_cell, bag, n):
    page, total = Reading(10, first_cell), len(bag) ** n
    regions = Counter(("yellow" in hand, "orange" in hand) for hand in product(bag, repeat=n))
    both, neither = Fraction(regions[True, True], total), Fraction(regions[False, False], total)
    gas, fire = (both + Fraction(regions[only], total) for only in ((True, False), (False, True)))
    plan = page.lesson.plan
    assert [each.truth for each in plan.predictions] == [gas, 1 - neither]
    assert all(percent(gas + fire) in text for text in (plan.explain, plan.predictions[1].why, page.text("add")))
    assert f"= {regions[True, True]}. That leaves {regions[True, False]} with only gas" in worksheet(plan, key=True)
    assert ("Roll a die 4 times" in worksheet(plan)) == (first_cell is None)

    assert page.find(VennDiagram, "venn")[0].counts == regions and page.values["venn"][-1] == (1 - neither,) * 3
    assert list(page.values["venn"][-2].values()) == list(page.find(VennDiagram)[0].counts.values())
    safe = Fraction(sum(candy not in ("yellow", "orange") for candy in bag), len(bag))
    keys = [[each.answer for each in view.variant.values()] for view in page.find(WorkItOut)]
    assert keys == [[total, total * (1 - gas), gas], [safe, neither, 1 - neither], [gas * fire]]
    assert both < gas * fire and f"from {percent(fire)} to {percent(both / gas)}" in page.text("further")

    (by_hand,) = page.find(ByHand)
    for _ in range(20):
        by_hand.finish()
        assert len(by_hand.drawn) == n and sorted(by_hand.game.state.chambers["A1"]) == sorted(by_hand.drawn)


def test_the_student_counts_before_being_told():
    app = App(10).predict()
    for step, kind, answer in [
        ("add", WorkItOut, "103.5%"),
        ("venn", VennDiagram, "671 + 671 − 302 = 1,040"),
        ("complement", WorkItOut, "65/81"),
        ("further", WorkItOut, "26.8%, but the overlap is only 23.3%"),
    ]:
        (view,) = app.turn_to(step).find(kind)
        assert not view.done and answer not in app.text()
        view.show_me()
        assert answer in app.text()
    assert "never happen together" in app.turn_to("draws").text()
    app.find(WhatIf)[0].slider.value = 2
    assert "11 + 11 − 2 = 20" in app.text()


def test_slips_in_the_counting_are_named():
    hands, _, gas = hands_to_count(PLAIN_BAG, 4).values()
    assert "multiply" in hands.slip_for("24") and "each yellow" in gas.slip_for("4/6")
    assert "changes the chance" in list(safe_hands(PLAIN_BAG, 4).values())[1].slip_for("23.3%")


@pytest.mark.parametrize(
    ("bag", "n"),
    [
        (PLAIN_BAG, 3),  # The wrong sum would be under 100%.
        (PLAIN_BAG, 5),
        (PLAIN_BAG, 4.0),
        (["yellow", "orange"], 2),
        (["yellow", "brown"], 4),
        (["yellow", "orange", "red"], 4),
        (["yellow", "orange", "green", "blue"], 4),
        (PLAIN_BAG * 3, 4),
    ],
)
def test_a_set_up_that_would_make_the_words_false_is_refused(bag, n):
    with pytest.raises(StationError):
        Reading(10, f"bag = {list(bag)}\nn = {n}")
