"""The station's floor plan: rows of "#" (chamber) and "." (gap), named like spreadsheet cells."""

from collections.abc import Collection
from typing import Any

from station.errors import VariantError, quote
from station.words import listing

LARGEST = 8
AUTO_LAYOUTS = {2: "##\n##", 3: ".#.\n###\n.#.", 4: "###\n###", 5: "##.\n###\n.##"}


def chamber_name(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


def cells(layout: str) -> dict[str, tuple[int, int]]:
    """Each chamber's column and row, in reading order."""
    return {
        chamber_name(column, row): (column, row)
        for row, line in enumerate(layout.split("\n"))
        for column, mark in enumerate(line)
        if mark == "#"
    }


def draw(places: Collection[tuple[int, int]]) -> str:
    """The layout with a chamber at each of these columns and rows."""
    width, height = (max((place[axis] for place in places), default=0) + 1 for axis in (0, 1))
    return "\n".join("".join("#" if (x, y) in places else "." for x in range(width)) for y in range(height))


def neighbours(layout: str, corners: bool = False) -> dict[str, tuple[str, ...]]:
    """The chambers that touch each chamber, in reading order."""
    places = cells(layout)
    touching = {(0, 1), (1, 0), (1, 1)} if corners else {(0, 1), (1, 0)}
    return {
        name: tuple(other for other, (u, v) in places.items() if (abs(u - x), abs(v - y)) in touching)
        for name, (x, y) in places.items()
    }


def read_rows(drawing: Any) -> str:
    """A drawing or a list of rows, tidied into rows of one length. It need not be a whole station yet."""
    if isinstance(drawing, list | tuple) and all(isinstance(row, str) for row in drawing):
        drawing = "\n".join(drawing)
    if not isinstance(drawing, str):
        raise VariantError(f'layout: {quote(drawing)} is not allowed. Write "auto", or rows of # and . marks.')
    rows = ["".join(line.split()) for line in drawing.strip().splitlines()]
    width = max(map(len, rows), default=0)
    for number, row in enumerate(rows, start=1):
        if strange := row.replace("#", "").replace(".", ""):
            raise VariantError(
                f"layout, row {number}: {quote(strange[0])} is not a mark. "
                'Use # for a chamber and . for a gap, or write "auto".'
            )
    if max(width, len(rows)) > LARGEST:
        raise VariantError(f"layout: it is {width} wide and {len(rows)} high. Keep within {LARGEST} by {LARGEST}.")
    return "\n".join(row.ljust(width, ".") for row in rows)


def read_layout(drawing: Any) -> str:
    """A drawing of a station that is all in one piece."""
    layout = read_rows(drawing)
    if "#" not in layout:
        raise VariantError("layout: there is no chamber. Draw at least one for each player (in a file: #).")
    if apart := cut_off(layout):
        raise VariantError(
            f"layout: {listing(apart)} cannot be reached from the rest. Join all chambers by their sides."
        )
    return layout


def cut_off(layout: str) -> list[str]:
    """The chambers that are not joined by their sides to the station's largest piece."""
    doors = neighbours(layout)

    def piece(start: str) -> list[str]:
        reached = [start]
        for name in reached:
            reached += [other for other in doors[name] if other not in reached]
        return reached

    largest = max(map(piece, doors), key=len, default=[])
    return [name for name in doors if name not in largest]
