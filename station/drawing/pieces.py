"""The things that both boards are drawn with: candies, pawns, dice, buttons and glows."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from station.drawing import palette
from station.drawing.lettering import BOLD, text_width
from station.drawing.scene import Disc, Label, Point, Polygon, Scene, Shape, Sprite, arc, box, glide


def _spikes(count: int, y: float, outer: float, inner: float) -> list[Point]:
    """A star with one point upward."""
    step = 360 // count
    tips = arc(0, y, outer, range(-90, 270, step))
    dips = arc(0, y, inner, range(-90 + step // 2, 270, step))
    return [point for pair in zip(tips, dips, strict=True) for point in pair]


def _joined(*parts: Sequence[Point]) -> list[Point]:
    """Several outlines as one. Those that run clockwise are filled, and those that run the other way are holes."""
    return [point for part in parts for point in (*part, part[0], parts[0][0])]


def _around(count: int, arm: Sequence[Point]) -> list[Point]:
    """An outline made of this many copies of an arm that points upward."""
    return [point for n in range(count) for point in moved(arm, (0, 0), turn=math.tau * n / count)]


def moved(points: Sequence[Point], centre: Point, by: Point = (0, 0), turn: float = 0, scale: float = 1) -> list[Point]:
    """The points turned (in radians) and scaled about a centre, and then shifted."""
    (x, y), cos, sin = centre, scale * math.cos(turn), scale * math.sin(turn)
    return [(x + by[0] + (u - x) * cos - (v - y) * sin, y + by[1] + (u - x) * sin + (v - y) * cos) for u, v in points]


_PAIRS = (((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0)))  # Of pips. An odd face has one in the middle too.
_EYE = [(0.1, 0.24), (0.36, 0.22), (0.58, 0.02), (0.64, -0.26), (0.38, -0.22), (0.17, -0.03)]
_BRANCH = [(0.1, -1.02), (0.1, -0.72), (0.3, -0.9), (0.41, -0.76), (0.1, -0.48), (0.1, -0.17)]

# The sign that each kind of counter may have, in a square from -1 to 1.
SIGNS: dict[str, list[Point]] = {
    "gas": [  # A cloud.
        *arc(-0.55, 0.18, 0.4, range(90, 271, 30)),
        *arc(0, -0.2, 0.52, range(185, 356, 24)),
        *arc(0.55, 0.18, 0.4, range(270, 451, 30)),
    ],
    "breach": _joined(_spikes(9, 0, 1.1, 0.76), arc(0, 0, 0.5, range(360, 0, -40))),  # A jagged hole.
    "spill": [(0, -1), *arc(0, 0.3, 0.62, range(-30, 211, 24))],  # A drop.
    "overload": [(0.35, -1), (-0.62, 0.16), (-0.08, 0.16), (-0.35, 1), (0.62, -0.22), (0.08, -0.22)],  # A bolt.
    "fire": [  # Three tongues of flame.
        *((-0.7, -0.5), (-0.3, -0.12), (0, -1), (0.32, -0.12), (0.72, -0.6)),
        *arc(0, 0.2, 0.72, range(0, 181, 20)),
    ],
    "alien": _joined(  # A head with two slanting eyes.
        [*arc(0, -0.18, 0.84, range(160, 381, 20)), (0.5, 0.62), (0.16, 1), (-0.16, 1), (-0.5, 0.62)],
        _EYE,
        [(-x, y) for x, y in reversed(_EYE)],
    ),
    "radiation": _joined(  # Three blades around a dot.
        arc(0, 0, 0.19, range(0, 360, 30)),
        *([*arc(0, 0, 1.05, range(a, a + 61, 15)), *arc(0, 0, 0.32, (a + 60, a + 30, a))] for a in (60, 180, 300)),
    ),
    "kit": _around(4, [(-0.3, -0.88), (0.3, -0.88), (0.3, -0.3)]),  # A first-aid cross.
    "debris": _joined(  # Three rocks.
        [(-0.95, 0.25), (-0.6, -0.15), (-0.1, -0.05), (0.1, 0.45), (-0.15, 0.8), (-0.7, 0.72)],
        [(-0.4, -0.55), (-0.05, -0.98), (0.45, -0.8), (0.5, -0.35), (0.05, -0.2)],
        [(0.3, 0.15), (0.7, -0.15), (1, 0.2), (0.8, 0.62), (0.35, 0.58)],
    ),
    "star": _spikes(5, 0.04, 1.08, 0.5),
    "ice": _around(6, [*((-x, y) for x, y in reversed(_BRANCH)), *_BRANCH]),  # A snowflake.
}
GLYPHS = SIGNS | {  # And a cracked triangle, which no counter has.
    "collapse": [(0, -0.95), (1, 0.8), (0.14, 0.8), (0.3, 0.3), (-0.02, -0.3), (-0.02, 0.3), (-0.24, 0.8), (-1, 0.8)]
}


def glyph(name: str, at: Point, size: float, fill: str, alpha: float = 1) -> Polygon:
    return Polygon([(at[0] + x * size, at[1] + y * size) for x, y in GLYPHS[name]], fill, alpha=alpha)


def candy(colour: str, sign: str | None, at: Point, radius: float) -> list[Shape]:
    """A counter with its sign. One that has no drawing is a plate with its first letters.

    A neutral counter has no sign, and shows the first letters of its colour.
    """
    paint = palette.candy_colour(colour)
    ink, disc = palette.ink_on(paint), Disc(*at, radius, paint, "#ffffffb0", radius * 0.09)
    if not sign:
        return [disc, Label(*at, colour[:2], radius * 0.95, ink, bold=True)]
    if sign in SIGNS:
        return [disc, glyph(sign, at, radius * 0.7, ink)]
    letters = Label(*at, sign[:2].capitalize(), radius * 0.9, paint, bold=True)
    return [disc, Polygon(arc(*at, radius * 0.82, range(0, 360, 60)), ink), fitted(letters, radius * 1.25)]


def counter(variant: Any, colour: str, at: Point, radius: float) -> list[Shape]:
    """A counter of one of a variant's colours, with the sign of the kind that it carries."""
    kinds = variant.book.kinds
    if colour not in kinds:
        return candy(colour, None, at, radius)
    sign = kinds[colour].sign
    return candy(colour, sign if sign in SIGNS else _initials(kind.sign for kind in kinds.values())[sign], at, radius)


