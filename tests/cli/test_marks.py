"""`station marks`. The samples hand-ins-1 and hand-ins-2, and the marks in them, were made by the released code."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from station.course.work import Work
from station.formats.resources import NOTEBOOKS
from tests.plans import plan

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASED = [json.loads((SAMPLES / f"hand-ins-{n}.json").read_text(encoding="utf-8")) for n in (1, 2)]
MAIL = SAMPLES / "hand-ins-1.txt"
LESSONS = range(1, 12)  # Those that the two releases had.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hand_ins():
    files = RELEASED[0]["files"] | RELEASED[1]["files"]
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    return [MAIL, SAMPLES / "hand-ins-2.txt", *files]


def released_marks():
    """By name and lesson: the mark, and then how each question went. Ana Li has used both releases."""
    marks = {}
    for name, lessons in [*RELEASED[0]["marks"].items(), *RELEASED[1]["marks"].items()]:
        marks.setdefault(name.replace("ana li", "Ana Li"), {}).update({int(n): row for n, row in lessons.items()})
    return marks


def by_name(sheet):
    head, *rows = sheet.values
    assert len({row[0] for row in rows}) == len(rows)
    return {row[0]: dict(zip(head, row, strict=True)) for row in rows}


def test_hand_ins_from_both_releases_for_every_lesson_make_one_right_workbook(command, hand_ins):
    assert [sorted({int(n) for each in made["marks"].values() for n in each}) for made in RELEASED] == [
        list(range(1, 10)),
        list(LESSONS),
    ]
    assert command("marks", *hand_ins, "--out", "book.xlsx") == (
        0,
        "Students: 5. Lessons and sets: 11.\nWrote book.xlsx.\n",
        "",
    )
    book, expected = load_workbook("book.xlsx"), released_marks()
    first = by_name(book.worksheets[0])
    assert first.keys() == expected.keys()
    for name, lessons in expected.items():
        marks = [lessons[n][0] if n in lessons else None for n in LESSONS]
        totals = [sum(filter(None, marks)), sum(plan(n).out_of for n in lessons), marks.count(None)]
        assert list(first[name].values()) == [name, *marks, *totals]
        for number, (mark, *verdicts) in lessons.items():
            row = by_name(book[f"Lesson {number}"])[name]
            assert [row["mark"], *(row[f"Q{n + 1}"] for n in range(len(verdicts)))] == [mark, *verdicts]
    assert by_name(book["Lesson 1"])["=1+1"]["class code"] == "7-1"
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_a_gradebook_file_gives_the_same_marks_and_work_counts_once(command, hand_ins):
    assert command("marks", *hand_ins, "--out", "first.csv")[0] == 0
    assert command("marks", *hand_ins, "--out", "book.json")[0] == 0
    assert command("marks", "book.json", MAIL, "--out", "second.CSV")[::2] == (0, "")
    assert Path("second.CSV").read_bytes() == Path("first.csv").read_bytes()
    with open("first.csv", encoding="utf-8-sig", newline="") as file:
        names = {row[0] for row in csv.reader(file)}
    assert names == {"name", "'=1+1", "'7-1", "Ana Li", "José Núñez", "Zoë O'Brien"}


def test_the_class_list_shows_who_is_missing_and_which_names_are_in_doubt(command):
    Path("class.csv").write_text("Surname,Forename\nLi,Ana\nKing,Benjamin\nPark,Cy\n")
    Path("ben.json").write_text(Work(lesson=1, name="Ben King", explanation="Because").to_json())
    status, said, warned = command("marks", MAIL, "ben.json", "--class-list", "class.csv", "--out", "pages.html")
    assert status == 0 and "Nothing from: Benjamin King; Cy Park\n" in said
    assert 'In doubt: "Ben King" may be "Benjamin King". Lesson 1, 0/' in warned
    assert 'In doubt: "=1+1" matches no student.' in warned and "Ana" not in warned
    assert Path("pages.html").read_text(encoding="utf-8").count("<article") == 5


def test_what_cannot_be_read_is_named_and_replaces_no_older_book(command):
    Path("cut.txt").write_text(MAIL.read_text(encoding="utf-8").replace("-END", "", 1))
    Path("photo.jpg").write_bytes(b"\xff\xd8\0\0")
    words = "marks", "cut.txt", "photo.jpg", "gone.json", "--out", "book.csv"
    status, _, warned = command(*words)
    assert status == 3 and "Ana Li" in Path("book.csv").read_text(encoding="utf-8")
    assert [line.split(": ")[1] for line in warned.splitlines()[:3]] == ["cut.txt, code 1", "photo.jpg", "gone.json"]
    Path("book.csv").write_text("last week's")
    status, _, warned = command(*words)
    assert status == 3 and "left as it was, since some work was left out" in warned
    assert Path("book.csv").read_text() == "last week's"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([MAIL, "--out", "book.xls"], "must end in one of .xlsx, .csv"),
        (["notes.csv", "--out", "book.xlsx"], "None of these files holds work"),
        ([MAIL, "--class-list", "notes.csv", "--out", "notes.csv"], "is a file that this command reads"),
        ([MAIL, "--class-list", MAIL, "--out", "book.xlsx"], "--class-list: This looks like saved work"),
    ],
)
def test_bad_input_writes_nothing(command, words, told):
    Path("notes.csv").write_text("Ana Li\n")
    status, _, warned = command("marks", *words)
    assert status == 2 and told in warned
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"notes.csv": "Ana Li\n"}


def test_a_teachers_own_lesson_is_marked_from_its_folder(command):
    Path("mine").mkdir()
    shutil.copy(NOTEBOOKS / "lesson-template.ipynb", "mine/lesson-101.ipynb")
    Path("ana.json").write_text(Work(lesson=101, name="Ana", explanation="Because").to_json())
    assert "There is no lesson 101" in command("marks", "ana.json", "--out", "book.csv")[2]
    assert command("marks", "ana.json", "--notebooks", "mine", "--out", "book.csv")[0] == 0
    assert "Lesson 101" in Path("book.csv").read_text(encoding="utf-8")
