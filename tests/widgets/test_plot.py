"""Plots: where the marks land, what the ticks say, and data at its edges."""

import re
from math import inf, isfinite, nan
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import station
from station import Distribution
from station.course.marking.screen.guesses import chances_plot
from station.drawing import palette
from station.drawing.axis import Scale
from station.drawing.lettering import lines_of, text_width
from station.drawing.scene import Disc, Label, Polygon, Polyline
from station.errors import StationError
from tests.plans import plan
from widgets import Axis, CandyCounts, Chart, DistributionChart, Histogram, Plot
from widgets.views.candy.counts_chart import scores_plot
from widgets.workbench.sweeping import _BLUES, _heat_map


def labels(scene):
    return {shape.text: shape for shape in scene.shapes if isinstance(shape, Label)}


def bars(scene, paint):
    """Each bar's left, right, top and bottom. The first shape of a named kind is its sample in the key."""
    found = [list(zip(*s.points, strict=True)) for s in scene.shapes if isinstance(s, Polygon) and s.fill == paint]
    return [(min(xs), max(xs), min(ys), max(ys)) for xs, ys in found]


@pytest.mark.parametrize(
    ("axis", "values", "ticks"),
    [
        (Axis(low=0, percent=True), [0.33], "0% 10% 20% 30%"),
        (Axis(low=0, whole=True), [1, 2], "0 1 2"),
        (Axis(low=0), [1, 9000], "0 2,000 4,000 6,000 8,000"),
        (Axis(), [-0.3, 0.3], "−0.2 0 0.2"),
        (Axis(), [], "0 0.5 1"),
        (Axis(), [0, 0], "−1 −0.5 0 0.5 1"),
        (Axis(), [0.1 + 0.2, 0.3], "0.28 0.3 0.32"),
        (Axis(low=5, high=5), [5], "5 5.1 5.2 5.3 5.4 5.5"),
        (Axis(log=True), [0, 1, 5000], "1 10 100 1,000"),
        (Axis(log=True), [20, 50], "20 30 40 50"),
    ],
)
def test_ticks_are_round_numbers_as_people_write_them(axis, values, ticks):
    assert " ".join(Scale(axis, values).ticks(5).values()) == ticks


def test_a_bar_stands_on_its_tick_and_reaches_its_level():
    plot = Plot(Axis(whole=True), Axis(low=0, percent=True))
    plot.bars({3: 0.2, 4: 0.4, 5: 1e-9})  # The last is too small to see, and so is not drawn.
    scene = plot.scene(600, 300)
    words = labels(scene)
    for (left, right, top, bottom), place, level in zip(bars(scene, palette.ACCENT), "34", ("20%", "40%"), strict=True):
        assert ((left + right) / 2, top, bottom) == pytest.approx((words[place].x, words[level].y, words["0%"].y))


def test_a_log_axis_spaces_powers_evenly_and_a_dot_off_the_axis_is_left_out():
    plot = Plot(Axis(high=1000, log=True), Axis())
    plot.dots([(1, 0), (10, 0), (100, 0), (5000, 0)], palette.ACCENT)
    one, ten, hundred = (shape.x for shape in plot.scene(600, 300).shapes if isinstance(shape, Disc))
    assert ten - one == pytest.approx(hundred - ten)


numbers = st.floats(-1e15, 1e15).map(lambda value: round(value, 12))


@given(st.lists(st.tuples(numbers, numbers), max_size=4), st.booleans(), st.booleans(), st.integers(260, 900))
def test_any_numbers_are_drawn_inside_the_picture(points, whole, log, width):
    plot = Plot(Axis("x", whole=whole), Axis("y", log=log))
    plot.line(points, palette.ACCENT, "a line")
    plot.dots(points, palette.ACCENT)
    plot.bars(dict(points))
    plot.band({x: (y, inf) for x, y in points}, palette.ACCENT)
    scene = plot.scene(width, 200)
    for shape in scene.shapes:
        for x, y in shape.points if hasattr(shape, "points") else [shape[:2]]:
            assert isfinite(x + y) and 0 <= x <= scene.width and 0 <= y <= scene.height


def test_what_is_not_a_number_is_refused():
    with pytest.raises(StationError, match="not a number"):
        Plot(Axis(), Axis()).line([(0, 1), (1, nan)], palette.ACCENT)


