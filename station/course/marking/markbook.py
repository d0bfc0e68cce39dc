"""The gradebook of the teacher's page and of `station marks`, which is filled from files, codes and links."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from station.course.catalogue import Catalogue
from station.course.marking import book
from station.course.marking.book import Book, Learner, NameDoubt, by_name, in_a_few_words
from station.course.marking.book_file import MOST_HELD, SavedBook, SavedPiece, SavedRow, books_in, for_the_book
from station.course.marking.marks import Standing, counted
from station.course.marking.names import NO_NAME
from station.course.marking.placing import HandIn, Register
from station.course.marking.receipts import left_out, receive
from station.course.patience import within
from station.course.work import Work
from station.errors import StationError
from station.words import how_many

MOST_CLASS_CODES = 50  # In one piece of work. Each has questions of its own to make and mark.


class Markbook(Book):
    """A row may hold several pieces of work on one lesson. The best counts, with the words of them all."""

    def __init__(
        self, catalogue: Catalogue | None = None, title: str = "", check: Callable[[Work], None] = lambda _: None
    ) -> None:
        """`check` may refuse a piece of work."""
        self.catalogue, self._check = catalogue or Catalogue(), check
        super().__init__(title, self.catalogue.plan)
        self.register = Register()
        self._standings: dict[tuple[HandIn, ...], Standing] = {}
        self._troubles: dict[HandIn, str] = {}  # Why each piece cannot be marked, or "" if it can.

    def learners(self) -> list[Learner]:
        return by_name(map(self._learner, self.register.rows))

    def _learner(self, row: str) -> Learner:
        if row not in self.register.rows:
            raise StationError(book.GONE)
        return Learner(row, self.register.rows[row].name, self.register.rows[row].listed)

    def _called(self, row: str) -> str:
        return self._learner(row).name or NO_NAME

    @property
    def lessons(self) -> list[int]:
        return self.in_order({piece.lesson for piece in self.register.owners if self._troubles.get(piece) == ""})

    def has_work(self, row: str, lesson: int) -> bool:
        return bool(self._marked(row, lesson))

    def _marked(self, row: str, lesson: int) -> tuple[HandIn, ...]:
        return tuple(each for each in self.register.pieces_of(row, lesson) if self._troubles.get(each) == "")

    def standing(self, row: str, lesson: int) -> Standing:
        return self._standing(self._marked(row, lesson))

    def _standing(self, pieces: tuple[HandIn, ...]) -> Standing:
        if pieces not in self._standings:
            work = counted([self._standing((each,)) for each in pieces]) if pieces[1:] else pieces[0].work
            self._standings[pieces] = Standing(work, self.plan(work.lesson))
        return self._standings[pieces]

    def score_of(self, row: str, lesson: int, question: str = "") -> int | None:
        given = (self.register.scores.get(each, {}) for each in self.register.pieces_of(row, lesson))
        return next((scores[question] for scores in given if question in scores), None)

    def doubts(self) -> list[NameDoubt]:
        found = [(self._learner(row), maybe) for row, maybe in self.register.doubts().items()]
        return [NameDoubt(row, list(map(self._learner, maybe)), self._about(row.id)) for row, maybe in found]

    def _about(self, row: str) -> str:
        first, *others = self.register.pieces_of(row)
        words = f"{how_many(len(others) + 1, 'piece')} of work." if others else f"{self._words(first)}."
        return f"{words} Other work has the same name." if self.register.rows[row].spare else words

    def _words(self, piece: HandIn) -> str:
        return in_a_few_words(self._standing((piece,))) if self._troubles.get(piece) == "" else piece.work.filename

    def parts(self, row: str) -> list[tuple[str, str]]:
        pieces = sorted(self.register.pieces_of(row), key=lambda each: (each.name, each.lesson))
        names = Counter(each.name for each in pieces)
        whole = [
            (f"name {name}", f"All the work named {name or NO_NAME}") for name in names if 1 < names[name] < len(pieces)
        ]
        single = [(each.id, f"{self._words(each)}, named {each.name or NO_NAME}") for each in pieces]
        return whole + single if pieces[1:] or self.register.rows[row].listed else []

    @contextmanager
    def _changing(self, change: str, more: bool = False) -> Iterator[Register]:
        """All of the change, or none."""
        before = self.register
        self.register = before.copy()
        try:
            yield self.register
        except BaseException:
            self.register = before
            raise
        if self.register != before and not (more and change == self.last_change):
            self._undone_by(change, lambda: setattr(self, "register", before))

    def add(self, source: str, data: str | bytes, *, more: bool = False) -> tuple[int, list[str]]:
        """Work never makes a notebook run: if its lesson needs that, it waits for `run`."""
        try:
            if (saved := books_in(data)) is not None:
                return sum(self.take_book(each) for each in saved), []
        except StationError as error:
            return 0, [f"{source}: {error}"]
        with self._changing("add that work", more), within(book.SECONDS_FOR_ALL, book.OUT_OF_TIME):
            receipts = receive(data, self._take, MOST_HELD)
        return sum(each.taken for each in receipts), left_out(source, receipts)

    def _take(self, work: Work) -> str:
        piece = HandIn(work, for_the_book(work))
        if piece in self.register.owners:
            raise StationError(book.HERE_ALREADY)
        if trouble := self._try(piece):
            raise StationError(trouble)
        return self.register.place(piece)

    def take_book(self, saved: SavedBook) -> int:
        """Join a saved gradebook to this one. Returns how many pieces of work were new. What cannot be marked stays."""
        rows = [
            (row, {HandIn(work, for_the_book(work)): scores for work, scores in pieces})
            for row, pieces in saved.opened()
        ]
        before = len(self.register.owners)
        with self._changing(f"open {saved.title or 'a gradebook'}") as register:
            register.join(rows)
        with within(book.SECONDS_FOR_ALL, book.OUT_OF_TIME):
            self._try_the_rest()
        self.title = self.title or saved.title
        return len(self.register.owners) - before

    def _try(self, piece: HandIn) -> str:
        """Mark it, unless it has to wait for its notebook. Returns why it cannot be marked."""
        from station.course.carried import lesson_of  # A lesson's own page starts sooner without Ask's engine.

        try:
            self._check(piece.work)
            if len(piece.work.answers) > MOST_CLASS_CODES:
                raise StationError(f"this has answers under more than {MOST_CLASS_CODES} class codes, the limit.")
            with within(book.SECONDS_FOR_ONE, book.TOO_SLOW):
                if lesson_of(piece.work, self.catalogue).is_safe:
                    _ = self._standing((piece,)).marked
                    self._troubles[piece] = ""
        except StationError as error:
            self._troubles[piece] = str(error)
        return self._troubles.get(piece, "")

    def _try_the_rest(self) -> None:
        for piece in self.register.owners:
            if self._troubles.get(piece) != "":
                self._troubles.pop(piece, None)
                self._try(piece)

    def run(self, lesson: int) -> None:
        """Run this lesson's notebook, and mark what waits for it. If it is broken, the work goes on waiting."""
        try:
            self.plan(lesson)
        finally:
            self._try_the_rest()

    def undo(self) -> None:
        super().undo()
        self._try_the_rest()

    @property
    def waiting(self) -> dict[int, int]:
        """How many pieces of work wait for each lesson's notebook to be run."""
        return dict(sorted(Counter(each.lesson for each in self.register.owners if each not in self._troubles).items()))

    @property
    def unmarked(self) -> list[str]:
        return [f"{each.work.filename}: {why}" for each in self.register.owners if (why := self._troubles.get(each))]

    def take_list(self, names: Sequence[str]) -> None:
        with self._changing("add the class list") as register:
            register.take_list(names)

    def merge(self, row: str, into: str) -> None:
        if row not in self.register.rows:  # A second click.
            return
        with self._changing(f"merge {self._called(row)} into {self._called(into)}") as register:
            register.merge(row, into)

    def keep_apart(self, row: str) -> None:
        with self._changing(f"keep {self._called(row)} apart") as register:
            register.keep_apart(row)

    def split(self, row: str, part: str) -> None:
        with self._changing(f"split {self._called(row)}") as register:
            register.split(row, [each for each in register.pieces_of(row) if part in (each.id, f"name {each.name}")])

    def rename(self, row: str, name: str) -> None:
        with self._changing(f"rename {self._called(row)}") as register:
            register.rename(row, name)

    def remove_row(self, row: str) -> None:
        if row in self.register.rows:
            with self._changing(f"remove {self._called(row)}") as register:
                register.remove(row)

    def score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        self._check_score(row, lesson, question, score)
        with self._changing(f"score {self._called(row)}") as register:
            register.score(row, lesson, question, score)

    def saved_rows(self) -> list[SavedRow]:
        register = self.register
        return [
            SavedRow(row, [SavedPiece(each.text, register.scores.get(each, {})) for each in register.pieces_of(id)])
            for id, row in register.rows.items()
        ]
