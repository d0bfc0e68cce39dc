"""A level's printed sheet: reading its drawing, turning it, and checking that a stack of them fits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from station.circle.hexes import Grid, grid
from station.core.frozen import FrozenMap
from station.errors import VariantError, quote

MOST_LEVELS = 6
RADII = range(2, 6)
TURNS = range(6)
MARKS = ("1", "2", "3", "4", "o", ".")


class Sheet(NamedTuple):
    """A level as it lies on the table."""

    dots: FrozenMap[str, int]  # The dotted spaces.
    spots: frozenset[str]  # The Survival Spots.
    present: frozenset[str]  # Both together. Anywhere else is a gap.


def grid_of(drawing: str) -> Grid:
    """The grid that a tidy drawing is on."""
    return grid(drawing.count("\n") // 2)


def marks_of(drawing: str) -> dict[str, str]:
    """The mark at each position of a tidy drawing."""
    return dict(zip(grid_of(drawing).names, drawing.split(), strict=True))


@lru_cache(maxsize=512)
def turned_sheet(drawing: str, turn: int) -> Sheet:
    table = grid_of(drawing)
    marks = {table.turned(name, turn): mark for name, mark in marks_of(drawing).items()}
    dots = FrozenMap({name: int(marks[name]) for name in table.names if marks[name].isdigit()})
    spots = frozenset(name for name, mark in marks.items() if mark == "o")
    return Sheet(dots, spots, spots.union(dots))


def read_drawing(drawing: Any, place: str) -> str:
    """One level's drawing, checked and tidied."""
    if not isinstance(drawing, str):
        raise VariantError(f"{place}: {quote(drawing)} is not a drawing. Write rows of marks in triple quotes.")
    rows = [line.split() for line in drawing.lower().splitlines() if line.strip()]
    if len(rows) % 2 == 0 or len(rows) // 2 not in RADII:
        raise VariantError(f"{place}: it has {len(rows)} rows. Draw a hexagon of 5, 7, 9 or 11 rows.")
    table = grid(len(rows) // 2)
    marks: dict[str, str] = {}
    for names, row in zip(table.rows, rows, strict=True):
        if len(row) != len(names):
            raise VariantError(
                f"{place}, row {names[0][0]}: it has {len(row)} marks and needs {len(names)}. "
                "Put a space between marks, and a . where there is no space."
            )
        marks.update(zip(names, row, strict=True))
    for name, mark in marks.items():
        if mark not in MARKS:
            raise VariantError(
                f"{place}, position {name}: {quote(mark)} is not a mark. "
                "Use 1 to 4 for dots, the letter o for a spot and . for no space."
            )
    return table.draw(marks)


def read_levels(drawings: Any) -> tuple[str, ...]:
    """A whole stack of levels, checked and tidied."""
    if not isinstance(drawings, list | tuple) or not 1 <= len(drawings) <= MOST_LEVELS:
        raise VariantError(f"levels: give a list of 1 to {MOST_LEVELS} drawings, in square brackets.")
    levels = tuple(read_drawing(drawing, f"levels, level {n}") for n, drawing in enumerate(drawings, start=1))
    table = grid_of(levels[0])
    for name in table.rim:
        if name not in turned_sheet(levels[0], 0).dots:
            raise VariantError(f"levels, level 1, position {name}: pawns start on the rim, so give it 1 to 4 dots.")
    for number, drawing in enumerate(levels, start=1):
        if grid_of(drawing) is not table:
            raise VariantError(f"levels, level {number}: give it {len(table.rows)} rows, the same as level 1.")
        if not turned_sheet(drawing, 0).spots:
            raise VariantError(f"levels, level {number}: it has no Survival Spot. Give it one (in a file: o).")
    if (spots := len(turned_sheet(levels[-1], 0).spots)) != 1:
        raise VariantError(f"levels, level {len(levels)}: the last level has {spots} spots. Keep exactly one.")
    _check_drops(levels, table)
    return levels


def _check_drops(levels: Sequence[str], table: Grid) -> None:
    for number in range(1, len(levels)):
        below = turned_sheet(levels[number], 0)
        for spot in sorted(turned_sheet(levels[number - 1], 0).spots, key=table.index.__getitem__):
            for turn in TURNS:
                if (landing := table.turned(spot, turn)) not in below.present:
                    raise VariantError(
                        f"levels, level {number + 1}, position {landing}: under some turns a pawn drops here "
                        f"from the spot at {spot} on level {number}. Put a space here, or move that spot."
                    )
