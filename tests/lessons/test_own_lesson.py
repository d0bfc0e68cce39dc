"""A teacher's copy of the template is served, marked and printed, with no change to the package."""

import json
import re
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest

from station.course import LessonPlan, Prediction, Question, Slip
from station.course.catalogue import Catalogue
from station.course.marking import Markbook
from station.course.units import ORDER
from station.course.work import Work
from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from station.pages import app_cell, is_for_students
from tests.examples import complaints
from tests.gradebooks import guesses, lesson_rows
from tests.lessons.pages import App, notebook, press, words
from tests.plans import LESSONS, plan
from widgets import Home, Lesson, LessonPlayer
from widgets.course.teacher import LessonNotes, Marks
from widgets.lesson.practice import QuestionCard

TEMPLATE = notebook("template")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson-101.ipynb").write_text(TEMPLATE, encoding="utf-8")
    return tmp_path


def handed_in():
    app = App("template").predict().turn_to("practise")
    (card,) = app.find(QuestionCard)
    card.form.submit({"answer": str(card.question.answer)})
    app.lesson.check(match_kept_out)
    assert "1 out of 1" in app.turn_to("finish").text()
    return app.lesson.saver.code


def match_kept_out(candies):
    size = len(candies)
    return sum(candies.count(candy) - 1 for candy in candies) / (size * (size - 1))


def test_it_is_listed_served_and_marked(folder):
    assert "101 Snap Matching pairs" in words(Home()) and is_for_students("lesson-101")
    assert "LessonPlayer" in app_cell(json.loads(TEMPLATE))
    notes, marks = LessonNotes(), Marks()
    notes.lesson.value = 101
    press(notes, "Run lesson-101.ipynb")
    assert "Explain (cut for 30 minutes)" in words(notes) and "13/25" in words(notes) and not complaints(notes)
    marks.add("Pasted", handed_in())
    press(marks, "Run lesson-101.ipynb")
    assert "Lesson 101 Snap" in words(marks)
    (row,) = lesson_rows(marks.book, 101)
    assert (row["mark"], row["prediction 1"], row["Python exercises"]) == ("1", "They match", "1")


def test_it_is_printed(folder):
    command = [sys.executable, "-m", "station", "worksheet", "101", "--key", "--notebooks", folder]
    assert "13/25 (52.0%)" in subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def test_rewording_a_choice_loses_no_prediction(folder):
    (folder / "lesson-101.ipynb").write_text(TEMPLATE.replace("They match", "Snap!"), encoding="utf-8")
    book = Markbook(Catalogue(folder))
    book.add("Pasted", handed_in())
    book.run(101)
    assert guesses(book, 101, 0) == ["Snap!"]


def test_a_changed_bag_reaches_the_key(folder):
    (folder / "lesson-2.ipynb").write_text(notebook(2, 'bag = ["orange", "brown", "brown"]'), encoding="utf-8")
    assert Catalogue(folder).plan(2).predictions[0].key == "5/9 (55.6%)"


