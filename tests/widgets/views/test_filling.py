"""The four views with `fill_in=True`, driven by the messages that their form sends. Keys here are worked by hand."""

import json
import re
from fractions import Fraction
from functools import partial

import pytest

import station
from station import StationError
from station.chance.events import exactly, first, named
from station.escape.bag import burning
from tests.plans import setup
from tests.widgets.views.test_views import everything, said
from widgets import BayesBars, ProbabilityTree, SampleSpace, TwoWayTable, VennDiagram

mover, shows_stuck = setup(7)["puzzle"].mover, setup(7)["puzzle"].shows_stuck
SMALL = {"orange": 2, "yellow": 1, "brown": 1}
FIRES = ["x"] * 8 + ["x", "x", "", ""] * 2


def grid(bag=SMALL, replacement=True, **more):
    return SampleSpace(bag, burning, replacement=replacement, fill_in=True, **more)


def tree(replacement=False, **more):
    return ProbabilityTree(SMALL, burning, colours=["orange"], replacement=replacement, fill_in=True, **more)


def table():
    return TwoWayTable("classic", burning, [first("orange"), first("red")], replacement=True, fill_in=True)


def circles():
    return VennDiagram("classic", n=4, replacement=True, fill_in=True)


def bayes():
    clue = {"e2 is stuck": partial(shows_stuck, "e2", knows=True)}
    return BayesBars(range(6), clue, event=lambda turn: mover(turn) == "b3", event_name="yours", fill_in=True)


WORK = {
    grid: [FIRES],
    tree: [["2/4", "50%", "0.33", "2/3", "2 in 3", "1/3"], ["1/6", "4/12", "1/3", ".167"], ["10/12"]],
    table: [["5", "1", "6", "6", "24", "30", "11", "25"], ["5/6", "5/11"]],
    circles: [["369", "302", "369", "256"], ["65/81"]],
    bayes: [
        ["1/2", "0.5", "1", "1", "0", "0"],
        ["1/12", "1/12", "1/6", "1/6", "0", "0", "1/2"],
        ["1/6", "1/6", "1/3", "1/3", "0", "0"],
        ["1/3"],
    ],
}
ANSWERS = {grid: "12/16|3/4", tree: "10/12|5/6|1/3", table: r"5/11|\b24\b", circles: "65/81|1,040", bayes: "1/12|1/3"}
each_view = pytest.mark.parametrize("make", WORK)


def names(view):
    return re.findall(r'<input [^>]*?name="([^"]+)"', view.form.page["html"])


def send(view, action, texts=(), edition=None):
    edition = view.form.page["edition"] if edition is None else edition
    message = {"action": action, "edition": edition, "entries": dict(zip(names(view), texts, strict=False))}
    view.form._handle_custom_msg(message, [])
    return view.form.page


def tick(view, *labels):
    found = re.findall(r'aria-label="([^"]+) \(row', view.form.page["html"])
    return send(view, "check", ["x" * (label in labels) for label in found])


def sent(view):
    """All that the page has, with the tags left in: a title or a link is no place for an answer either."""
    states = [each.get_state() for each in everything(view) if "sl-gone" not in each._dom_classes]
    return str([[state.get(key) for key in ("value", "picture", "page")] for state in states])


@each_view
def test_right_work_finishes_the_picture_and_no_answer_is_sent_before(make):
    view = make()
    assert (view.done, view.filled) == (False, {})
    assert not re.search(ANSWERS[make] + "|sl-hit|href", sent(view))
    for texts in WORK[make]:
        assert (view.done, len(names(view))) == (False, len(texts))
        send(view, "check", texts)
    assert view.done
    assert re.search(ANSWERS[make], said(view))
    assert "You worked this out" in view.form.page["prompt"]
    assert len(json.dumps(view.filled)) < 400


@each_view
def test_the_answer_stays_away_when_the_work_is_wrong_or_taken_back(make):
    view = make()
    send(view, "check", ["x"] * 16)
    assert not re.search(ANSWERS[make], sent(view))
    view.show_me()
    assert re.search(ANSWERS[make], said(view))
    view.try_myself()
    assert not view.done
    assert not re.search(ANSWERS[make] + "|href", sent(view))


@each_view
def test_work_is_restored_from_any_point_onto_a_view_in_use(make):
    view, other, saved = make(), make(), []
    view.observe(lambda change: saved.append((json.dumps(change.new), view.done)), "filled")
    for texts in WORK[make]:
        send(view, "enter", texts[:1])
        send(view, "check", texts)
    assert saved[-1][1]
    for text, done in [*saved[::-1], ("{}", False)]:
        other.filled = json.loads(text)
        assert (other.filled, other.done) == (json.loads(text), done)
        assert done or other.form.page["entries"] == other.filled.get("entries", {})


