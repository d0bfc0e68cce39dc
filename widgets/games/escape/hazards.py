"""Hazards drawn as themselves, and what they do to the look of a chamber."""

from collections.abc import Callable, Sequence
from typing import Any

from station.drawing import palette, pieces
from station.drawing.scene import Disc, Point, Polygon, Shape, arc

Outline = Sequence[Point]
Part = Callable[..., Shape]  # From an outline in a square from -1 to 1, and a paint, to a shape on the board.

_FLAME = [
    *((0.06, -1.05), (0.14, -0.7), (0.36, -0.42), (0.42, -0.16), (0.54, -0.3), (0.6, -0.52), (0.76, -0.16)),
    *arc(0, 0.22, 0.8, range(0, 181, 20)),
    *((-0.74, -0.1), (-0.56, -0.48), (-0.5, -0.22), (-0.38, -0.08), (-0.36, -0.44), (-0.2, -0.78)),
]
_CORE = [(0.02, -0.2), (0.14, 0.1), *arc(0, 0.52, 0.38, range(-20, 201, 22)), (-0.18, 0.08)]
_CLOUD = [
    *arc(-0.62, 0.26, 0.42, range(90, 271, 30)),
    *arc(-0.16, -0.24, 0.5, range(180, 331, 25)),
    *arc(0.42, -0.12, 0.32, range(250, 371, 30)),
    *arc(0.68, 0.32, 0.36, range(290, 451, 32)),
]
_TORN = (
    [
        arc(0, 0, reach, [20 * n])[0]
        for n, reach in enumerate(
            (1, 0.74, 1.04, 0.8, 0.9, 0.7, 1.05, 0.76, 0.96, 0.72, 1.02, 0.8, 0.92, 0.7, 1.06, 0.78)
        )
    ]
    + arc(0, 0, 0.96, [320])
    + arc(0, 0, 0.72, [340])
)
_PUDDLE = [
    (x * reach, 0.5 + 0.46 * y * reach)
    for (x, y), reach in zip(
        arc(0, 0, 1, range(0, 360, 20)), (1.05, 1, 0.8, 0.9, 1.08, 1, 0.84, 0.92, 1.04) * 2, strict=True
    )
]
_RAY = [(-0.08, -0.62), (0, -1.12), (0.08, -0.62)]


def _within(outline: Outline, scale: float, by: Point = (0, 0)) -> Outline:
    return pieces.moved(outline, (0, 0), by, scale=scale)


def _dot(x: float, y: float, radius: float) -> Outline:
    return arc(x, y, radius, range(0, 360, 45))


def _fire(part: Part, paint: str) -> list[Shape]:
    return [part(_FLAME, paint, rim=True), part(_CORE, "#ffe879")]


def _gas(part: Part, paint: str) -> list[Shape]:
    return [part(_CLOUD, paint, rim=True), part(_within(_CLOUD, 0.42, (-0.2, -0.18)), "#ffffff70")]


def _breach(part: Part, paint: str) -> list[Shape]:
    stars = (
        part(_dot(*star), palette.PAPER) for star in ((-0.2, -0.18, 0.07), (0.24, 0.04, 0.05), (-0.04, 0.28, 0.05))
    )
    return [part(_TORN, paint, rim=True), part(_within(_TORN, 0.7), "#02030a"), *stars]


def _spill(part: Part, paint: str) -> list[Shape]:
    drop, shine = _within(pieces.SIGNS["spill"], 0.52, (0, -0.5)), _within(_PUDDLE, 0.36, (-0.28, 0.26))
    return [part(_PUDDLE, paint, rim=True), part(shine, "#ffffff70"), part(drop, paint, rim=True)]


def _overload(part: Part, paint: str) -> list[Shape]:
    sparks = (part(pieces.moved(_RAY, (0, 0), turn=turn), "#ffe879") for turn in (-1.3, -0.7, 0.95, 1.85, 2.45, 4.1))
    return [*sparks, part(pieces.SIGNS["overload"], paint, rim=True)]


_DRAWINGS = {"fire": _fire, "gas": _gas, "breach": _breach, "spill": _spill, "overload": _overload}


def hazard(variant: Any, colour: str, at: Point, radius: float) -> list[Shape]:
    """What a candy becomes in a chamber, in the candy's colour. One with no such drawing stays a candy."""
    kind = variant.book.kinds.get(colour)
    if kind is None or kind.sign not in _DRAWINGS:
        return pieces.counter(variant, colour, at, radius * 0.8)

    def part(outline: Outline, paint: str, rim: bool = False) -> Shape:
        return Polygon(_within(outline, radius, at), paint, "#ffffffd0" if rim else "", radius * 0.06)

    return _DRAWINGS[kind.sign](part, palette.candy_colour(colour))


def blaze(floor: Point, width: float, height: float) -> list[Shape]:
    """Flames that rise from the middle of a chamber's floor."""
    shapes: list[Shape] = []
    for paint, tall, tips in (
        ("#c93c14", 1, (0.8, 1, 0.7, 0.95, 0.85)),
        ("#f7801e", 0.58, (1, 0.7, 0.95, 0.75, 1, 0.8)),
    ):
        step, outline = 1 / len(tips), [(0.95, 0.0), (0.05, 0.0), (0.0, 0.12)]
        for n, tip in enumerate(tips):
            tongue = ((0, 0.42), (0.1, 0.62), (0.42, 0.82), (0.5, 1), (0.74, 0.78), (0.78, 0.56), (1, 0.42))
            outline += [((n + u) * step, v * tall * (tip if v > 0.5 else 0.8)) for u, v in tongue]
        points = [(floor[0] + (u - 0.5) * width, floor[1] - v * height) for u, v in [*outline, (1, 0.12)]]
        shapes.append(Polygon(points, paint))
    return shapes


def haze(centre: Point, k: float, paint: str) -> list[Shape]:
    """Gas that hangs in a chamber, at the board's scale."""
    puffs = ((-58, 8, 27), (-50, 36, 29), (-16, 26, 38), (22, 34, 31), (54, 30, 31), (60, 2, 25))
    return [Disc(centre[0] + x * k, centre[1] + y * k, radius * k, paint, alpha=0.2) for x, y, radius in puffs]
