"""Work on its way into the book: from a student's page, from the teacher's files, or pasted by a student."""

from contextlib import suppress
from functools import partial

from station.course.carried import definition_in
from station.course.lesson_plan import LAST_NUMBER
from station.course.marking import book
from station.course.marking.names import NO_NAME, same_name, tidy_name, unnumbered
from station.course.marking.receipts import Receipt, each_told, receive
from station.course.merging import carries_on, is_own, topped_up, without, wrong_tries_first
from station.course.patience import within
from station.course.setups import fitted
from station.course.work import OWNER, Work, source_of
from station.errors import StationError
from station.live import namesakes, rows
from station.live.book import sheet_name
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, Student
from station.live.sheets import WorkSheet, check_limits
from station.live.store import ClassFileError
from station.words import listing

MOST_BROUGHT = 10  # By one student.
MOST_AT_ONCE = 1_000  # Codes in one text from the teacher.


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
    return each_told(source, take_in(group, data))


def take_in(group: LiveClass, data: str | bytes) -> list[Receipt]:
    with within(book.SECONDS_FOR_ONE, book.OUT_OF_TIME):  # The whole class waits meanwhile.
        return receive(data, partial(_hand_in, group), MOST_AT_ONCE, fatal=(ClassFileError,))


def markable(group: LiveClass, work: Work) -> Work:
    """The teacher's file, fitted to its lesson. The class takes up any set that it carries."""
    check_limits(work)
    if work.lesson not in group.lessons and work.definition:
        group.lessons.add(definition_in(work.definition), group.code)
    if work.lesson not in group.lessons and work.lesson > LAST_NUMBER:
        raise StationError(f"this class has not been set {source_of(work)}, and the work does not hold it.")
    if work.lesson not in group.lessons:
        raise StationError(f"there is no lesson {work.lesson} here.")
    if not group.has_opened(work.lesson):
        name = group.lessons.name(work.lesson)
        raise StationError(f"choose {name} under “Lesson” first. Marking it runs its notebook.")
    return fitted(work, group.plan(work.lesson))


def add_to(group: LiveClass, row: Student, work: Work) -> None:
    sheet = group.book.sheet(row, work.lesson)
    joined = group.book.unmerged(work, sheet)
    if (row.id, work.lesson) in group.book.work:
        joined = check_limits(topped_up(sheet.work, joined, group.plan(work.lesson)))
    joined.merges = sheet.work.merges
    rows.add_work(group, row, sheet.model_copy(update={"work": joined}), group.book.claimed(work, sheet))


def _hand_in(group: LiveClass, work: Work) -> str:
    work, roster = markable(group, work), group.roster
    name = group.lessons.name(work.lesson)
    if any(
        each.from_file and _holds(group, each, work) and roster.listed(each.id) for each in roster.everyone.values()
    ):
        raise StationError(book.HERE_ALREADY)
    if row := _owner_of(group, work) or _row_by_name(group, work):
        add_to(group, row, work)
        shown = roster.shown_as(row)
        return f"added to the work of {shown.name}, in {name}.{_other_codes(work, group.code_of(shown))}"
    row = roster.newcomer(namesakes.name_for_a_file(group, _name_on(work)))
    group.store([row], {sheet_name(row, work.lesson): WorkSheet(work=work)})
    told = f"added as {row.name}, in {name}.{_other_codes(work, group.code)}"
    if alike := namesakes.may_be(row, roster):
        return f"{told} If that is {alike[0].name}, press “Merge”, above the list."
    return told


def _owner_of(group: LiveClass, work: Work) -> Student | None:
    """The student who saved this work in this class, if it still has their name."""
    owner = group.roster.everyone.get(str(work.kept.get(OWNER)))
    if owner is None or not group.roster.listed(owner.id):
        return None
    names = (owner.name, group.standing(owner, work.lesson).work.name)
    return owner if any(same_name(unnumbered(work.name), each) for each in names) else None


def _row_by_name(group: LiveClass, work: Work) -> Student | None:
    """The row for a file, unless that is in doubt. Two different pieces on one lesson may be from two students."""
    called, has_none = namesakes.called(group, _name_on(work)), partial(_has_none, group, work.lesson)
    for row in (row for each in called for row in group.roster.rows_of(each) if not has_none(row)):
        if carries_on(group.standing(row, work.lesson).work, work):
            return row_for_files(group, row, work)
    called = namesakes.surely_called(group, _name_on(work), called)
    known = [each for each in called if not namesakes.is_spare(group, each)]
    if known[1:] or namesakes.is_listed_twice(group, work.name):
        return None
    return next((row_for_files(group, row, work) for row in [*known, *called] if has_none(row)), None)


def _has_none(group: LiveClass, lesson: int, row: Student) -> bool:
    return not ((row.id, lesson) in group.book.work and group.book.work[row.id, lesson].begun)


def row_for_files(group: LiveClass, row: Student, work: Work) -> Student:
    """For a student who has joined, this is a row that is merged into theirs, so that it can be split off again."""
    if not row.has_joined:
        return row
    filed = (each for each in group.roster.rows_of(row) if not (each.has_joined or each.brought_by))
    if found := next((each for each in filed if same_name(work.name, unnumbered(each.name))), None):
        return found
    new = group.roster.newcomer(_name_on(work))
    return group.roster.keep(new.model_copy(update={"name": _name_on(work), "merged_into": row.id}))


def _holds(group: LiveClass, row: Student, work: Work) -> bool:
    stored = (row.id, work.lesson) in group.book.work
    held = group.standing(row, work.lesson).work if stored else None
    return held is not None and held.name == work.name and held.model_copy(update={"step": work.step}) == work


def _name_on(work: Work) -> str:
    try:
        return tidy_name(work.name[:LONGEST_NAME], LONGEST_NAME)
    except StationError:
        return NO_NAME


def _other_codes(work: Work, code: str) -> str:
    others = [each for each in work.answers if each != code]
    return f" It has answers under the class code {listing(others)}, not {code}." if others else ""
