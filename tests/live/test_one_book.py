"""The teacher's page and a live class keep one kind of book, so the same work gives the same marks."""

import pytest

from station.course.marking import Markbook
from station.course.marking.sheets import gradebook_csv
from station.live.gradebook import ClassGradebook
from station.live.hand_ins import add_files, hear
from station.live.store import ClassFileError
from tests.gradebooks import lesson_rows
from tests.live.clients import made_up_work
from tests.plans import LESSONS

NAMES = ("Zoë", "=1+1", "ana", "Ben", "7-1")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_same_work_gives_the_same_marks_by_every_road(school, lesson):
    works = [made_up_work(lesson, seed, {"name": name, "code": "7B"}) for seed, name in enumerate(NAMES)]
    pasted = "\n".join(work.to_code() for work in [*works, works[0]])
    page, group = Markbook(), school.start("7B", lesson)
    page.add("Pasted", pasted)
    for work in works[:2]:
        hear(group, group.join(work.name, work.name), "a", 1, work)
    add_files(group, "Pasted", "\n".join(work.to_code() for work in [*works[2:], works[2]]))

    live = ClassGradebook(group)
    assert len(page.students(lesson)) == len(NAMES) and any(each.marked.score for each in page.students(lesson))
    assert gradebook_csv(live) == gradebook_csv(page) and lesson_rows(live, lesson) == lesson_rows(page, lesson)
    assert live.slips(lesson) == page.slips(lesson)


def test_a_class_file_that_cannot_be_written_stops_a_hand_in(group, monkeypatch):
    def full(*_):
        raise ClassFileError("The disk is full.")

    monkeypatch.setattr(group.file, "write", full)
    with pytest.raises(ClassFileError):
        add_files(group, "Pasted", made_up_work(1, 0, {"name": "Ana", "code": "7B"}).to_code())
    assert group.book.work == {}
