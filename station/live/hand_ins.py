"""Work on its way into the book: from a student's page, from the teacher's files, or pasted by a student."""

from contextlib import suppress
from functools import partial

from station.course.lesson_plan import LAST_NUMBER
from station.course.marking.book import HERE_ALREADY
from station.course.marking.receipts import each_told, receive
from station.course.merging import carries_on, is_own, topped_up, without, wrong_tries_first
from station.course.setups import fitted
from station.course.work import OWNER, Work, source_of
from station.errors import StationError
from station.live import rows
from station.live.book import sheet_name
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, MOST_STUDENTS, NO_NAME, Student, tidy_name
from station.live.sheets import WorkSheet, check_limits
from station.live.store import ClassFileError
from station.words import listing

MOST_BROUGHT = 10  # By one student.


class TooMuchBroughtError(StationError):
    """A student has brought in `MOST_BROUGHT` pieces of work."""


def hear(group: LiveClass, student: Student, sender: str, number: int, work: Work) -> Work:
    """Take in one browser's copy of a student's work. Returns all of it, as the class now has it.

    What has another's name or another class code is not added. It waits for the teacher, as if it had been brought in.
    """
    plan = group.plan(work.lesson)
    sheet = group.book.sheet(student, work.lesson)
    if sheet.has_heard(sender, number):
        return group.standing(student, work.lesson).work
    work, code = group.book.unmerged(check_limits(work), sheet), group.code_of(student)
    if not is_own(work, student.id, student.name):
        bring(group, student, work)
        return group.standing(student, work.lesson).work
    new = without(work, sheet.work)
    if others := {each: tries for each, tries in new.answers.items() if each != code}:
        apart = Work(lesson=work.lesson, name=work.name, code=min(others), setup=work.setup, answers=others)
        with suppress(TooMuchBroughtError):  # Their own work must still get in.
            bring(group, student, apart)
        work = without(work, apart)
    after = sheet.hearing(sender, number, work)
    after.work = wrong_tries_first(after.work, sheet.work, plan)
    claimed = group.book.claimed(work, sheet)
    if student.merged_into:
        rows.add_work(group, student, after, claimed)
    else:
        group.store([], claimed | {sheet_name(student, work.lesson): after})
    return group.standing(student, work.lesson).work


def bring(group: LiveClass, student: Student, work: Work) -> None:
    """Keep work that a student has pasted, and that is not plainly theirs. It counts only if the teacher says so."""
    work = fitted(check_limits(work), group.plan(work.lesson))
    theirs = [each for each in group.roster.everyone.values() if each.brought_by == student.id]
    if not work.begun or any(_holds(group, each, work) for each in theirs):
        return
    if len(theirs) >= MOST_BROUGHT:
        raise TooMuchBroughtError("You have pasted as much work as a class takes. Give this to your teacher as a file.")
    row = Student(number=group.roster.next_number, name=_name_on(work), from_file=True, brought_by=student.id)
    group.store([row], {sheet_name(row, work.lesson): WorkSheet(work=work)})


def add_files(group: LiveClass, source: str, data: str | bytes) -> list[str]:
    """Take a saved file or some codes from the teacher. Returns a line on what became of each."""
    return each_told(source, receive(data, partial(_hand_in, group), MOST_STUDENTS, fatal=(ClassFileError,)))


def _hand_in(group: LiveClass, work: Work) -> str:
    check_limits(work)
    if work.lesson not in group.lessons and work.lesson > LAST_NUMBER:
        raise StationError(f"this class has not been set {source_of(work)}. Mark it on the page for teachers.")
    if work.lesson not in group.lessons:
        raise StationError(f"there is no lesson {work.lesson} here.")
    name = group.lessons.name(work.lesson)
    if not group.has_opened(work.lesson):
        raise StationError(f"choose {name} under “Lesson” first. Marking it runs its notebook.")
    work, roster = fitted(work, group.plan(work.lesson)), group.roster
    filed = [each for each in roster.everyone.values() if each.from_file and roster.listed(each.id)]
    if any(_holds(group, each, work) for each in filed):
        raise StationError(HERE_ALREADY)
    if row := _owner_of(group, work) or next((each for each in filed if _carries_on(group, each, work)), None):
        sheet = group.book.sheet(row, work.lesson)
        joined = group.book.unmerged(work, sheet)
        if (row.id, work.lesson) in group.book.work:
            joined = check_limits(topped_up(sheet.work, joined, group.plan(work.lesson)))
        joined.merges = sheet.work.merges
        rows.add_work(group, row, sheet.model_copy(update={"work": joined}), group.book.claimed(work, sheet))
        shown = roster.shown_as(row)
        return f"added to the work of {shown.name}, in {name}.{_other_codes(work, group.code_of(shown))}"
    row = roster.newcomer(_name_on(work))
    group.store([row], {sheet_name(row, work.lesson): WorkSheet(work=work)})
    told = f"added as {row.name}, in {name}.{_other_codes(work, group.code)}"
    if match := next((other for each, other in rows.matches(group) if each.id == row.id), None):
        return f"{told} If that is {match.name}, press “Merge”, above the list."
    return told


def _owner_of(group: LiveClass, work: Work) -> Student | None:
    """The student who saved this work in this class, if it still has their name."""
    owner = group.roster.everyone.get(str(work.kept.get(OWNER)))
    if owner is None or not group.roster.listed(owner.id):
        return None
    names = (owner.name, group.standing(owner, work.lesson).work.name)
    return owner if rows.name_words(work.name) in map(rows.name_words, names) else None


def _carries_on(group: LiveClass, row: Student, work: Work) -> bool:
    """Is this the next file of a student who has handed in before? Two students may have one name."""
    if not rows.name_words(work.name):
        return False
    if (row.id, work.lesson) not in group.book.work:
        return row.name.casefold() == _name_on(work).casefold()
    before = group.standing(row, work.lesson).work
    return rows.name_words(before.name) == rows.name_words(work.name) and carries_on(before, work)


def _holds(group: LiveClass, row: Student, work: Work) -> bool:
    stored = (row.id, work.lesson) in group.book.work
    return stored and group.standing(row, work.lesson).work.model_copy(update={"step": work.step}) == work


def _name_on(work: Work) -> str:
    try:
        return tidy_name(work.name[:LONGEST_NAME])
    except StationError:
        return NO_NAME


def _other_codes(work: Work, code: str) -> str:
    others = [each for each in work.answers if each != code]
    return f" It has answers under the class code {listing(others)}, not {code}." if others else ""
