"""Every view of chance with bags that are no game's, against a list of every way to pick single items."""

from collections import Counter
from fractions import Fraction
from html import escape
from itertools import permutations, product
from typing import NamedTuple

import ipywidgets as ipw
import pytest
import traitlets

import station
from station import Distribution, StationError
from station.chance import Bag
from station.chance.events import at_least, first
from station.chance.item_tokens import token_of
from station.core.bags import playable, read_bag
from station.course.counts.fit import fit
from station.escape import burning, lifetime
from tests.widgets.views.test_views import everything, press, said
from widgets import (
    BagSampler,
    BayesBars,
    DistributionChart,
    IntervalLadder,
    MysteryBag,
    ProbabilityTree,
    SampleSpace,
    TwoWayTable,
    VennDiagram,
)
from widgets.frame.charts.chart import Chart

DIE = Distribution(range(1, 7))
MARKUP = '<q a="b">Tom & Jo'
CARDS = [(rank, suit) for rank in ("A", 10) for suit in "♠♥"]
SMALL = {"orange": 2, "yellow": 1, "brown": 1}


class Case(NamedTuple):
    """A bag as a user gives it, its single items, two of them to ask about, and the name of the first."""

    source: object
    singles: list
    one: object
    other: object
    name: str

    def picks(self, n=2):
        return list(product(self.singles, repeat=n) if self.source is DIE else permutations(self.singles, n))

    def chance(self, test):
        return Fraction(sum(map(test, self.picks())), len(self.picks()))

    @property
    def share(self):
        return Fraction(self.singles.count(self.one), len(self.singles))


CASES = {
    "words": Case({"gas": 1, "light blue": 2}, ["gas", "light blue", "light blue"], "light blue", "gas", "light blue"),
    "die": Case(DIE, [1, 2, 3, 4, 5, 6], 6, 1, "6"),
    "cards": Case(CARDS, CARDS, (10, "♥"), ("A", "♠"), "10♥"),
    "mixed": Case([MARKUP, 0, 0, "Red"], [MARKUP, 0, 0, "Red"], 0, MARKUP, "0"),
}
each_bag = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
BLANKS = [
    lambda case, **more: SampleSpace(case.source, case.one, given=case.other, **more),
    lambda case, **more: ProbabilityTree(case.source, case.one, colours=[case.one, case.other], **more),
    lambda case, **more: TwoWayTable(case.source, case.one, case.other, **more),
    lambda case, **more: VennDiagram(case.source, case.one, case.other, **more),
    lambda case, **more: BayesBars(case.source, {"A clue": {case.one: 1, case.other: 0.5}}, event=[case.one], **more),
]


def markup_of(view):
    """All that the page is sent as HTML or SVG."""
    parts = [each.svg for each in everything(view) if isinstance(each, Chart)]
    parts += [each.value for each in everything(view) if isinstance(each, ipw.HTML)]
    parts += [each.description for each in everything(view) if getattr(each, "description_allow_html", False)]
    parts += [each.page.get("html", "") for each in everything(view) if each is getattr(view, "form", None)]
    return " ".join(parts)


def check_text(view):
    assert "<q" not in markup_of(view).lower() and "'♥'" not in said(view)


@each_bag
def test_the_grid_and_the_tree(case):
    expected = case.chance(lambda hand: case.one in hand)
    grid, tree = SampleSpace(case.source, case.one), ProbabilityTree(case.source, case.one)
    assert grid.exact == tree.exact == expected
    assert tree.paths == {hand: Fraction(n, len(case.picks())) for hand, n in Counter(case.picks()).items()}
    for view in (grid, tree):
        assert case.name in said(view)
        check_text(view)


@each_bag
@pytest.mark.parametrize("make", [TwoWayTable, VennDiagram])
def test_the_table_and_the_circles(case, make):
    view = make(case.source, case.one, first(case.other))
    assert Counter(view.counts) == Counter((case.one in hand, hand[0] == case.other) for hand in case.picks())
    check_text(view)


@each_bag
def test_the_sampler(case):
    single, pairs = BagSampler(case.source, case.one, seed=1), BagSampler(case.source, case.one, n=2, replacement=None)
    assert (single.exact, pairs.exact) == (case.share, case.chance(lambda hand: case.one in hand))
    for view in (single, pairs):
        view.run(500)
        press(view, "Change the bag")
        check_text(view)
    assert abs(single.estimate.value - case.share) < 0.08 and single.event.label == case.name


@each_bag
def test_the_chart_and_the_intervals(case):
    chart = DistributionChart(read_bag(case.source), colour=case.one, n=2, simulate=True, seed=1)
    assert dict(chart.distribution) == dict(Distribution([hand.count(case.one) for hand in case.picks()]))
    chart.run(200)
    assert set(chart.seen) <= set(chart.distribution) and chart.seen.total() == 200
    intervals = IntervalLadder(case.source, case.one, seed=1)
    assert intervals.caught == sum(float(case.share) in each for each in intervals.intervals) > 85
    for view in (chart, intervals):
        assert case.name in said(view)
        check_text(view)