def test_show_me_keeps_what_was_typed_and_exploring_leaves_the_task_alone():
    view = tree()
    assert view._when_done[0].layout.display == "none"
    send(view, "show", ["2/4", "oops"])
    assert (view.done, view._when_done[0].layout.display) == (True, None)
    assert "filled in for you" in view.form.page["prompt"]
    saved = view.filled
    view.replacement.value = True
    assert (view.filled, str(view.exact)) == (saved, "3/4")
    view.filled = {}
    view.filled = saved
    view.replacement.value = True
    page = send(view, "try")
    assert (view.done, view.replacement.value, list(page["entries"].values())) == (False, False, ["2/4", "oops"])


@pytest.mark.parametrize(
    "damage", [None, [], "x", {"entries": []}, {"entries": {"a": 1}}, {"passed": -1}, {"shown": "no"}, {"what": 1}]
)
def test_damaged_work_is_refused_and_changes_nothing(damage):
    view = tree()
    send(view, "enter", ["1/2"])
    before = view.filled, view.form.page
    with pytest.raises(StationError, match="damaged"):
        view.filled = damage
    assert (view.filled, view.form.page) == before


def test_work_for_another_task_is_dropped_and_claims_are_checked_afresh():
    view = grid()
    send(view, "check", FIRES)
    for other in (grid(replacement=False), grid({"orange": 1, "yellow": 2, "brown": 1}), tree()):
        other.filled = view.filled
        assert (other.filled, other.done) == ({}, False)
    view.filled = view.filled | {"entries": {"a0.0": "x", "nowhere": "x"}}
    assert (view.done, view.filled["entries"]) == (False, {"a0.0": "x"})


def test_a_new_bag_sets_a_new_task_and_one_with_no_answer_loses_nothing():
    view = grid(replacement=False)
    view.show_me()
    view.replacement.value = True
    saved = view.filled
    view.variant = {"red": 1}
    assert (view.form.layout.display, bool(view.notice.text), view.filled) == ("none", True, saved)
    view.variant = SMALL
    assert (view.form.layout.display, view.filled, view.done) == (None, saved, True)
    view.variant = {"orange": 1, "blue": 2}
    assert (view.done, view.filled, len(names(view)), view.chart.svg) == (False, {}, 6, "")


def test_a_message_from_a_picture_that_has_gone_is_left_out():
    view = tree()
    old = send(view, "enter", ["1/2"])["edition"]
    view.filled = {}
    send(view, "check", ["1/2"], old)
    assert view.filled == {}


def test_without_fill_in_a_view_is_done_and_keeps_no_work():
    view, other = SampleSpace(SMALL), grid()
    other.show_me()
    view.filled = other.filled
    view.show_me()
    view.try_myself()
    assert (view.done, view.filled, view.form) == (True, {}, None)


def test_show_me_reveals_a_view_that_was_held_back():
    view = grid(revealed=False)
    view.show_me()
    assert "12/16" in said(view)


def test_a_condition_is_ticked_first_among_36_equal_squares():
    view = SampleSpace("classic", exactly(2, "orange"), given=first("orange"), replacement=True, fill_in=True)
    assert re.findall(r'data-ways="(\d+)"', view.form.page["html"]) == ["1"] * 36
    tick(view, *(f"orange then {colour}" for colour in view.variant.bag))
    assert len(names(view)) == 6
    tick(view, "orange then orange")
    assert (view.done, str(view.exact)) == (True, "1/6")


def test_an_event_that_cannot_happen_is_right_with_no_ticks_and_no_event_is_refused():
    view = SampleSpace(SMALL, exactly(2, "yellow"), fill_in=True)
    send(view, "check")
    assert view.done
    with pytest.raises(StationError, match="something to tick"):
        SampleSpace(SMALL, None, fill_in=True)


def test_the_grid_names_what_was_overlooked_but_marks_no_empty_square():
    view = grid()
    assert send(view, "check")["summary"] == "Tick some squares first."
    page = tick(view, "orange then yellow", "yellow then brown")
    assert page["summary"] == "2 right, 1 wrong. There is more to find."
    assert sorted(mark for _, mark in page["marks"].values()) == ["right", "right", "wrong"]
    assert "other order" in page["notes"][-1]
    assert "look alike" in send(view, "check", ["x"] + [""] * 15)["notes"][0]
    assert "same colour" in send(view, "check", ["", "", "x", "x"] * 2 + FIRES[8:])["notes"][0]


