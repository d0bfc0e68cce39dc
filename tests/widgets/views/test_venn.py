import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import dist
from xml.etree import ElementTree

import pytest

from station.errors import StationError
from tests.lessons.pages import words
from tests.widgets.views.test_filling import send
from widgets import VennDiagram
from widgets.views.counting.venn import CENTRES, PLACES, RADIUS, venn

SVG = "{http://www.w3.org/2000/svg}"
COUNTS = {(True, False): "369", (True, True): "302", (False, True): "368", (False, False): "256"}


def region_at(x, y):
    return tuple(dist((x, y), centre) < RADIUS for centre in CENTRES)


def test_each_figure_is_in_its_region_and_in_the_label():
    picture = ElementTree.fromstring(venn("gas", "fire", COUNTS, [(True, True)]))
    found = {each.text: region_at(float(each.get("x")), float(each.get("y"))) for each in picture.iter(f"{SVG}text")}
    assert all(found[text] == region for region, text in COUNTS.items())
    assert picture.get("aria-label").endswith("Only gas: 369. Both: 302, shaded. Only fire: 368. Neither: 256.")


@pytest.mark.parametrize("size", range(5))
def test_stripes_cross_the_shaded_regions_and_no_other(size):
    for shaded in combinations(PLACES, size):
        strokes = re.findall(r"M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)", venn("a", "b", {}, shaded))
        ends = [tuple(map(float, stroke)) for stroke in strokes]
        assert {region_at((x + u) / 2, (y + v) / 2) for x, y, u, v in ends if u - x > 3} == set(shaded)


def test_long_names_wrap_whole_and_text_stays_text():
    name, nasty = "at least 2 of the three cards drawn are hearts", '<img src="x">'
    picture = ElementTree.fromstring(venn(name, nasty, {(True, True): nasty, (True, False): "1,234,567,890"}))
    lines = [each.text for each in picture.iter(f"{SVG}text")]
    assert name not in lines and " ".join(lines) == f"{name} {nasty} 1,234,567,890 {nasty}"


@pytest.mark.parametrize("put_back", [True, False])
def test_the_view_counts_every_hand_and_shades_what_is_chosen(put_back):
    bag = ["yellow", "yellow", "orange", "brown", "brown"]
    view = VennDiagram(bag, n=3, replacement=put_back)
    hands = list(product(bag, repeat=3) if put_back else permutations(bag, 3))
    found = [("yellow" in hand, "orange" in hand) for hand in hands]
    assert +Counter(view.counts) == Counter(found)
    for shade, how_many in {"either": (1, 2), "both": (2,), "just one": (1,), "neither": (0,)}.items():
        view.shade.value = shade
        assert view.exact == Fraction(sum(sum(each) in how_many for each in found), len(hands))
        assert str(view.exact) in words(view)
    with pytest.raises(StationError, match='"just one" or "neither"'):
        VennDiagram(shade="or")


def test_the_view_holds_its_answer_back():
    view = VennDiagram("classic", n=4, replacement=True, revealed=False)
    assert not re.search("302|369|671|65/81", words(view))
    view.reveal()
    assert "1,040/1,296 = 65/81" in words(view)


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ([["671", "302", "369", "256"]], "whole circle"),
        ([["369", "302", "369", "558"]], "inside the circles too"),
        ([["369", "302", "369", "1"]], "add up to 1,296"),
        ([["369", "302", "369", "256"], ["1342/1296"]], "overlap twice"),
        ([["369", "302", "369", "256"], ["738/1296"]], "takes in the ways with both"),
    ],
)
def test_slips_in_the_diagram_are_named(steps, advice):
    view = VennDiagram("classic", n=4, replacement=True, fill_in=True)
    for texts in steps:
        page = send(view, "check", texts)
    assert advice in " ".join(page["notes"]) and not view.done
