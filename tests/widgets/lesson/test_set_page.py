"""The page that a problem set's link opens."""

import json
import re
from fractions import Fraction
from html import escape, unescape

import ipywidgets as ipw
import pytest

from station.course.marking import Markbook
from station.course.mine import ChangedLesson
from station.course.sets import ProblemSet, shipped_sets
from station.course.work import Work, read_work
from station.errors import StationError
from tests.examples import complaints, within
from tests.lessons.pages import App, press, words
from tests.problem_sets import MIXED, WORDS
from widgets import SetPage
from widgets.frame.copy_link import CopyLink
from widgets.lesson.linked_work import LinkedWork
from widgets.lesson.practice import QuestionCard, WrittenCard
from widgets.views.question.question_piles import QuestionPiles
from widgets.views.question.working_view import WorkingView

PAGE = "https://example.org/practice.html"
CODE = MIXED.to_code()


@pytest.fixture
def page_for(open_at):
    def opened(rest=f"?set={CODE}"):
        open_at(PAGE + rest)
        return SetPage()

    return opened


def cards(page):
    return within(page, QuestionCard | WrittenCard)


def labels(widget):
    return [each.description for each in within(widget, ipw.Button)]


def sent(widget):
    """All that the browser has of a widget, hidden or not, less its style sheets and scripts."""
    state = {name: value for name, value in widget.get_state().items() if name[0] != "_"}
    own = "" if str(state.get("value")).startswith("<style>") else unescape(json.dumps(state, ensure_ascii=False))
    return own + "".join(map(sent, getattr(widget, "children", ())))


def do_it_all(page):
    jar, choice, written, typed, _ = cards(page)
    jar.form.submit({"answer": "16/121"})
    jar.form.submit({"answer": "6/55"})  # 4/11 × 3/10
    choice.form.submit({"answer": "B"})
    written.box.value = f"Because {WORDS}"
    typed.form.submit({"answer": " Independent. "})
    return page


def test_a_set_is_done_handed_in_and_marked(page_for):
    page = do_it_all(page_for())
    assert "Practice: 2 out of 4. Question 1: right on try 2; 2: wrong; 3: written; 4: right; 5: not tried." in (
        words(page)
    )
    link = unescape(re.search('aria-label="Hand-in link">([^<]*)', page.desk.saver.value)[1])
    book = Markbook()
    assert book.add("link", link) == (1, [])
    assert [each.marked.score for each in book.students(*book.lessons)] == [2]

    again = page_for(link.removeprefix(PAGE))
    (card,) = within(again, LinkedWork)
    assert "Practice: 2 out of 4" in words(card) and f"Because {WORDS}" in words(card)
    assert "6/55" not in sent(again) and "Explanation" not in words(card)
    press(card, "Carry on with this work")
    assert again.desk.work == page.desk.work
    assert cards(again)[2].box.value == f"Because {WORDS}"


def test_nothing_of_an_answer_is_sent_until_its_problem_is_over(page_for):
    page = page_for()
    jar, choice, _, typed, table = cards(page)
    for card in (jar, typed, table):
        card.form.submit({"answer": "0.9"})
        card.form.submit({"answer": "0.8"})
    choice.form.submit({"pressed": "stuck"})
    secrets = ["6/55", "10.9", "One fewer", "independent", "17/61", "27.9"]
    assert not [each for each in [*secrets, "Notes for the key"] if each in sent(page)]
    assert not {"Try it 1,000 times", "Draw the working"} & set(labels(page))
    for card in (jar, choice, typed, table):
        card.form.submit({"pressed": "stuck"})
    assert all(each in sent(page) for each in secrets) and "Notes for the key" not in sent(page)


def test_a_problem_that_is_over_can_be_drawn_and_tried(page_for):
    jar = cards(do_it_all(page_for()))[0]
    press(jar, "Try it 1,000 times")
    (piles,) = within(jar, QuestionPiles)
    assert piles.trials == 1_000 and "of 1,000 trials" in words(jar) and "10.9%" in words(jar)
    press(jar, "Draw the working")
    assert within(jar, WorkingView) and not within(jar, QuestionPiles)
    press(jar, "Another like this")
    assert jar.question.answer != Fraction(6, 55) and "Draw the working" not in labels(jar)