@pytest.mark.parametrize(
    ("text", "message", "shows_unrun"),
    [
        (TEMPLATE, "number=101. Make that the number in the file's name", True),
        (TEMPLATE[:-50], "cut short", True),
        (notebook("template", "bag = [red]").replace("=101", "=102"), "NameError", False),
        (notebook("template", "raise SystemExit('no')").replace("=101", "=102"), "SystemExit", False),
        (TEMPLATE.replace("truth=lean", "truth='yes'").replace("=101", "=102"), "must be one of its choices", False),
        (notebook("template", "bag = ['red' 'red', 1 2]"), "in the line: bag = [", True),
        (TEMPLATE.replace("between(2, 6)", "among([2, 6])").replace("=101", "=102"), ", in both_red.", False),
        ('{"cells": []}', "no line `plan = ", True),
    ],
    ids=range(8),
)
def test_a_broken_lesson_is_named_and_costs_no_other(folder, text, message, shows_unrun):
    (folder / "lesson-102.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(StationError, match=f"lesson-102.ipynb could not be read.*{re.escape(message)}"):
        Catalogue(folder).plan(102)
    page = words(Home())
    assert "101 Snap" in page and (message in page) == shows_unrun


def test_lessons_are_listed_in_teaching_order_and_each_leads_to_the_next(monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    assert list(Catalogue(NOTEBOOKS).lessons) == list(LESSONS)
    assert re.findall('data-lesson="([0-9]+)"', Home().children[-1].value) == list(map(str, ORDER))
    assert all(f"lesson-{after}." in next_link(number) for number, after in pairwise(ORDER))
    assert "Gas or fire" in next_link(6) and next_link(ORDER[-1]) == ""


def next_link(number):
    return Lesson(plan(number)).next_link_html()


def test_a_folder_that_lacks_a_lesson_gets_no_dead_link_and_still_marks_it(folder):
    shutil.copy(NOTEBOOKS / "lesson-9.ipynb", folder)
    assert "Luck or skill" in words(Home()) and "Gas or fire" not in words(Home()) and next_link(9) == ""
    assert Markbook(Catalogue(folder)).add("From the site", Work(lesson=10).to_code()) == (1, [])


def test_a_plan_with_a_built_in_number_takes_its_place(folder):
    (folder / "lesson-10.ipynb").write_text(TEMPLATE.replace("=101", "=10"), encoding="utf-8")
    app = App("template", swap=("=101", "=10")).predict()
    book = Markbook(Catalogue(folder))
    book.add("Pasted", app.lesson.saver.code)
    book.run(10)
    assert guesses(book, 10, 0) == ["They match"]
    assert "10 Snap" in words(Home()) and "Gas or fire" not in words(Home())
    assert ">Snap</a>" in next_link(6) and app.lesson.next_link_html() == ""


def test_the_three_week_plan_never_describes_a_teachers_own_lesson(folder):
    shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
    assert "Lesson 12: How likely? Put chances on a line" in words(Home())
    (folder / "lesson-12.ipynb").write_text(TEMPLATE.replace("=101", "=12"), encoding="utf-8")
    assert "Lesson 12 Snap" in words(Home()) and "Put chances on a line" not in words(Home())


def test_work_for_a_lesson_that_is_not_here_is_named():
    assert "no lesson" in Markbook().add("Ana's", Work(lesson=101).to_code())[1][0]


def test_a_fault_in_a_step_is_a_message_and_the_other_steps_work(monkeypatch):
    monkeypatch.setattr("widgets.frame.panel.Panel.strict", False)
    app = App("template", swap=("Rates(experiment", "Rates(experimant"))
    assert "name 'experimant' is not defined" in app.predict().turn_to("simulate").text()
    assert "Tick the matches" in app.turn_to("count").text() and not complaints(app.player)


def test_a_picture_that_fails_leaves_the_predictions():
    app = LessonPlayer(TEMPLATE.replace("position=lambda: first_draws(bag),", ""))
    assert "has no position" in words(app) and "Lock in my predictions" in words(app)


def test_one_goal_is_not_taken_for_its_letters():
    assert LessonPlan(number=101, title="", goals="Count.").goals == ["Count."]


def never_apart(numbers):
    return Question(text="?", answer=0.5, slips=[Slip(0.501, "")], hint="", working="")


def Shouting(numbers):
    return Question(text="?", answer=2, hint="", working="")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: LessonPlan(number=0, title=""), "from 1 to 999"),
        (lambda: LessonPlan(number=101, title="", practice=[never_apart] * 2), "Two questions"),
        (lambda: LessonPlan(number=101, title="", practice=[Shouting]), "lower case"),
        (lambda: LessonPlan(number=101, title="", practice=[never_apart]).questions(""), "too near its answer"),
        (lambda: LessonPlan(number=101, title="", predict=[1]), "must be a function"),
        (lambda: LessonPlan(number=101, title="").staged(), "has no position"),
        (lambda: Shouting(None), 'kind="number"'),
        (lambda: Prediction(name="a", text="", truth=50, why=""), "a chance from 0 to 1"),
    ],
)
def test_a_slip_of_the_authors_is_explained(make, message):
    with pytest.raises(StationError, match=message):
        make()
