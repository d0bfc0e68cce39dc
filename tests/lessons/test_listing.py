"""Listing lessons runs no notebook. One runs when the teacher asks for it, and if it is broken nothing stands in."""

import shutil
import subprocess
import sys

import pytest

from station.course.catalogue import Catalogue, lessons_in
from station.course.opening import Opening
from station.course.work import Work
from station.errors import StationError
from station.formats.notebook import Cell, Part
from station.formats.resources import NOTEBOOKS
from tests.gradebooks import grid, row_of
from tests.lessons.pages import notebook, press, words
from tests.plans import LESSONS, plan
from widgets import Home
from widgets.course.teacher import LessonNotes, Marks

BAG = 'bag = ["red"] * 5 + ["blue"] * 5'
BROKEN = {
    "fails": notebook(1, "bag = [red]"),
    "bad syntax": notebook(1, "bag = ["),
    "bad bag": notebook(1, "bag = []"),
    "cut short": notebook(1)[:-50],
    "empty": "",
    "no plan line": notebook(1, BAG).replace("plan = plan_for", "pan = plan_for"),
    "not a plan": notebook(1, BAG).replace("plan = plan_for(bag)", "plan = plan_for"),
    "another lesson": notebook(2),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The built-in lessons with lesson 1 edited, and a lesson 42. Those two leave a mark when they are run."""
    shutil.copytree(NOTEBOOKS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for number, source in {1: 1, 42: "template"}.items():
        text = notebook(source, f"open('ran', 'a').write('{number} ')\n{BAG}").replace("=101", "=42")
        (tmp_path / f"lesson-{number}.ipynb").write_text(text, encoding="utf-8")
    (tmp_path / "ran").touch()
    return tmp_path


def ran(folder):
    return [int(word) for word in (folder / "ran").read_text().split()]


def worksheet(folder, lesson):
    command = [sys.executable, "-m", "station", "worksheet", lesson, "--key", "--notebooks", folder]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_built_in_lesson_needs_no_say_from_the_teacher_even_with_another_bag(folder):
    (folder / "lesson-1.ipynb").write_text(notebook(1, BAG), encoding="utf-8")
    lessons = Catalogue(folder).lessons
    assert [number for number, each in lessons.items() if each.is_safe] == list(LESSONS)
    assert lessons[1].plan.setup == {"bag": {"red": 5, "blue": 5}}
    assert [each.title for each in Catalogue(folder).lessons.values()][:-1] == [plan(n).title for n in LESSONS]


@pytest.mark.parametrize(
    "code",
    [
        "import os",
        "import station, os",
        "from os import plan_for",
        "from .station.course.lessons.bag import plan_for",
        "from station.course.lessons.bag import partial as plan_for",
        "from station.course.lessons.bag import *",
        "plan_for = exec",
        "plan_for.__code__ = 1",
        "names[open('ran', 'a').write('1')] = 1",
        "x = open('ran', 'a').write('1')",
        "x = [open('ran', 'a').write('1')]",
        "x = {**open('ran', 'a').write('1')}",
        "x = plan_for(open('ran', 'a').write('1'))",
        "x = plan_for(bag=open('ran', 'a').write('1'))",
        'x = f\'{open("ran", "a").write("1")}\'',
        "import station; x = station.load('/etc/passwd')",
        "x = ['red'] * 10_000_000_000",
        "x = [['red'] * 1000] * 1000",
        "x = bag + bag",
        "while True: pass",
    ],
)
def test_an_opening_with_any_code_of_its_own_waits_for_the_teacher(folder, code):
    (folder / "lesson-1.ipynb").write_text(notebook(1, f"{BAG}\n{code}"), encoding="utf-8")
    lesson = Catalogue(folder).lessons[1]
    assert not Opening.of(lesson.parts[0]).is_plain
    assert (lesson.is_safe, lesson.title, lesson.topic, ran(folder)) == (False, "The bag", "", [])


def test_a_step_is_known_by_its_code_and_not_by_its_comments():
    cells = [
        "# lesson.predict()\nprint('lesson.variant')",
        "lesson . keep(\n    'runs', lesson.variant\n)",
        "lesson.finish(",
    ]
    mentions, uses, broken = (Part("", "", frozenset(), [Cell(each, True)]) for each in cells)
    assert not (mentions.uses("lesson.predict") or mentions.uses("lesson.variant") or broken.uses("lesson.finish"))
    assert uses.uses("lesson.variant") and uses.keeps("runs") and not uses.keeps("run")


def test_listing_runs_nothing(folder, open_at):
    open_at("teacher.html?lesson=42")
    assert "42 Snap Matching pairs" in words(Home()) and "1 The bag" in words(Home())
    notes, lessons = LessonNotes(), lessons_in(folder)
    for number in lessons:
        notes.lesson.value = number
    assert [(n, each.title) for n, each in lessons.items() if not each.is_safe] == [(1, "The bag"), (42, "Snap")]
    assert lessons[42].steps and lessons[2].plan is plan(2) and ran(folder) == []
    assert lessons[42].plan is lessons[42].plan and lessons[42].is_safe and ran(folder) == [42]


def test_a_title_that_is_worked_out_is_listed_by_the_heading(folder):
    text = notebook("template").replace('title=\\"Snap\\"', "title='snap'.title()")
    (folder / "lesson-101.ipynb").write_text(text, encoding="utf-8")
    lesson = Catalogue(folder).lessons[101]
    assert (lesson.title, lesson.plan.title) == ("A lesson of your own", "Snap")


@pytest.mark.parametrize("name", ["lesson-02", "lesson-0", "lesson-1000"])
def test_a_name_with_no_lesson_number_takes_no_lessons_place(folder, name):
    shutil.copy(folder / "lesson-42.ipynb", folder / f"{name}.ipynb")
    catalogue = Catalogue(folder)
    assert list(catalogue.lessons) == [*LESSONS, 42] and catalogue.plan(2) is plan(2)
    assert catalogue.problems[0].startswith(f"{name}.ipynb could not be read. The number in its name")


def test_a_worksheet_runs_only_its_own_lesson(folder):
    assert "Snap" in worksheet(folder, "42").stdout and ran(folder) == [42]


def test_the_teachers_page_runs_the_file_that_its_button_names(folder, open_at):
    open_at("teacher.html?lesson=1")
    notes = LessonNotes()
    assert "Answer key" not in words(notes)
    press(notes, "Run lesson-1.ipynb")
    assert "Answer key" in words(notes) and "2/7 (28.6%)" in words(notes) and ran(folder) == [1]


def test_handed_in_work_waits_for_the_teacher_to_run_its_lesson(folder):
    marks = Marks()
    marks.add("Pasted", " ".join(Work(lesson=number, name="Ana").to_code() for number in (1, 2, 42, 42)))
    assert marks.book.lessons == [2] and "Lesson 42: 1 handed in" in words(marks) and ran(folder) == []
    marks.act(f"remove/{row_of(marks.book, 'Ana')}")
    assert "Lesson 42" not in words(marks)
    marks.act("undo/remove Ana")
    press(marks, "Run lesson-42.ipynb")
    marks.add("Pasted", Work(lesson=42, name="Ben").to_code())
    assert (
        grid(marks.book) == {"Ana": {2: 0, 42: 0}, "Ben": {42: 0}}
        and marks.book.waiting == {1: 1}
        and ran(folder) == [42]
    )


@pytest.mark.parametrize("text", BROKEN.values(), ids=BROKEN)
def test_a_broken_lesson_gets_no_built_in_key_and_works_once_mended(folder, text, open_at):
    open_at("teacher.html?lesson=1")
    (folder / "lesson-1.ipynb").write_text(text, encoding="utf-8")
    notes, marks = LessonNotes(), Marks()
    marks.add("Pasted", Work(lesson=1, name="Ana").to_code())
    if notes.lesson.value == 1:  # Otherwise the fault shows with nothing run, and the lesson is not listed.
        press(notes, "Run lesson-1.ipynb")
        assert "Answer key" not in words(notes)
    press(marks, "Run lesson-1.ipynb")
    for page in (notes, marks):
        assert page.notice.text.startswith("lesson-1.ipynb could not be read")
    assert marks.book.lessons == []
    with pytest.raises(StationError, match=r"lesson-1\.ipynb could not be read"):
        Catalogue(folder).plan("Lesson 1")

    (folder / "lesson-1.ipynb").write_text(notebook(1, BAG), encoding="utf-8")
    press(marks, "Run lesson-1.ipynb")
    assert "Ana 0/4" in words(marks)


def test_the_key_of_a_broken_lesson_is_refused_by_any_name(folder):
    (folder / "lesson-1.ipynb").write_text(BROKEN["fails"], encoding="utf-8")
    done = worksheet(folder, "lesson-1.ipynb")
    assert (done.returncode, done.stdout) == (2, "") and "lesson-1.ipynb could not be read" in done.stderr
