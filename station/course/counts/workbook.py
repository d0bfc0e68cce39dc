"""From an xlsx file to rows of text cells, with a note of those that a spreadsheet would not show."""

import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from station.course.counts.grid import MOST_CELLS, CellGrid, CountsError, Row, check_cells, letter, tidy_rows
from station.errors import StationError
from station.formats.files import FILE_LIMIT, MB

MOST_UNPACKED = 20 * MB
MOST_PARTS = 2_000
MOST_ATTRIBUTES = 200
WIDEST = 16_384  # No spreadsheet has more columns.
_OTHER = "other"
# How many of each XML element a workbook may have, and what to call them.
_LIMITS = {
    **dict.fromkeys(("row", "c", "v", "f", "is", "t"), (MOST_CELLS, "cells")),
    "sheet": (30, "sheets"),
    "si": (100_000, "different texts"),
    _OTHER: (30_000, "styles, merged ranges and other settings"),
}
_NEVER_OPENED = re.compile(r"xl/(calcChain|comments|threadedComments|pivotCache|externalLinks|drawings|media)")


@dataclass
class _Layout:
    """What openpyxl's quick reader does not tell of a sheet. Rows and columns are counted from 1."""

    last_row: int = 0  # With a value in it.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    formulas: set[tuple[int, int]] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)


class _Survey:
    """One quick pass over a workbook's XML, which stops as soon as there is too much for openpyxl to be given."""

    def __init__(self, data: bytes) -> None:
        from openpyxl.utils import column_index_from_string

        self._column_number = column_index_from_string
        self.layouts: dict[str, _Layout] = {}
        self._seen: Counter[str] = Counter()
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > MOST_UNPACKED or len(parts) > MOST_PARTS:
                raise _too_large(f"unpacks to more than {MOST_UNPACKED // MB} MB")
            for part in parts:
                if not _NEVER_OPENED.match(part.filename):
                    self.layouts[part.filename] = self._layout = _Layout()
                    self._read(archive.read(part))

    def _read(self, xml: bytes) -> None:
        check_cells(xml.count(b"<row"))  # Far quicker than meeting them one by one.
        self._row, self._column, self._tag = 0, 0, ""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = self._note, _refuse_entities
        with suppress(expat.ExpatError):  # A part may be no XML. If it should be, openpyxl fails on it too.
            parser.Parse(xml, True)

    def _note(self, name: str, attributes: dict[str, str]) -> None:
        tag, before, layout = name.rpartition(":")[2], self._tag, self._layout
        self._tag = tag
        self._count(tag, attributes)
        if tag == "row":
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
            if _is_hidden(attributes, "ht"):
                layout.hidden_rows.add(self._row)
        elif tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = self._column_number(letters) if letters else self._column + 1
            if self._column > WIDEST:
                raise CountsError(f"Row {self._row} has over {WIDEST:,} cells. Copy the counts into a new workbook.")
        elif tag in ("v", "is", "f") and before == "c":  # A menu or a rule has formulas too.
            layout.last_row = max(layout.last_row, self._row)
            if tag == "f":
                layout.formulas.add((self._row, self._column))
        elif tag == "col" and _is_hidden(attributes, "width"):
            layout.hidden_columns.append(range(int(attributes["min"]), int(attributes["max"]) + 1))
        elif tag == "mergeCell":
            layout.merged.append(attributes["ref"])

    def _count(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MOST_ATTRIBUTES:
            raise ValueError("No spreadsheet writes such an element.")
        kind = tag if tag in _LIMITS else _OTHER
        self._seen[kind] += 1
        if kind == _OTHER:
            self._seen[kind] += attributes.get("sqref", "").count(" ")  # One rule may list any number of ranges.
        most, what = _LIMITS[kind]
        if self._seen[kind] > most:
            raise _too_large(f"has over {most:,} {what}")


def _too_large(how: str) -> CountsError:
    return CountsError(f"This workbook {how}. Copy the counts into a new one.")


def _refuse_entities(*declared: object) -> None:
    raise ValueError("No spreadsheet declares entities, and a few can expand without limit.")


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    """Filtering and collapsing mark a row or column as hidden. Dragging it shut may leave it just too thin to see."""
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) < 1


