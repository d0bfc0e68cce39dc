"""The small parts of Station Escape's board: doors, walls, tags and marks. Each takes the board's scale, `k`."""

import math
from collections.abc import Sequence

from station.drawing import palette, pieces
from station.drawing.scene import Disc, Label, Point, Polygon, Shape, box

GOLD = "#ffd75e"
SMALLEST = 0.55  # The scale below which an arrow or a wall would be lost.
_ARROW = [(-16, -7), (-2, -7), (-2, -16), (17, 0), (-2, 16), (-2, 7), (-16, 7)]  # It points east.


def _is_corner(one: Point, other: Point) -> bool:
    return one[0] != other[0] and one[1] != other[1]


def _between(one: Point, other: Point, outline: Sequence[Point], scale: float, onward: float = 0) -> list[Point]:
    """An outline halfway between two chambers, or a little onward, with its east toward the other."""
    turn = math.atan2(other[1] - one[1], other[0] - one[0])
    at = (one[0] + other[0]) / 2 + onward * math.cos(turn), (one[1] + other[1]) / 2 + onward * math.sin(turn)
    return pieces.moved(outline, (0, 0), at, turn, scale)


def door(one: Point, other: Point, k: float) -> list[Shape]:
    """It goes under the two chambers that have these centres."""
    if _is_corner(one, other):
        return [Polygon([one, other], "", palette.STEEL, 8 * k)]
    middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    width, height = (4, 26) if one[1] == other[1] else (26, 4)
    return [
        Polygon(box(*middle, 36 * k, 36 * k), palette.STEEL),
        Polygon(box(*middle, width * k, height * k), palette.SPACE),
    ]


def arrow(start: Point, end: Point, k: float) -> Shape:
    """The way through a one-way door. Two doors cross at a corner, so there it lies nearer its own end."""
    scale, onward = (0.7 * max(k, SMALLEST), 13 * k) if _is_corner(start, end) else (max(k, SMALLEST), 0)
    return Polygon(_between(start, end, _ARROW, scale, onward), GOLD, palette.SPACE, 2 * scale)


def wall(one: Point, other: Point, k: float) -> list[Shape]:
    """A striped barrier. Across a corner, it is a short bar on each chamber."""
    thick = max(k, SMALLEST) / k
    if _is_corner(one, other):
        bars = (_between(one, other, box(0, 0, 6 * thick, 22), k, onward * k) for onward in (-16, 16))
        return [Polygon(bar, palette.BAD, palette.STARLIGHT, k) for bar in bars]
    half = 6 * thick
    stripes = ([(-half, y - 8), (half, y), (half, y + 8), (-half, y)] for y in range(-36, 37, 18))
    return [
        Polygon(_between(one, other, box(0, 0, 2 * half, 92), k), palette.BAD, palette.SPACE, k),
        *(Polygon(_between(one, other, stripe, k), palette.STARLIGHT) for stripe in stripes),
    ]


def tag(text: str, at: Point, width: float, paint: str, k: float) -> list[Shape]:
    """A word on a chamber's wall."""
    return [Polygon(box(*at, width * k, 15 * k, 4 * k), paint), Label(*at, text, 13 * k, palette.INK, bold=True)]


def cross(at: Point, radius: float) -> list[Shape]:
    """The mark of a pawn that was killed, or of a place where none may be."""
    bars = (pieces.moved(box(*at, 1.35 * radius, 0.34 * radius), at, turn=turn * math.pi / 4) for turn in (1, -1))
    return [
        Disc(*at, radius, palette.BAD, palette.STARLIGHT, radius * 0.12),
        *(Polygon(b, palette.PAPER) for b in bars),
    ]