def test_a_users_words_stay_text():
    nasty = '<b>"&\x07\ud800'
    plot = Plot.of_names(nasty, [nasty], Axis(nasty))
    plot.dots([(1, 0)], '"/><script/><g a="', nasty)
    svg = ElementTree.fromstring(Chart(plot, nasty).svg)
    assert [node.text for node in svg.findall(".//{*}text")].count('<b>"&  ') == 4
    assert not svg.findall(".//{*}script")


@pytest.mark.parametrize("text", ["a name that is much too long for two short lines", "红色的糖果" * 9, "W" * 50])
def test_a_long_name_wraps_and_shows_where_it_is_cut(text):
    first, second = lines_of(text, 14, 120, 2)
    assert text.startswith(first) and second.endswith("…")
    assert 60 < text_width(first, 14) <= 120 and text_width(second, 14) <= 120


def test_many_names_make_the_chart_higher_and_none_is_lost():
    names = [f"name {n}" for n in range(24)]
    chart = DistributionChart(Distribution(names)).chart
    chart.room = 340
    words = [node.text for node in ElementTree.fromstring(chart.svg).findall(".//{*}text")]
    assert set(names) <= set(words) and words.count("4.2%") == 24
    assert chart.picture["size"][1] > 24 * 20


def test_the_dark_bars_are_just_the_bags_that_stray_as_far():
    scene = scores_plot([2.0] * 3 + [8.0] * 2 + [10.0], 10, "gap").scene(600, 300)
    heights = [[bottom - top for *_, top, bottom in bars(scene, paint)[1:]] for paint in (palette.PALE, palette.ACCENT)]
    [[three, two], [one]] = heights
    assert (three, two) == pytest.approx((3 * one, 2 * one))


def test_a_histogram_shows_values_below_zero():
    histogram = Histogram(lambda rng: rng.choice([-6, -2, 3]), "Change", seed=1)
    histogram.run(19)
    assert len(bars(histogram._plot(histogram.tallies["Change"]).scene(600, 250), palette.ACCENT)) == 3
    assert "−6" in histogram.chart.svg


def test_a_test_with_no_bags_and_a_perfect_fit_has_a_chart():
    assert "ours" in CandyCounts("red 5, blue 5", simulated=0).chart.svg


def test_a_right_guess_is_drawn_on_the_truth():
    prediction = plan(2).predictions[0]
    shapes = chances_plot(prediction, [prediction.truth]).scene(640, 220).shapes
    truth = [shape for shape in shapes if isinstance(shape, Polyline) and shape.dash][-1]
    assert [shape for shape in shapes if isinstance(shape, Disc)][-1].x == pytest.approx(truth.points[0][0])


def test_a_heat_map_makes_no_strong_pattern_of_noise_and_keeps_its_numbers_on_a_phone():
    found = [station.wilson(160 + n % 10, 500) for n in range(48)]
    plot = _heat_map("Won", ["Capacity", "Players"], [list(range(12)), [2, 3, 4, 5]], found)
    shapes = plot.scene(378, 300).shapes
    cells = [shape.fill for shape in shapes if isinstance(shape, Polygon) and shape.fill in _BLUES]
    assert len(cells) == 48 and set(cells) <= set(_BLUES[3:6])
    assert sum(isinstance(shape, Label) and shape.text in ("32", "33", "34") for shape in shapes) == 48


def test_a_distribution_in_a_cell_has_a_bar_for_each_value_and_no_paper_of_its_own():
    die = Distribution(range(1, 7))
    html = (die + die)._repr_html_()
    svg = ElementTree.fromstring(html[html.index("<svg") : html.index("</svg>") + 6])
    levels = [[float(at.split(",")[1]) for at in bar.get("points").split()] for bar in svg.findall("{*}polygon")]
    heights = [max(each) - min(each) for each in levels]
    assert [round(height / heights[0]) for height in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [text.text for text in svg.findall("{*}text")][-11:] == [str(total) for total in range(2, 13)]


def test_a_distributions_bars_tell_their_value_and_chance_under_the_pointer():
    def tips(distribution):
        return re.findall("<title>(.*?)</title></polygon>", distribution._repr_html_())

    assert tips(Distribution([1, 2, 2, 4])) == ["1: 25.0%", "2: 50.0%", "4: 25.0%"]
    assert tips(Distribution(range(200)))[:2] == ["from 0: 1.0%", "from 2: 1.0%"]
