"""What reading a table of counts needs, whether its colours go across or down.

Whatever is not counted is written down, and whatever could be read in two ways is refused or asked about.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from station.course.counts.grid import CellGrid, CountsError, Row, letter
from station.course.counts.likeness import ColourNumbers
from station.course.counts.lines import TOTALS, Line, judge
from station.course.counts.words import (
    colour_in,
    count_in,
    decimal_in,
    is_blank,
    is_colour,
    is_numeric,
    near_colour,
    words,
)
from station.errors import quote
from station.words import how_many, listing

MOST_DOUBTS = 40
ALL_UNSEEN = "hidden"  # To count or skip all that a workbook does not show.


class NoCountsError(CountsError):
    """There is nothing here that looks like candy counts."""


class Doubt(NamedTuple):
    key: str  # The row number or column letter, to give as `count` or `skip`.
    place: str
    why: str


class UnclearError(CountsError):
    """Some rows or columns may or may not be bags, and the person must choose. `doubts` lists them."""

    question: str  # The message, without the way to answer in Python.
    doubts: list[Doubt]


class TableReader:
    """The result is in `counts`, `read`, `left_out` and `warnings`."""

    def __init__(self, grid: CellGrid, chosen: Mapping[str, bool], suspects: Mapping[str, str]) -> None:
        """`chosen` says of row numbers and column letters whether the person wants them counted.

        `suspects` gives a reason to ask about some, should they pass for bags.
        """
        self.grid, self.rows, self._chosen, self._suspects = grid, grid.rows, chosen, suspects
        self.keys: set[str] = set()  # Of every line of numbers.
        self.worked_out: dict[str, str] = {}  # What each line is that seems to come from the others.
        self.counts: Counter[str] = Counter()
        self.read: list[str] = []
        self.left_out: list[str] = []
        self.warnings: list[str] = []
        self._head = Row(0, [])
        self._blanks: list[str] = []
        self._flavours: dict[str, str] = {}

    @property
    def _is_table(self) -> bool:
        """Did the person see columns? Typed pairs have none to speak of."""
        return bool(self._head.number or self.grid.separator)

    def finish(self) -> None:
        if not self.counts.total() and not self.keys & self._chosen.keys():
            raise NoCountsError("There are colours here, but no candies. Fill in a count for each colour.")
        if stray := [key for key in self._chosen if key not in {*self.keys, *self.grid.unseen, ALL_UNSEEN}]:
            raise CountsError(f"There is no row or column of numbers called {quote(stray[0])} to count or skip.")
        if self._flavours:
            self.read.append(f"Taken as colours: {listing(f'{a} is {b}' for a, b in self._flavours.items())}.")
        if self._blanks:
            self.read.append(f"Empty cells count as 0: {some(self._blanks)}.")
        if not self.counts.total():
            raise CountsError("Every count was left out, so there are no candies. Count at least one row or column.")

    def read_candies(self, cells: Sequence[str]) -> None:
        self.counts.update(map(self._colour, cells))
        if len(self.counts) == len(cells):
            raise NoCountsError('Each colour is named once, with no count. Put the counts in a column headed "Count".')
        self.read.append(f"{how_many(len(cells), 'colour name')}, each taken as one candy.")

    def _bags_among(self, lines: list[Line]) -> list[Line]:
        """The lines to count. The rest are written down, and any doubt that the person has not settled is raised."""
        colours = list(dict.fromkeys(colour for line in lines for colour, _, _ in line.cells))
        for line in lines:
            self._measure(line, colours)
        judge(lines, colours)
        self.keys |= {line.key for line in lines}
        self.worked_out |= {line.key: line.likeness.what for line in lines if line.likeness}
        for line in lines:
            if line.key in self._chosen:
                line.doubt, line.aside = "", "" if self._chosen[line.key] else "as you chose"
                if not line.aside:
                    self.read.append(f"{sentence(line.place)} was counted, as you chose.")
            elif line.key in self._suspects and not line.aside:
                line.doubt = line.doubt or self._suspects[line.key]
            elif line.unexpected:
                what = line.likeness.what if line.likeness else line.aside
                self.warnings.append(f"{sentence(line.place)} is {what}, so it was not counted.")
        if doubts := [Doubt(line.key, line.place, line.doubt) for line in lines if line.doubt and not line.aside]:
            raise unclear(doubts)
        self.left_out += [f"{sentence(line.place)}: {line.aside}." for line in lines if line.aside]
        return [line for line in lines if not line.aside]

    def _measure(self, line: Line, colours: list[str]) -> None:
        values, slacks, fine, filled = dict.fromkeys(colours, 0.0), [], 0, 0
        for colour, row, column in line.cells:
            if is_blank(cell := row.at(column)):
                continue
            filled += 1
            if (count := self._number(cell)) is not None:
                values[colour] += count
                continue
            line.whole = False
            if (found := decimal_in(cell)) is None:
                return
            values[colour] += found[0]
            slacks.append(found[1])
            thousands = re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell)  # As 1.234 may be.
            fine += cell.endswith("%") or bool(found[0] % 0.25 and not thousands)
        line.numbers = ColourNumbers(list(values.values()), min(slacks, default=0.5))
        line.measured = 2 * fine > filled

    def _add_up(self, bags: list[Line], unit: str, way: str) -> None:
        wrong = []
        for bag in bags:
            for colour, row, column in bag.cells:
                count = self._number(row.at(column))
                bag.counts[colour] += count or 0
                if is_blank(row.at(column)):
                    self._blanks.append(f"{letter(column)}{row.number}")
                elif count is None:
                    wrong.append((row, column))
            self.counts.update(bag.counts)
        if wrong:
            raise self._not_counts(wrong)
        seen: dict[tuple[int, ...], str] = {}
        for bag in bags if len(bags) < 100 else ():  # Among hundreds of bags, twins are to be expected.
            first = seen.setdefault(tuple(bag.counts.values()), bag.place)
            if first != bag.place and bag.counts.total() > 20:
                twins = f"{bag.place} and {first}"
                self.warnings.append(f"The same counts are in {twins}. Both were counted: was one entered twice?")
                break
        if self._is_table:
            which = f": {some([bag.place for bag in bags], 8)}" if unit == "column" else ""
            self.read.insert(0, f"Colours go {way}, with {how_many(len(bags), unit)} of counts{which}.")

    def _check_sizes(self, totals: Mapping[Line, list[str]]) -> None:
        """Each bag has the cells that state its total, or its subtotals."""
        wrong = []
        for bag, cells in totals.items():
            stated = [n for n in map(self._number, cells) if n is not None]
            if stated and bag.counts.total() not in (*stated, sum(stated)):
                wrong.append(bag.place)
        if wrong:
            where = f" in {some(wrong)}" if self._is_table else ""
            self.warnings.append(f"The totals disagree with the colours{where}. The colours were used.")

    def _check_totals(self, lines: list[Line]) -> None:
        totals = [line for line in lines if line.aside == TOTALS]
        stated = [{colour: self._number(row.at(at)) for colour, row, at in line.cells} for line in totals]
        subtotals = {colour: sum(each.get(colour) or 0 for each in stated) for colour in self.counts}
        stated.append(dict(subtotals))
        agree = (all(n in (None, self.counts[colour]) for colour, n in each.items()) for each in stated)
        if totals and not any(agree):
            self.warnings.append(f"The totals in {totals[-1].place} disagree with the counts. The counts were used.")

    def _skip_titles(self, rows: Sequence[Row], counts_in: list[int]) -> None:
        for row in rows:
            self.left_out.append(f"Row {row.number} ({quote(row.filled[0], 24)}): above the table.")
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

    def _not_counts(self, wrong: list[tuple[Row, int]]) -> CountsError:
        """One refusal that names every cell to put right."""
        cells = [row.at(column) for row, column in wrong]
        if any(cell.startswith("=") for cell in cells):
            cure = "Open the file in a spreadsheet and save it again"
        elif all(re.fullmatch(r"\d*[.,]\d\d?", cell) for cell in cells):
            cure = "Round it to a whole number" if len(cells) == 1 else "Round them to whole numbers"
        else:
            cure = "Write a whole number, 0 or more" + (", with no marks in it" if any(map(is_numeric, cells)) else "")
        if len(cells) == 1:
            row, column = wrong[0]
            where = f", {self._column(column)}" if self._is_table else ""
            return CountsError(f"Row {row.number}{where}: {quote(cells[0])} is not a count. {cure}.")
        places = [
            f"{letter(column) if self._is_table else 'row '}{row.number} ({quote(row.at(column), 24)})"
            for row, column in wrong
        ]
        return CountsError(f"{sentence(some(places, 12))} are not counts. {cure}.")

    def _is_running(self, cells: Sequence[str]) -> bool:
        """Do these go 1, 2, 3, perhaps from 0, and perhaps starting again?"""
        numbers = [self._number(cell) for cell in cells]
        steps = [a is not None and b == a + 1 for a, b in pairwise(numbers)]
        restarts = numbers[1:].count(numbers[0]) if numbers else 0
        return len(cells) > 2 and numbers[0] in (0, 1) and sum(steps) + restarts == len(steps) > 4 * restarts

    def _column(self, place: int) -> str:
        heading = self._head.at(place)
        return f"column {letter(place)} ({quote(heading, 24)})" if heading else f"column {letter(place)}"

    @staticmethod
    def _no_colour(place: str, cell: str) -> CountsError:
        guess = near_colour(cell)
        cure = f'Did you mean "{guess}"?' if guess else "Give it the name of a colour, or delete it."
        return CountsError(f"{place}: {quote(cell)} is not a colour that Station Lab knows. {cure}")


def unclear(doubts: list[Doubt]) -> CountsError:
    asked = " ".join(f"It is not clear whether to count {doubt.place}: {doubt.why}." for doubt in doubts[:3])
    if len(doubts) > 3:
        asked += f" There are {len(doubts):,} such doubts in all."
    if len(doubts) > MOST_DOUBTS:
        return CountsError(f"{asked} Copy just the counts into a new file.")
    keys = ", ".join(doubt.key for doubt in doubts)
    error = UnclearError(f'{asked} Choose with count="{keys}" or skip="{keys}".')
    error.question, error.doubts = asked, doubts
    return error


def some(items: Sequence[str], most: int = 5) -> str:
    return listing([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
