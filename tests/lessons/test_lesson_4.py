import random
from collections import Counter
from fractions import Fraction
from math import prod, sqrt

import pytest

from station.course.lessons.lifetimes import chances_to_find, mean_to_find, spread_to_find
from station.course.worksheet import worksheet
from station.errors import StationError
from station.words import percent
from tests.lessons.pages import App, Reading
from widgets import ByHand, DistributionChart, Histogram, WorkItOut

HAZARDS = ("yellow", "red", "green", "blue", "orange")
EVEN = dict.fromkeys((*HAZARDS, "brown"), 84)
UNEVEN = {"yellow": 3, "red": 2, "green": 2, "blue": 3, "orange": 2}


def by_counting(bag, capacity):
    """The lifetime, from how many there are of each hazard (up to two) and how many candies in all."""
    life, standing = Counter(), {((0,) * 5, 0): 1.0}
    for draw in range(1, capacity + 3):
        before, standing = standing, Counter()
        for (counts, size), chance in before.items():
            for colour, count in bag.items():
                y, r, g, b, o = (min(2, n + (colour == each)) for n, each in zip(counts, HAZARDS, strict=True))
                reached, fire = chance * count / sum(bag.values()), bool(g and b and not o)
                if size == capacity or all((y, r, g, b, o)):
                    life[draw] += reached
                else:
                    standing[(min(y, 1), min(r, 1), g - fire, b - fire, min(o + fire, 1)), size + 1 - fire] += reached
    return dict(life)


@pytest.mark.parametrize(("bag", "capacity"), [(EVEN, 30), (UNEVEN, 24)], ids=["shipped", "changed"])
def test_every_figure_follows_the_bag_and_the_capacity(bag, capacity):
    page = Reading(4, None if bag is EVEN else f"bag, capacity = {bag}, {capacity}")
    life, plan = by_counting(bag, capacity), page.lesson.plan
    mean, mode = sum(x * p for x, p in life.items()), max(life, key=life.get)
    sd, about = sqrt(sum(x * x * p for x, p in life.items()) - mean**2), round(mean)
    assert page["lifetimes"] == pytest.approx(life) and (True, True, True) in page.values["count"]
    assert [page.values[step][-1] for step in ("mean", "spread")] == pytest.approx([mean, sd])
    assert plan.predictions[0].truth == pytest.approx(life[about]) and f"is {mode} draws" in plan.predictions[1].why
    assert page.find(DistributionChart, "count")[0].exact == plan.predictions[0].truth
    assert all(f"**{figure}**" in page.text("count") for figure in (f"{mean:.2f}", f"{sd:.2f}", mode))
    assert f"before draw {about}: {percent(sum(life[x] for x in life if x < about))}" in page.text("usual")
    assert f"the mean is {mean:.1f}" in worksheet(plan, key=True)

    rules = page.find(ByHand)[0].game.variant
    assert (rules.bag, rules.rules.capacity) == (bag, capacity)
    for text in (page.text("predict"), worksheet(plan)):
        assert f"more than {capacity}" in text and all(f"{count} {colour}" in text for colour, count in bag.items())
    assert ("Roll a die" in plan.by_hand) == (bag is EVEN)

    near = page["near_its_end"](rules)
    assert "A1: 1 red (breach), 1 green (spill), 1 blue (overload), 1 orange (fire)." in str(near.state)
    assert (near.variant.bag, near.variant.rules.capacity) == (bag, 4 + 2)
    assert "standard deviation" not in page.text("mean"), "That is for the student to find in the next step."
    hit = Fraction(bag["yellow"], sum(bag.values()))
    short = [hit, (1 - hit) * hit, (1 - hit) ** 2]
    middle = short[0] + 2 * short[1] + 3 * short[2]
    variance = short[0] + 4 * short[1] + 9 * short[2] - middle**2
    asked = [question.answer for view in page.find(WorkItOut) for question in view.variant.values()]
    assert asked == pytest.approx([*short, middle, variance, sqrt(variance), 80])
    fastest = 80 * prod(Fraction(bag[colour], sum(bag.values())) for colour in HAZARDS)
    assert fastest == pytest.approx(life[5]) and rf"{{{fastest.denominator}}}$$" in page.text("further")

    rng = random.Random(1)
    assert sum(page["one_lifetime"](rng) for _ in range(400)) / 400 == pytest.approx(mean, abs=3 * sd / 20)
    (runs,) = page.find(Histogram)
    runs.restore([1, 1])
    assert runs.tallies["Lifetime, in draws"] == {page["one_lifetime"](random.Random(1)): 1}


def test_the_boxes_take_rounded_working_and_name_the_slips():
    short = Reading(4)["short"]
    *_, third = chances_to_find(short).values()
    (mean,), (variance, sd) = mean_to_find(short).values(), spread_to_find(short).values()
    for question, right, wrong, advice in [
        (third, "25/36", "25/216", "no room"),
        (mean, "2.53", "2", "same weight"),
        (variance, "0.58", "2.84", "Weight each"),
        (sd, "0.76", "0.583", "square root"),
    ]:
        assert question.review([right]).right and advice in question.review([wrong]).slip


@pytest.mark.parametrize(
    ("bag", "capacity", "why"),
    [(EVEN | {"red": 0}, 30, "all five"), (EVEN, 10, "long tail"), (EVEN | {"red": 2}, 30, "long tail")],
)
def test_a_set_up_that_would_make_the_words_false_is_refused(bag, capacity, why):
    with pytest.raises(StationError, match=why):
        Reading(4, f"bag, capacity = {bag}, {capacity}")


def test_other_bags_follow_the_menu():
    app = App(4).predict().turn_to("bags")
    app.lesson.bag_chooser.children[0].value = "skittles"
    chart = app.find(DistributionChart)[-1]
    assert dict(chart.distribution) == pytest.approx(by_counting(dict.fromkeys(HAZARDS, 1), 30))
