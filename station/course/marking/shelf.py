"""A teacher's gradebooks, one for each class. Only the one that is open is marked."""

from collections.abc import Callable, Sequence

from station.course.catalogue import Catalogue
from station.course.marking.book_file import LONGEST_TITLE, MOST_BOOKS, SavedBook, as_file
from station.course.marking.markbook import Markbook
from station.course.marking.names import as_typed, numbered, tidy_name
from station.course.work import Work
from station.errors import StationError, quote


class BookShelf:
    def __init__(self, catalogue: Catalogue, check: Callable[[Work], None]) -> None:
        self.catalogue, self._check = catalogue, check
        self._saved: dict[int, SavedBook] = {}
        self.book: Markbook | None = None
        self.place = 0  # That of the open one.
        self.begin()

    @property
    def saved(self) -> dict[int, SavedBook]:
        """By place. One with no name and no rows is not kept."""
        if self.book:
            self._saved[self.place] = SavedBook.of(self.book.title, self.book.saved_rows())
        return {place: each for place, each in self._saved.items() if each.title or each.rows}

    def to_text(self) -> str:
        return as_file(list(saved.values())) if (saved := self.saved) else ""

    def restore(self, books: Sequence[SavedBook]) -> None:
        """In place of all that is here."""
        self._saved, self.book, self.place = dict(enumerate(books, start=1)), None, 0

    def open(self, place: int) -> None:
        if place != self.place and place in self.saved:
            book = self._blank()
            book.take_book(self._saved[place])
            book.forget_undos()
            self.book, self.place = book, place

    def begin(self) -> None:
        """A new class. The one that was open gets a name if it has none, so that the two can be told apart."""
        if len(self.saved) >= MOST_BOOKS:
            raise StationError(f"This browser keeps up to {MOST_BOOKS} gradebooks. Download one, and delete it.")
        self.book, self.place = self._blank(), max(self._saved, default=0) + 1
        for each in self.saved.values():
            each.title = each.title or numbered("My class", self._place_of)

    def _blank(self) -> Markbook:
        return Markbook(self.catalogue, check=self._check)

    def close(self) -> None:
        if self.saved:
            self.book, self.place = None, 0

    def delete(self) -> None:
        self._saved.pop(self.place, None)
        self.book, self.place = None, 0
        if not self.saved:
            self.begin()

    def name(self, title: str) -> None:
        title = title.strip() and tidy_name(title, LONGEST_TITLE)
        if self._place_of(title) not in (0, self.place):
            raise StationError(f"You have a class {quote(title)} already.")
        if self.book:
            self.book.title = title

    def _place_of(self, title: str) -> int:
        return next((n for n, each in self.saved.items() if title and as_typed(each.title) == as_typed(title)), 0)

    def take(self, books: Sequence[SavedBook]) -> int:
        """Each goes to the class of its name, and the last stays open. Returns how many pieces of work were new."""
        new = 0
        for saved in books:
            if place := self._place_of(saved.title):
                self.open(place)
            elif self.place in self.saved and (saved.title or self._saved[self.place].title):
                self.begin()
            new += self.book.take_book(saved) if self.book else 0
        return new
