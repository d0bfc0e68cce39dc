"""The teacher's page and a live class keep one kind of book, so the same work gives the same marks."""

import csv
import io

import pytest
from openpyxl import load_workbook

from station.course.marking import Markbook
from station.live.hand_ins import add_files, hear
from station.live.store import ClassFileError
from tests.live.clients import made_up_work
from tests.plans import LESSONS, plan

NAMES = ("Zoë", "=1+1", "ana", "Ben", "7-1")


def downloads(book, lesson):
    """The CSV and the workbook, less the one column that only a live class has."""
    text = csv.DictReader(io.StringIO(book.to_csv(lesson)))
    head, *cells = load_workbook(io.BytesIO(book.to_xlsx(lesson))).active.values
    rows = [*text, *(dict(zip(head, row, strict=True)) for row in cells)]
    return [[item for item in row.items() if item[0] != "explanation score"] for row in rows]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_same_work_gives_the_same_marks_by_every_road(school, lesson):
    works = [made_up_work(lesson, seed, {"name": name, "code": "7B"}) for seed, name in enumerate(NAMES)]
    pasted = "\n".join(work.to_code() for work in [*works, works[0]])
    page, group = Markbook(), school.start("7B", lesson)
    page.add("Pasted", pasted)
    for work in works[:2]:
        hear(group, group.join(work.name, work.name), "a", 1, work)
    add_files(group, "Pasted", "\n".join(work.to_code() for work in [*works[2:], works[2]]))

    assert len(page.of(lesson)) == len(NAMES) and any(each.score for each in page.of(lesson))
    assert downloads(group.book, lesson) == downloads(page, lesson)
    assert group.book.slips(lesson) == page.slips(lesson)
    for prediction in plan(lesson).predictions:
        guesses = sorted(page.guesses(lesson, prediction))
        assert len(guesses) == len(NAMES) and sorted(group.book.guesses(lesson, prediction)) == guesses


def test_a_class_file_that_cannot_be_written_stops_a_hand_in(group, monkeypatch):
    def full(*_):
        raise ClassFileError("The disk is full.")

    monkeypatch.setattr(group.file, "write", full)
    with pytest.raises(ClassFileError):
        add_files(group, "Pasted", made_up_work(1, 0, {"name": "Ana", "code": "7B"}).to_code())
    assert group.book.work == {}
