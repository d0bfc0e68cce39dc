"""What reading a table of counts needs, whether its colours go across or down.

Whatever is not counted is written down, and whatever could be read in two ways is refused.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from station.course.counts_grid import CountsError, Grid, Row
from station.course.counts_words import colour_in, count_in, is_blank, is_colour, is_numeric, near_colour, words
from station.errors import quote
from station.words import counted, listing


class NoCountsError(CountsError):
    """There is nothing here that looks like candy counts."""


class Batch(NamedTuple):
    """One bag's counts: a row if the colours go across, a column if they go down."""

    place: str
    counts: Counter[str]


class TableReader:
    """The result is in `counts`, `read`, `left_out` and `warnings`."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.rows = grid, grid.rows
        self.counts: Counter[str] = Counter()
        self.read: list[str] = []
        self.left_out: list[str] = []
        self.warnings: list[str] = []
        self._head = Row(0, [])
        self._blanks: list[str] = []
        self._flavours: dict[str, str] = {}

    def finish(self) -> None:
        if self._flavours:
            self.read.append(f"Flavours as colours: {listing(f'{a} is {b}' for a, b in self._flavours.items())}.")
        if self._blanks:
            self.read.append(f"Empty cells count as 0: {some(self._blanks)}.")
        if not self.counts.total():
            raise NoCountsError("There are colours here, but no candies. Fill in a count for each colour.")

    def read_candies(self, cells: Sequence[str]) -> None:
        self.counts.update(map(self._colour, cells))
        if len(self.counts) == len(cells):
            raise NoCountsError('Each colour is named once, with no count. Put the counts in a column headed "Count".')
        self.read.append(f"{counted(len(cells), 'colour name')}, each taken as one candy.")

    def _add_up(self, batches: list[Batch], unit: str, way: str) -> None:
        for batch in batches:
            self.counts.update(batch.counts)
        for batch in {b.place: b for b in batches[-1:] + batches[:1]}.values() if len(batches) > 2 else ():
            if batch.counts.total() and all(2 * batch.counts[colour] == n for colour, n in self.counts.items()):
                self.warnings.append(f"{sentence(batch.place)} is the sum of all the others, so it was not counted.")
                self.counts, batches = batch.counts, [other for other in batches if other is not batch]
                break
        seen: dict[tuple[int, ...], str] = {}
        twins = [
            f"{batch.place} and {first}"
            for batch in batches
            if (first := seen.setdefault(tuple(batch.counts.values()), batch.place)) != batch.place
            and batch.counts.total() > 20
        ]
        if twins and len(batches) < 100:  # Among hundreds of bags, twins are to be expected.
            self.warnings.append(f"The same counts are in {twins[0]}. Both were counted: was one entered twice?")
        if self._head.number or self.grid.separator:
            which = f": {some([batch.place for batch in batches], 8)}" if unit == "column" else ""
            self.read.insert(0, f"Colours go {way}, with {counted(len(batches), unit)} of counts{which}.")

    def _check_totals(self, totals: list[tuple[str, dict[str, str]]]) -> None:
        for place, _ in totals:
            self.left_out.append(f"{sentence(place)}: totals.")
        stated = [{colour: self._number(cell) for colour, cell in cells.items()} for _, cells in totals]
        subtotals = {colour: sum(each[colour] or 0 for each in stated) for colour in self.counts}
        stated.append(dict(subtotals))
        agree = (all(n in (None, self.counts[colour]) for colour, n in each.items()) for each in stated)
        if totals and not any(agree):
            self.warnings.append(f"The totals in {totals[-1][0]} disagree with the counts. The counts were used.")

    def _skip_titles(self, rows: Sequence[Row], counts_in: list[int]) -> None:
        for row in rows:
            self.left_out.append(f"Row {row.number} ({quote(next(filter(None, row.cells)), 24)}): above the table.")
            if sum(is_numeric(row.at(place)) for place in counts_in) > 1:
                self.warnings.append(f"Row {row.number} holds numbers but is above the colours: not counted.")

    def _check_width(self, row: Row, last_needed: int) -> None:
        """In a text file, one separator too many or too few puts numbers under the wrong heading."""
        have, want, spaced = len(row.cells), len(self._head.cells), self.grid.separator == " "
        if not (self.grid.separator and want):
            return
        if any(map(is_numeric, row.cells[want:])) or (spaced and have != want):
            cure = "Put commas between the cells." if spaced else "Look for a stray separator or a missing heading."
            raise CountsError(f"Row {row.number} has {have} cells, but the headings have {want}. {cure}")
        if have <= last_needed and self.grid.ends_abruptly and row is self.rows[-1]:
            raise CountsError(f"Row {row.number} stops early. If the file is not cut short, fill the row with zeros.")
        if have <= last_needed and len(self.warnings) < 5:
            self.warnings.append(f"Row {row.number} has only {have} of {want} cells. Check that none has slipped.")

    def _colour(self, cell: str) -> str:
        colour = colour_in(cell) or ""
        if is_colour(cell) and colour not in "".join(words(cell)):
            self._flavours[" ".join(words(cell))] = colour
        return colour

    def _number(self, cell: str) -> int | None:
        return count_in(cell, decimal_comma=self.grid.separator == ";")

    def _count(self, row: Row, column: int) -> int:
        cell = row.at(column)
        if is_blank(cell):
            self._blanks.append(f"{letter(column)}{row.number}")
            return 0
        if (count := self._number(cell)) is None:
            cure = "Write a whole number, 0 or more" + ", with no marks in it" * is_numeric(cell)
            cure = "Open the file in a spreadsheet and save it again" if cell.startswith("=") else cure
            where = f", {self._column(column)}" if self._head.number or self.grid.separator else ""
            raise CountsError(f"Row {row.number}{where}: {quote(cell)} is not a count. {cure}.")
        return count

    def _is_running(self, cells: Sequence[str]) -> bool:
        """Do these go 1, 2, 3, perhaps from 0, and perhaps starting again?"""
        numbers = [self._number(cell) for cell in cells]
        steps = [a is not None and b == a + 1 for a, b in pairwise(numbers)]
        restarts = numbers[1:].count(numbers[0]) if numbers else 0
        return len(cells) > 2 and numbers[0] in (0, 1) and sum(steps) + restarts == len(steps) > 4 * restarts

    def _column(self, place: int) -> str:
        heading = self._head.at(place)
        return f"column {letter(place)}" + f" ({quote(heading, 24)})" * bool(heading)

    @staticmethod
    def _no_colour(place: str, cell: str) -> CountsError:
        guess = near_colour(cell)
        cure = f'Did you mean "{guess}"?' if guess else "Give it the name of a colour, or delete it."
        return CountsError(f"{place}: {quote(cell)} is not a colour that Station Lab knows. {cure}")


def letter(column: int) -> str:
    """A column's name in a spreadsheet."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def some(items: Sequence[str], most: int = 5) -> str:
    return listing([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
