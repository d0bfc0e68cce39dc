import html
import io
import re
import subprocess
import sys
from fractions import Fraction as F

import ipywidgets as ipw
import openpyxl
import pytest
import traitlets

import station
import widgets
from station import Distribution, StationError
from station.chance.events import at_least, exactly, first, named, nth
from station.escape.bag import burning
from widgets import (
    BagSampler,
    BayesBars,
    CandyCounts,
    Chart,
    DistributionChart,
    IntervalLadder,
    MysteryBag,
    ProbabilityTree,
    SampleSpace,
    TwoWayTable,
)

SMALL = {"orange": 2, "yellow": 1, "brown": 1}
ROOMY = station.load("classic").replace(capacity=30, replacement=True)


def everything(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything(child)


def said(view):
    """All the words that the page is sent, in hidden widgets and charts too."""
    parts = [w.value for w in everything(view) if isinstance(w, ipw.HTML)]
    for chart in (w for w in everything(view) if isinstance(w, Chart)):
        told = [chart.alt, *cells(chart), *(spot["about"] for spot in chart.picture.get("spots", ()))]
        parts += [chart.svg, *map(html.escape, told)]
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", " ".join(parts))).split())


def cells(chart):
    return [text for row in chart.table for text in row]


def press(view, label):
    (button,) = [w for w in everything(view) if isinstance(w, ipw.Button) and w.description == label]
    button.click()


def test_the_sampler_settles_on_the_exact_value():
    view = BagSampler("mms-2008", "blue", seed=1)
    for label in ("Run 1", "Run 100", "Run 10,000"):
        press(view, label)
    assert (view.trials, view.exact) == (10_101, F(6, 25))
    assert view.estimate.value == pytest.approx(0.24, abs=0.015)
    assert view._band(F(1, 2), 100) == (0.4, 0.6)
    view.event.value = "red"
    assert (view.estimate.n, view.exact) == (10_101, F(13, 100))
    press(view, "Start again")
    assert (view.trials, view.estimate) == (0, None)


def test_candies_that_are_not_put_back_empty_the_bag():
    view = BagSampler({"red": 3, "blue": 5}, "red", replacement=False)
    press(view, "Run 100")
    assert (view.trials, view.estimate.value) == (8, 3 / 8)
    assert "empty after 8 draws" in view.notice.text


def test_the_gambler_is_right_only_when_the_bag_remembers():
    streak = first("red") & nth(2, "red") & nth(3, "red")
    view = BagSampler({"red": 4, "blue": 4}, nth(4, "red"), given=streak, n=4, seed=2)
    for put_back, chance in [(True, F(1, 2)), (False, F(1, 5))]:
        view.replacement.value = put_back
        view.run(10_000)
        assert view.exact == chance
        assert view.estimate.value == pytest.approx(float(chance), abs=0.05)


def test_long_hands_are_exact_when_the_event_only_counts_a_colour():
    assert float(BagSampler("classic", at_least(20, "blue"), n=60).exact) == pytest.approx(0.0012, abs=1e-4)
    assert "Too many hands" in said(BagSampler("classic", burning, n=12))


def test_editing_the_bag_moves_linked_views_and_a_bad_edit_loses_nothing():
    view, grid = BagSampler({"blue": 1, "red": 1}, "blue"), SampleSpace(event="red", replacement=True)
    traitlets.dlink((view, "variant"), (grid, "variant"))
    press(view, "Change the bag")
    view.editor.boxes["red"].value = 3
    assert (view.exact, grid.exact) == (F(1, 4), F(15, 16))
    view.editor.boxes["blue"].value = 0
    view.editor.boxes["red"].value = 0
    assert "nothing to draw" in view.notice.text
    view.editor.boxes["blue"].value, view.event.value = 1, "blue"
    assert (view.editor.boxes["red"].value, view.exact) == (3, F(1, 4))
    view.editor.new_colour.value = "Pink"
    press(view, "Add")
    assert view.exact == F(1, 5)
    view.editor.new_colour.value = "2 pink, 3 white"
    press(view, "Add")
    assert view.variant.bag == {"blue": 1, "red": 3, "pink": 3, "white": 3}
    view.editor.preset.label = "Skittles"
    assert (view.event.value, view.exact, grid.variant.hazards.overload) == ("yellow", F(1, 5), "purple")


def test_the_sample_space_shades_what_it_counts():
    view = SampleSpace(SMALL, burning, replacement=True)
    assert (view.chart.svg.count("✓"), "12/16 = 3/4" in said(view)) == (12, True)
    view.replacement.value = False
    assert (view.chart.svg.count("✓"), "10/12 = 5/6" in said(view)) == (10, True)
    view.replacement.value = view.by_colour.value = True
    assert re.findall(r"(\d+), burning", " ".join(cells(view.chart))) == ["4", "2", "2", "2", "2"]
    view = SampleSpace("classic", first("orange"), given=[None, burning], replacement=True)
    view.given.index = 1
    assert (view.exact, " ".join(cells(view.chart)).count("ruled out")) == (F(5, 11), 25)
    assert SampleSpace("classic").exact == F(923, 3018)


def test_the_tree_multiplies_and_adds():
    view = ProbabilityTree(SMALL, burning)
    assert view.paths == station.draws(SMALL, 2)
    assert "2/4 × 1/3 = 2/12" in said(view)
    assert "10/12 = 5/6" in said(view)
    grouped = ProbabilityTree("classic", at_least(2, "red"), n=3, colours="red", replacement=True)
    assert (len(grouped.paths), grouped.exact, "1/6 × 5/6 × 5/6 = 25/216" in said(grouped)) == (8, F(2, 27), True)
    with pytest.raises(StationError, match="share a branch"):
        ProbabilityTree("classic", burning, colours=["orange"])


def test_the_table_reads_both_ways_and_judges_independence():
    view = TwoWayTable("classic", burning, [first("orange"), exactly(2, "orange")], replacement=True)
    assert list(view.counts.values()) == [5, 6, 1, 24]
    assert "P(burning | first is orange) 5/6" in said(view)
    assert "P(first is orange | burning) 5/11" in said(view)
    view.b.index = 1
    assert "P(exactly 2 orange | burning) 1/11" in said(view)
    view = TwoWayTable("classic", first("red"), nth(2, "red"), replacement=True)
    assert "events are independent" in said(view)
    view.replacement.value = False
    assert "lowers it, so the two events are not independent" in said(view)


def test_the_distribution_chart_shades_slides_and_simulates():
    view = DistributionChart(ROOMY, shade=(5, 5), simulate=True, seed=1)
    assert (view.exact, "Mean 14.05" in said(view), "Likeliest 10" in said(view)) == (F(5, 486), True, True)
    assert "exactly 5 5/486" in said(view)
    view.slider.value = (15, view.slider.max)
    view.run(3000)
    assert view.exact == station.escape.lifetime(ROOMY).survives(14)
    assert sum(n for draws, n in view.seen.items() if draws >= 15) / 3000 == pytest.approx(float(view.exact), abs=0.035)
    blues = DistributionChart("classic", colour="blue", n=12, replacement=True, shade=(4, None))
    assert "4 or more 12.5%" in said(blues)
    blues.variant = "skittles"
    assert blues.exact == 0
    assert DistributionChart(Distribution("aab"), shade="a").exact == F(2, 3)


def test_the_ladder_catches_as_often_as_it_says():
    view = IntervalLadder("classic", "blue", n=20, method="textbook", samples=200, seed=1)
    assert round(float(view.coverage), 2) == 0.86
    caught = 0
    for _ in range(15):
        press(view, "New samples")
        assert view.caught == sum(each.low <= 1 / 6 <= each.high for each in view.intervals)
        caught += view.caught
    assert caught / 3000 == pytest.approx(0.86, abs=0.025)
    view.method.value = "wilson"
    assert view.coverage == station.draws("classic", 20, replacement=True, count="blue").chance(range(1, 7))


def test_how_you_learned_it_matters():
    clues = {"Blind": {"yours": 1, "right": 1}, "Told": {"yours": 0.5, "right": 1}}
    view = BayesBars(["yours", "left", "right"], clues, event="yours")
    assert view.exact == F(1, 2)
    view.clue.value = "Told"
    assert view.posterior == {"yours": F(1, 3), "right": F(2, 3)}
    assert "yours ✓ 1/3 1/2 1/6 1/3" in said(view)
    assert view.chart.table[1] == ["yours ✓", "1/3 (33.3%)", "1/2 (50.0%)", "1/6 (16.7%)", "1/3 (33.3%)"]


def test_bayes_bars_follow_a_game():
    state = station.circle.last_level(station.load("hidden-dots"), {"c2": 0, "c5": 1})
    view = BayesBars(state.view(0))
    assert len(view.posterior) == 6
    view.variant = state.play("lift c2").view(0)
    assert view.posterior == Distribution(state.play("lift c2").possible) != view.prior


def test_the_mystery_bag_keeps_its_secret_until_opened():
    view = MysteryBag({"teal": 1, "pink": 77_776}, notebook="lesson-5", seed=1)
    press(view, "Run 20")
    press(view, "Another bag…")
    assert view.estimates["pink"].n == 20
    assert not re.search(r"teal|\b77,?77[67]\b", " ".join(str(w.get_state()) for w in everything(view)))
    assert view.code not in said(view)
    press(view, "Open the bag")
    assert "77,776/77,777, caught" in said(view)


def test_a_class_link_carries_the_teachers_bag(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1:8866/voila/render/lesson-5.ipynb")
    teacher = MysteryBag(notebook="lesson-5")
    press(teacher, "Another bag…")
    teacher.editor.boxes["red"].value = 500
    monkeypatch.setenv("QUERY_STRING", re.search(r"lesson-5.ipynb\?(\S+)", said(teacher))[1])
    assert MysteryBag().variant.bag == {**station.load("classic").bag, "red": 500}
    monkeypatch.setenv("QUERY_STRING", "mystery=m1-cut")
    assert "whole bag code" in MysteryBag().notice.text


def test_candy_counts_start_with_wicklins_and_can_be_kept():
    view = CandyCounts(against="mms-2008", measure="chi-square", seed=1)
    assert all(words in said(view) for words in ("Rick Wicklin", "χ² = 17.353", "evidence against"))
    view.box.value = "Who,Red,Blue,Grape\nA,20,21,19\n"
    press(view, "Use these counts")
    assert "has no purple" in view.notice.text
    assert "has no purple" in CandyCounts(view.text, against="mms-2008").notice.text
    view.against.value = "equal"
    assert (view.test.statistic, view.trials, "fit the claim" in said(view)) == (pytest.approx(0.1), 10_000, True)
    again = CandyCounts()
    again.text = view.text
    assert again.variant.bag == view.variant.bag == {"red": 20, "blue": 21, "purple": 19}
    view.box.value = "red 3, blue lots"
    press(view, "Use these counts")
    assert "counts from before" in view.notice.text
    assert (view.box.value, view.counts.total) == ("red 3, blue lots", 60)
    view.variant = "tiny-bag"
    assert (view.counts.total, "Fewer than 5" in said(view)) == (12, True)


def test_an_uploaded_workbook_asks_which_sheet():
    book, data, view = openpyxl.Workbook(), io.BytesIO(), CandyCounts()
    for name, reds in [("7A", 10), ("7B", 30)]:
        for line in (["Red", "Blue"], [reds, 20]):
            (book[name] if name in book else book.create_sheet(name)).append(line)
    book.save(data)
    with view.reporting():
        view.upload.receive("class.xlsx", data.getvalue())
    assert "Choose one sheet" in view.notice.text
    view.sheet.value = "7B"
    assert (view.text, view.notice.text) == ("red 30, blue 20", "")


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda **held: BagSampler(SMALL, burning, n=2, replacement=False, **held), "5/6"),
        (lambda **held: SampleSpace(SMALL, **held), "5/6"),
        (lambda **held: ProbabilityTree(SMALL, burning, **held), "/12"),
        (lambda **held: TwoWayTable("classic", burning, first("orange"), replacement=True, **held), "11"),
        (lambda **held: DistributionChart(ROOMY, shade=(5, 5), **held), "5/486|14.05|8.3%"),
        (lambda **held: IntervalLadder("classic", "blue", **held), "16.7%|misses|catch the"),
        (lambda **held: BayesBars("classic", {"Warm": {"red": 1, "orange": 0.5}}, **held), "2/3"),
        (lambda **held: CandyCounts(against="mms-2008", measure="chi-square", **held), "17.353|evidence"),
    ],
)
def test_the_answer_is_not_sent_before_the_reveal(make, answer):
    view = make(revealed=False)
    assert not re.search(answer, said(view))
    view.reveal()
    assert re.search(answer, said(view))


