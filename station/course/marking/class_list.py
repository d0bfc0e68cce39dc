"""The names in a class list, as a school exports it or a teacher pastes it. Nothing else in it is kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from station.course.counts.grid import SEPARATORS, CellGrid, Row, letter, separated, table_text
from station.course.counts.workbook import workbook_grids
from station.course.marking.list_headings import NameColumns, has_other_headings, is_label, is_staff, name_columns
from station.course.work import LONGEST_NAME
from station.errors import StationError, quote
from station.formats.files import MB, check_size
from station.words import listing, one_line

MOST_NAMES, MOST_ROWS, MOST_CELLS = 1_000, 3_000, 100_000
LARGEST_LIST = 2 * MB
_ADD_HEADINGS = "Put a row of headings above them: Name, or First name and Last name."
_EMAIL = re.compile(r"[<(\[]?(mailto:)?[^\s<>()@,;]+@[^\s<>()@,;]+\.\w+[>)\]]?")
_NUMBERING = re.compile(r"^(#?\d+[.):]\s*|#?\d+\s+(- )?|[-*•·▪◦–]\s+|•)(?=[^\W\d])")
_ID = re.compile(r"[(\[]?#?\b[A-Za-z]{0,3}\d{4,}\b[)\]]?")
_NO_NAME = re.compile(
    r"[mfxyn]|(fe)?male|boy|girl|yes|true|false|n/a|active|student|pupil|learner|member|present|absent", re.IGNORECASE
)
_SUFFIX = re.compile(r"[js]r\.?|ii|iii|iv", re.IGNORECASE)


class _Listed(NamedTuple):
    row: Row
    name: str
    id: str = ""  # It tells a student who is listed twice from two who have one name.


def read_class_list(data: str | bytes) -> list[str]:
    """The names in pasted text, or in a text, CSV or xlsx file. The second Ana Li is "Ana Li (2)"."""
    check_size(data, LARGEST_LIST)
    if isinstance(data, bytes) and data.startswith(b"\xd0\xcf\x11\xe0"):
        raise StationError("This is an old xls workbook, or one with a password. Save it as plain xlsx or CSV.")
    is_workbook = isinstance(data, bytes) and data.startswith(b"PK\x03\x04")
    names = _in_workbook(data) if is_workbook and isinstance(data, bytes) else _names_in(_text_grid(data))
    if not names:
        raise StationError("There are no names here. Give one on each line, or a table with a column headed Name.")
    if len(names) > MOST_NAMES:
        raise _too_long()
    return names


def _too_long() -> StationError:
    return StationError(f"This list is too long: the limit is {MOST_NAMES:,} names. Keep just the names of one class.")


def _in_workbook(data: bytes) -> list[str]:
    """Sheets with headings come before those with none. A sheet that only repeats some of the names does not count."""
    grids = {title: grid for title, grid in workbook_grids(data).items() if grid.shown and grid.rows}
    headed = {title: grid for title, grid in grids.items() if any(map(name_columns, grid.rows[:30]))}
    found = {title: names for title, grid in (headed or grids).items() if (names := _names_in(grid))}
    longest = max(found.values(), key=len, default=[])
    if any(set(names) - set(longest) for names in found.values()):
        sheets = listing(map(quote, found))
        raise StationError(f"Sheets {sheets} hold different names. Copy the class that you want, and paste it.")
    return longest


def _text_grid(data: str | bytes) -> CellGrid:
    if data[:4] in ("%PDF", b"%PDF"):
        raise StationError("A PDF cannot be read as a class list. Copy the names from it, and paste them.")
    text, stated = table_text(data)
    if re.search(r"SL\d-[A-Z2-7]{20}|^\s*\{\s*\"", text[:5000]):
        raise StationError("This looks like saved work or a gradebook, and not a class list. Add it as work.")
    if re.match(r"\s*(\{|<[?!a-z]+[ >])", text):
        raise StationError("This is not a list or a table. Save the class list as CSV or xlsx, or paste the names.")
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.split("\n") if line.strip()]
    if len(lines) > MOST_ROWS:
        raise _too_long()
    marked = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    common = [mark for mark in SEPARATORS if 2 * marked[mark] >= len(lines)]
    if not stated and common in ([], [","]) and 2 * sum("  " in line.strip() for line in lines) > len(lines):
        return separated(re.sub(r"(?<=[^\s,]) {2,}(?=\S)", "\t", text), "\t")  # Columns lined up with spaces.
    return separated(text, stated or next(iter(common), max(SEPARATORS, key=lambda mark: marked[mark])))


def _names_in(grid: CellGrid) -> list[str]:
    if len(grid.rows) > MOST_ROWS or sum(len(row.filled) for row in grid.rows) > MOST_CELLS:
        raise _too_long()
    headings = _headings(grid)
    listed = list(_under_headings(grid, headings) if headings else _with_no_headings(grid))
    names, ids, seen = [], set(), Counter[str]()
    for row, name, id in listed:
        _check(row, name, grid)
        if not id or (name, id) not in ids:
            ids.add((name, id))
            seen[key := name.casefold()] += 1
            names.append(name if seen[key] == 1 else f"{name[: LONGEST_NAME - 7]} ({seen[key]})")
    return names


def _check(row: Row, name: str, grid: CellGrid) -> None:
    if len(name) > LONGEST_NAME:
        raise StationError(f"Row {row.number}: {quote(name)} is too long for a name. Give one name on each line.")
    if why := grid.unseen.get(str(row.number)) or grid.unseen.get(f"A{row.number}"):
        raise StationError(
            f"Row {row.number} has {quote(name)}, but {why}. Delete such rows, or paste just the names that you want."
        )
    if "=…" in name:
        raise StationError(f"Row {row.number} has a formula with no value. Open the workbook, and save it again.")


def _headings(grid: CellGrid) -> dict[int, NameColumns]:
    """By row number. "Student" in the same column of different rows is their role, and no heading."""
    found = {row.number: columns for row in grid.rows if (columns := _heading(row))}
    roles = defaultdict[int, list[Row]](list)
    for each in found.values():
        if each.whole and each.heading.filled[1:] and _NO_NAME.fullmatch(each.heading.at(each.whole[0])):
            roles[each.whole[0]].append(each.heading)
    people = {row.number for rows in roles.values() if len({tuple(row.filled) for row in rows}) > 1 for row in rows}
    return {number: each for number, each in found.items() if number not in people}


def _heading(row: Row) -> NameColumns | None:
    """Above pasted columns, a teacher may type the headings with commas: the Tab key would leave the box."""
    typed = Row(row.number, row.cells[0].split(",")) if len(row.cells) == 1 else row
    return name_columns(typed) if len(typed.cells) > 1 else name_columns(row)


def _under_headings(grid: CellGrid, headings: dict[int, NameColumns]) -> Iterator[_Listed]:
    """Headings may come again, on each page. A later table with other headings is about something else."""
    first = max(headings.values(), key=lambda each: len(each.heading.filled) > 1)  # A title may be just "Students".
    columns = None
    for row in grid.rows:
        if row.number in headings:
            columns = first if headings[row.number].heading.filled == first.heading.filled else None
        elif columns and not is_staff(_cell(row, columns.role)):
            name = _name_under(columns, row, grid.separator)
            if name and not _is_label(name, row, columns):
                yield _Listed(row, name, _cell(row, columns.id).casefold())


def _is_label(name: str, row: Row, columns: NameColumns) -> bool:
    """Somebody with both names, or with an address, is a student whatever they are called."""
    whole = _cell(row, columns.first) and _cell(row, columns.last)
    alone = len(row.filled) == 1 < len(columns.heading.filled) and re.match(r"\d+\. ", row.filled[0])
    return bool(alone) or (not (whole or "@" in _cell(row, columns.id)) and is_label(name))


def _name_under(columns: NameColumns, row: Row, separator: str) -> str:
    if not columns.whole:
        return " ".join(filter(None, (_tidy(_cell(row, part)) for part in (columns.first, columns.last))))
    at, width = columns.whole[0], len(columns.heading.cells)
    name = _tidy(row.at(at))
    if separator == "," and any(row.cells[width:]) and not is_label(name):  # "Li, Ana" with no quotation marks.
        if width == 1:
            return _one_name(row, {at: cell for at, cell in enumerate(map(_tidy, row.cells)) if _is_name(cell)}, ",")
        if " " not in name or columns.is_last_first:
            raise StationError(f"Row {row.number} has more cells than headings. Put a name with a comma in quotes.")
    if columns.is_last_first and "," not in name:  # The comma lets "Li Ana" find the work of Ana Li.
        words = name.split()
        capitals = next((count for count, word in enumerate(words) if not word.isupper()), 0)
        if surname := 1 if len(words) == 2 else capitals:
            return f"{' '.join(words[:surname])}, {' '.join(words[surname:])}"
    return name


def _cell(row: Row, columns: Sequence[int]) -> str:
    return next(filter(None, map(row.at, columns)), "")


def _with_no_headings(grid: CellGrid) -> Iterator[_Listed]:
    for row in filter(has_other_headings, grid.rows):
        raise StationError(f"Row {row.number} has headings, but none is Name, or First name and Last name.")
    rows = [row for row in grid.rows if not is_label(_tidy(row.filled[0]))]
    for row in grid.rows:  # A title or a total comes first or last. Among the names it may be somebody.
        if rows and rows[0].number < row.number < rows[-1].number and _may_be_somebody(text := _tidy(row.filled[0])):
            raise StationError(
                f"Row {row.number} has {quote(text)}, which may not be a student. Take it out, or give just the name."
            )
    found = [{at: cell for at, cell in enumerate(map(_tidy, row.cells)) if _is_name(cell, row)} for row in rows]
    if len(rows) == 1 and (len(found[0]) > 2 or grid.separator == ";"):  # The whole class on one line.
        yield from (_Listed(rows[0], name) for name in found[0].values())
        return
    widest = max(map(len, found), default=0)
    for column in sorted({at for cells in found for at in cells}, reverse=True):
        values = [cells[column] for cells in found if column in cells]
        if widest > 1 and len(values) > 3 and len(set(values)) == 1:  # Their teacher, or their class.
            found = [{at: cell for at, cell in cells.items() if at != column} for cells in found]
    if found and all(len(cells) == 2 and all(" " in cell for cell in cells.values()) for cells in found):
        raise _unclear(rows[0], found[0])
    for row, cells in zip(rows, found, strict=True):
        if cells:
            address = _EMAIL.search(" ".join(row.cells)[:500])
            yield _Listed(row, _one_name(row, cells, grid.separator), address[0].casefold() if address else "")


def _may_be_somebody(text: str) -> bool:
    return is_label(text) and not re.search(r"\d", text)


def _one_name(row: Row, cells: dict[int, str], separator: str) -> str:
    """Two parts with a comma between them stay as they are written, since such a name is found in either order."""
    parts = [cell for cell in cells.values() if not _SUFFIX.fullmatch(cell)]
    if len(parts) > (2 if separator == "," else 1):
        raise _unclear(row, cells)
    suffixes = [cell for cell in cells.values() if cell not in parts]
    return ", ".join([" ".join([*parts[:1], *suffixes]), *parts[1:]])


def _unclear(row: Row, cells: dict[int, str]) -> StationError:
    which = listing(f"{quote(cell)} in column {letter(at)}" for at, cell in list(cells.items())[:3])
    return StationError(f"Row {row.number} has {which}, so it is not clear which is the name. {_ADD_HEADINGS}")


def _is_name(cell: str, row: Row | None = None) -> bool:
    """Beside other cells, a word with a digit in it is a code, such as 7B."""
    if row and len(row.filled) == 1:
        return any(map(str.isalpha, cell))
    coded = re.search(r"\d", re.sub(r" \(?\d\d?\)?$", "", cell))
    return any(map(str.isalpha, cell)) and not (coded or _NO_NAME.fullmatch(cell) or is_label(cell))


def _tidy(cell: str) -> str:
    """Without its number in the list, an address or a student's number."""
    cell = _NUMBERING.sub("", one_line(cell[: 4 * LONGEST_NAME]))
    if (bare := _ID.sub("", _EMAIL.sub("", cell))) != cell and not is_label(cell):
        return " ".join(bare.split()).strip(' -–,:"')
    return cell
