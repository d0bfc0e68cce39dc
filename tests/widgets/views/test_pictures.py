"""Bags that can be counted, dice with pips, a chart's words as text, and what a young reader is shown."""

import random
import re
from fractions import Fraction
from itertools import combinations, cycle
from math import dist
from xml.etree import ElementTree

import pytest

from station.chance.estimates import wilson
from station.chance.item_pictures import bag_picture, chip, die, pouch
from station.course.lessons.bag import plan_for
from station.drawing.bag import MIDDLE, ROOM, places_for
from station.drawing.palette import candy_colour
from station.errors import StationError
from widgets import Axis, BagPicture, ByHand, CandyCounts, Chances, Chart, Plot, Rates, Stage
from widgets.frame import markup


def read(html, hidden):
    """What is seen while the class `hidden` is not."""

    def text(element):
        inside = "" if hidden in element.get("class", "") else (element.text or "") + "".join(map(text, element))
        return f" {inside} {element.tail or ''}"

    return " ".join(text(ElementTree.fromstring(f"<div>{html}</div>")).split())


def young(html):
    return read(html, "sl-detail")


def older(html):
    return read(html, "sl-simply")


def candies(svg, colour):
    paint = candy_colour(colour)
    dots = "".join(re.findall(f'<path d="([^"]*)" stroke="{paint}"', svg))
    return len(re.findall(f'<circle[^>]* fill="{paint}"', svg)) + dots.count("M")


@pytest.mark.parametrize("bag", [{"red": 3, "blue": 1}, {"red": 40, "white": 30}, {"red": 420, "white": 84}])
def test_every_candy_in_a_bag_is_drawn_and_each_that_has_gone_leaves_a_place(bag):
    svg = pouch(bag, gone=["red"] * 3)
    assert {colour: candies(svg, colour) for colour in bag} == bag
    assert svg.count('fill="none"') == 3


def test_the_items_in_a_bag_stay_inside_it_and_never_touch():
    rng = random.Random(1)
    for _ in range(60):
        counts = [rng.randrange(rng.choice([3, 9, 30])) for _ in range(rng.randint(1, 7))]
        pitch, places = places_for(counts)
        everywhere = [at for own in places for at in own]
        assert list(map(len, places)) == counts
        assert all(dist(*pair) > pitch - 1e-6 for pair in combinations(everywhere, 2))
        assert all(abs(at[n] - MIDDLE[n]) + pitch / 2 < ROOM[n] / 2 + 1e-6 for at in everywhere for n in (0, 1))


def test_a_vast_bag_is_a_small_picture_that_still_shows_its_rare_colour():
    html = bag_picture({"red": 10**15, "blue": 1})
    assert len(html) < 20_000 and candies(html, "blue") == 1 and "1,000,000,000,000,000 red" in older(html)


def test_a_die_has_pips_unless_it_has_more_than_six_faces():
    assert [die(face).count("<circle") for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert older(chip(5, range(1, 9))) == "5"


def test_a_name_in_a_picture_stays_text():
    assert "<u>" not in BagPicture({"<u>": 2}, hand=["<u>"], without={"<u>": ["<u>"]}).picture.value


def test_a_picture_that_cannot_be_true_is_refused():
    game = plan_for({"red": 4, "blue": 4}).position()
    with pytest.raises(StationError, match="than it held"):
        BagPicture({"red": 1}, without={"Eaten": ["red", "red"]})
    with pytest.raises(StationError, match="no chamber"):
        Stage(game, only="Z9")
    with pytest.raises(StationError, match="piles"):
        ByHand({"Once": game}, lambda drawn, _: drawn[0], shows="all")


def test_a_colour_is_tallied_with_its_own_candy():
    view = ByHand({"Once": plan_for({"red": 4, "blue": 4}).position()}, lambda drawn, _: drawn[0], into="A1")
    view.restore([{"Once": {"red": 3, "blue": 1}}, "Once", []])
    assert [view.tally.value.count(candy_colour(colour)) for colour in ("red", "blue")] == [3, 1]


def test_a_young_reader_gets_a_count_and_an_older_one_the_interval():
    results = cycle([True] * 5 + [False, None])
    view = Rates(lambda _: {"Fire": next(results)})
    view.run(7)
    assert "Fire 5 of 6 runs, 83%" in young(view.summary.value) and "n =" not in young(view.summary.value)
    assert "Fire 83.3% (43.6% to 97.0%, n = 6)" in older(view.summary.value)
    assert young(markup.estimate(wilson(1, 8))) == "13%" and young(markup.estimate(wilson(1, 500))) == "0.20%"
    assert young(markup.chance(Fraction(671, 1296))) == "51.8%" and young(markup.chance(Fraction(1, 4))) == "1/4 25.0%"


def test_a_p_value_is_a_detail_unless_chi_square_was_asked_for():
    gap, chi_square = (CandyCounts(measure=each, simulated=100, seed=1).result.value for each in ("gap", "chi-square"))
    assert "p =" not in young(gap) and "of 100" in young(gap)
    assert "p =" in older(gap) and "p =" in young(chi_square)


def test_a_charts_words_are_text_on_the_page_and_stay_in_its_file():
    title = "How many <reds> there were in the hand that was drawn"
    plot = Plot(Axis(title, whole=True), Axis("Chance", low=0, percent=True))
    plot.bars({0: 0.25, 1: 0.5}, name="so far")
    chart = Chart(plot, "Bars.", width=300)
    blocks = [
        " ".join("".join(each.itertext()).split())
        for each in ElementTree.fromstring(f"<p>{chart.picture['words']}</p>")
    ]
    assert blocks == ["Chance", "so far", title]
    drawn, lifted = (
        " ".join(each.text for each in ElementTree.fromstring(chart.svg).findall(path))
        for path in ("{*}text", "{*}g[@class='words']/{*}text")
    )
    assert "Chance" not in drawn and "40%" in drawn and "Chance" in lifted and "<reds>" in lifted
    assert young(Chances({"Gas": Fraction(671, 1296)}).picture["words"]) == "Gas 51.8%"