@pytest.mark.parametrize("name", ["BagSampler", "SampleSpace", "ProbabilityTree", "TwoWayTable", "DistributionChart"])
def test_a_bag_that_gives_no_answer_hides_the_old_one_until_a_good_bag_comes(name):
    view = getattr(widgets, name)("classic", **({"n": 2, "replacement": False} if name == "BagSampler" else {}))
    view.variant = {"red": 1}
    assert (bool(view.notice.text), view._body.layout.display) == (True, "none")
    view.variant = "skittles"
    assert (view.notice.text, view._body.layout.display) == ("", None)


def test_names_stay_text():
    nasty = "<img src=x onerror=alert(1)> $\\oops{$"
    event = named(nasty, lambda hand: hand[0] == "red")
    views = [BagSampler("classic", event), SampleSpace("classic", event, given=event), ProbabilityTree(SMALL, event)]
    views += [TwoWayTable("classic", event, event), DistributionChart(Distribution([nasty]), label=nasty)]
    views += [BayesBars([nasty], {nasty: {nasty: 1}}), CandyCounts(f"A {nasty}\nRed,Blue\n1,2\n")]
    for view in views:
        assert "<img src=x" in said(view)
        assert not any("<img" in w.value for w in everything(view) if isinstance(w, ipw.HTML))


def test_opening_the_views_loads_nothing_heavy():
    script = """import sys, widgets
for name in "BagSampler SampleSpace ProbabilityTree TwoWayTable DistributionChart IntervalLadder BayesBars".split():
    getattr(widgets, name)()
widgets.MysteryBag(), widgets.CandyCounts(revealed=False)
print([name for name in ("numba", "numpy", "scipy", "pandas", "matplotlib") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
