"""A live class as a gradebook. Each change goes straight to the class file."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from station.course.marking import Standing
from station.course.marking.book import GONE, Book, Learner, NameDoubt, by_name, in_a_few_words
from station.course.marking.book_file import BookRow, SavedBook, SavedRow, books_in, for_the_book, score_key
from station.course.marking.names import find, not_yet_listed, numbered, spelling
from station.course.marking.receipts import Receipt, left_out
from station.course.work import OWNER
from station.errors import StationError
from station.live import hand_ins, namesakes, rows
from station.live.book_notes import BookNotes
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, MOST_STUDENTS, Student
from station.live.store import ClassFileError

ABSENT = "listed "  # With a name, this is the id of someone who is on the class list and has no row yet.
NEW_ROWS = "add those new rows"


class ClassGradebook(Book):
    def __init__(self, group: LiveClass) -> None:
        super().__init__(group.settings.name, group.plan)
        self.group, self.roster = group, group.roster
        self._new_rows: list[str] = []  # From the files that came last.

    def learners(self) -> list[Learner]:
        found = namesakes.on_the_list(self.group)
        present = [Learner(each.id, each.name, each.id in found.values()) for each in self.roster]
        return by_name([*present, *(Learner(ABSENT + n, n, True) for n in self.group.notes.names if n not in found)])

    def _learner(self, row: str) -> Learner:
        if row in self.roster.everyone:
            return Learner(row, self.roster[row].name)
        if (name := row.removeprefix(ABSENT)) in self.group.notes.names:
            return Learner(row, name, True)
        raise StationError(GONE)

    def has_work(self, row: str, lesson: int) -> bool:
        """A student who has only opened a lesson has none."""
        work = self.group.book.work.get((row, lesson))
        return work is not None and (work.begun or not self.roster[row].has_joined)

    def _worked_on(self) -> dict[int, str]:
        """Each lesson that has work, and why it cannot be marked, or "" if it can."""
        found = {
            lesson: "" for row, lesson in self.group.book.work if self.roster[row].counts and self.has_work(row, lesson)
        }
        for lesson in found:
            try:
                self.plan(lesson)
            except StationError:
                cure = "Choose it under “Lesson” in your class's view, which runs its notebook."
                found[lesson] = cure if lesson in self.group.lessons else "This computer does not have it."
        return found

    @property
    def lessons(self) -> list[int]:
        return self.in_order(lesson for lesson, trouble in self._worked_on().items() if not trouble)

    @property
    def unmarked(self) -> list[str]:
        return [f"Work on {self.group.lessons.name(n)}. {why}" for n, why in self._worked_on().items() if why]

    def standing(self, row: str, lesson: int) -> Standing:
        return self.group.book.standing(row, lesson)

    def score_of(self, row: str, lesson: int, question: str = "") -> int | None:
        return self._scores(row).get(score_key(lesson, question))

    def _scores(self, row: str) -> dict[str, int]:
        """With those of the rows that are merged into it."""
        scores: dict[str, int] = {}
        for each in self.roster.rows_of(self.roster[row]) if row in self.roster.everyone else ():
            own = {score_key(lesson, ""): score for lesson, score in each.scores.items()}
            scores = own | self.group.notes.scores.get(each.id, {}) | scores
        return scores

    def score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        self._check_score(row, lesson, question, score)
        before = self.score_of(row, lesson, question)
        self._score(row, lesson, question, score)
        self._undone_by(f"score {self.roster[row].name}", partial(self._score, row, lesson, question, before))

    def _score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        if not question:
            return self.group.score(row, lesson, score)
        notes, key = self.group.notes.model_copy(deep=True), score_key(lesson, question)
        for each in self.roster.rows_of(self.roster[row]):
            notes.scores.get(each.id, {}).pop(key, None)
        if score is not None:
            notes.scores.setdefault(row, {})[key] = score
        self.group.note(notes)

    def doubts(self) -> list[NameDoubt]:
        learners = {each.id: each for each in self.learners()}
        maybe = {row.id: [each.id for each in others] for row, others in rows.doubtful(self.group)}
        listed = {id: each.name for id, each in learners.items() if each.listed}
        maybe = {id: others for id, others in maybe.items() if id not in listed}  # The others are asked about.
        for id in learners if listed else ():
            if id not in listed and id not in self.group.notes.settled:
                sure, others = find(learners[id].name, listed)
                maybe[id] = list(dict.fromkeys([*maybe.get(id, []), *filter(None, [sure]), *others]))
        return [NameDoubt(self._learner(id), [learners[n] for n in maybe[id]], self._why(id)) for id in maybe]

    def _why(self, row: str) -> str:
        bringer = self.roster.listed(self.roster[row].brought_by)
        return (f"{bringer.name} pasted it, and it does not count yet. " if bringer else "") + self.about(row)

    def about(self, row: str) -> str:
        """The first of a row's work."""
        told = []
        for lesson in self.group.book.lessons_of(row)[:2]:
            owner = self.roster.everyone.get(str(self.group.book.work[row, lesson].kept.get(OWNER)))
            begun = f", begun in this class by {owner.name}" if owner and owner.id != row else ""
            told.append(f"{self._words(row, lesson)}{begun}.")
        return " ".join(told)

    def _words(self, row: str, lesson: int) -> str:
        with suppress(StationError):  # It may not be here, or not have been opened.
            self.plan(lesson)
            return in_a_few_words(self.standing(row, lesson))
        return f"Work on {self.group.lessons.name(lesson)}"

    def parts(self, row: str) -> list[tuple[str, str]]:
        merged = [each for each in self.roster.everyone.values() if each.merged_into == row]
        lessons = self.group.book.lessons_of(row)
        if merged or not lessons[1:] or self.roster[row].has_joined:
            return [(each.id, f"{each.name}: {self.about(each.id)}") for each in merged]
        return [(f"lesson {lesson}", self._words(row, lesson)) for lesson in lessons]

    def split(self, row: str, part: str) -> None:
        if part not in dict(self.parts(row)):  # A second click.
            return
        if part in self.roster.everyone:
            rows.unmerge(self.group, part)
        else:
            part = rows.split_off(self.group, row, int(part.removeprefix("lesson "))).id
        self._undone_by(f"split {self.roster[row].name}", partial(rows.merge, self.group, part, row))

    def add(self, source: str, data: str | bytes, *, more: bool = False) -> tuple[int, list[str]]:
        """Undo takes out the new rows. Work that has joined a row that was there is taken out by `split`."""
        if not (more and self.last_change == NEW_ROWS):
            self._new_rows = []
        before, new = set(self.roster.everyone), self._new_rows
        try:
            saved = books_in(data)
            receipts = hand_ins.take_in(self.group, data) if saved is None else []
            for book in saved or ():
                receipts += self._take_book(book)
        except ClassFileError:
            raise
        except StationError as error:
            return 0, [f"{source}: {error}"]
        if added := [each.id for each in self.roster if each.id not in before]:
            if not new:
                self._undone_by(NEW_ROWS, partial(self._erase, new))
            new += added
        return sum(each.taken for each in receipts), left_out(source, receipts)

    def _erase(self, new: list[str]) -> None:
        """But not one that has since been merged with another, or that a student has signed in to."""
        for row in [each for each in self.roster if each.id in new and not each.has_joined]:
            if self.roster.rows_of(row) == [row]:
                notes = self.group.notes
                rows.remove(self.group, row.id, True)
                rows.erase(self.group, row.id)
                self.group.note(self._notes(names=notes.names))

    def _take_book(self, book: SavedBook) -> list[Receipt]:
        opened, receipts = list(book.opened()), []
        self.take_list([row.name for row, _ in opened if row.listed])
        for row, works in opened:
            for work in works:
                receipts += hand_ins.take_in(
                    self.group, work.model_copy(update={"name": row.name[:LONGEST_NAME]}).to_json()
                )
            for student in namesakes.called(self.group, row.name[:LONGEST_NAME])[:1]:
                self._take_row(student, row)
        return receipts

    def _take_row(self, student: Student, row: BookRow) -> None:
        """What the teacher has said of them in another gradebook. This one's scores stand."""
        for key, score in row.scores.items():
            lesson, _, question = key.partition("/")
            if key not in self._scores(student.id) and self.has_work(student.id, int(lesson)):
                self._score(student.id, int(lesson), question, score)
        apart = [each.id for name in row.apart if (each := self.roster.called(name))]
        names = list(dict.fromkeys([*student.once_called, *row.also]))
        self.roster.change(student.id, once_called=names, apart=list(dict.fromkeys([*student.apart, *apart])))
        if row.settled and not row.listed and student.id not in self.group.notes.settled:
            self.group.note(self._notes(settled=[*self.group.notes.settled, student.id]))

    def take_list(self, names: Sequence[str]) -> None:
        listed, own = list(self.group.notes.names), namesakes.names_of(self.group)
        found = namesakes.on_the_list(self.group)
        for name in not_yet_listed(names, [[each, *own.get(found.get(each, ""), [])] for each in listed]):
            listed.append(numbered(name, listed.__contains__))
        if len(listed) > MOST_STUDENTS:
            raise StationError(f"That makes {len(listed)} names, and a live class holds {MOST_STUDENTS}.")
        self._change("add the class list", notes=self._notes(names=listed))

    def merge(self, row: str, into: str) -> None:
        one, other = self._learner(row), self._learner(into)
        change = f"merge {one.name} into {other.name}"
        if not (one.listed or other.listed):
            if self.roster[row].merged_into != into:  # Or else it is a second click.
                rows.merge(self.group, row, into)
                self._undone_by(change, partial(rows.unmerge, self.group, row))
        elif one.listed and other.listed:
            self._change(change, notes=self._notes(names=[n for n in self.group.notes.names if n != one.name]))
        else:
            student, listed = (self.roster[into], one.name) if one.listed else (self.roster[row], other.name)
            is_free = other.listed and len(listed) <= LONGEST_NAME and not self.roster.called(listed)
            names = list(dict.fromkeys([*student.once_called, student.name, listed]))
            changes = {"name": listed if is_free else student.name, "once_called": names, "brought_by": ""}
            self._change(change, student.model_copy(update=changes))

    def keep_apart(self, row: str) -> None:
        name, student = self._learner(row).name, self.roster[row]
        maybe = (other.id for doubt in self.doubts() if doubt.row.id == row for other in doubt.maybe)
        others = [self.roster[id] for id in maybe if id in self.roster.everyone]
        settled = [*self.group.notes.settled, row] if self.group.notes.names else self.group.notes.settled
        self._change(f"keep {name} apart", rows.kept_apart(self.group, student, others), self._notes(settled=settled))

    def rename(self, row: str, name: str) -> None:
        """The class list follows, if they are on it."""
        was, entry = self._learner(row), self._entry_of(row)
        student = None if was.listed else self.roster.renamed(row, name)
        name = student.name if student else self.roster.free_name(name)
        if entry not in ("", name) and name in self.group.notes.names:
            raise StationError("That name is on the class list already. If it is theirs, use “Merge into”.")
        names = [name if each == entry else each for each in self.group.notes.names]
        self._change(f"rename {was.name}", student, self._notes(names=names))

    def remove_row(self, row: str) -> None:
        if row not in (each.id for each in self.learners()):  # A second click.
            return
        was, notes, entry = self._learner(row), self.group.notes, self._entry_of(row)
        if not was.listed:
            rows.remove(self.group, row, True)
        self.group.note(self._notes(names=[each for each in notes.names if each != entry]))

        def undo() -> None:
            if not was.listed:
                rows.remove(self.group, row, False)
            self.group.note(notes)

        self._undone_by(f"remove {was.name}", undo)

    def _entry_of(self, row: str) -> str:
        found = {id: name for name, id in namesakes.on_the_list(self.group).items()}
        return row.removeprefix(ABSENT) if row.startswith(ABSENT) else found.get(row, "")

    def _notes(self, **changes: object) -> BookNotes:
        return self.group.notes.model_copy(update=changes)

    def _change(self, change: str, student: Student | None = None, notes: BookNotes | None = None) -> None:
        """Store what is said of a student, and the notes. Undo leaves alone whatever the student has done since."""
        was, old_notes = student and self.roster[student.id], self.group.notes
        if student == was and notes in (None, old_notes):
            return
        self.group.note(notes or old_notes)
        if student:
            self.roster.keep(student)

        def undo() -> None:
            self.group.note(old_notes)
            if was:
                is_own = was.brought_by or was.name == self.roster[was.id].name
                said = was.model_dump(include={"once_called", "apart", "brought_by"})
                self.roster.change(was.id, **said, name=was.name if is_own else self.roster.unlike(was.name))

        self._undone_by(change, undo)

    def saved_rows(self) -> list[SavedRow]:
        names, doubted, saved = namesakes.names_of(self.group), {each.row.id for each in self.doubts()}, []
        for id, name, listed in self.learners():
            also, name = tuple(names.get(id, [])[1:]), name if spelling(name) else ""
            apart = tuple(names[each][0] for each in (self.roster[id].apart if id in names else ()) if names.get(each))
            settled, scores = id not in doubted, self._scores(id)
            row = BookRow(name=name, also=also, listed=listed, settled=settled, apart=apart, scores=scores)
            lessons = (lesson for lesson in self.group.book.lessons_of(id) if self.has_work(id, lesson))
            saved.append(SavedRow(row, [for_the_book(self.group.book.work[id, lesson]) for lesson in lessons]))
        return saved
