import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from widgets.views.venn import CENTRES, PLACES, RADIUS, venn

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
