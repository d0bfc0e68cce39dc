"""From typed text, CSV or TSV to rows of tidy text cells. What they mean is for `table.py`."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from station.core.frozen import FrozenMap
from station.course.counts.typed import typed_line
from station.course.counts.words import colour_in, is_colour, is_numeric
from station.errors import StationError, quote
from station.formats.files import decode

MOST_CELLS = 500_000
MOST_COLUMNS = 2_000
MOST_TYPED = 20_000  # Characters. Anything longer is a table.
SEPARATORS = "\t;|,"  # Of two that are on as many lines, the first wins: a comma may be part of a number.


class CountsError(StationError):
    """Candy counts cannot be read, or could be read in more than one way."""


class Row(NamedTuple):
    number: int  # As the user's editor or spreadsheet counts.
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def colours(self) -> dict[int, str]:
        """The colour in each column that names one."""
        return {column: colour for column, cell in enumerate(self.cells) if (colour := colour_in(cell))}

    @property
    def has_numbers(self) -> bool:
        return any(map(is_numeric, self.cells))


class CellGrid(NamedTuple):
    rows: list[Row]  # Blank ones are left out.
    separator: str = ""  # Empty for a workbook or typed pairs, whose cells cannot slip sideways.
    ends_abruptly: bool = False  # The last line has no line end, so the file may be cut short.
    unseen: Mapping[str, str] = FrozenMap()  # Why a row, a column or a cell does not show, under "3", "B" or "B3".
    gone: frozenset[str] = frozenset()  # Those of them that were taken out of `rows`.
    shown: bool = True  # A whole sheet may be hidden.


def table_text(data: bytes | str) -> tuple[str, str]:
    """The text with nothing unseen in it, and the separator that its first line states, if it does."""
    text = unicodedata.normalize("NFKC", decode(data, CountsError))
    text = re.sub("[\u200b-\u200f\u2060\ufeff\x1a]", "", text)
    if stated := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return text[stated.end() - 1 :], stated[1]
    return text, ""


def text_grid(data: bytes | str) -> CellGrid:
    text, stated = table_text(data)
    if text.lstrip()[:1] in ("{", "<") or text.startswith("%PDF"):
        raise CountsError("This is not a table of counts. Save the counts as CSV or xlsx, or paste them in.")
    check_cells(sum(map(text.count, SEPARATORS + "\n")))
    lines = text.split("\n")
    if len(text) <= MOST_TYPED and (typed := _typed_pairs(lines)):
        return typed
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines if line.strip()]
    separator = stated or max(SEPARATORS, key=lambda mark: sum(mark in line for line in bare))
    if not stated and 2 * sum(separator in line for line in bare) < len(bare):
        spaced = [line for line in bare if len(line.split()) > 1 and any(map(is_numeric, line.split()))]
        if len(spaced) > sum(separator in line for line in bare) and 2 * len(spaced) >= len(bare):
            return _spaced(lines)
        if all(map(is_colour, text.split())) and not re.search("light|dark|pale", text, re.IGNORECASE):
            return _spaced(lines)
    return separated(text, separator)


def separated(text: str, separator: str) -> CellGrid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    try:
        records = list(reader)
    except csv.Error:
        raise CountsError(f'Row {reader.line_num} has a cell that never ends. Look for a stray " before it.') from None
    for number, cells in enumerate(records, start=1):
        for cell in cells:  # A stray quotation mark turns the rows after it into one cell.
            swallowed = cell.partition("\n")[2]
            if (swallowed and text.count('"') % 2) or re.search(rf"{re.escape(separator)}\d", swallowed):
                raise CountsError(f'Row {number} opens a quotation mark (") that takes in later rows. Take it out.')
    return CellGrid(tidy_rows(records), separator, not text.endswith("\n"))


def tidy_rows(records: Iterable[Iterable[str]]) -> list[Row]:
    rows = (Row(number, [_tidy(cell) for cell in cells]) for number, cells in enumerate(records, start=1))
    kept = [row for row in rows if any(row.cells) and not re.fullmatch(r"[-:=_+ ]{3,}", "".join(row.cells))]
    for row in kept:
        if any(row.cells[MOST_COLUMNS:]):
            raise CountsError(f"Row {row.number} has over {MOST_COLUMNS:,} cells. Start a new row for each bag.")
    return kept


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    return re.sub(r"""^(?:="(.*)"|'(.*?)'?)$""", r"\1\2", cell)  # Two ways of telling a spreadsheet "this is text".


def _spaced(lines: list[str]) -> CellGrid:
    """Columns lined up with spaces."""
    wide = sum("  " in line.strip() for line in lines) > sum(bool(line.strip()) for line in lines) / 2
    rows = tidy_rows(re.split(" {2,}" if wide else " +", line.strip()) for line in lines)
    if wide and len({len(row.cells) for row in rows}) > 1:
        by_words = tidy_rows(line.split() for line in lines)
        rows = by_words if len({len(row.cells) for row in by_words}) == 1 else rows
    check_cells(sum(len(row.cells) for row in rows))
    return CellGrid(rows, " ")


def _typed_pairs(lines: list[str]) -> CellGrid | None:
    """The grid for text such as "red 21, blue: 40" or "21 red", or None if the text is not like that."""
    rows, odd = [Row(0, ["Colour", "Number", "Group"])], []  # "1 red", "2 blue", "3 red" may be a numbered list.
    group = ""
    for number, line in enumerate((line.strip() for line in lines), start=1):
        label, pairs = typed_line(line)
        group = label or group
        whose = group or (f"line {number}" if len(pairs) > 1 else "")
        rows += [Row(number, [pair.name, pair.count_text, whose]) for pair in pairs]
        if any(pair.name_first and is_colour(pair.name) for pair in pairs):
            rows[0].cells[1] = "Count"
        if line and not (pairs or label):
            odd.append(Row(number, [line]))
            group = group if line.startswith("#") else line.rstrip(":")
    coloured = sum(is_colour(row.cells[0]) for row in rows)
    if not coloured or coloured < len(odd):
        return None
    for row in odd:
        line = row.cells[0]
        among_counts = row.number > rows[1].number or is_colour(line.split()[0])
        if among_counts and not line.startswith("#") and (colour_in(line) or re.search(r"\d", line)):
            raise CountsError(f'Row {row.number}: {quote(line)} is not a colour and a count, as in "red 12".')
    titles = [row for row in odd if not colour_in(row.cells[0])]
    return CellGrid(titles + rows)


def check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise CountsError(f"This table has over {MOST_CELLS:,} cells. Copy just the counts into a new file.")


def letter(column: int) -> str:
    """A column's name in a spreadsheet."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
