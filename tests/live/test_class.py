"""A class's book and its file, with no server."""

import csv
import io
import shutil
import sqlite3
from pathlib import Path

import pytest

import station
from station.course.lessons.bag import plan_for
from station.course.questions import STUCK, decimal
from station.course.setups import fitted
from station.course.work import OWNER, Work
from station.errors import StationError
from station.live import roster
from station.live.live_class import LiveClass
from station.live.school import School
from station.live.store import ClassFileError
from station.live.syllabus import LiveLesson

SAMPLES = Path(__file__).parents[1] / "samples"


def marks(group, lesson=1):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(group.to_csv(lesson).removeprefix("\ufeff")))}


def answered(group, code, *numbers, **parts):
    work = Work(lesson=1, code=code, **parts)
    for question in (group.lesson.plan.questions(code)[number] for number in numbers):
        work.add_try(question.name, decimal(question.answer))
    return work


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
        group.hear(student, "a", 1, answered(group, group.code_of(student), *range(count)))
    assert [(row["class code"], row["mark"]) for row in marks(group).values()] == [("7B 1", "1"), ("7B 2", "2")]


def test_the_csv_has_everyone_under_their_present_name_as_text(group):
    ana, _, gone = (group.join(name, name) for name in ("Ana", "=1+1", "Gone"))
    group.hear(ana, "a", 1, answered(group, "7B", 0, explanation="@SUM(A1)", name="Another name"))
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
    group.hear(ana, "a", 1, Work(lesson=1, code="7B", answers={"7B": {question.name: tries}}))
    assert group.standing(ana, 1).trouble == trouble


def test_absent_students_join_the_book_once(group):
    ana = group.join("Ana", "one")
    group.hear(ana, "a", 1, answered(group, "7B", 0, kept={"runs": [1, 200]}))
    own = answered(group, "7B", 0, 1, name="Ana", kept={OWNER: ana.id, "runs": [1, 100]})
    borrowed, twin = own.model_copy(update={"name": "Ben"}), answered(group, "HOME", 2, name="ana")
    pasted = "\n".join(work.to_code() for work in (own, borrowed, twin, Work(lesson=2, name="ben"), Work(lesson=77)))
    told = group.add_files("Pasted", pasted)
    expected = ["Ana did in class", "as Ben, in lesson 1", "another Ana", "as Ben, in lesson 2", "no lesson 77"]
    assert [words in line for words, line in zip(expected, told, strict=True)] == [True] * 5
    assert "counts once" in group.add_files("ben.json", borrowed.to_json().encode("utf-16"))[0]
    group.add_files("Again", pasted)
    assert {name: row["mark"] for name, row in marks(group).items()} == {"Ana": "2", "ana (2)": "1", "Ben": "2"}
    assert group.standing(ana, 1).work.kept["runs"] == [1, 200]
    assert "no saved work" in group.add_files("essay.txt", b"Dear teacher")[0]


@pytest.mark.parametrize("sample", ["work-1.json", "work-1.txt", "work-2.json", "hand-in-link-2.txt"])
def test_every_saved_format_can_be_handed_in(group, sample):
    assert "added as" in group.add_files(sample, (SAMPLES / sample).read_bytes())[0]


def test_a_deleted_class_leaves_no_trace_and_the_others_stay(school, tmp_path):
    for name, student in (("7A", "Quentin"), ("7B", "Xiomara")):
        school.end()
        group = school.start(name, 1)
        group.hear(group.join(student, "one"), "a", 1, Work(lesson=1, explanation=f"{student} wrote this. " * 150))
    school.delete(group.id)
    held = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (b"Quentin" in held, b"Xiomara" in held, school.running) == (True, False, None)
    school.resume(*school.classes())
    assert [each.name for each in school.running.roster] == ["Quentin"]


