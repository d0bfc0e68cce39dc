"""Gradebooks as a file. The teacher's browser keeps the same text."""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from station.course.work import Work, read_piece
from station.errors import StationError
from station.formats.checking import validated
from station.formats.files import MB, inflate, saved_table

FORMAT = 1
MOST_ROWS, MOST_HELD, MOST_BOOKS = 500, 10_000, 40
LONGEST_TITLE = 40
LARGEST_WORK = 50 * MB  # All of one gradebook's, unpacked.
Name = Annotated[str, Field(max_length=100)]
Scores = dict[Name, Annotated[int, Field(ge=0, le=100)]]  # By question, with "" for the explanation.
_DAMAGED = "The work in this gradebook is damaged. Use another copy of its file."


class BookRow(BaseModel):
    """All that is known of a row, apart from its work."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name
    also: tuple[Name, ...] = ()  # Other names that mean this student.
    listed: bool = False
    settled: bool = False  # The teacher has said that this is a student of its own,
    apart: tuple[Name, ...] = ()  # and none of these.
    unique: bool = False  # The teacher has said that nobody else has this name.
    spare: bool = False  # Its work has the name of another row, but may not be that student's.


class SavedPiece(NamedTuple):
    text: str  # That of the work's own file.
    scores: Scores


class SavedRow(NamedTuple):
    row: BookRow
    pieces: Sequence[SavedPiece]


class _RowInAFile(BookRow):
    pieces: list[Scores] = []  # One for each of its pieces of work, which are in the rows' order.


class SavedBook(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str = Field(max_length=LONGEST_TITLE)
    rows: list[_RowInAFile] = Field(max_length=MOST_ROWS)
    work: str  # Packed, so that a year's fits in a browser's storage.

    @classmethod
    def of(cls, title: str, rows: Sequence[SavedRow]) -> Self:
        counted = [_RowInAFile(**dict(row), pieces=[each.scores for each in pieces]) for row, pieces in rows]
        return cls(title=title, rows=counted, work=_packed(tuple(each.text for _, pieces in rows for each in pieces)))

    def opened(self) -> Iterator[tuple[BookRow, list[tuple[Work, Scores]]]]:
        try:
            packed = base64.b64decode(self.work)
            lines = inflate(packed, LARGEST_WORK).decode().splitlines()
        except ValueError:
            raise StationError(_DAMAGED) from None
        if not len(lines) == sum(len(row.pieces) for row in self.rows) <= MOST_HELD:
            raise StationError(_DAMAGED)
        texts = iter(lines)
        for row in self.rows:
            yield (
                BookRow(**row.model_dump(exclude={"pieces"})),
                [(read_piece(next(texts)), each) for each in row.pieces],
            )


class _BookFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    gradebooks: list[SavedBook] = Field(max_length=MOST_BOOKS)


def as_file(books: Sequence[SavedBook]) -> str:
    return json.dumps({"format": FORMAT, "gradebooks": [each.model_dump(exclude_defaults=True) for each in books]})


def books_in(data: str | bytes) -> list[SavedBook] | None:
    """None if this is some other file."""
    start = data[:400].replace(b"\0", b"").decode("latin-1") if isinstance(data, bytes) else data[:400]
    if not re.search(r'(?i)[{,]\s*"gradebooks"\s*:', start):
        return None
    table = saved_table(data, "gradebook", FORMAT, StationError)
    file: _BookFile = validated(_BookFile, table, wording="This gradebook is damaged at {}")
    return file.gradebooks


def for_the_book(work: Work) -> str:
    """The work on one line, without its games and tallies, which earn no marks."""
    others = [each.model_copy(update={"kept": {}}) for each in work.predicted_elsewhere]
    marked = work.model_copy(update={"kept": {}, "others": others, "opened": [], "step": "", "merges": []})
    return marked.to_json().replace("\n", "")


@lru_cache(2)  # Most changes leave the work as it was.
def _packed(texts: tuple[str, ...]) -> str:
    return base64.b64encode(zlib.compress("\n".join(texts).encode())).decode()
