"""Real candy counts, read from whatever a class typed, pasted or saved.

>>> counts = read_counts("red 21, orange 36, blue 40")
>>> counts.colours["blue"], counts.total
(40, 97)
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from station.core.bags import bag_rules
from station.core.frozen import FrozenMap
from station.course.counts.across import AcrossReader
from station.course.counts.down import DownReader
from station.course.counts.grid import CellGrid, CountsError, text_grid
from station.course.counts.table import ALL_UNSEEN, NoCountsError, TableReader, UnclearError
from station.course.counts.unseen import read_as_chosen
from station.course.counts.words import is_colour
from station.course.counts.workbook import workbook_grids
from station.errors import quote, suggest
from station.formats.files import FILE_LIMIT, check_size, read_bytes
from station.words import listing

__all__ = ["WICKLIN", "Counts", "CountsError", "UnclearError", "open_counts", "read_counts"]

MOST_NOTES = 12
Places = str | int | Iterable[str | int]  # Column letters, row numbers, unseen cells such as B3, and "hidden".


@dataclass(frozen=True, repr=False)
class Counts:
    """How many of each colour, with sentences on what was read, what was left out and what looks wrong."""

    colours: Mapping[str, int]
    read: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.colours.values())

    def to_text(self) -> str:
        """Text that `read_counts` turns back into the same counts."""
        return ", ".join(f"{colour} {count}" for colour, count in self.colours.items())

    def to_variant(self, name: str = "Our own candy") -> Any:
        """Station Escape with these candies in the bag. A spare colour takes over any hazard whose own is missing."""
        return bag_rules().with_candy(self.colours, name)

    def __repr__(self) -> str:
        counts = listing(f"{count:,} {colour}" for colour, count in self.colours.items())
        notes = [*self.read, *(f"Left out: {note}" for note in self.left_out)]
        return "\n".join([f"{self.total:,} candies: {counts}.", *notes, *(f"Warning: {w}" for w in self.warnings)])


WICKLIN = Counts(
    FrozenMap(red=108, orange=133, yellow=103, green=139, blue=133, brown=96),
    read=("Plain M&M's counted by Rick Wicklin (2017).",),
)


class SeveralSheetsError(CountsError):
    """More than one sheet holds counts, or a hidden one does. `sheets` names them, and `hidden` those that are."""

    def __init__(self, sheets: list[str], hidden: list[str]) -> None:
        self.sheets, self.hidden = sheets, hidden
        names = listing(f"{quote(name)} (hidden)" if name in hidden else quote(name) for name in sheets)
        if len(sheets) > 1:
            super().__init__(f"Sheets {names} hold counts. Choose one sheet.")
        else:
            super().__init__(f"Only sheet {names} holds counts. Choose that sheet, if it is the one to count.")


def read_counts(data: str | bytes, sheet: str | None = None, *, count: Places = (), skip: Places = ()) -> Counts:
    """The counts in typed or pasted text, or in the bytes of a CSV, TSV or xlsx file.

    A row or column that may or may not be a bag raises UnclearError. Give its number or letter as `count` or `skip`.
    So does one that a workbook hides, and "hidden" stands for all of those.
    """
    wanted, skipped = _keys(count), _keys(skip)
    if both := [key for key in wanted if key in skipped]:
        raise CountsError(f"{quote(both[0])} cannot be both counted and skipped.")
    chosen = dict.fromkeys(wanted, True) | dict.fromkeys(skipped, False)
    check_size(data, FILE_LIMIT, CountsError)
    if isinstance(data, bytes) and data.startswith(b"\xd0\xcf\x11\xe0"):
        raise CountsError("This is an old xls workbook, or one with a password. Save it as plain xlsx or CSV.")
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        return _from_workbook(workbook_grids(data), sheet, chosen)
    if sheet is not None:
        raise CountsError(f"Only an xlsx workbook has sheets, so there is no sheet {quote(sheet)} here.")
    return _from_grid(text_grid(data), chosen)


def open_counts(
    path: str | os.PathLike[str], sheet: str | None = None, *, count: Places = (), skip: Places = ()
) -> Counts:
    """The counts in a file."""
    data = read_bytes(path, FILE_LIMIT, CountsError)
    try:
        return read_counts(data, sheet, count=count, skip=skip)
    except CountsError as error:
        error.args = (f"{Path(path).name}: {error}",)
        raise


def _keys(places: Places) -> list[str]:
    listed = [places] if isinstance(places, str | int) else places
    keys = (key for place in listed for key in str(place).replace(",", " ").split())
    return [ALL_UNSEEN if key.lower() == ALL_UNSEEN else key.upper() for key in keys]


def _read_table(grid: CellGrid, chosen: Mapping[str, bool], suspects: Mapping[str, str]) -> TableReader:
    across, cells = AcrossReader(grid, chosen, suspects), [cell for row in grid.rows for cell in row.filled]
    table: TableReader = across
    if cells and all(map(is_colour, cells)):
        table.read_candies(cells)
    elif (top := across.colour_row()) is not None:
        across.read_across(top)
    else:
        across.refuse_one_colour()
        table = DownReader(grid, chosen, suspects)
        table.read_down()
    table.finish()
    return table


def _from_grid(grid: CellGrid, chosen: Mapping[str, bool]) -> Counts:
    table = read_as_chosen(grid, chosen, _read_table)
    if len(table.counts) > (most := bag_rules().most_colours):
        raise CountsError(f"There are {len(table.counts)} colours here. Join some, to keep to {most}.")
    notes = (_shortened(each) for each in (table.read, table.left_out, table.warnings))
    return Counts(FrozenMap(table.counts), *notes)


def _shortened(notes: list[str]) -> tuple[str, ...]:
    more = len(notes) - MOST_NOTES
    return tuple(notes) if more <= 1 else (*notes[:MOST_NOTES], f"And {more:,} more.")


def _from_workbook(grids: dict[str, CellGrid], sheet: str | None, chosen: Mapping[str, bool]) -> Counts:
    if sheet is not None and sheet not in grids:
        raise CountsError(f"There is no sheet called {quote(sheet)}. {suggest(sheet, grids)}")
    found: dict[str, Counts | CountsError] = {}
    for name in grids if sheet is None else [sheet]:
        try:
            found[name] = _from_grid(grids[name], chosen)
        except CountsError as error:
            found[name] = error
    full = [name for name in found if not isinstance(found[name], NoCountsError)]
    hidden = [name for name in full if not grids[name].shown]
    if sheet is None and (len(full) > 1 or hidden):
        raise SeveralSheetsError(full, hidden)
    if not found:
        raise CountsError("This workbook has no sheet of cells. Save the counts again as xlsx or CSV.")
    name = (full or [name for name in found if grids[name].shown] or list(found))[0]
    if isinstance(counts := found[name], CountsError):
        counts.args = (f"Sheet {quote(name)}: {counts}",)
        raise counts
    others = tuple(f"Sheet {quote(other)}." for other in grids if other != name and grids[other].rows)
    return replace(counts, read=(f"Sheet {quote(name)}.", *counts.read), left_out=counts.left_out + others)
