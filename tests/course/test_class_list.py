"""Class lists, as schools' programs export them and as teachers paste them. The people are made up."""

import io

import pytest
from openpyxl import Workbook

from station.course.marking import Markbook
from station.course.marking.class_list import MOST_NAMES, read_class_list
from station.course.work import Work
from station.errors import StationError

FIRST_LAST = ["Ana Li", "José Núñez", "Zoë O'Brien"]
LAST_FIRST = ["Li, Ana", "Núñez, José", "O'Brien, Zoë"]
EXPORTS = {
    "pasted": ("Ana Li\n\n  José   Núñez \r\nZoë O'Brien", FIRST_LAST),
    "numbered": ("Class 7B\n1. Ana Li\n2) José Núñez\n3 Zoë O'Brien\n3 students", FIRST_LAST),
    "from a chat": ("```\nName\nAna Li\nJosé Núñez\nZoë O'Brien\n```", FIRST_LAST),
    "one line": ("Ana Li, José Núñez, Zoë O'Brien", FIRST_LAST),
    "mail": ("Ana Li <ana@x.org>; José Núñez <jn@x.org>; Zoë O'Brien <zo@x.org>", FIRST_LAST),
    "last, first": ("Li, Ana\nNúñez, José\nO'Brien, Zoë\n", LAST_FIRST),
    "last, first under a heading": ("Name\nLi, Ana\nNúñez, José\nO'Brien, Zoë\n", LAST_FIRST),
    "with numbers": ("1041\tAna Li\t7B\tF\n1042\tJosé Núñez\t7B\tM\n1043\tZoë O'Brien\t7B\tF", FIRST_LAST),
    "two columns": ("Surname;Forename\nLi;Ana\nNúñez;José\nO'Brien;Zoë\n", FIRST_LAST),
    "like Google Classroom": (
        "Last Name,First Name,Email Address,Dice quiz\nDate,,,12-Sep-26\nPoints,,,10\nClass average,,,7\n"
        "Li,Ana,ana@x.org,7\nNúñez,José,jn@x.org,\nO'Brien,Zoë,zo@x.org,7\n",
        FIRST_LAST,
    ),
    "like Canvas": (
        'Student,ID,SIS User ID,Section,Quiz (101)\n    Points Possible,,,,10\n"Li, Ana",1,S1,Math 7,7\n'
        '"Núñez, José",2,S2,Math 7,\n"O\'Brien, Zoë",3,S3,Math 7,9\n"Student, Test",4,,Math 7,\n',
        LAST_FIRST,
    ),
    "like SIMS": (
        "Class List 7B/Ma\nMrs J Patel\n\nSurname Forename\tGender\tReg\tDOB\nLi Ana\tF\t7B\t01/02/2015\n"
        "Núñez José\tM\t7B\t03/04/2015\nO'Brien Zoë\tF\t7B\t05/06/2015\nTotal: 3\n",
        LAST_FIRST,
    ),
    "with roles": (
        "Full Name\tRole\nJo Patel\tTeacher\nAna Li\tStudent\nJosé Núñez\tStudent\nZoë O'Brien\tStudent",
        FIRST_LAST,
    ),
    "with roles and no headings": ("Ana Li\tStudent\nJosé Núñez\tStudent\nZoë O'Brien\tStudent", FIRST_LAST),
    "with parents": (
        "Parent name,Student name,Teacher\nMei Li,Ana Li,Patel\nA Núñez,José Núñez,Patel\nP Ó,Zoë O'Brien,Patel",
        FIRST_LAST,
    ),
    "preferred": (
        "Legal Surname,Legal Forename,Preferred Forename\nLi,Anastasia,Ana\nNúñez,José,\nO'Brien,Zoë,Zoë",
        FIRST_LAST,
    ),
}


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_the_names_and_their_work_finds_them(export):
    text, names = EXPORTS[export]
    for data in (text, *map(text.encode, ["utf-8-sig", "utf-16", "cp1252"])):
        assert read_class_list(data) == names
    book = Markbook()
    book.take_list(names)
    book.add("Pasted", " ".join(Work(lesson=1, name=name, explanation="So").to_code() for name in FIRST_LAST))
    assert [book.has_work(each.id, 1) for each in book.learners()] == [True] * 3 and not book.doubts()


def test_two_students_may_share_a_name_but_one_who_is_listed_twice_is_one():
    assert read_class_list("Ana Li\nBen King\nana li") == ["Ana Li", "Ben King", "ana li (2)"]
    assert read_class_list("Name,ID\nAna Li,1\nAna Li,1\nAna Li,2") == ["Ana Li", "Ana Li (2)"]


@pytest.mark.parametrize("name", ["Miss Saigon", "Total Bliss", "Jo Page", "Amy Mean", "李明", "Jo March", "Cy School"])
def test_nobody_with_two_name_columns_is_taken_for_a_label(name):
    first, _, last = name.partition(" ")
    assert read_class_list(f"First name,Last name\n{first},{last}\nAna,Li") == [name, "Ana Li"]


def test_a_workbook_is_read_from_the_sheet_that_has_the_names():
    rows = [["Year 7 register"], [], ["No.", "Last name", "First name"], [1, "Li", "Ana"], [2, "King", "Ben"]]
    assert read_class_list(saved(workbook(Notes=[["Bring dice"]], Class=rows))) == ["Ana Li", "Ben King"]


def test_a_workbook_that_could_be_read_two_ways_says_why():
    with pytest.raises(StationError, match='Sheets "A" and "B" hold different names'):
        read_class_list(saved(workbook(A=[["Name"], ["Ana Li"]], B=[["Name"], ["Ben King"]])))
    book = workbook(A=[["Name"], ["Ana Li"], ["Ben King"]])
    book["A"].row_dimensions[3].hidden = True
    with pytest.raises(StationError, match='Row 3 has "Ben King", but it is hidden'):
        read_class_list(saved(book))


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ("Li\tAna\nKing\tBen", 'Row 1 has "Li" in column A and "Ana" in column B, so it is not clear'),
        ("Ana Li,Mei Li\nBen King,Jo King", "not clear which is the name"),
        ("Name,Name\nAna,Li", "Columns A and B have the same heading"),
        ("Name,Form\nLi, Ana,7B", "Row 2 has more cells than headings"),
        ('Name\n"Ana Li\nBen King\n', "opens a quotation mark"),
        ("ID,Section\n1,Math 7\n", "Row 1 has headings, but none is Name"),
        ("Ana Li\nMiss Cy Park\nBen King", 'Row 2 has "Miss Cy Park", which may not be a student'),
        ("Ana Li, Ben King", "not clear which is the name"),
        ("", "no names here"),
        ("ana@x.org\nben@x.org", "no names here"),
        ("A" * 200, "too long for a name"),
        ("Ana Li\n" * (MOST_NAMES + 1), "too long: the limit"),
        (Work(lesson=1, name="Ana").to_json(), "looks like saved work"),
        (b"%PDF-1.7", "A PDF cannot be read"),
        (b"\xd0\xcf\x11\xe0\0", "old xls"),
        (b"PK\x03\x04\0", "damaged"),
        ("<html><table>", "not a list or a table"),
    ],
    ids=lambda each: repr(each)[:24],
)
def test_what_is_unclear_is_refused_with_its_cause(data, told):
    with pytest.raises(StationError, match=told):
        read_class_list(data)
