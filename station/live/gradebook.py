"""A live class as a gradebook. Each change goes straight to the class file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from station.course.marking import Standing
from station.course.marking.book import GONE, Book, Learner, NameDoubt, by_name, in_a_few_words
from station.course.marking.book_file import BookRow, SavedRow, books_in
from station.course.marking.names import as_typed, find, not_yet_listed, numbered, spelling, unnumbered
from station.course.marking.receipts import left_out
from station.course.work import OWNER
from station.errors import StationError
from station.live import hand_ins, namesakes, rows, saved_book
from station.live.live_class import LiveClass
from station.live.roster import LONGEST_NAME, MOST_STUDENTS, Student
from station.live.store import ClassFileError
from station.live.undoing import RowsThen, Undo

ABSENT = "listed "  # With a name, this is the id of someone who is on the class list and has no row yet.


class ClassGradebook(Book):
    def __init__(self, group: LiveClass) -> None:
        super().__init__(group.settings.name, group.plan)
        self.group, self.roster = group, group.roster
        self._before = RowsThen(group)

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
        return self.group.book.has_work(row, lesson)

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
        scores = rows.scores_of(self.group, row) if row in self.roster.everyone else {}
        return scores.get(lesson, {}).get(question)

    def score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        self._check_score(row, lesson, question, score)
        with self._changing(f"score {self.roster[row].name}"):
            rows.score(self.group, row, lesson, question, score)

    def doubts(self) -> list[NameDoubt]:
        learners = {each.id: each for each in self.learners()}
        maybe = {row.id: [each.id for each in others] for row, others in rows.doubtful(self.group)}
        listed = {id: each.name for id, each in learners.items() if each.listed}
        maybe = {id: others for id, others in maybe.items() if id not in listed}  # The others are asked about.
        for id, each in learners.items():
            is_odd = id not in listed if listed else len(learners) > 1 and not spelling(each.name)
            if is_odd and id not in self.group.notes.settled:
                sure, others = find(unnumbered(each.name), listed)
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

    @contextmanager
    def _changing(self, change: str, more: bool = False) -> Iterator[None]:
        """With `more`, this change and the last are undone together."""
        if not more:
            self._before = RowsThen(self.group)
        elif isinstance(last := self._undos[-1][1] if self._undos else None, Undo) and last.before is self._before:
            self._undos.pop()
        try:
            yield
        finally:
            if (undo := Undo(self.group, self._before)).is_offered:
                self._undone_by(change, undo)

    def add(self, source: str, data: str | bytes, *, more: bool = False) -> tuple[int, list[str]]:
        """Work that has joined that of a student in the class is taken out again by `split`, and not by Undo."""
        with self._changing("add that work", more):
            try:
                saved = books_in(data)
                receipts = hand_ins.take_in(self.group, data) if saved is None else []
                for opened in [list(book.opened()) for book in saved or ()]:
                    self._list([row.name for row, _ in opened if row.listed])
                    receipts += saved_book.take_rows(self.group, opened)
            except ClassFileError:
                raise
            except StationError as error:
                return 0, [f"{source}: {error}"]
        return sum(each.taken for each in receipts), left_out(source, receipts)

    def take_list(self, names: Sequence[str]) -> None:
        with self._changing("add the class list"):
            self._list(names)

    def _list(self, names: Sequence[str]) -> None:
        listed, own = dict(self.group.notes.names), namesakes.names_of(self.group)
        found = namesakes.on_the_list(self.group)
        known = [[name, *earlier, *own.get(found.get(name, ""), [])] for name, earlier in listed.items()]
        for name in not_yet_listed(names, known):
            listed[numbered(name, listed.__contains__)] = []
        if len(listed) > MOST_STUDENTS:
            raise StationError(f"That makes {len(listed)} names, and a live class holds {MOST_STUDENTS}.")
        self._note(names=listed)
        for row in [each for each in self.roster if not (each.has_joined or each.id in found.values())]:
            name = unnumbered(row.name)
            if namesakes.is_listed_twice(self.group, name) and as_typed(row.name) in map(as_typed, listed):
                self.roster.change(row.id, name=namesakes.name_for_a_file(self.group, name))

    def merge(self, row: str, into: str) -> None:
        one, other = self._learner(row), self._learner(into)
        change = f"merge {one.name} into {other.name}"
        if one.listed or other.listed:
            with self._changing(change):
                self._merge_with_the_list(one, other)
        elif not spelling(other.name) and spelling(one.name) and self.roster[row].counts:
            self.merge(into, row)
        elif self.roster[row].counts and self.roster[row].has_joined and not self.roster[into].has_joined:
            self._merge_under_its_name(self.roster[into], self.roster[row], change)
        elif self.roster[row].merged_into != into:  # Or else it is a second click.
            rows.merge(self.group, row, into)
            self._undone_by(change, partial(rows.unmerge, self.group, row))

    def _merge_under_its_name(self, filed: Student, student: Student, change: str) -> None:
        """The student stays in their own row, so that what they do next is still theirs after an Undo."""
        if filed.merged_into == student.id:  # A second click.
            return
        rows.merge(self.group, filed.id, student.id)
        self.roster.rename(student.id, filed.name)

        def undo() -> None:
            self.roster.change(student.id, name=self.roster.unlike(student.name), once_called=student.once_called)
            rows.unmerge(self.group, filed.id)

        self._undone_by(change, undo)

    def _merge_with_the_list(self, one: Learner, other: Learner) -> None:
        """A name on the list has no work, so only names change."""
        listed, student = (one, other) if one.listed else (other, one)
        takes_its_name = not student.listed and (other.listed or not spelling(student.name))
        if takes_its_name and len(listed.name) <= LONGEST_NAME and not self.roster.called(listed.name):
            self.roster.keep(self.roster.renamed(student.id, listed.name).model_copy(update={"brought_by": ""}))
        else:
            self._relist(listed.name, self._entry_of(student.id) or student.name)

    def _relist(self, entry: str, name: str) -> None:
        """Give a name on the list another spelling."""
        if entry not in ("", name):
            names = dict(self.group.notes.names)
            earlier = [*names.pop(entry), entry, *names.get(name, [])]
            self._note(names=names | {name: earlier})

    def keep_apart(self, row: str) -> None:
        maybe = (other.id for doubt in self.doubts() if doubt.row.id == row for other in doubt.maybe)
        others = [self.roster[id] for id in maybe if id in self.roster.everyone]
        with self._changing(f"keep {self._learner(row).name} apart"):
            self.roster.keep(rows.kept_apart(self.group, self.roster[row], others))
            if (self.group.notes.names or not others) and row not in self.group.notes.settled:
                self._note(settled=[*self.group.notes.settled, row])

    def rename(self, row: str, name: str) -> None:
        """The class list follows, if they are on it."""
        was, entry = self._learner(row), self._entry_of(row)
        name = self.roster.free_name(name, row)
        if entry not in ("", name) and name in self.group.notes.names:
            raise StationError("That name is on the class list already. If it is theirs, use “Merge into”.")
        with self._changing(f"rename {was.name}"):
            if not was.listed:
                self.roster.rename(row, name)
            self._relist(entry, name)

    def remove_row(self, row: str) -> None:
        if row not in (each.id for each in self.learners()):  # A second click.
            return
        was, entry = self._learner(row), self._entry_of(row)
        earlier = self.group.notes.names.get(entry, [])
        if not was.listed:
            rows.remove(self.group, row, True)
        self.group.note(self.group.notes.without(entry))

        def undo() -> None:
            if not was.listed:
                rows.remove(self.group, row, False)
            if entry:
                self._note(names={entry: earlier} | self.group.notes.names)

        self._undone_by(f"remove {was.name}", undo)

    def _entry_of(self, row: str) -> str:
        found = {id: name for name, id in namesakes.on_the_list(self.group).items()}
        return row.removeprefix(ABSENT) if row.startswith(ABSENT) else found.get(row, "")

    def _note(self, **changes: object) -> None:
        self.group.note(self.group.notes.changed(**changes))

    def saved_rows(self) -> list[SavedRow]:
        names, doubted = namesakes.names_of(self.group), {each.row.id for each in self.doubts()}
        return [
            saved_book.saved_row(self.group, self.roster[id], names[id][1:], listed, settled=id not in doubted)
            if id in names
            else SavedRow(BookRow(name=name, also=tuple(self.group.notes.names[name]), listed=True), [])
            for id, name, listed in self.learners()
        ]
