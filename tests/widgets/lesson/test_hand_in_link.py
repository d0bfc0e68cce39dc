"""The link that a student hands in, and the card that it opens."""

import re
from html import unescape
from pathlib import Path

import ipywidgets as ipw
import pytest

from station.course.questions import STUCK
from station.course.setups import fitted
from station.course.work import Work, read_work
from station.formats.resources import NOTEBOOKS
from tests.examples import within
from tests.lessons.pages import App, words
from tests.plans import LESSONS, plan
from widgets import Lesson
from widgets.frame import host
from widgets.lesson.linked_work import LinkedWork
from widgets.lesson.marks_view import Marks
from widgets.lesson.saver import LONGEST_LINK

SAMPLE = (Path(__file__).parents[2] / "samples" / "hand-in-link-2.txt").read_text(encoding="utf-8").strip()
PAGE = "https://example.org/lab/lesson-1.html"


def offered(lesson):
    return unescape(re.search('aria-label="Hand-in link">([^<]*)', lesson.saver.value)[1])


def is_warned(lesson):
    return " hidden" not in re.search('<p class="sl-long-link"[^>]*>', lesson.saver.value)[0]


def buttons(widget):
    return {button.description: button for button in within(widget, ipw.Button)}


@pytest.fixture
def card_for(open_at):
    def opened(work):
        open_at(f"https://example.org/lesson-{work.lesson}.html#work={work.to_code()}")
        return within(Lesson(plan(work.lesson)), LinkedWork)[0]

    return opened


@pytest.mark.parametrize("place", [host.Host(), host.VoilaHost(f"http://localhost/lesson-1#work={SAMPLE}", "")])
def test_a_server_that_will_be_gone_offers_no_link(monkeypatch, place):
    monkeypatch.setattr(host, "_chosen", place)
    assert (place.work_link("lesson-1", "SL2-A-END"), place.linked_work) == (None, None)
    app = App(1).predict().turn_to("finish")
    assert "Copy my resume code" in app.text() and "link" not in app.text() + app.lesson.resume_form.html


def test_the_link_holds_the_newest_work_and_nothing_of_the_address_it_came_by(open_at):
    open_at(f"{PAGE}?code=7b&token=secret#work={Work(lesson=1, name='Ana').to_code()}")
    app = App(1).predict().turn_to("finish")
    assert offered(app.lesson) == f"{PAGE}#work={app.lesson.work.to_code()}"
    assert (read_work(offered(app.lesson)).step, read_work(offered(app.lesson)).code) == ("finish", "7B")
    assert "Copy my hand-in link" in app.text() and "the link, the file or the code" in app.text()


@pytest.mark.parametrize("over", [0, 1])
def test_a_link_over_the_limit_points_to_the_file(open_at, over):
    open_at(PAGE)
    room = LONGEST_LINK - len(offered(Lesson(plan(1))))
    open_at(PAGE.replace("lab", "lab" + "x" * (room + over)))
    assert is_warned(Lesson(plan(1))) == bool(over)


@pytest.mark.parametrize("fragment", ["", "#", "#workshop", "#top=1"])
def test_another_fragment_opens_no_card(open_at, fragment):
    open_at(PAGE + fragment)
    assert within(Lesson(plan(1)), LinkedWork) == []


@pytest.mark.parametrize("address", [SAMPLE, SAMPLE.replace("=", "%3D")], ids=["plain", "escaped"])
def test_the_sample_link_opens_a_card(open_at, address):
    open_at(address)
    (card,) = App(1).find(LinkedWork)
    for part in (
        "Work from Zoë Practice: 2 out of 4. Class code 7B.",
        "Question 1: right Question 2: right on try 2",
        f"{plan(1).predictions[0].text} Blue is more likely",
        f"{plan(1).predictions[1].text} 50%",
        "The bag only remembers if you eat them.",
    ):
        assert part in words(card)


