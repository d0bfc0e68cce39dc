"""The book of marks as a live class keeps it: its rows are the roster's, and its work is in the class file."""

from collections.abc import Callable, Mapping, Sequence

from station.course.catalogue import ListedLesson
from station.course.marking import Standing
from station.course.marking.book import Book, MarkRow
from station.course.merging import without
from station.course.setups import fitted
from station.course.work import Work
from station.live.roster import ClassRoster, Student
from station.live.sheets import WorkSheet, rewritten


def sheet_name(student: Student, lesson: int) -> str:
    return f"{student.id}/{lesson}"


class ClassBook(Book):
    """Change it only through `LiveClass.store`. `code_of(student)` gives the class code that fixes their questions."""

    def __init__(
        self, lessons: Mapping[int, ListedLesson], roster: ClassRoster, code_of: Callable[[Student], str]
    ) -> None:
        super().__init__(lambda lesson: lessons[lesson].plan)
        self._roster, self._code_of = roster, code_of
        self.sheets: dict[str, WorkSheet] = {}

    def names(self, lesson: int) -> dict[str, str]:
        return {each.id: each.name for each in self._roster}

    def students(self, lesson: int) -> list[Standing]:
        """In the order of joining."""
        return [self.standing(each.id, lesson) for each in self._roster]

    def work_in(self, row: str, lesson: int) -> Work:
        """It is blank if they have done nothing."""
        student = self._roster[row]
        return self.work.get((row, lesson)) or Work(lesson=lesson, name=student.name, code=self._code_of(student))

    def more_columns(self, lesson: int, rows: Sequence[MarkRow]) -> dict[str, list[object]]:
        if self.plan(lesson).definition and not self.plan(lesson).explain:
            return {}
        scores = (self._roster.score_of(row.id, lesson) for row in rows)
        return {"explanation score": ["" if each is None else each for each in scores]}

    def sheet(self, student: Student, lesson: int) -> WorkSheet:
        """As the lesson now is."""
        sheet = self.sheets.get(sheet_name(student, lesson)) or WorkSheet(work=self.work_in(student.id, lesson))
        return sheet.fitted_to(self.plan(lesson))

    def take(self, name: str, sheet: WorkSheet) -> None:
        """Note a sheet that has been stored."""
        self.sheets[name] = sheet
        self.put(name.partition("/")[0], sheet.work)

    def forget(self, name: str) -> None:
        """Note a sheet that has been erased."""
        self.remove([(name.partition("/")[0], self.sheets.pop(name).work.lesson)])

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
