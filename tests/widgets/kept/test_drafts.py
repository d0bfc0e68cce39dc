"""The browser's store of drafts, and the names that tie each to its question."""

import json
import time

from tests.plans import plan
from tests.widgets.kept.tabs import within
from widgets import SampleSpace
from widgets.lesson.forms import Form
from widgets.lesson.lesson import Lesson

DAY = 86_400_000


def drafts(browser, action, *words, student="", prefix="", page="/lesson-1.html"):
    place = {"student": student, "prefix": prefix, "page": page}
    return browser.ask("drafts", None, place, action, *words).get("result")


def item(days_old, text="1/2"):
    return json.dumps({"time": time.time() * 1000 - days_old * DAY, "boxes": {"answer": text}})


def test_a_draft_belongs_to_its_student_site_page_and_question(browser):
    drafts(browser, "keep", "q", {"answer": "1/"}, student="ana")
    for place in ({"student": "ben"}, {}, {"student": "ana", "prefix": "/b/"}, {"student": "ana", "page": "/ask.html"}):
        assert drafts(browser, "recall", "q", **place) == {}
        drafts(browser, "forgetThisPage", **place)
    assert drafts(browser, "recall", "other", student="ana") == {}
    assert drafts(browser, "recall", "q", student="ana") == {"answer": "1/"}
    drafts(browser, "forgetThisPage", student="ana")
    assert browser.storage == {}


def test_old_and_damaged_drafts_are_cleared_whoever_left_them(browser):
    staying = {"station-lab-draft:lesson-1:recent": item(29), "station-lab:lesson-1:7B": "work"}
    going = {f"station-lab-draft:lesson-1:{n}": text for n, text in enumerate([item(31), "{", "null", "[]", "7"])}
    browser.clear(staying | going | {"station-lab-class-ben-draft:ask:q": item(31)})
    assert [drafts(browser, "recall", str(n)) for n in range(5)] == [{}] * 5
    assert drafts(browser, "recall", "recent") == {"answer": "1/2"}
    drafts(browser, "keep", "q", {})
    assert browser.storage == staying


def test_the_oldest_drafts_make_room(browser):
    for text, fitting in (("1", 100), ("1" * 40_000, 4)):
        browser.clear({f"station-lab-draft:lesson-1:{n}": item(n / 10, text) for n in range(1, 120)})
        drafts(browser, "keep", "0", {"answer": text})
        assert set(browser.storage) == {f"station-lab-draft:lesson-1:{n}" for n in range(fitting)}
    drafts(browser, "keep", "0", {"answer": "1" * 60_000})
    assert drafts(browser, "recall", "0") == {} and len(browser.storage) == 3


def test_another_bag_has_other_drafts_and_a_resume_code_has_none():
    def names(course):
        lesson = Lesson(course)
        assert lesson.resume_form.draft == ""
        return [form.draft for step in (lesson.predict(), lesson.practise()) for form in within(step, Form)]

    usual, other = names(plan(2)), names(plan(2).remake(bag={"orange": 3, "yellow": 1, "brown": 1}))
    assert usual == names(plan(2)) and len({"", *usual, *other}) == 1 + len(usual) + len(other)


def test_a_grid_for_another_bag_has_another_draft():
    def name(bag):
        return SampleSpace(bag, lambda hand: "red" in hand, fill_in=True).form.draft

    assert name({"red": 1, "blue": 2}) == name({"red": 1, "blue": 2}) != name({"red": 2, "blue": 2})
