"""Notebooks of `@lesson.step` functions no longer run, but the work that was saved from them opens and is marked."""

import json
import shutil
from pathlib import Path

import pytest

from station.course.catalogue import Catalogue, lessons_in
from station.course.work import read_work
from station.errors import StationError
from tests.gradebooks import marked
from tests.history import FIRST, release
from tests.lessons.pages import App, Reading, words
from widgets import Home, Lesson
from widgets.course.teacher import LessonNotes, Marks

# For each lesson, a resume code with one right answer, and the tallies that its views showed.
SAVED = json.loads((Path(__file__).parents[1] / "samples/work-2-step-functions.json").read_bytes())


@pytest.fixture
def old_folder(tmp_path, monkeypatch):
    shutil.copytree(release(FIRST) / "notebooks", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("number", SAVED)
def test_the_work_opens_whole_in_the_app_and_in_the_notebook(number, monkeypatch):
    kept, keep, saved = {}, Lesson.keep, SAVED[number]

    def noting(lesson, name, view):
        kept[lesson, name] = view
        return keep(lesson, name, view)

    monkeypatch.setattr(Lesson, "keep", noting)
    app, page = App(number), Reading(number)
    for lesson in (app.lesson, page.lesson):
        lesson.resume(saved["code"])
    assert set(read_work(saved["code"]).opened) <= {step.name for step in app.player.steps}
    assert "Practice: 1 out of" in app.turn_to("finish").text() and "Practice: 1 out of" in page.text("finish")
    app.open_all()
    for lesson in (app.lesson, page.lesson):
        for name, tallies in saved["tallies"].items():
            now = kept[lesson, name].tallies
            assert {way: {str(key): n for key, n in now[way].items()} for way in now} == tallies
    page.lesson.start_again()
    assert not any(any(kept[page.lesson, name].tallies.values()) for name in saved["tallies"])


def test_a_folder_of_them_still_marks_the_work(old_folder):
    marks = Marks()
    for number, saved in SAVED.items():
        marks.add("Pasted", saved["code"])
        assert [each.score for each in marked(marks.book, int(number))] == [1]


def test_the_pages_say_what_to_do_with_one(old_folder):
    shutil.copy("lesson-1.ipynb", "lesson-10.ipynb")
    assert "no longer run. Move lesson-1.ipynb, lesson-2.ipynb" in words(Home()) and "lesson-10.ipynb" in words(Home())
    assert "no longer run" in words(LessonNotes())
    assert Catalogue(old_folder).lessons == lessons_in(old_folder) == {}
    with pytest.raises(StationError, match="no longer runs: move it out of the folder"):
        Lesson(2)
