"""Work from several browsers, with messages repeated, late and lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.course.work import Work
from station.errors import StationError
from station.live.sheets import WorkSheet

EMPTY = WorkSheet(work=Work(lesson=1))
EDITS = st.lists(st.tuples(st.sampled_from(["try", "write", "run", "turn"]), st.sampled_from(["", "a", "?", "ab"])))


def work(**parts):
    return Work(lesson=1, **{"predictions": {"eaten": "1/5"}} | parts)


def versions(edits):
    """What one browser has after each edit."""
    now = work()
    for kind, text in edits[:15]:
        yield now.model_copy(deep=True)
        if kind == "try":
            now.add_try("q", text)
        elif kind == "run":
            now.kept["runs"] = [len(text), 100]
        else:
            setattr(now, "explanation" if kind == "write" else "step", text)
    yield now


@given(EDITS, st.lists(st.integers(0, 15)), st.lists(st.integers(0, 15)))
def test_whatever_is_lost_repeated_or_late_the_class_has_just_what_the_browser_has(edits, early, late):
    sent, sheet = list(versions(edits)), EMPTY
    for place in [*early, len(sent) - 1, *late]:
        sheet = sheet.hearing("a", place % len(sent) + 1, sent[place % len(sent)])
    assert sheet.work == sent[-1]


def test_a_browser_that_is_behind_undoes_nothing():
    old = work(explanation="First", kept={"runs": [1, 100]})
    new = work(explanation="Better", kept={"runs": [1, 200]}, answers={"7B": {"q": ["1/2"]}}, step="practise")
    sheet = EMPTY.hearing("a", 1, old).hearing("b", 1, old).hearing("b", 2, new)
    assert sheet.hearing("a", 2, old).work == new
    assert sheet.hearing("c", 1, Work(lesson=1)).work == new


def test_two_browsers_work_is_joined():
    one = work(explanation="From home.", answers={"7B": {"q": ["1/2", "?"], "r": ["1"]}}, kept={"x": 1})
    other = work(explanation="From school.", answers={"7B": {"q": ["1/2", "1/3"]}}, kept={"y": 2})
    sheet = EMPTY.hearing("a", 1, one).hearing("b", 1, other)
    assert sheet.work.answers == {"7B": {"q": ["1/2", "?", "1/3"], "r": ["1"]}}
    assert (sheet.work.explanation, sheet.work.kept) == ("From home.\n\nFrom school.", {"x": 1, "y": 2})
    typed_on = sheet.hearing("b", 2, other.model_copy(update={"explanation": "From school, too."}))
    assert typed_on.work.explanation == "From home.\n\nFrom school, too."
    assert sheet.hearing("b", 2, sheet.work).work == sheet.work


def test_starting_again_earns_no_second_go_and_loses_nothing():
    first = work(explanation="Mine", answers={"7B": {"q": ["1/2"]}})
    sheet = EMPTY.hearing("a", 1, first).hearing("a", 2, Work(lesson=1))
    again = sheet.hearing("a", 3, work(predictions={"eaten": "1/2"}, answers={"7B": {"q": ["1/5"]}})).work
    assert (again.predictions, again.explanation) == (first.predictions, "Mine")
    assert again.answers == {"7B": {"q": ["1/2", "1/5"]}}


@pytest.mark.parametrize(
    "part",
    [
        lambda n: {"kept": {f"view-{n}": "x" * 20_000}},
        lambda n: {"answers": {f"CODE {n}": {"q": ["1"]}}},
        lambda n: {"answers": {"7B": {"q": [f"{n}/2", f"{n}/3"]}}},
    ],
)
def test_many_small_messages_cannot_grow_work_without_end(part):
    sheet = EMPTY
    with pytest.raises(StationError, match="too large"):
        for number in range(1, 13):
            sheet = sheet.hearing(f"sender {number}", 1, work(**part(number)))
    assert number > 3 and len(sheet.senders) <= 6