def workbook_grids(data: bytes) -> dict[str, CellGrid]:
    """Each sheet in an xlsx file, by name."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return dict(_sheets(data, _Survey(data).layouts))
    except StationError:
        raise
    except Exception:  # A damaged workbook can fail in the zip, the XML or any part of openpyxl.
        raise CountsError("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.") from None


def _sheets(data: bytes, layouts: dict[str, _Layout]) -> Iterator[tuple[str, CellGrid]]:
    from openpyxl import load_workbook

    cells = characters = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        layout, records, unseen = layouts[sheet._worksheet_path], [], dict[str, str]()
        check_cells(cells := cells + layout.last_row)
        sheet.reset_dimensions()  # The size that a file states may be wrong.
        for number, row in enumerate(sheet.iter_rows(max_row=max(layout.last_row, 1)), start=1):
            check_cells(cells := cells + len(row))
            records.append(texts := [_text(cell, (number, at) in layout.formulas) for at, cell in enumerate(row, 1)])
            if (characters := characters + sum(map(len, texts))) > FILE_LIMIT:
                raise _too_large(f"has over {FILE_LIMIT // MB} MB of text")
            unseen |= _unseen_in(number, row)
        rows = tidy_rows([unicodedata.normalize("NFKC", text) for text in texts] for texts in records)
        unseen = _hidden_lines(rows, layout) | dict.fromkeys(_covered(rows, layout), "a merged cell covers it") | unseen
        yield sheet.title, CellGrid(rows, unseen=unseen, shown=sheet.sheet_state == "visible")


def _text(cell: Any, is_formula: bool) -> str:
    """A cell as it shows. A formula that was never worked out stays a formula, so it cannot pass for a blank."""
    if cell.value is None:
        return "=…" if is_formula and cell.data_type != "str" else ""
    if isinstance(cell.value, int | float) and "%" in cell.number_format:
        return f"{cell.value * 100:g}%"
    return str(cell.value)


def _unseen_in(number: int, row: tuple[Any, ...]) -> dict[str, str]:
    filled = [cell for cell in row if cell.value is not None]
    found = {cell.coordinate: why for cell in filled if (why := _why_unseen(cell))}
    return {str(number): _why_unseen(filled[0])} if len(found) == len(filled) > 1 else found


def _why_unseen(cell: Any) -> str:
    if cell.has_style and cell.font.strike:
        return "it is crossed out"
    return "its format hides it" if cell.has_style and not cell.number_format.strip(";") else ""


def _hidden_lines(rows: list[Row], layout: _Layout) -> dict[str, str]:
    width = max((len(row.cells) for row in rows), default=0)
    columns = {column for span in layout.hidden_columns for column in range(span.start, min(span.stop, width + 1))}
    numbers = [str(row.number) for row in rows if row.number in layout.hidden_rows]
    return dict.fromkeys([*numbers, *(letter(column - 1) for column in sorted(columns))], "it is hidden")


def _covered(rows: list[Row], layout: _Layout) -> Iterator[str]:
    """A merged range shows its first cell alone, and the others may keep what they held."""
    from openpyxl.worksheet.cell_range import CellRange

    by_number, looked = {row.number: row.cells for row in rows}, 0
    for span in map(CellRange, layout.merged):
        for number in range(span.min_row, min(span.max_row, layout.last_row) + 1):
            cells = by_number.get(number, [])[span.min_col - 1 : span.max_col]
            check_cells((looked := looked + len(cells) + 1) // 2)
            for column, cell in enumerate(cells, start=span.min_col):
                if cell and (number, column) != (span.min_row, span.min_col):
                    yield f"{letter(column - 1)}{number}"
