import json

import pytest

from station import StationError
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
    press(view, "Simulate 100")
    first = view._scores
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
