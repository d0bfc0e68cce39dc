import json
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import pytest

from station.course.worksheet import worksheet
from station.errors import StationError
from tests.examples import complaints
from tests.lessons.pages import App, Reading, words
from widgets import ByHand, Rates, WhatIf, WorkItOut
from widgets.course.chance_line import WORDS, ChanceLine

SAMPLE = Path(__file__).parents[1] / "samples/chance-line-and-race-1.json"
OTHER_BAGS = 'bag_a, bag_b = ["pink", "pink", "brown"], ["pink"] * 4 + ["brown"] * 6'


def drop(line, card, place):
    line.controls.act(f"card {card}", None)
    line.controls.act(f"place {place}", None)
    return words(line)


@pytest.mark.parametrize(("first_cell", "a", "b"), [(None, (3, 5), (5, 10)), (OTHER_BAGS, (2, 3), (4, 10))])
def test_every_figure_follows_the_bags(first_cell, a, b):
    page, truths = Reading(12, first_cell), [F(*a), F(*b)]
    plan = page.lesson.plan
    assert [each.truth for each in plan.predictions] == ["Bag A", 1 - F(*a)]
    assert [page["chance_a"], page["chance_b"]] == truths == [each.answer for each in page["both"].values()]
    assert [each.exact for each in plan.pool()] == truths * 2
    for kits, size in (a, b):
        assert f"A bag of {kits} pink, {size - kits} brown" in page.text("predict")
        assert f"{kits} pink and {size - kits} brown" in worksheet(plan)
    assert f"A kit from A is {F(*a)}, and a kit from B is {F(*b)}. No kit from A is {1 - F(*a)}" in plan.counted()
    assert f"Bag B has {b[0]} kits, and bag A has only {a[0]}" in page.text("explain")
    assert page.find(ByHand)[0].game.variant.bag == {"pink": a[0], "brown": a[1] - a[0]}
    (rates,) = page.find(Rates)
    rates.restore([1, 3000])
    for name, truth in zip(rates.tallies, truths, strict=True):
        assert rates.rate(name).value == pytest.approx(truth, abs=2 * rates.rate(name).margin)


@pytest.mark.parametrize(
    ("a", "b"), [((3, 2), (6, 4)), ((3, 2), (2, 8)), ((3, 0), (5, 5)), ((0, 2), (5, 5)), ((3, 2), (15, 15))]
)
def test_bags_that_would_make_the_words_false_are_refused(a, b):
    with pytest.raises(StationError):
        Reading(12, f"bag_a, bag_b = {[['pink'] * kits + ['brown'] * others for kits, others in (a, b)]}")


def test_the_lines_and_the_boxes_agree_with_counting():
    page = Reading(12)
    line, picture, opposites = page.find(ChanceLine)
    assert {name: WORDS[line.place_of(name)] for name in line.chances} == {
        "Orange": "impossible",
        "Yellow": "unlikely",
        "Blue": "unlikely",
        "Red": "even chance",
        "Red or blue": "likely",
        "Any candy": "certain",
    }
    assert {name: picture.place_of(name) for name in picture.chances} == page["counts"]
    assert "/8" not in words(picture)
    assert [each.answer for each in page.find(WorkItOut, "fractions")[0].variant.values()] == [
        F(1, 8),
        F(3, 8),
        F(7, 8),
    ]
    assert list(opposites.chances.values()) == [F(4, 8), F(1, 8), F(7, 8), F(3, 8), F(5, 8)]
    assert r"1 - \frac{3}{8} = \frac{5}{8}" in page.text("not")


def test_a_card_stays_only_where_it_belongs_and_is_kept():
    app = App(12).predict().turn_to("not")
    (line,) = app.find(ChanceLine)
    assert "Not there" in drop(line, 2, 1) and line.filled["placed"] == []
    assert line.controls.html.count("sl-fits") == 7
    assert "Not yellow: 7 of the 8 candies" in drop(line, 2, 7)
    assert "take the chance away" not in app.text()
    again = App(12)
    again.lesson.resume(app.lesson.saver.code)
    (line,) = again.find(ChanceLine)
    for place in (4, 1, 3):  # The next card is picked up by itself.
        line.controls.act(f"place {place}", None)
        assert not line.done
    line.controls.act("place 5", None)
    assert line.done and "take the chance away" in again.text()


def test_the_sample_opens_and_damage_is_told():
    line = Reading(12).find(ChanceLine)[0]
    saved = json.loads(SAMPLE.read_text(encoding="utf-8"))["line"]
    line.restore(saved)
    assert line.filled == saved and not line.done and complaints(line) == []
    for damaged in (7, {}, {"placed": ["x"]}):
        with pytest.raises(StationError, match="damaged"):
            line.restore(damaged)


def test_the_bags_that_fill_the_order_are_those_of_the_key():
    plan = Reading(12).lesson.plan
    level = next(each for each in plan.mission.levels if each.name == "to_order")
    bags = [(r, b, g) for r, b, g in product(range(1, 13), repeat=3) if 4 * r == r + b + g <= 12 and b == 2 * g]
    assert bags == [(1, 2, 1), (2, 4, 2), (3, 6, 3)] == sorted(level.winners())
    assert "1 red, 2 blue and 1 green" in plan.counted() and "Mission" not in plan.cut


@pytest.mark.parametrize(
    ("extra", "verdict"), [(2, "7 kits in 12 . That is worse"), (3, "8 kits in 13 . That is better")]
)
def test_three_more_kits_beat_bag_a(extra, verdict):
    page = Reading(12)
    assert "which takes 3." in page.lesson.plan.extension
    (what_if,) = page.find(WhatIf)
    what_if.slider.value = extra
    assert verdict in words(what_if)


def test_the_slider_always_reaches_a_bag_that_wins():
    bags = 'bag_a, bag_b = ["pink"] * 3 + ["brown"], ["pink"] * {} + ["brown"] * 8'.format
    with pytest.raises(StationError, match="closer"):
        Reading(12, bags(4))
    page = Reading(12, bags(5))
    (what_if,) = page.find(WhatIf)
    what_if.slider.value = 20
    assert "which takes 20." in page.lesson.plan.extension and "That is better" in words(what_if)


def test_one_kit_is_singular():
    plan = Reading(12, 'bag_a, bag_b = ["pink", "brown"], ["pink"] * 2 + ["brown"] * 3').lesson.plan
    assert plan.predictions[0].why.startswith("Bag A has 1 kit in 2.")
