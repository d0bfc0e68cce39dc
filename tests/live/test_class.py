"""A class's book and its file, with no server."""

import json
import shutil

import pytest

from station.course.catalogue import ListedLesson, lessons_in
from station.course.lessons.bag import plan_for
from station.course.questions import STUCK
from station.course.setups import fitted
from station.course.work import OWNER, Work
from station.errors import StationError
from station.formats.resources import NOTEBOOKS
from station.live import roster
from station.live.hand_ins import add_files, hear
from station.live.live_class import LiveClass
from station.live.school import School
from tests.lessons.pages import notebook
from tests.live.books import SAMPLES, answered, marks, view_of


def test_namesakes_stay_apart_and_a_device_joins_once(group):
    first, second = group.join("  Zoe\u0308  Li ", "one"), group.join("ZOË LI", "two")
    assert (first.name, second.name, group.join("Again", "one")) == ("Zoë Li", "ZOË LI (2)", first)
    with pytest.raises(StationError, match="already"):
        group.roster.rename(second.id, "zoë li")
    group.roster.remove(first.id)
    third = group.join("Zoë Li", "three")
    group.roster.remove(first.id, False)
    assert [each.name for each in group.roster] == ["Zoë Li (3)", "ZOË LI (2)", third.name]


@pytest.mark.parametrize(("name", "why"), [("", "Type a name"), ("\u200b\u202e ", "Type a name"), ("x" * 41, "40")])
def test_a_bad_name_is_refused(group, name, why):
    with pytest.raises(StationError, match=why):
        group.join(name, "one")


def test_a_class_has_a_size(group, monkeypatch):
    monkeypatch.setattr(roster, "MOST_STUDENTS", 2)
    group.join("Ana", "one"), group.join("Ben", "two")
    with pytest.raises(StationError, match="full"):
        group.join("Cy", "three")


def test_own_numbers_differ_and_are_marked(school):
    group = school.start("7b", 1, own_numbers=True)
    students = [group.join(name, name) for name in ("Ana", "Ben")]
    assert len({tuple(q.text for q in group.lesson.plan.questions(group.code_of(each))) for each in students}) == 2
    for count, student in enumerate(students, start=1):
        hear(group, student, "a", 1, answered(group, group.code_of(student), *range(count)))
    assert [(row["class code"], row["mark"]) for row in marks(group).values()] == [("7B 1", "1"), ("7B 2", "2")]


def test_the_csv_has_everyone_under_their_present_name_as_text(group):
    ana, _, gone = (group.join(name, name) for name in ("Ana", "=1+1", "Gone"))
    hear(group, ana, "a", 1, answered(group, "7B", 0, explanation="@SUM(A1)", name="Ann", kept={OWNER: ana.id}))
    group.roster.rename(ana.id, "Ana B")
    group.roster.remove(gone.id)
    group.score(ana.id, 1, 0)
    rows = marks(group)
    assert list(rows) == ["'=1+1", "Ana B"]
    assert [rows["Ana B"][key] for key in ("mark", "explanation", "explanation score")] == ["1", "'@SUM(A1)", "0"]
    with pytest.raises(StationError, match="no such score"):
        group.score(ana.id, 1, len(group.lesson.plan.rubric))


@pytest.mark.parametrize(
    ("tries", "trouble"),
    [(["0.987"], ""), ([STUCK], "asked for help at Q1"), (["0.987", "0.986"], "wrong twice at Q1"), ([STUCK] * 2, "")],
)
def test_who_is_stuck(group, tries, trouble):
    ana, question = group.join("Ana", "one"), group.lesson.plan.questions("7B")[0]
    hear(group, ana, "a", 1, Work(lesson=1, code="7B", answers={"7B": {question.name: tries}}))
    assert group.standing(ana, 1).trouble == trouble


