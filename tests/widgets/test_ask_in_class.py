"""A student's Ask page shows no answer that her teacher has not released, and locks no guess that she has not."""

import pytest

from station.ask.starts import first_questions
from tests.lessons.pages import words
from tests.widgets.test_ask import all_sent, guess
from widgets import Ask

BAG, DICE = first_questions()["bag"], first_questions()["dice"]


def hear(page, question=None, *, heard=True, **more):
    you = {"id": "a", "name": "Ana", "code": "7B", "pass": "AAAAAA"}
    status = {"kind": "status", "online": True, "heard": heard, "teacher": False, "class": "7B", "you": you}
    if question:
        asked = {"question": question.to_code(), "number": 1, "answer": "asked-1", "released": False, "guess": None}
        status["asked"] = asked | more
    page.class_bar.line.hear(status)


@pytest.fixture
def page(open_at):
    """It opens on the bag's question. `sent` has what it tells the class, and `shown` each exact answer it has had."""
    open_at("http://site.test/ask.html")
    page = Ask(seed=1)
    page.sent, page.shown = [], [page.exact.value]
    page.class_bar.line.send = page.sent.append
    page.exact.observe(lambda change: page.shown.append(change.new), "value")
    return page


def test_no_answer_shows_until_the_class_has_been_heard(page):
    hear(page, heard=False)
    assert "%" not in all_sent(page)
    hear(page)
    assert "6.9%" in words(page.exact)


@pytest.mark.parametrize("question", [BAG, DICE], ids=["the page's own", "another"])
def test_a_question_that_ends_unreleased_never_shows_an_answer(page, question):
    hear(page, heard=False)
    hear(page, question)
    hear(page)
    assert not any(page.shown) and "%" not in all_sent(page) and "has ended" in words(page.waiting)
    page.own_question.click()
    assert "6.9%" in words(page.exact)


def test_the_question_stays_out_of_the_address_the_menus_and_undo(page):
    link = page.link.link
    hear(page, DICE)
    assert "the total is 7" in words(page.sentence)
    assert (page.link.parameters["q"], page.link.link) == (BAG.to_code(), link)
    assert "the classic bag" in words(page.menus) and page.undo.disabled


def test_only_the_button_sends_a_guess_and_one_that_is_not_sent_stays_in_its_box(page):
    hear(page, DICE)
    page.guess.value = "1"
    assert page.sent == []
    guess(page, "1/2")
    assert [each["guess"] for each in page.sent] == ["1/2"]
    page.class_bar.line.hear({"kind": "unsent"})
    assert "line to the class is down" in page.notice.text
    hear(page, DICE)
    assert (page.guess.value, page.notice.text) == ("1/2", "")


def test_a_draft_is_only_for_the_question_that_it_was_typed_at(page):
    hear(page, DICE)
    draft = {"draft": page.draft.draft, "text": "1/"}
    page.draft._handle_custom_msg(draft, [])
    assert page.guess.value == "1/" and page.sent == []
    page.guess.value = "1/6"
    page.draft._handle_custom_msg(draft, [])
    assert page.guess.value == "1/6"
    hear(page, DICE, number=2)
    page.draft._handle_custom_msg(draft, [])
    assert page.guess.value == ""
