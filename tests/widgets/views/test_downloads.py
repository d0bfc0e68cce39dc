"""The pictures that the views offer for download: whole, plain, and with all their numbers for a screen reader."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import station
from station.chance.estimates import wilson
from station.chance.events import first, named
from station.drawing.lettering import BOLD, text_width
from station.escape.bag import burning
from tests.widgets.views.test_views import cells
from widgets import BayesBars, Chances, ProbabilityTree, SampleSpace, TwoWayTable, VennDiagram
from widgets.course.repeats import Estimates

NASTY = "<script>é & \x01 and a good many more words than one line holds"
CHARTS = {
    "sample-space": lambda: SampleSpace({"orange": 2, "yellow": 1, "brown": 9}, burning).chart,
    "two-way-table": lambda: TwoWayTable("classic", named(NASTY, burning), first("orange"), n=5).chart,
    "venn-diagram": lambda: VennDiagram("classic", n=4).chart,
    "probability-tree": lambda: ProbabilityTree({"orange": 2, "yellow": 1}, burning).chart,
    "bayes": lambda: BayesBars([1, NASTY], {NASTY: {1: 1, NASTY: Fraction(123, 4567)}}).chart,
    "a-six": lambda: Chances({"A six": Fraction(1, 6), NASTY: Fraction(1234, 5678)}),
    "how-often": lambda: Estimates({NASTY: wilson(1234, 10**6)}, "How often?"),
}


@pytest.mark.parametrize("room", [260, 370, 1000])
@pytest.mark.parametrize("name", CHARTS)
def test_a_picture_is_plain_shapes_and_text_that_stay_within_it(name, room):
    chart = CHARTS[name]()
    chart.room = room
    svg = ElementTree.fromstring(chart.svg)
    assert chart.picture["name"] == name
    assert {each.tag.partition("}")[2] for each in svg.iter()} <= {
        "svg",
        "g",
        "polygon",
        "polyline",
        "circle",
        "text",
        "tspan",
    }
    for text in svg.findall(".//{*}text"):
        wide = text_width(text.text or "", float(text.get("font-size")))
        wide *= BOLD if text.get("font-weight") == "700" else 1
        left = float(text.get("x")) - wide * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
        assert -1 <= left <= float(svg.get("width")) - wide + 1 and 0 < float(text.get("y")) < float(svg.get("height"))
        assert not "".join(text.itertext()).endswith("…")


@pytest.mark.parametrize("name", sorted(set(CHARTS) - {"probability-tree"}))
def test_a_screen_reader_gets_every_number_in_the_picture(name):
    chart = CHARTS[name]()
    drawn = " ".join(ElementTree.fromstring(chart.svg).itertext())
    numbers = r"\d[\d,./]*\d|\d"
    assert set(re.findall(numbers, drawn)) <= set(re.findall(numbers, " ".join([chart.alt, *cells(chart)])))


def test_a_grid_is_read_as_a_table_and_holds_its_answer_back():
    view = SampleSpace({"orange": 1, "red": 20}, "orange", given=first("red"), revealed=False)
    assert view.chart.table[2] == ["red", "red, then orange", "red, then red"]
    view.reveal()
    assert view.chart.table[1:] == [
        ["orange", "orange, then orange: cannot happen", "orange, then red: 1, ruled out"],
        ["red", "red, then orange: 1, at least 1 orange", "red, then red: 19"],
    ]


def test_a_grid_of_too_many_kinds_is_refused():
    with pytest.raises(station.StationError, match="room for 52 kinds"):
        SampleSpace(range(365))
