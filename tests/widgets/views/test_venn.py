import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import dist

import pytest

from station.drawing.scene import Disc, Label, Polyline
from station.drawing.venn import PLACES, venn_scene, venn_words
from station.errors import StationError
from tests.widgets.views.test_filling import send
from tests.widgets.views.test_views import said
from widgets import VennDiagram

COUNTS = {(True, False): "369", (True, True): "302", (False, True): "368", (False, False): "256"}


def region_at(scene, x, y):
    circles = [each for each in scene.shapes if isinstance(each, Disc) and each.stroke]
    return tuple(dist((x, y), (each.x, each.y)) < each.radius for each in circles)


def labels(scene):
    return [each for each in scene.shapes if isinstance(each, Label)]


def test_each_figure_is_in_its_region_and_in_the_label():
    scene = venn_scene(["gas", "fire"], COUNTS, [(True, True)])
    found = {each.text: region_at(scene, each.x, each.y) for each in labels(scene)}
    assert all(found[text] == region for region, text in COUNTS.items())
    told = venn_words(["gas", "fire"], COUNTS, [(True, True)])
    assert told.endswith("Only gas: 369. Both: 302, shaded. Only fire: 368. Neither: 256.")


@pytest.mark.parametrize("size", range(5))
def test_stripes_cross_the_shaded_regions_and_no_other(size):
    for shaded in combinations(PLACES, size):
        scene = venn_scene(["a", "b"], {}, shaded)
        ends = [each.points for each in scene.shapes if isinstance(each, Polyline)]
        assert {region_at(scene, (x + u) / 2, (y + v) / 2) for (x, y), (u, v) in ends if u - x > 3} == set(shaded)


def test_three_circles_have_each_figure_and_each_stripe_in_its_region():
    figures = {region: str(number) for number, region in enumerate(product((True, False), repeat=3))}
    for shaded, figure in figures.items():
        scene = venn_scene("abc", figures, [shaded])
        assert [region_at(scene, each.x, each.y) for each in labels(scene) if each.text == figure] == [shaded]
        ends = [each.points for each in scene.shapes if isinstance(each, Polyline)]
        assert {region_at(scene, (x + u) / 2, (y + v) / 2) for (x, y), (u, v) in ends if u - x > 3} == {shaded}
    assert "Only a and c: 2. All three: 0, shaded." in venn_words("abc", figures, [(True, True, True)])


def test_long_names_wrap_whole():
    name = "at least 2 of the three cards drawn are hearts"
    lines = [each.text for each in labels(venn_scene([name, "b"], {(True, False): "1,234,567,890"}))]
    assert name not in lines and " ".join(lines) == f"{name} b 1,234,567,890"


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
        assert str(view.exact) in said(view)
    with pytest.raises(StationError, match='"just one" or "neither"'):
        VennDiagram(shade="or")


def test_the_view_holds_its_answer_back():
    view = VennDiagram("classic", n=4, replacement=True, revealed=False)
    assert not re.search("302|369|671|65/81", said(view))
    view.reveal()
    assert "1,040/1,296 = 65/81" in said(view)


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