def test_blanks_and_unreadable_entries_are_not_called_wrong():
    page = send(tree(), "check", ["1/2", " ", "no idea", "1/5"])
    assert page["summary"] == "1 right, 1 wrong, 1 unreadable, 3 still blank."
    assert len(page["marks"]) == 3


@pytest.mark.parametrize(
    ("make", "step", "texts", "advice"),
    [
        (tree, 0, ["", "", "2/4"], "stays out"),
        (tree, 0, ["", "", "2/3"], "Which colour did it lose"),
        (tree, 0, ["", "", "1/4"], "how many there are in all"),
        (tree, 0, ["", "", "0.3"], "rounded too far"),
        (tree, 0, ["1/2", "1/4"], "first branches do not add up to 1"),
        (tree, 0, ["50"], "add the % sign"),
        (partial(tree, True), 0, ["", "", "1/3"], "goes back"),
        (tree, 1, ["5/6"], "adds along the path"),
        (tree, 1, ["", "7/6"], "adds along the path"),
        (tree, 1, ["1/4", "1/4", "1/4", "1/6"], "paths do not add up to 1"),
        (tree, 2, ["3/4"], "not equally likely"),
        (tree, 2, ["1/2"], "A path is missing"),
        (tree, 2, ["1/6"], "does not happen"),
        (table, 0, ["", "", "11"], "changed places"),
        (table, 0, ["11"], "whole column"),
        (table, 0, ["5/36"], "That is a chance"),
        (table, 0, ["5", "1", "7"], "not the sum of its row"),
        (table, 0, ["5", "1", "", "6", "20"], "must add up to 36"),
        (table, 1, ["5/11"], "a row against a column"),
        (table, 1, ["", "5/36"], "the whole table"),
        (bayes, 0, ["1"], "sure to get this very clue"),
        (bayes, 0, ["", "", "1/3"], "the row given the clue"),
        (bayes, 1, ["2/3"], "multiply"),
        (bayes, 1, [""] * 6 + ["3"], "wrong column"),
        (bayes, 2, ["1/12"], "not scaled"),
        (bayes, 2, ["1/4"], "need not be equally likely"),
        (bayes, 2, ["0.2"] * 4 + ["0"] * 2, "rounded too far"),
        (bayes, 3, ["1/6"], "the column that is scaled"),
    ],
)
def test_a_known_slip_is_named(make, step, texts, advice):
    view = make()
    for right in WORK.get(make, [])[:step]:
        send(view, "check", right)
    assert advice in " ".join(send(view, "check", texts)["notes"])
    assert not view.done


@pytest.mark.parametrize("bag", [SMALL, {"orange": 9, "red": 1, "blue": 4}, "classic", "skittles"])
@pytest.mark.parametrize("replacement", [True, False])
def test_the_keys_agree_with_the_engine_for_any_bag(bag, replacement):
    pairs, one = station.draws(bag, 2, replacement=replacement), first("orange")
    space = grid(bag, replacement)
    ways = dict(zip(names(space), map(int, re.findall(r'data-ways="(\d+)"', space.form.page["html"])), strict=True))
    ticked = sum(ways[name] for name, gap in space._task.gaps.items() if gap.key)
    assert Fraction(ticked, sum(ways.values())) == pairs.chance(burning)
    _, paths, total = ProbabilityTree(bag, burning, replacement=replacement, fill_in=True)._task.steps
    assert ([gap.key for gap in paths.gaps], total.gaps[0].key) == (list(pairs.values()), pairs.chance(burning))
    readings = TwoWayTable(bag, burning, one, replacement=replacement, fill_in=True)._task.steps[1].gaps
    assert [gap.key for gap in readings] == [pairs.chance(burning, given=one), pairs.chance(one, given=burning)]


def test_rounding_is_no_fault_in_a_sum_and_is_not_carried_on():
    view = tree()
    assert send(view, "check", ["", "", "0.333", "0.67"])["notes"] == []
    assert "0.33" not in send(view, "check", WORK[tree][0])["html"]


def test_names_stay_text_in_the_blank_pictures():
    nasty = '"><img src=x> {oops}'
    event = named(nasty, lambda hand: hand[0] == "orange")
    views = [SampleSpace(SMALL, event, fill_in=True), TwoWayTable(SMALL, event, event, fill_in=True)]
    views += [BayesBars([nasty], {nasty: {nasty: 1}}, fill_in=True), ProbabilityTree(SMALL, event, n=1, fill_in=True)]
    send(views[-1], "check", ["1/2", "1/4", "1/4"])
    for view in views:
        assert "img src=x" in view.form.page["html"] + view.form.page["prompt"]
        assert "<img" not in view.form.page["html"]
