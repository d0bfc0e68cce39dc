"""One student, one row: finding rows that may be the same student's, and merging, removing and erasing them."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from station.course.marking.names import unnumbered
from station.course.merging import topped_up, without
from station.course.work import OWNER, Work
from station.errors import StationError
from station.live.book import sheet_name
from station.live.book_notes import score_key
from station.live.live_class import LiveClass
from station.live.namesakes import matches, name_for_a_file, unclaimed
from station.live.roster import Student
from station.live.sheets import WorkSheet, check_limits, rewritten
from station.live.store import Entry


def doubtful(group: LiveClass) -> Iterator[tuple[Student, list[Student]]]:
    """Each row of work that may be a student's, with those students. They pasted it, or it has a name like theirs."""
    for row in group.roster.everyone.values():
        if not (row.removed or row.merged_into) and (student := group.roster.listed(row.brought_by)):
            yield row, [student]
    yield from matches(group)


def keep_apart(group: LiveClass, student: str, other: str) -> None:
    if other not in group.roster[student].apart:
        group.roster.keep(kept_apart(group, group.roster[student], [group.roster[other]]))


def kept_apart(group: LiveClass, row: Student, others: Sequence[Student]) -> Student:
    """It is none of these others. Work that one of them brought in gets a row of its own."""
    name = group.roster.unlike(row.name) if row.brought_by else row.name
    return row.model_copy(update={"apart": [*row.apart, *(each.id for each in others)], "brought_by": "", "name": name})


def merge(group: LiveClass, student: str, other: str) -> None:
    """Add one row's work to another's. The first row is hidden and stays as it was, so this can be undone."""
    row, target = group.roster[student], group.roster[other]
    if row.merged_into == other:  # A second click.
        return
    if row is target or row.merged_into or row.removed or not target.counts:
        raise StationError("Choose two different rows of the class.")
    row = row.model_copy(update={"merged_into": other})
    sheets: dict[str, WorkSheet] = {}
    for lesson in group.book.lessons_of(row.id):
        sheets |= _lending(group, row, _sheet(group, row, lesson))
    moved = [each.model_copy(update={"once_in": [*each.once_in, other]}) for each in group.roster.rows_of(row)]
    group.store([*moved, _changed(target)], sheets)
    group.tables.unseat(student)


def add_work(group: LiveClass, row: Student, sheet: WorkSheet, more: Mapping[str, WorkSheet] = {}) -> None:
    """Store a row's sheet that no open page has sent, and any `more`. If the row is merged, what is new goes on."""
    group.store([_changed(group.roster.shown_as(row))], {**more, **_lending(group, row, sheet)})


def unmerge(group: LiveClass, student: str) -> None:
    """Take back what the merge added. What the student has done since stays in the row where they did it."""
    row = group.roster[student]
    if not row.merged_into:
        return
    target, sheets = group.roster[row.merged_into], dict[str, WorkSheet | None]()
    if target.merged_into:
        raise StationError(f"Undo the merge of {target.name} first.")
    for lesson in group.book.lessons_of(row.id):
        sheet = _sheet(group, target, lesson)
        for mark, lent in _sheet(group, row, lesson).lent.items():
            sheet = sheet.with_each_copy(partial(_less, mark=mark, lent=lent))
        is_empty = sheet_name(target, lesson) in group.book.sheets and not (sheet.work.begun or sheet.senders)
        sheets[sheet_name(target, lesson)] = None if is_empty else sheet
    name = row.name if row.brought_by else group.roster.unlike(row.name)
    group.store([row.model_copy(update={"merged_into": "", "name": name}), _changed(target)], sheets)
    for other in [each for each in group.roster.everyone.values() if each.merged_into == target.id]:
        for lesson in group.book.lessons_of(other.id):  # It may hold some of the same work.
            add_work(group, other, _sheet(group, other, lesson))


def scores_of(group: LiveClass, student: str) -> dict[int, dict[str, int]]:
    """By lesson and question, with those of the rows that are merged into theirs. The explanation's question is ""."""
    scores: dict[int, dict[str, int]] = {}
    for row in group.roster.rows_of(group.roster[student]):
        own = {score_key(lesson, ""): each for lesson, each in row.scores.items()}
        for key, each in (own | group.notes.scores.get(row.id, {})).items():
            lesson, _, question = key.partition("/")
            scores.setdefault(int(lesson), {}).setdefault(question, each)
    return scores


