"""The lines and cells of a table that is pasted from a spreadsheet, a web page or a PDF."""

import csv
import re
import unicodedata

from station.errors import StationError
from station.words import one_line

LONGEST_PASTE = 4_000
_RULE = re.compile(r"[-–—=+|:,;\s]*|```.*")  # A line with nothing in it, or one that is only drawn.
_TOTAL = re.compile(
    r"((grand |row |column )?(totals?|tot\.?|sum)|all|overall)( (number|count|people|pupils|students|children))?:?",
    re.IGNORECASE,
)


def pasted_lines(text: str) -> list[str]:
    """The lines that hold something, with plain spaces and no unseen marks."""
    if len(text) > LONGEST_PASTE:
        raise StationError(f"That is too long. Paste up to {LONGEST_PASTE:,} characters.")
    seen = (" " if unicodedata.category(c) == "Zs" or c == "\0" else c for c in text if unicodedata.category(c) != "Cf")
    return [line for line in "".join(seen).replace("−", "-").splitlines() if not _RULE.fullmatch(line)]


def cells_of(lines: list[str]) -> list[list[str]] | None:
    """Each line's cells, or None if only spaces part them. A title above is left out, and so is an empty column."""
    if not (mark := _mark_between(lines[-2:])):
        return None
    if mark == ",":  # Where a space follows each comma between cells, one with none is within a number.
        lines = [re.sub(r"(?<=\d),(?=\d)", "\0", line) if ", " in line else line for line in lines]
    read = (next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines)
    rows = [[one_line(cell.replace("\0", ",")) for cell in row] for row in read]
    while len(rows) > 2 and sum(map(bool, rows[0])) == 1:
        del rows[0]
    used = {place for row in rows for place, cell in enumerate(row) if cell}
    first, last = min(used, default=0), max(used, default=0)
    return [
        row[first : last + 1] + [""] * (last + 1 - len(row)) * (mark == "\t" and row is not rows[0]) for row in rows
    ]


def is_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(name))


def _mark_between(lines: list[str]) -> str:
    """What parts the cells. The comma in "Men 1,200" or "red 0,5" does not."""
    for mark in "\t|;":
        if any(mark in line for line in lines):
            return mark
    commas = (re.search(r"(?<!\d),|,(?!\d)", line) or ("," in line and " " not in line.strip()) for line in lines)
    return "," if any(commas) or all(re.search(r",\d[\d.]*%?,", line) for line in lines) else ""
