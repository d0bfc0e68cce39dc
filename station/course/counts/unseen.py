"""Rows, columns and cells that a workbook holds but does not show. Only the person knows whether they count."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from station.course.counts.grid import CellGrid, CountsError, Row, letter
from station.course.counts.table import (
    ALL_UNSEEN,
    Doubt,
    NoCountsError,
    TableReader,
    UnclearError,
    sentence,
    some,
    unclear,
)
from station.course.counts.words import colour_in, is_numeric
from station.errors import quote
from station.words import listing

MOST_ASKED = 6  # More than these get one question between them.
Read = Callable[[CellGrid, Mapping[str, bool], Mapping[str, str]], TableReader]


def read_as_chosen(grid: CellGrid, chosen: Mapping[str, bool], read: Read) -> TableReader:
    """Read the table with or without each unseen part. The person is asked unless the counts are the same each way."""
    if not (doubts := list(_doubts(grid))):
        return read(grid, chosen, {})

    @cache
    def attempt(*left_out: Doubt) -> TableReader | CountsError:
        try:
            return read(_without(grid, left_out), chosen, {})
        except CountsError as error:
            return error

    wishes = {doubt: chosen.get(doubt.key, chosen.get(ALL_UNSEEN)) for doubt in doubts}
    wanted, skipped, unsettled = ([each for each in doubts if wishes[each] is wish] for wish in (True, False, None))
    if unsettled and _outcome(attempt(*skipped)) != _outcome(attempt(*skipped, *unsettled)):
        raise unclear(_gathered(unsettled))
    suspects = _worked_out(attempt(), "with") | _worked_out(attempt(*doubts), "without")
    table = read(_without(grid, tuple(skipped)), chosen, suspects)
    unsaid = [doubt for doubt in wanted if doubt.key not in table.keys or doubt.key not in chosen]
    table.read += [f"Read, as you chose: {doubt.place}." for doubt in _gathered(unsaid)]
    table.left_out += [f"{sentence(doubt.place)}: as you chose." for doubt in _gathered(skipped)]
    return table


def _outcome(found: TableReader | CountsError) -> object:
    if isinstance(found, TableReader):
        return dict(found.counts)
    return None if isinstance(found, NoCountsError) else str(found)


def _worked_out(found: TableReader | CountsError, how: str) -> dict[str, str]:
    """A total may take in what is hidden, or not. Either way it must not pass for a bag."""
    if isinstance(found, TableReader):
        return {key: f"{how} what is hidden, it is {what}" for key, what in found.worked_out.items()}
    doubts = found.doubts if isinstance(found, UnclearError) else []
    return {doubt.key: f"{how} what is hidden, {doubt.why}" for doubt in doubts}


def _doubts(grid: CellGrid) -> Iterator[Doubt]:
    """Each unseen row, then each unseen column and cell that could hold a count or a colour."""
    parts: dict[str, list[str]] = defaultdict(list)
    for row in grid.rows if grid.unseen else ():
        for column, cell in enumerate(row.cells):
            keys = [key for key in _keys(row, column) if cell and key in grid.unseen]
            if keys:
                parts[keys[0]].append(cell)
    for key, why in grid.unseen.items():
        cells = parts[key]
        numbers, names = list(filter(is_numeric, cells)), [cell for cell in cells if not is_numeric(cell)]
        if numbers or any(map(colour_in, names)) or (names and key.isdecimal()):
            label = f" ({quote(names[0], 24)})" if names else ""
            holding = f", and holds {some([number[:12] for number in numbers], 8)}" if numbers else ""
            yield Doubt(key, f"{_kind(key)} {key}{label}", why + holding)


def _keys(row: Row, column: int) -> tuple[str, str, str]:
    """A cell is unseen if its row is, or its column, or it alone."""
    return str(row.number), letter(column), f"{letter(column)}{row.number}"


def _kind(key: str) -> str:
    return "row" if key.isdecimal() else "column" if key.isalpha() else "cell"


def _gathered(doubts: list[Doubt]) -> list[Doubt]:
    """A filter may hide hundreds of rows."""
    if len(doubts) <= MOST_ASKED:
        return doubts
    keys: dict[str, list[str]] = defaultdict(list)
    for doubt in doubts:
        keys[_kind(doubt.key)].append(doubt.key)
    place = listing(f"{kind}s {some(each, 10)}" if each[1:] else f"{kind} {each[0]}" for kind, each in keys.items())
    crossed = any("crossed out" in doubt.why for doubt in doubts)
    return [Doubt(ALL_UNSEEN, place, "they are hidden or crossed out" if crossed else "they are hidden")]


def _without(grid: CellGrid, left_out: tuple[Doubt, ...]) -> CellGrid:
    keys = {doubt.key for doubt in left_out}
    rows = [
        Row(row.number, [cell if keys.isdisjoint(_keys(row, at)) else "" for at, cell in enumerate(row.cells)])
        for row in grid.rows
    ]
    return grid._replace(rows=[row for row in rows if any(row.cells)], gone=frozenset(keys))
