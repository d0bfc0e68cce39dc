"""Make a lesson mine, on the teacher's page."""

import re
from html import unescape
from urllib.parse import quote

import pytest

from station.course.carried import definition_from
from station.course.mine import ChangedLesson
from station.course.sets import shipped_sets
from station.course.sets.drafts import SetDraft
from station.course.sets.shelf import Shelf
from station.course.work import Work
from station.course.worksheet import worksheet
from tests.examples import complaints
from tests.lessons.pages import notebook, press, words
from tests.lessons.test_mine import FILE, LINK, ODD, SAMPLE, plan_of
from tests.widgets.test_teacher import downloads
from widgets.lesson.marks_view import Marks
from widgets.teacher.notes import LessonNotes


def opened(stored=None, lesson=None):
    """The page, once the browser has said what it kept."""
    notes = LessonNotes()
    notes.lesson.value = lesson or notes.lesson.value
    notes.version.autosave._handle_custom_msg({"stored": stored}, [])
    return notes


def editing(lesson=2):
    notes = opened(lesson=lesson)
    press(notes, "Make this lesson mine")
    return notes, notes.editor.fields.act


def handed_out(notes):
    press(notes, "Done")
    return notes.copier.link and definition_from(notes.copier.link)


def test_the_sample_is_built_from_the_controls_and_kept():
    notes, act = editing()
    act("title", "Fire drill")
    for colour, count in (("orange", 1), ("yellow", 0), ("brown", 2)):
        act(f"count {colour}", count)
    act("show explain", False)
    act("show kept_out", False)
    for step, texts in SAMPLE.words.items():
        act(f"go {step}", None)
        for key, text in texts.items():
            assert f'name="word {step} {key}"' in notes.editor.fields.html
            act(f"word {step} {key}", text)
    notes.editor.paste.submit({"link": f"https://school.example/practice.html?set={SAMPLE.practice.to_code()}"})
    act("own-practice", False)
    assert downloads(notes) == {} and handed_out(notes) == SAMPLE
    stem = f"lesson-2-{SAMPLE.version}"
    assert downloads(notes) == {
        f"{stem}-worksheet.html": worksheet(plan_of(SAMPLE)),
        f"{stem}-key.html": worksheet(plan_of(SAMPLE), key=True),
        f"{stem}.toml": SAMPLE.to_toml(),
    }
    reloaded = opened(notes.version.autosave.text, lesson=2)
    assert reloaded.copier.link == notes.copier.link and "Branch out" in words(reloaded.notes)
    reloaded.use_mine.value = False
    assert "mine" not in reloaded.copier.link and "lesson-2-key.html" in downloads(reloaded)


def test_every_edit_can_be_undone_and_typing_counts_once():
    notes, act = editing()
    for text in ("On", "Once"):
        act("word predict title", text)
    act("show grid", False)
    whole = notes.version.change
    press(notes, "Start again")
    assert (
        notes.version.autosave.text == "" and definition_from(notes.version.autosave.versions.versions[0].text) == whole
    )
    press(notes, "Undo")
    assert notes.version.change == whole
    press(notes, "Undo")
    press(notes, "Undo")
    assert notes.version.change.is_blank and not notes.version.earlier
    for text in ("Once", " Predict ", "Twice", ""):
        act("word predict title", text)
    assert notes.version.change.is_blank


def test_nothing_is_handed_out_with_a_false_bag_or_unchecked_words():
    notes, act = editing()
    act("word predict story", "Two of the four are orange.")
    act("count yellow", 2)
    act("count brown", 2)
    assert "Make them unequal" in notes.editor.fields.html
    assert not handed_out(notes) and downloads(notes) == {} and "Make them unequal" in words(notes.handouts)
    press(notes, "Edit my version")
    act("count brown", 1)
    assert "for a bag of 1 brown, 2 orange and 1 yellow" in notes.editor.fields.html
    assert not handed_out(notes) and "written for another bag" in words(notes.handouts)
    press(notes, "Edit my version")
    act("word predict story", "Two of the five are orange.")
    assert "My words fit this bag" in notes.editor.fields.html
    act("checked", None)
    assert plan_of(handed_out(notes)).story == "Two of the five are orange."


def test_the_editor_opens_where_its_warning_is_in_sight():
    notes, act = editing()
    act("count orange", 0)
    act("go predict", None)
    press(notes, "Done")
    press(notes, "Edit my version")
    assert "The whole lesson" in notes.editor.fields.html and "will not do" in notes.editor.fields.html


def test_the_class_codes_outlast_a_reload_and_a_running_class(open_at):
    notes = opened()
    notes.codes.value = codes = ", ".join(f"7B STUDENT {number}" for number in range(4))
    open_at(f"teacher.html?code={quote(notes.copier.parameters['code'])}")
    notes = opened()
    notes._assigning.children[0].line.hear({"kind": "status", "teacher": True, "class": "8C"})
    assert notes.codes.value == codes