def test_other_numbers_with_the_same_answer_wait_until_the_problem_is_over(page_for):
    coins = {
        "stages": [{"source": {"kind": "coins"}, "draws": 3}],
        "event": [{"test": "nth", "number": 1, "what": "heads"}],
    }
    vary = {"draws": {"low": "2", "high": "6"}}
    same = ProblemSet(title="Coins", problems=[{"sort": "ask", "question": coins, "vary": vary}])
    (card,) = cards(page_for(f"?set={same.to_code()}"))
    marked = card.question
    press(card, "Another like this")
    assert card.question is marked and card.notice.text == "Finish this one first."
    card.form.submit({"answer": "1/2"})
    press(card, "Another like this")
    assert card.question.text != marked.text


@pytest.mark.parametrize("letters", ["ABC", "BAC", "AAC"])
def test_clicking_through_the_choices_earns_nothing(page_for, letters):
    page = page_for()
    choice = cards(page)[1]
    for fields in ({}, {"answer": "Z"}, *({"answer": letter} for letter in letters)):
        choice.form.submit(fields)
    assert page.desk.work.tries("q2") == [letters[0]] and "2: wrong" in words(page)


def test_the_teachers_words_stay_text_and_a_table_is_a_table(page_for):
    page = page_for()
    assert escape(f"It stays {WORDS}") in cards(page)[1].form.html
    cards(page)[3].form.submit({"pressed": "stuck"})
    html = "".join(each.value for each in within(do_it_all(page), ipw.HTML) if "<style>" not in each.value)
    assert "<img" not in html and "<u>" not in html and "<math" not in html and "<strong>bold" not in html
    assert html.count(escape(WORDS)) == 6
    assert '<tr><th scope="row">&lt;u&gt;Juniors</th><td>14</td><td></td><td>32</td></tr>' in html


@pytest.mark.parametrize(
    "rest",
    [
        f"?set={CODE[:-9]}",
        f"?set={CODE[:90]}A{CODE[90:]}",
        "?set=é",
        "#work=SL4-ABC",
        f"#work={Work(lesson=2).to_code()}",
    ],
    ids=["cut", "changed", "odd", "cut hand-in", "a lesson's"],
)
def test_a_bad_link_says_so_and_a_file_still_opens(page_for, rest):
    page = page_for(rest)
    assert "link cannot be opened" in complaints(page)[0] and not cards(page)
    with pytest.raises(StationError, match=r"notes.txt. cannot be opened"):
        page.upload.receive("notes.txt", b"hello")
    page.upload.receive("set.toml", MIXED.to_toml().replace("\n", "\r\n").encode("utf-8-sig"))
    assert len(cards(page)) == 5 and within(page, CopyLink)[0].parameters == {"set": CODE}


@pytest.mark.parametrize("module", ["set_page", "linked_work"])
def test_a_hand_in_that_takes_too_long_is_refused(page_for, monkeypatch, module):
    work = Work(lesson=MIXED.number, definition=CODE, answers={"9Z": {"q1": ["0.5"]}})
    monkeypatch.setattr(f"widgets.lesson.{module}.SECONDS_FOR_ONE", 0)
    assert "take too long to work out" in words(page_for(f"#work={work.to_code()}"))


def test_saved_work_opens_with_no_link(page_for):
    work = do_it_all(page_for()).desk.work
    page = page_for("")
    assert complaints(page) == []
    page.upload.receive(work.filename, work.to_json().encode())
    press(page, "Carry on with this work")
    assert read_work(page.desk.saver.code) == work


@pytest.mark.parametrize("name", list(shipped_sets()))
def test_each_shipped_set_can_be_done_for_full_marks(page_for, name):
    ready = shipped_sets()[name]
    page = page_for(f"?set={ready.to_code()}&code=7B")
    for card in within(page, QuestionCard):
        question = card.question
        card.form.submit(
            {"answer": str(question.answer) if question.sort == "number" else question.said(question.answer)}
        )
        if question.experiment:
            press(card, "Draw the working")
    assert complaints(page) == [] and f"{ready.plan.out_of} out of {ready.plan.out_of}" in words(page)


def test_the_cards_work_in_a_lessons_practice_step(open_at):
    changed = ChangedLesson(lesson=1, practice=MIXED, own_practice=False)
    open_at(f"https://example.org/lesson-1.html?mine={changed.to_code()}")
    app = App(1).predict().turn_to("practise")
    press(cards(do_it_all(app.player))[0], "Draw the working")
    assert app.find(WorkingView) and "written-set-q3" in app.lesson._autosave.fields
    ending = app.turn_to("finish").text()
    assert "Practice: 2 out of 4" in ending and "3: written" in ending
    assert "lesson-1.html#work=SL4" in app.lesson.saver.value
