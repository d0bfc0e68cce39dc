"""The gradebook as a workbook and as CSV."""

import csv
import io

import pytest
from openpyxl import load_workbook

from station.course.marking import Markbook
from station.course.marking.sheets import gradebook_csv, lesson_table, marks_csv, workbook
from station.course.sets import shipped_sets
from station.course.work import Work
from station.formats.tables import as_xlsx, inert
from tests.course.test_ideas import hand_in, own_set
from tests.plans import plan

CHANGED = ["=1+1", "+44", "-x", "@me", " =A1", "＝1", "7-1", "3/4", "007", "1E5", "MAR3", "7 May", "9a", "TRUE", "#N/A"]


def sheets(book):
    return {sheet.title: [list(row) for row in sheet.values] for sheet in load_workbook(io.BytesIO(workbook(book)))}


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("text", CHANGED)
def test_what_a_spreadsheet_would_change_stays_text(text):
    assert inert(text) == f"'{text}"
    cell = load_workbook(io.BytesIO(as_xlsx([("A", [["name"], [text]])]))).active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)


def test_plain_words_and_numbers_are_left_alone():
    cells = ["Ana Li", "May", "7B", "P3", "Ana Li (2)", "right on try 2", "", 3, -0.5, None]
    assert list(map(inert, cells)) == cells


def test_the_first_sheet_and_the_csv_have_a_row_for_each_student_with_marks_as_numbers():
    book, ticket = Markbook(), shipped_sets()["exit-ticket"].plan
    book.take_list(["Cy Park"])
    row = hand_in(book, "=1+1", plan(3), "rlrw", code="7-1")
    hand_in(book, "Ben", plan(3), "w")
    work = Work(lesson=ticket.number, definition=ticket.definition, name="Ben", written={"q3": "3/4"})
    book.add("Pasted", work.to_code())
    book.score(row, 3, "", 2)
    found = sheets(book)
    head, *rows = found["Marks"]
    assert list(found) == [
        "Marks",
        "Ideas",
        "Ideas in numbers",
        "Lesson 3",
        f"Exit ticket two draws ({ticket.version})",
    ]
    assert head[1] == f"{plan(3).heading} (out of 4)" and head[3:6] == ["total", "out of", "missing"]
    assert rows == [
        ["=1+1", 3, None, 3, 4, 1, 2],
        ["Ben", 0, 0, 0, 6, 0, None],
        ["Cy Park", None, None, None, None, 2, None],
    ]
    assert rows_of(gradebook_csv(book))[:2] == [head, ["'=1+1", "3", "", "3", "4", "1", "2"]]
    assert ["=1+1", "Conditionals", "needs help", 3, 1, 1, None] in found["Ideas in numbers"]
    assert rows_of(marks_csv(lesson_table(book, 3)))[1][:4] == ["'=1+1", "3", "'7-1", "3"]
    assert "'3/4" in rows_of(marks_csv(lesson_table(book, ticket.number)))[1]


def test_any_title_makes_a_sheet_that_excel_opens():
    titles = ["History", "a/b:[c]?*\\", "'x'", "y" * 50, "Y" * 50, ""]
    names = load_workbook(io.BytesIO(as_xlsx((title, [["name"]]) for title in titles))).sheetnames
    assert names == ["History (2)", "a b c", "x", "y" * 31, "Y" * 27 + " (2)", "Sheet"]


def test_a_set_with_a_formula_for_a_title_and_a_book_with_no_work_both_download():
    book = Markbook()
    assert sheets(book)["Marks"] == [["name", "total", "out of", "missing"]]
    hand_in(book, "Ana", own_set("", title="=SUM(A1)").plan, "r")
    assert rows_of(gradebook_csv(book))[0][1].startswith("'=SUM(A1)")