def score(group: LiveClass, student: str, lesson: int, question: str, given: int | None) -> None:
    if not question:
        return group.score(student, lesson, given)
    notes, key = group.notes.model_copy(deep=True), score_key(lesson, question)
    for row in group.roster.rows_of(group.roster[student]):
        notes.scores.get(row.id, {}).pop(key, None)
    if given is not None:
        notes.scores.setdefault(student, {})[key] = given
    group.note(notes)


def split_off(group: LiveClass, student: str, lesson: int) -> Student:
    """Give one lesson's work a row of its own, with its scores. It must have come as a file."""
    row, old, notes = (
        group.roster[student],
        sheet_name(group.roster[student], lesson),
        group.notes.model_copy(deep=True),
    )
    new, sheet = group.roster.newcomer(name_for_a_file(group, unnumbered(row.name))), group.book.sheets[old]
    new.scores = {number: score for number, score in row.scores.items() if number == lesson}
    row = row.model_copy(update={"scores": {n: score for n, score in row.scores.items() if n != lesson}})
    for key in [each for each in notes.scores.get(student, {}) if each.startswith(score_key(lesson, ""))]:
        notes.scores.setdefault(new.id, {})[key] = notes.scores[student].pop(key)
    group.store([row, new], {sheet_name(new, lesson): sheet, old: None})
    group.note(notes)
    return new


def remove(group: LiveClass, student: str, removed: bool) -> None:
    """Take a student, their tables and their games out of view, or put them back."""
    if group.roster[student].merged_into:
        raise StationError("That row has been merged into another.")
    group.roster.remove(student, removed)
    for row in group.roster.rows_of(group.roster[student]):
        group.tables.leave_out(row.id, removed)


def erase(group: LiveClass, student: str) -> None:
    """Take all that the file has of a removed student out of it, with any copy that another has brought in."""
    if student not in group.roster.everyone:  # A second click.
        return
    if not group.roster[student].removed:
        raise StationError("Remove the student first.")
    own = {row.id for row in group.roster.rows_of(group.roster[student])}
    copied = {row for (row, _), work in group.book.work.items() if str(work.kept.get(OWNER)) in own}
    waiting = (each for each in group.roster.everyone.values() if each.brought_by and not each.merged_into)
    gone = own | {each.id for each in waiting if each.brought_by in own or each.id in copied}
    sheets = [name for name in group.book.sheets if name.partition("/")[0] in gone]
    entries: list[Entry] = [("work", name, None) for name in sheets]
    entries += [(kind, id, None) for id in gone for kind in ("student", "guess")]
    entries += [(kind, name, None) for kind, name in group.file.damaged(group.id) if name.startswith(tuple(gone))]
    for id in gone:
        group.tables.erase(id)
    names = (name for id in own for name in (group.roster[id].name, *group.roster[id].once_called))
    group.note(group.notes.without(unclaimed(group, names), gone))
    group.file.write(group.id, entries)
    for name in sheets:
        group.book.forget(name)
    for id in gone:
        del group.roster.everyone[id]


def _sheet(group: LiveClass, row: Student, lesson: int) -> WorkSheet:
    if lesson not in group.lessons:
        raise StationError(f"{row.name} has work on {group.lessons.name(lesson)}, which this computer does not have.")
    return group.book.sheet(row, lesson)


def _lending(group: LiveClass, row: Student, sheet: WorkSheet) -> dict[str, WorkSheet]:
    """A row's sheet, and those of the rows that it is merged into, with its work added."""
    lesson = sheet.work.lesson
    if not row.merged_into:
        return {sheet_name(row, lesson): sheet}
    target, mark = group.roster[row.merged_into], secrets.token_hex(4)
    theirs = _sheet(group, target, lesson)
    added = rewritten(sheet.work, theirs.work, _besides_their_own).model_copy(update={"merges": [mark]})
    joined = check_limits(topped_up(theirs.work, added, group.lessons[lesson].plan))
    if joined.model_copy(update={"merges": theirs.work.merges}) == theirs.work:
        return {sheet_name(row, lesson): sheet}
    lent = sheet.lent | {mark: without(joined, theirs.work)}
    return {sheet_name(row, lesson): sheet.model_copy(update={"lent": lent})} | _lending(
        group, target, theirs.model_copy(update={"work": joined})
    )


def _besides_their_own(added: str, own: str) -> str:
    """Undo must find their own words again."""
    added, own = added.strip(), own.strip()
    return added.replace(own, "", 1).strip() if own != added else added


def _less(work: Work, mark: str, lent: Work) -> Work:
    return without(work, lent) if mark in work.merges else work


def _changed(student: Student) -> Student:
    return student.model_copy(update={"edition": student.edition + 1})
