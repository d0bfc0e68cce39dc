"""A live class's work, as it is in the class file, and its marks."""

from collections.abc import Callable, Mapping

from station.course.catalogue import ListedLesson
from station.course.lesson_plan import LessonPlan
from station.course.marking import Standing
from station.course.merging import without
from station.course.setups import fitted
from station.course.work import Work
from station.live.roster import ClassRoster, Student
from station.live.sheets import WorkSheet, rewritten

Place = tuple[str, int]  # A row's id and a lesson's number.


def sheet_name(student: Student, lesson: int) -> str:
    return f"{student.id}/{lesson}"


class ClassBook:
    """Change it only through `LiveClass.store`. `code_of(student)` gives the class code that fixes their questions."""

    def __init__(
        self, lessons: Mapping[int, ListedLesson], roster: ClassRoster, code_of: Callable[[Student], str]
    ) -> None:
        self._lessons, self._roster, self._code_of = lessons, roster, code_of
        self.sheets: dict[str, WorkSheet] = {}
        self.work: dict[Place, Work] = {}
        self._standings: dict[Place, Standing] = {}

    def plan(self, lesson: int) -> LessonPlan:
        return self._lessons[lesson].plan

    def lessons_of(self, row: str) -> list[int]:
        return [lesson for each, lesson in self.work if each == row]

    def has_work(self, row: str, lesson: int) -> bool:
        """A student who has only opened a lesson has none."""
        work = self.work.get((row, lesson))
        return work is not None and (work.begun or not self._roster[row].has_joined)

    def standing(self, row: str, lesson: int) -> Standing:
        """It is marked once, when it is first asked for."""
        if (row, lesson) not in self._standings:
            self._standings[row, lesson] = Standing(self.work_in(row, lesson), self.plan(lesson))
        return self._standings[row, lesson]

    def students(self, lesson: int) -> list[Standing]:
        """In the order of joining."""
        return [self.standing(each.id, lesson) for each in self._roster]

    def work_in(self, row: str, lesson: int) -> Work:
        """It is blank if they have done nothing."""
        student = self._roster[row]
        return self.work.get((row, lesson)) or Work(lesson=lesson, name=student.name, code=self._code_of(student))

    def sheet(self, student: Student, lesson: int) -> WorkSheet:
        """As the lesson now is."""
        sheet = self.sheets.get(sheet_name(student, lesson)) or WorkSheet(work=self.work_in(student.id, lesson))
        return sheet.fitted_to(self.plan(lesson))

    def take(self, name: str, sheet: WorkSheet) -> None:
        """Note a sheet that has been stored."""
        place = name.partition("/")[0], sheet.work.lesson
        self.sheets[name], self.work[place] = sheet, sheet.work
        self._standings.pop(place, None)

    def forget(self, name: str) -> None:
        """Note a sheet that has been erased."""
        place = name.partition("/")[0], self.sheets.pop(name).work.lesson
        del self.work[place]
        self._standings.pop(place, None)

    def unmerged(self, work: Work, sheet: WorkSheet) -> Work:
        """The work, fitted to its lesson, and less what it has from any merge that has since been undone."""
        plan = self.plan(work.lesson)
        work = fitted(work, plan)
        for undone in set(work.merges) - set(sheet.work.merges):
            for lender in self.sheets.values():
                if undone in lender.lent:
                    work = without(work, fitted(lender.lent[undone], plan))
        return work

    def claimed(self, work: Work, sheet: WorkSheet) -> dict[str, WorkSheet]:
        """Sheets to store when work comes that has not seen a merge. What it has anyway, no Undo may take away."""
        changed: dict[str, WorkSheet] = {}
        for mark in set(sheet.work.merges) - set(work.merges):
            for name, lender in self.sheets.items():
                if mark in lender.lent:
                    lender = changed.get(name) or lender.fitted_to(self.plan(work.lesson))
                    lent = lender.lent[mark]
                    lender.lent[mark] = without(lent, rewritten(work, lent, lambda own, its: its if its in own else ""))
                    changed[name] = lender
        return changed