def test_absent_students_join_the_book_once(group):
    ana = group.join("Ana", "one")
    hear(group, ana, "a", 1, answered(group, "7B", 0, kept={"runs": [1, 200]}))
    own = answered(group, "7B", 0, 1, name="Ana", kept={OWNER: ana.id, "runs": [1, 100]})
    borrowed, twin = own.model_copy(update={"name": "Ben"}), answered(group, "HOME", 2, name="ana")
    pasted = "\n".join(work.to_code() for work in (own, borrowed, twin, Work(lesson=2, name="ben"), Work(lesson=77)))
    told = add_files(group, "Pasted", pasted)
    expected = ["the work of Ana", "as Ben, in lesson 1", "If that is Ana", "of Ben, in lesson 2", "no lesson 77"]
    assert [words in line for words, line in zip(expected, told, strict=True)] == [True] * 5
    assert "counts once" in add_files(group, "ben.json", borrowed.to_json().encode("utf-16"))[0]
    add_files(group, "Again", pasted)
    assert {name: row["mark"] for name, row in marks(group).items()} == {"Ana": "2", "ana (2)": "1", "Ben": "2"}
    assert group.standing(ana, 1).work.kept["runs"] == [1, 200]
    assert "no saved work" in add_files(group, "essay.txt", b"Dear teacher")[0]


@pytest.mark.parametrize("sample", ["work-1.json", "work-1.txt", "work-2.json", "hand-in-link-2.txt"])
def test_every_saved_format_can_be_handed_in(group, sample):
    assert "added as" in add_files(group, sample, (SAMPLES / sample).read_bytes())[0]


def test_every_lesson_starts_held_at_its_predictions(group):
    assert group.settings.hold == "predict"
    for number, lesson in reversed([*group.lessons.items()]):
        group.set(hold="", at_tables=True)
        group.set(lesson=number)
        assert "lesson.predict(" in lesson.steps[group.settings.hold].code and not group.settings.at_tables


def test_no_notebook_is_run_on_a_students_word(tmp_path):
    ran = tmp_path / "ran"
    shutil.copy(NOTEBOOKS / "lesson-1.ipynb", tmp_path)
    spied = json.loads(notebook(2))
    first = next(cell for cell in spied["cells"] if cell["cell_type"] == "code")
    first["source"] = f"open({str(ran)!r}, 'w').close()\n" + "".join(first["source"])
    (tmp_path / "lesson-2.ipynb").write_text(json.dumps(spied))
    school = School(tmp_path / "classes.sqlite", lessons_in(tmp_path))
    group = school.start("7B", 1)
    ana, work = group.join("Ana", "one"), Work(lesson=2, explanation="Mine")
    with pytest.raises(StationError, match="not opened lesson 2"):
        hear(group, ana, "a", 1, work)
    assert "choose lesson 2" in add_files(group, "Pasted", work.to_code())[0] and not ran.exists()
    group.set(lesson=2)
    assert ran.exists() and hear(group, ana, "a", 1, work).explanation == "Mine"
    school.file.close()

    (tmp_path / "lesson-2.ipynb").write_text(notebook(2, "plan = 1 / 0"))
    school = School(tmp_path / "classes.sqlite", lessons_in(tmp_path))
    school.open()
    assert "ZeroDivisionError" in view_of(school) and school.running.lesson is None
    school.running.set(lesson=1)
    with pytest.raises(StationError, match="ZeroDivisionError"):
        school.running.set(lesson=2)
    assert school.running.lesson is school.lessons[1]
    school.file.close()


def test_an_earlier_class_is_not_started_afresh_by_mistake(school, group):
    school.end()
    with pytest.raises(StationError, match="Open again"):
        school.start("7b", 2)


def test_work_for_another_bag_is_kept_apart_when_the_teacher_changes_the_lesson(group):
    ana, usual = group.join("Ana", "one"), group.lesson
    tally = [{"Put them back": {"red": 12, "blue": 8}}, "Put them back", []]
    first = hear(group, ana, "a", 1, answered(group, "7B", 0, predictions={"eaten": "1/2"}, kept={"by-hand": tally}))
    changed = ListedLesson(usual.notebook)
    changed._plan = plan_for({"red": 9, "blue": 1})
    group = LiveClass(group.file, group.id, {1: changed})
    standing = group.standing(ana, 1)
    assert (standing.work.predictions, standing.tallies("by-hand"), standing.marked.score) == ({}, {}, 1)
    assert "another set-up (bag: 4 red and 4 blue)" in standing.trouble

    second = fitted(first, changed.plan)
    second.predictions["eaten"] = "6/7"
    assert hear(group, ana, "a", 2, second) == second and not group.standing(ana, 1).trouble
    assert hear(group, ana, "late", 1, first) == second
    back = LiveClass(group.file, group.id, {1: usual}).standing(ana, 1)
    assert (back.work.predictions, back.tallies("by-hand")["Put them back"].total()) == ({"eaten": "1/2"}, 20)
