"""The gradebook's grid: what each column is called, and what stands in each cell."""

from typing import NamedTuple

from station.course.marking.book import Book, Learner
from station.course.marking.names import NO_NAME


class MarkCell(NamedTuple):
    score: int
    out_of: int

    @property
    def share(self) -> float:
        return self.score / (self.out_of or 1)

    @property
    def level(self) -> int:
        """Its shade, from 0 to 3."""
        return sum(self.share >= edge for edge in (0.25, 0.5, 0.75))


class GridLine(NamedTuple):
    learner: Learner
    cells: list[MarkCell | None]  # None where nothing is handed in.
    missing: list[int]

    @property
    def handed_in(self) -> int:
        return sum(each is not None for each in self.cells)

    @property
    def total(self) -> MarkCell:
        return total_of(self.cells)


def grid(book: Book, learners: list[Learner], lessons: list[int]) -> list[GridLine]:
    return [
        GridLine(each, [_cell(book, each.id, lesson) for lesson in lessons], book.missing(each.id, lessons))
        for each in learners
    ]


def _cell(book: Book, row: str, lesson: int) -> MarkCell | None:
    if not book.has_work(row, lesson):
        return None
    standing = book.standing(row, lesson)
    return MarkCell(standing.marked.score, standing.plan.out_of)


def total_of(cells: list[MarkCell | None]) -> MarkCell:
    """Of the work that is handed in. A missing piece is not a nought."""
    there = [each for each in cells if each]
    return MarkCell(sum(each.score for each in there), sum(each.out_of for each in there))


def name_of(learner: Learner) -> str:
    return learner.name or NO_NAME