def test_the_browsers_own_work_stays_until_the_link_is_taken_up_and_undo_brings_it_back(open_at):
    open_at(SAMPLE)
    app, mine = App(1), fitted(Work(lesson=1, name="Ben", explanation="Mine."), plan(1))
    app.lesson._autosave._take_stock({"stored": mine.to_json()})
    assert app.lesson.work == read_work(app.lesson._autosave.text) == mine
    buttons(app.lesson)["Carry on with this work"].click()
    assert app.lesson.work == fitted(read_work(SAMPLE), plan(1))
    assert (app.step, app.find(LinkedWork)) == ("practise", [])
    buttons(app.lesson)["Undo that"].click()
    assert app.lesson.work == mine


def test_closing_the_card_changes_nothing_else(open_at):
    open_at(SAMPLE)
    app = App(1)
    buttons(app.lesson)["Close"].click()
    assert (app.find(LinkedWork), app.lesson.work) == ([], fitted(Work(lesson=1), plan(1)))


@pytest.mark.parametrize("number", LESSONS)
def test_the_card_gives_no_answer_away(card_for, number):
    course, work = plan(number), Work(lesson=number)
    first, *others = questions = course.questions(work.code)
    work.answers = {work.code: {first.name: [str(first.answer)]} | {each.name: [STUCK] * 2 for each in others}}
    said = words(card_for(work))
    assert "Work with no name" in said and "Question 1: right Question 2: saw solution" in said
    for prediction in course.predictions:
        said = said.replace(" ".join(prediction.text.split()), "")
    secrets = [text for each in course.predictions for text in (each.key, each.why)]
    secrets += [text for each in questions for text in (each.key, each.working, str(each.answer))]
    assert [text for text in secrets if len(text) > 2 and text in said] == []


def test_the_card_shows_the_last_wrong_try(card_for):
    work = Work(lesson=1)
    work.add_try(plan(1).questions(work.code)[0].name, "0.0123")
    assert "Question 1: not yet (last try: 0.0123" in words(card_for(work))


def test_a_show_of_hands_is_listed_without_its_truth(card_for):
    said = words(card_for(Work(lesson=1, hands={"put-back": [17, 0, 9]})))
    assert "A show of hands: Blue is more likely: 17; Red is more likely: 9" in said and "equally" not in said


def test_the_card_names_the_class_code_that_earned_the_mark(card_for):
    said = words(card_for(read_work(SAMPLE).model_copy(update={"code": "8C"})))
    assert "2 out of 4. Class code 7B." in said


def test_what_a_student_typed_stays_text(card_for):
    typed = "<IMG SRC=X> **A** $1$"
    card = card_for(Work(lesson=1, name=typed, code=typed, explanation=typed, predictions={"eaten": typed}))
    html = "".join(each.value for each in within(card, ipw.HTML))
    assert "<IMG" not in html and words(card).count(typed) == 4


@pytest.mark.parametrize(
    ("address", "message"),
    [
        (SAMPLE[:-40], "cut short or changed"),
        (SAMPLE[:100] + SAMPLE[101:], "cut short or changed"),
        (f"{PAGE}#work=", "cut short or changed"),
        (f"{PAGE}#work={Work(lesson=2).to_code()}", "from lesson 2, Two candies"),
        (SAMPLE.replace("SL2", "SL99"), "newer Station Lab"),
        (PAGE + '#work={"lesson":1,"<b>":1}', "<b>"),
    ],
    ids=["cut", "changed", "empty", "another lesson", "newer", "damaged"],
)
def test_a_bad_link_says_why_and_the_lesson_still_opens(open_at, address, message, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    open_at(address)
    app = App(1)
    (card,) = app.find(LinkedWork)
    assert "This hand-in link cannot be opened." in words(card) and message in words(card)
    assert list(buttons(card)) == ["Close"] and app.predict().turn_to("try_it").step == "try_it"


def test_both_boxes_take_a_link():
    lesson, marks = Lesson(plan(1)), Marks()
    lesson.resume_form.submit({"code": f"{SAMPLE} <{SAMPLE}>"})
    marks.act("typed/work", f"{SAMPLE} <{SAMPLE}>")
    marks.act("paste/work")
    assert lesson.work.name == "Zoë"
    assert "Zoë 2/4" in words(marks) and "Left out" not in words(marks)
