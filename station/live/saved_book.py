"""A gradebook's file, from a live class and into one."""

from itertools import groupby

from station.course.marking import Standing
from station.course.marking.book import HERE_ALREADY
from station.course.marking.book_file import BookRow, SavedPiece, SavedRow, for_the_book
from station.course.marking.marks import counted
from station.course.marking.names import NO_NAME, as_typed, spelling, unnumbered
from station.course.marking.placing import same_student
from station.course.marking.receipts import Receipt
from station.course.merging import has_all_of
from station.course.work import Work
from station.errors import StationError
from station.live import hand_ins, namesakes, rows
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, Student
from station.live.store import ClassFileError

Scored = list[tuple[Work, dict[str, int]]]


def saved_row(group: LiveClass, student: Student, also: list[str], listed: bool, settled: bool) -> SavedRow:
    roster, scores = group.roster, rows.scores_of(group, student.id)
    names = [as_typed(unnumbered(each.name)) for each in roster.rows_of(student)]
    row = BookRow(
        name=student.name if spelling(student.name) else "",
        also=tuple(also),
        listed=listed,
        settled=settled,
        apart=tuple(other.name for id in student.apart if (other := roster.listed(id))),
        unique=names[0] in names[1:],
        spare=namesakes.is_spare(group, student) and not settled,
    )
    pieces = [SavedPiece(for_the_book(work), scores.get(work.lesson, {})) for work in _work_of(group, student)]
    return SavedRow(row, pieces)


def _work_of(group: LiveClass, student: Student) -> list[Work]:
    lessons = (each for each in group.book.lessons_of(student.id) if group.book.has_work(student.id, each))
    return [group.book.work[student.id, lesson] for lesson in lessons]


def take_rows(group: LiveClass, saved: list[tuple[BookRow, Scored]]) -> list[Receipt]:
    """Each row goes whole to one student, or is a new one. Where both have a score, the class's stands."""
    receipts, free, placed = [], {each.id for each in group.roster}, []
    for row, pieces in saved:
        names = (unnumbered(row.name), *row.also)
        called = [each for name in names for each in namesakes.called(group, name) if each.id in free]
        among = {each.id: (each.name, _work_of(group, each)) for each in (called if row.name else group.roster)}
        among = {id: each for id, each in among.items() if id in free and (pieces or each[0] == row.name)}
        id = same_student(row.name, [work for work, _ in pieces], among)
        if id is None and not pieces:
            continue
        student = group.roster[id] if id else _newcomer(group, row, is_in_doubt=bool(called) or row.spare)
        free.discard(student.id)
        placed.append((row, student.id))
        for _, lesson in groupby(sorted(pieces, key=lambda each: each[0].lesson), lambda each: each[0].lesson):
            receipts.append(_take_lesson(group, group.roster[student.id], list(lesson)))
    ids = {row.name: id for row, id in placed}
    for row, id in placed:
        student, apart = group.roster[id], [ids[name] for name in row.apart if name in ids]
        once_called = list(dict.fromkeys([*student.once_called, *row.also]))
        group.roster.change(id, once_called=once_called, apart=list(dict.fromkeys([*student.apart, *apart])))
        if row.settled and not row.listed and id not in group.notes.settled:
            group.note(group.notes.changed(settled=[*group.notes.settled, id]))
    return receipts


def _newcomer(group: LiveClass, row: BookRow, is_in_doubt: bool) -> Student:
    name = row.name[:LONGEST_NAME] or NO_NAME
    name = namesakes.name_for_a_file(group, unnumbered(name)) if is_in_doubt else name
    return group.roster.keep(group.roster.newcomer(name))


def _take_lesson(group: LiveClass, student: Student, pieces: Scored) -> Receipt:
    try:
        works = [hand_ins.markable(group, work) for work, _ in pieces]
        work = counted([Standing(each, group.plan(each.lesson)) for each in works])
        had = group.book.work.get((student.id, work.lesson))
        if not (had and has_all_of(group.standing(student, work.lesson).work, work)):
            hand_ins.add_to(group, hand_ins.row_for_files(group, student, work), work)
    except ClassFileError:
        raise
    except StationError as error:
        return Receipt(False, str(error))
    for question, score in (item for _, scores in pieces for item in scores.items()):
        if question not in rows.scores_of(group, student.id).get(work.lesson, {}):
            rows.score(group, student.id, work.lesson, question, score)
    is_new = had is not group.book.work.get((student.id, work.lesson))
    return Receipt(is_new, "" if is_new else HERE_ALREADY)