def _initials(signs: Iterable[str]) -> dict[str, str]:
    """Two letters for each sign that has no drawing, which differ even for "acid" and "acorn"."""
    found: dict[str, str] = {}
    for sign in (sign for sign in signs if sign not in SIGNS):
        choices = [sign[:2], *(sign[0] + second for second in sign[2:] + "23456")]
        found[sign] = next(letters for letters in choices if letters not in found.values())
    return found


def pawn(seat: int, at: Point, radius: float, alpha: float = 1) -> list[Shape]:
    """A helmeted figure with its player's number."""
    (x, y), paint = at, palette.SEATS[seat]
    shoulders = arc(x, y + radius * 1.05, radius * 0.95, range(180, 361, 20))
    return [
        Polygon(shoulders, paint, palette.SPACE, radius * 0.12, alpha),
        Disc(x, y - radius * 0.2, radius * 0.8, paint, palette.SPACE, radius * 0.12, alpha),
        Label(x, y - radius * 0.2, str(seat + 1), radius * 1.15, palette.INK, bold=True, alpha=alpha),
    ]


def die(number: int, at: Point, side: float, turn: float = 0) -> list[Shape]:
    """A face from 1 to 6, with its pips."""
    pips: list[Point] = [*(pip for pair in _PAIRS[: number // 2] for pip in pair), *[(0, 0)] * (number % 2)]
    places = moved([(at[0] + u, at[1] + v) for u, v in pips], at, turn=turn, scale=side * 0.26)
    outline = Polygon(moved(box(*at, side, side, side / 6), at, turn=turn), palette.PAPER)
    return [outline, *(Disc(*place, side * 0.095, palette.INK) for place in places)]


def glow(points: Sequence[Point], width: float = 3, paint: str = palette.GLOW) -> list[Shape]:
    """The outline of something that can be clicked."""
    return [Polygon(points, "", paint, width * 3.6, 0.25), Polygon(points, "", paint, width)]


def halo(at: Point, radius: float, paint: str = palette.GLOW) -> list[Shape]:
    return glow(arc(*at, radius, range(0, 360, 15)), max(1.2, radius * 0.13), paint)


def pill(scene: Scene, action: str, text: str, at: Point, width: float, height: float = 36) -> None:
    """A button on the board."""
    outline = box(*at, width, height, height / 2)
    scene.add(*glow(outline, 2), Polygon(outline, palette.GLOW), Label(*at, text, height / 2, palette.INK, bold=True))
    scene.target(action, at, width + 8, height + 8)


def sky(scene: Scene) -> None:
    """The background."""
    scene.add(Polygon(box(scene.width / 2, scene.height / 2, scene.width, scene.height, 12), palette.SPACE))
    stars = random.Random(4)
    for _ in range(36):
        x, y = stars.uniform(8, scene.width - 8), stars.uniform(8, scene.height - 8)
        scene.add(Disc(x, y, stars.uniform(0.6, 1.4), "#55628f"))


def banner(scene: Scene, text: str) -> None:
    """How the game ended, across the top."""
    middle = scene.width / 2
    scene.add(Polygon(box(middle, 30, scene.width - 16, 44, 10), "#ffd75e"))
    scene.add(Label(middle, 30, text, min(24, 960 / len(text)), palette.INK, bold=True))


def travelling(draw: Callable[[Point], list[Shape]], start: Point, end: Point) -> Sprite:
    return lambda time: draw(glide(start, end, time))


def ripple(at: Point, radius: float, paint: str) -> Sprite:
    """A ring that spreads and fades, to say that something happened here."""
    return lambda time: [Disc(*at, radius * (0.3 + time), "", paint, radius * 0.25, 1 - time)] if time < 1 else []


def tossed(draw: Callable[[Point, float], list[Shape]], start: Point, end: Point) -> Sprite:
    """Something that comes out of hiding, swells to be seen, and settles. `draw` takes a place and a scale."""

    def at(time: float) -> list[Shape]:
        (x, y), swell = glide(start, end, time), math.sin(math.pi * time)
        return (
            draw((x + 50 * swell, y + 46 * swell), min(1, 0.3 + 3 * time) + 1.3 * swell) if time < 1 else draw(end, 1)
        )

    return at


def shattering(corners: Sequence[Point], centre: Point, fill: str, stroke: str) -> Sprite:
    """A shape that shudders, and then flies apart in shards."""
    shudder = 0.3  # The share of the time that it takes.

    def at(time: float) -> list[Shape]:
        flown = max(0, time - shudder) / (1 - shudder)
        shake = 5 * math.sin(70 * time) if time < shudder else 0
        shards: list[Shape] = []
        for number, (one, other) in enumerate(pairwise([*corners, corners[0]])):
            x, y = (one[0] + other[0] + centre[0]) / 3, (one[1] + other[1] + centre[1]) / 3
            away = (shake + 1.5 * flown * (x - centre[0]), 1.5 * flown * (y - centre[1]))
            shard = moved([centre, one, other], (x, y), away, flown * (number % 3 - 0.8), 1 - 0.6 * flown)
            shards.append(Polygon(shard, fill, stroke, 2, 1 - flown**3))
        return shards if time < 1 else []

    return at


def leaving(outline: Sequence[Point], centre: Point, fill: str, stroke: str, by: Point, turn: float = 0) -> Sprite:
    """A shape that drifts off, turns and fades, to show what is under it."""

    def at(time: float) -> list[Shape]:
        way = (by[0] * time**2, by[1] * time**2)
        return [Polygon(moved(outline, centre, way, turn * time), fill, stroke, 3, 1 - time**2)] if time < 1 else []

    return at


def meter(at: Point, width: float, height: float, share: float, paint: str) -> list[Shape]:
    """A strip around this centre, filled from the left."""
    filled = width * share
    strip: list[Shape] = [Polygon(box(*at, width, height), "#46527f")]
    return [*strip, Polygon(box(at[0] + (filled - width) / 2, at[1], filled, height), paint)] if filled else strip


def fitted(label: Label, room: float) -> Label:
    """The label, in smaller type if it would be wider than this."""
    width = text_width(label.text, label.size * (BOLD if label.bold else 1))
    return label if width <= room else label._replace(size=label.size * room / width)
