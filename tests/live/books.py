"""Work to put in a class's book, and the marks that come out."""

from pathlib import Path

import station
from station.course.questions import decimal
from station.course.work import Work
from station.design.sharing import pack
from station.live.gradebook import ClassGradebook
from station.serve.live import views
from station.serve.live.switchboard import Switchboard
from tests.gradebooks import lesson_rows

SAMPLES = Path(__file__).parents[1] / "samples"


class _Everyone(ClassGradebook):
    def has_work(self, row, lesson):
        return True


def marks(group, lesson=1):
    """The workbook's sheet for a lesson, with blank work for those who have none."""
    return {row["name"]: row for row in lesson_rows(_Everyone(group), lesson)}


def answered(group, code, *numbers, **parts):
    work = Work(lesson=1, code=code, **parts)
    for question in (group.lesson.plan.questions(code)[number] for number in numbers):
        work.add_try(question.name, decimal(question.answer))
    return work


def view_of(school, which="teacher"):
    board = Switchboard(school, {"ask", "together"}, list)
    return views.draw(which, board, "http://127.0.0.1:8866", "/{}.html".format)


def finished_game(group, *students, name=""):
    """A table that the first has opened, played to its end."""
    rules = pack(station.load("tiny-bag").replace(max_rounds=1, name=name))
    table = group.tables.add(students[0].id, str(max(group.tables.all, default=0)), rules, "random", "fast")
    with group.tables.changing(table.record.number):
        for student in students[1:]:
            table.sit(student.id)
        table.begin()
        while not table.is_over:
            table.step()
    return table