def test_a_new_lesson_keeps_a_hold_and_leaves_the_tables(group):
    group.set(hold="count", at_tables=True)
    group.set(lesson=2)
    assert (group.settings.hold, group.settings.at_tables) == ("predict", False)


def test_an_earlier_class_is_not_started_afresh_by_mistake(school, group):
    school.end()
    with pytest.raises(StationError, match="Open again"):
        school.start("7b", 2)


def test_there_is_no_file_until_a_class_starts(school):
    school.open()
    assert not school.file.path.exists()


def test_two_servers_cannot_share_a_file(school, group, lessons):
    with pytest.raises(ClassFileError, match="Another Station Lab"):
        School(school.file.path, lessons).open()


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("PRAGMA user_version = 2", "newer Station Lab"),
        ("PRAGMA application_id = 5", "another program"),
        ("UPDATE documents SET json = '{' WHERE kind = 'student'", "damaged"),
        ("DELETE FROM documents WHERE kind = 'settings'", "damaged"),
        (None, "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(school, script, why):
    path = Path(shutil.copy(SAMPLES / "classes-1.sqlite", school.file.path))
    if script:
        (database := sqlite3.connect(path)).executescript(script)
        database.close()
    else:
        path.write_text("My marks, in plain words. " * 20)
    before = path.read_bytes()
    with pytest.raises(ClassFileError, match=why):
        school.open()
    school.file.close()
    assert path.read_bytes() == before


def test_what_could_not_be_stored_is_not_counted(school, group):
    ana = group.join("Ana", "one")
    school.file._connection.execute("PRAGMA query_only = ON")
    with pytest.raises(ClassFileError):
        group.hear(ana, "a", 1, answered(group, "7B", 0))
    assert group.standing(ana, 1).marked.score == 0
    school.file._connection.execute("PRAGMA query_only = OFF")
    group.hear(ana, "a", 1, answered(group, "7B", 0))
    assert group.standing(ana, 1).marked.score == 1


def test_format_1_opens_whole(school):
    shutil.copy(SAMPLES / "classes-1.sqlite", school.file.path)
    school.open()
    group = school.running
    assert (group.settings.name, group.settings.hold, group.is_released("slip/1")) == ("7B", "simulate", True)
    assert group.roster.on_device("a sample device").name == "Zoë"
    rows = [(name, row["mark"], row["explanation score"]) for name, row in marks(group).items()]
    assert rows == [("Absent", "1", ""), ("Zoë", "2", "2")]
    (over,), (waiting,) = group.tables.finished, group.tables.open
    assert station.Game.from_json(over.to_json()).state.turns == over.record.turns > 0
    assert waiting.variant.game == "circle"
    assert group.tables.results()[0].figures["Turns a game"][1].n == 200


def test_work_for_another_bag_is_kept_apart_when_the_teacher_changes_the_lesson(group):
    ana, usual = group.join("Ana", "one"), group.lesson
    tally = [{"Put them back": {"red": 12, "blue": 8}}, "Put them back", []]
    first = group.hear(ana, "a", 1, answered(group, "7B", 0, predictions={"eaten": "1/2"}, kept={"by-hand": tally}))
    changed = LiveLesson(plan_for({"red": 9, "blue": 1}), usual.steps)
    group = LiveClass(group._file, group.id, {1: changed})
    standing = group.standing(ana, 1)
    assert (standing.work.predictions, standing.tallies("by-hand"), standing.marked.score) == ({}, {}, 1)
    assert "another set-up (bag: 4 red and 4 blue)" in standing.trouble

    second = fitted(first, changed.plan)
    second.predictions["eaten"] = "6/7"
    assert group.hear(ana, "a", 2, second) == second and not group.standing(ana, 1).trouble
    assert group.hear(ana, "late", 1, first) == second
    back = LiveClass(group._file, group.id, {1: usual}).standing(ana, 1)
    assert (back.work.predictions, back.tallies("by-hand")["Put them back"].total()) == ({"eaten": "1/2"}, 20)
