import json

import pytest

from station import StationError
from station.course.counts import read_counts
from tests.course.test_counts_workbooks import ALL, BAGS, NO_BO, hide, workbook
from tests.widgets.views.test_views import press
from widgets import CandyCounts


@pytest.mark.parametrize("claim", ["mms-cleveland", {"red": 1, "blue": 1, "green": 2}])
def test_the_claim_the_measure_and_the_very_same_bags_come_back(claim):
    view, saved = CandyCounts("red 20, blue 25, green 30", against=claim, simulated=0), []
    view.observe(lambda change: saved.append(json.dumps(change.new)), "progress")
    view.against.value = "equal"
    view.against.value = claim
    view.measure.value = "chi-square"
    assert len(saved) == 3
    press(view, "Run 100")
    first = list(view._scores)
    view.run(1001)
    assert view._scores[:100] == first

    again, seen = CandyCounts(view.text, against=claim, simulated=50), []
    again.against.value = "equal"
    again.observe(lambda change: seen.append(change.new), "progress")
    again.carry_on(json.loads(saved[-1]))
    assert (again.against.value, again.trials, again._scores) == (claim, 1101, view._scores)
    assert (again.result.value, seen) == (view.result.value, [view.progress])
    view.reset()
    again.carry_on(json.loads(saved[-1]))
    assert again.trials == 0


def test_a_saved_claim_that_does_not_suit_the_counts_comes_back_with_its_message():
    view = CandyCounts("red 5, purple 9", simulated=0)
    view.against.value = "mms-2008"
    again = CandyCounts(view.text, simulated=0)
    again.carry_on(view.progress)
    assert (again.progress, again.notice.text) == (view.progress, view.notice.text)
    assert (again.against.value, "has no purple" in again.notice.text) == ("mms-2008", True)


@pytest.mark.parametrize("damage", [{"claim": "x.toml"}, {"measure": "x"}, {"seed": -1}, {"bags": 10**9}, None])
def test_damaged_progress_is_refused_and_changes_nothing(damage):
    view = CandyCounts(revealed=False)
    before = view.progress
    with pytest.raises(StationError, match="saved test"):
        view.carry_on(damage and {**before, "claim": "mms-2008", **damage})
    assert (view.progress, view.against.value) == (before, "equal")


WORKSHEET = "Väri,Havaittu,Odotettu\nred,14,10\nyellow,9,10\ngreen,7,10\n"


def shows_a_result(view):
    return "none" not in (view._body.layout.display, view._claim.layout.display)


@pytest.mark.parametrize("way", ["typed", "uploaded", "saved"])
def test_a_doubtful_column_gives_no_result_until_it_is_chosen_and_is_not_asked_about_again(way):
    view = CandyCounts(WORKSHEET if way == "saved" else "red 1, blue 2", simulated=0)
    if way == "typed":
        view.box.value = WORKSHEET
        press(view, "Use these counts")
    elif way == "uploaded":
        view.upload.receive("ours.csv", WORKSHEET.encode())
    view.carry_on({**view.progress, "measure": "chi-square"})
    assert (list(view.choice.ticks), view.waiting, shows_a_result(view)) == (["C"], True, False)
    with pytest.raises(StationError, match="until you choose"):
        view.counts.to_text()
    for ticked, total in ((False, 30), (True, 60)):
        view.choice.ticks["C"].value = ticked
        press(view, "Use this choice")
        assert (view.counts.total, view.progress["measure"], shows_a_result(view)) == (total, "chi-square", True)
        assert read_counts(view.text).colours == view.counts.colours
    press(view, "Use Wicklin's counts")
    assert (view.choice.ticks, view.text, view.box.value) == ({}, "", "")


def test_a_hidden_sheet_and_its_hidden_row_are_chosen_in_turn():
    def conceal(sheet):
        sheet.sheet_state = "hidden"
        hide(3)(sheet)

    view = CandyCounts("red 1, blue 2", simulated=0)
    with view.reporting():
        view.upload.receive("ours.xlsx", workbook(conceal, Notes=[["Hello"]], Old=BAGS))
    view.sheet.label = "Old (hidden)"
    assert (list(view.choice.ticks), shows_a_result(view)) == (["3"], False)
    for ticked, colours in ((True, ALL), (False, NO_BO)):
        view.choice.ticks["3"].value = ticked
        press(view, "Use this choice")
        assert view.counts.colours == CandyCounts(view.text, simulated=0).counts.colours == colours
        assert view.box.value == view.text


def test_a_choice_can_lead_to_another():
    rows = [f"{who},{colour},{n}" for who in ("Ada", "Average Joes") for colour, n in (("red", 4), ("blue", len(who)))]
    view = CandyCounts("\n".join(["Who,Colour,Määrä", *rows]), simulated=0)
    view.choice.ticks["C"].value = True
    press(view, "Use this choice")
    assert (list(view.choice.ticks), shows_a_result(view)) == (["C", "4"], False)
    view.choice.ticks["4"].value = True
    press(view, "Use this choice")
    assert view.text == "red 8, blue 15"


def test_a_bag_from_outside_ends_the_question():
    view = CandyCounts(WORKSHEET, simulated=0)
    view.variant = "tiny-bag"
    assert (view.counts.total, view.choice.ticks, shows_a_result(view)) == (12, {}, True)


def test_the_advice_for_another_kind_of_candy_names_a_choice_in_the_menu():
    view = CandyCounts("red 5, purple 9", against="mms-2008", simulated=0)
    view.against.label = view.notice.text.split('"')[-2]
    assert (view.notice.text, shows_a_result(view)) == ("", True)


@pytest.mark.parametrize(("measure", "strays"), [("gap", [653, 677]), ("chi-square", [497, 517])])
def test_work_saved_with_one_of_numpys_seeds_keeps_its_figures(measure, strays):
    saved = {"claim": "equal", "measure": measure, "seed": 2444712010, "bags": 2500}
    for expected in strays:
        view = CandyCounts("red 20, blue 25, green 33", simulated=0)
        view.carry_on(saved)
        assert f"{expected} of {saved['bags']:,} simulated bags" in view.result.value
        view.run(100)
        saved = view.progress
    view.reset()
    assert not view.progress["numpy"]
