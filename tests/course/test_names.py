"""Whose a name is: surely one student's, in doubt, or nobody's."""

import pytest

from station.course.marking.names import find, same_name, spelling

CLASS = [
    *(
        "Ana Li",
        "Ana Liu",
        "Lee Morgan",
        "Morgan Lee",
        "José Núñez",
        "Siobhán O'Neil",
        "Mary-Jane Watts",
        "Okafor, Ben",
    ),
    *(
        "Thomas Berg",
        "Samuel Adeyemi",
        "Søren Holm",
        "Thúy Tran",
        "Kit Marsh",
        "Kit Marsh (2)",
        "Student 1",
        "John Reed",
    ),
    *("王小明", "राम शर्मा", "Майя Орлова", "Eva Luz Ortega Ruiz", "🦊"),
]


def whose(name, among=CLASS):
    return find(name, {each: each for each in among})


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        *((each, each) for each in CLASS if each != "Kit Marsh"),
        *((each, "Ana Li") for each in ("  ana   LI ", "Li, Ana", "li,ana", "Ana Li.", "Ana\u200b Li ❤️", "ana_li")),
        *((each, "Siobhán O'Neil") for each in ("siobhan oneil", "Siobhan O Neil", "O\u2019Neil, Siobha\u0301n")),
        *((each, "Okafor, Ben") for each in ("Ben Okafor", "Okafor Ben", "BenOkafor")),
        ("jose nunez", "José Núñez"),
        ("Maryjane Watts", "Mary-Jane Watts"),
        ("Soren Holm", "Søren Holm"),
        ("王 小明", "王小明"),
    ],
)
def test_sure(typed, student):
    assert whose(typed) == (student, [])


@pytest.mark.parametrize(
    ("typed", "maybe"),
    [
        ("Ana", ["Ana Li", "Ana Liu"]),
        ("Ana L.", ["Ana Li", "Ana Liu"]),
        ("Anna Liu", ["Ana Liu", "Ana Li"]),
        ("Li Ana", ["Ana Li", "Ana Liu"]),
        ("Lee, Morgan", ["Morgan Lee", "Lee Morgan"]),
        ("Morgan", ["Morgan Lee", "Lee Morgan"]),
        ("Kit Marsh", ["Kit Marsh", "Kit Marsh (2)"]),
        ("Thomas Berg (2)", ["Thomas Berg"]),
        *((each, ["Thomas Berg"]) for each in ("Tom", "Tom Berg", "T. Berg", "Thomas J Berg", "Tohmas Berg", "Berg")),
        ("Sam", ["Samuel Adeyemi"]),
        ("Jhon Reed", ["John Reed"]),
        ("Eva Ortega", ["Eva Luz Ortega Ruiz"]),
        ("Thùy Tran", ["Thúy Tran"]),
        ("小明", ["王小明"]),
        ("रमा शर्मा", []),
        ("Маия Орлова", ["Майя Орлова"]),
    ],
)
def test_in_doubt(typed, maybe):
    assert whose(typed) == (None, maybe)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "?",
        "(no name)",
        "(no name) (2)",
        "A",
        "Ben Li",
        "Ana Berg",
        "Student 2",
        "Student 12",
        "王小红",
        "🐼",
        "x " * 9999,
    ],
    ids=lambda typed: typed[:15],
)
def test_nobody(typed):
    assert whose(typed, [*CLASS, "(no name)", ""]) == (None, [])


def test_names_that_may_be_two_peoples_are_never_sure():
    for one, other in [("Ana Li", "Ana Liu"), ("Ana Li", "An Ali"), ("Lee Morgan", "Morgan Lee"), ("Li, Bo", "Bo, Li")]:
        assert whose(one, [other]) == (None, [other])
        assert not same_name(other, one)
    assert whose("Anali", ["Ana Li", "Anali Cruz"]) == (None, ["Ana Li", "Anali Cruz"])
    assert whose("Jose Ruiz", ["José Ruiz", "Jose Ruiz"]).sure is None


def test_spelling():
    assert {spelling(each) for each in ("Ana Li", "ana  lí", "Li, Ana")} == {"ana li"}
    assert spelling("Ana Li (2)") != spelling("Ana Li")
    assert spelling("(no name) (2)") == spelling(" - ") == ""