def test_only_lessons_with_a_bag_offer_it():
    notes, _ = editing(7)
    for lesson, has_bag in ((7, False), (8, False), (4, True), (6, True)):
        notes.lesson.value = lesson
        assert ("The bag" in notes.editor.fields.html) == has_bag


def test_a_set_comes_from_the_browser_the_shipped_ones_or_a_file():
    notes, act = editing()
    draft, (name, shipped) = SetDraft.of(SAMPLE.practice), next(iter(shipped_sets().items()))
    notes.editor.kept_sets.found = {"shelf": Shelf(sets=[SetDraft(), draft]).to_json()}
    act("go practise", None)
    assert "Spinners (yours)" in notes.editor.fields.html
    act("set", f"kept {draft.key}")
    assert notes.version.change.practice.number == SAMPLE.practice.number
    notes.editor.kept_sets.found = {"shelf": Shelf(sets=[draft.changed(intro="New.")]).to_json()}
    assert "edited since you chose it" in notes.editor.fields.html
    act("set", f"shipped {name}")
    assert notes.version.change.practice == shipped
    notes.editor.upload.receive("set.toml", SAMPLE.practice.to_toml().encode())
    assert plan_of(notes.version.change).out_of == 3 + 1
    act("own-practice", False)
    act("set", "")
    assert notes.version.change.is_blank


def test_a_saved_version_opens_at_its_lesson_and_loses_nothing(open_at):
    notes, _ = editing(1)
    notes.editor.upload.receive("mine.toml", FILE.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert (notes.lesson.value, notes.version.change) == (2, SAMPLE)
    for link, why in (
        (ChangedLesson(lesson=2, bag={"orange": 1}).to_code(), "some orange, and some not"),
        (ChangedLesson(lesson=77).to_code(), "lesson 77, which is not here"),
        (LINK[:200], "cut short"),
        ("https://school.example/lesson-2.html", "holds no problem set"),
    ):
        notes.editor.paste.submit({"link": link})
        assert why in complaints(notes)[0] and notes.version.change == SAMPLE

    open_at(f"teacher.html?mine={SAMPLE.to_code()}")
    kept = ChangedLesson(lesson=2, title="Last year's").to_toml()
    linked = opened(kept)
    assert linked.version.change == SAMPLE and linked.copier.parameters == {"lesson": 2, "code": None, "mine": None}
    assert [each.text for each in linked.version.autosave.versions.versions] == [kept]


def test_words_that_no_longer_fit_are_shown_before_they_are_removed():
    old = ChangedLesson(lesson=2, hidden=["gone", "grid"], words={"tree": {"00000000": ODD, "title": ODD}})
    notes = opened(old.to_toml(), lesson=2)
    assert "no longer fit lesson 2" in words(notes.handouts) and ODD in words(notes.notes)
    press(notes, "Edit my version")
    assert ODD in words(notes.editor.fields) and "<img" not in notes.editor.fields.html + notes.editor.steps.html
    notes.editor.fields.act("drop", None)
    assert (notes.version.change.hidden, notes.version.change.words) == (["grid"], {"tree": {"title": ODD}})


def test_no_link_runs_a_teachers_own_notebook(tmp_path, monkeypatch, open_at):
    monkeypatch.chdir(tmp_path)
    source = notebook("template", 'open("ran", "w").close()\nbag = ["red", "red", "blue"]')
    (tmp_path / "lesson-101.ipynb").write_text(source, encoding="utf-8")
    change = ChangedLesson(lesson=101, bag={"red": 1, "blue": 3})
    open_at(f"teacher.html?mine={change.to_code()}")
    notes, marks = opened(), Marks()
    marks.add("Pasted", Work(lesson=change.number, definition=change.to_code(), name="Ana").to_code())
    assert "Lesson 101: 1 handed in" in words(marks) and not (tmp_path / "ran").exists()
    press(notes, "Run lesson-101.ipynb")
    press(marks, "Run lesson-101.ipynb")
    assert "5/8" in unescape(downloads(notes)[f"lesson-101-{change.version}-key.html"])  # (1/4)² + (3/4)².
    assert re.search("Lesson 101 .*Snap .* Ana 0/1", words(marks))


@pytest.mark.parametrize("work", [Work(lesson=2), Work(lesson=SAMPLE.number, definition=SAMPLE.to_code())])
def test_the_marks_of_the_set_builder_take_no_lesson(work):
    marks = Marks(sets_only=True)
    marks.add("Pasted", work.to_code())
    assert "this is work on a lesson" in words(marks) and not marks.book.learners()