@each_bag
def test_a_mystery_bag_and_its_code(case):
    view = MysteryBag(case.source, seed=1)
    again = MysteryBag(code=view.code, seed=1)
    for each in (view, again):
        each.run(100)
        each.reveal()
        check_text(each)
    assert again.variant.bag == Counter(case.singles) and again.seen == view.seen and case.name in said(again)


@each_bag
@pytest.mark.parametrize("make", BLANKS)
def test_filling_in(case, make):
    view = make(case, fill_in=True)
    for step in view._task.steps:
        assert not view.done
        right = {gap.name: str(gap.key) for gap in step.gaps if gap.key or gap.kind != "tick"}
        for entries in (dict.fromkeys(list(right)[:1], "0.987"), right):
            check_text(view)
            view.form._handle_custom_msg(
                {"action": "check", "edition": view.form.page["edition"], "entries": entries}, []
            )
    assert view.done and said(make(case)) in said(view)
    restored = make(case, fill_in=True)
    restored.filled = view.filled
    assert restored.done


@each_bag
@pytest.mark.parametrize("make", [BagSampler, SampleSpace, ProbabilityTree, TwoWayTable, VennDiagram, IntervalLadder])
def test_a_view_needs_nothing_but_the_bag(case, make):
    view = make(case.source)
    assert view.variant.bag == Counter(case.singles) and "burning" not in said(view)
    assert case is CASES["mixed"] or "cand" not in said(view).lower()


def test_users_text_shows_as_it_was_typed():
    assert escape(MARKUP) in markup_of(BagSampler([MARKUP]))


def test_a_plain_bag_of_colours_follows_the_usual_rules():
    grid, chart = SampleSpace({"Orange": 2, "Yellow": 1, "Brown": 1}), DistributionChart({"red": 20})
    assert (grid.exact, grid.replacement.value, grid.event.chosen) == (Fraction(5, 6), False, burning)
    assert VennDiagram(SMALL).counts == VennDiagram(SMALL, "yellow", "orange").counts
    assert chart.distribution == lifetime(station.load("classic").replace(bag={"red": 20}))
    with pytest.raises(StationError, match="cannot be played with this bag"):
        playable(range(3))


def test_linked_views_follow_from_a_variant_to_a_die_and_back():
    sampler, grid = BagSampler("classic"), SampleSpace("classic", lambda hand: hand[0] == hand[1])
    traitlets.dlink((sampler, "variant"), (grid, "variant"))
    sampler.variant = DIE
    assert (grid.exact, grid.replacement.layout.display, sampler.event.chosen) == (Fraction(1, 6), "none", 1)
    sampler.variant = range(1, 7)
    assert grid.exact == 0 and grid.replacement.layout.display != "none"
    with pytest.raises(StationError, match="no items to use up"):
        SampleSpace(DIE, replacement=False)
    with pytest.raises(StationError, match="too large to show"):
        sampler.variant = range(1000)


@pytest.mark.parametrize(
    ("bag", "typed", "expected"),
    [({"Light Blue": 1}, "2 light blue, gas", {"Light Blue": 3, "gas": 1}), ([1, 2], "2, 7", {1: 1, 2: 2, 7: 1})],
)
def test_the_editor_adds_to_any_bag(bag, typed, expected):
    view = BagSampler(bag)
    press(view, "Change the bag")
    view.editor.new_colour.value = typed
    press(view, "Add")
    assert view.variant == Bag(expected) and {item: box.value for item, box in view.editor.boxes.items()} == expected


def test_an_item_looks_like_itself():
    bags = [[6, 1, 2, 3, 4, 5], [6, 10], ["Heads", "Tails"], ["queen of hearts"], [("A", "♠")], ["Blue", "brown"]]
    tokens = [token_of(bag[0], bag) for bag in bags]
    looks = [(token.shape, token.face) for token in tokens]
    assert looks == [("die", "6"), ("number", "6"), ("coin", "H"), ("card", "Q♥"), ("card", "A♠"), ("candy", "Bl")]


def test_counts_of_any_items_are_tested_against_a_claim():
    rolls = fit([1] * 5 + [2, 3, 4, 5] * 10 + [6] * 15, DIE)
    assert (rolls.statistic, rolls.df) == (5, 5) and "colour" not in repr(rolls)
    assert fit({"Red": 30, "Blue": 10}, {"red": 1, "blue": 1}).expected == {"Red": 20, "Blue": 20}
    assert "10♥" in repr(fit(CARDS))


def test_an_item_may_share_its_name_with_the_branch_for_the_rest():
    bag = {"other colours": 1, "red": 3}
    assert BagSampler(bag, at_least(1, "other colours"), n=2).exact == Fraction(7, 16)
    with pytest.raises(StationError, match="branch for all the rest"):
        ProbabilityTree(bag, colours=["other colours"])
