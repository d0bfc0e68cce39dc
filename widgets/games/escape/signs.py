"""The bag on Station Escape's board, and the odds in each chamber."""

import random
from collections.abc import Mapping

from station.drawing import palette, pieces
from station.drawing.scene import Disc, Label, Point, Polygon, Shape, arc, box
from station.escape.odds import Threats
from widgets.games.counts import short_percent

FLAME, CRACK, QUIET = "#ff8a3c", "#ff6b61", "#c3cdf0"
SIGN_WIDTH, SIGN_HEIGHT = 86, 36
_SACK = [
    *((-0.42, -1), (-0.18, -0.92), (0, -1), (0.18, -0.92), (0.42, -1), (0.26, -0.66)),
    *arc(0.2, 0.14, 0.8, range(-72, 1, 18)),
    *arc(0.6, 0.6, 0.4, range(0, 91, 30)),
    *arc(-0.6, 0.6, 0.4, range(90, 181, 30)),
    *arc(-0.2, 0.14, 0.8, range(180, 253, 18)),
    (-0.26, -0.66),
]
# Where the candies that show through the bag lie, from the bottom up.
_HEAP = [
    ((n - (count - 1) / 2) * 0.29, 0.76 - 0.255 * row)
    for row, count in enumerate((5, 6, 5, 6, 5))
    for n in range(count)
]


def sack(at: Point, radius: float) -> list[Point]:
    return pieces.moved(_SACK, (0, 0), at, scale=radius)


def bag(at: Point, radius: float, counts: Mapping[str, int]) -> list[Shape]:
    """The bag, with a fair sample of its candies. Once few are left, they all show."""
    candies = [colour for colour, count in counts.items() if count]
    total, room = sum(counts.values()), len(_HEAP)
    shown, passed = list[str](), 0
    for colour in candies:
        passed += counts[colour]
        shown += [colour] * (round(passed * min(1, room / total)) - len(shown))
    random.Random(1).shuffle(shown)
    shapes: list[Shape] = [Polygon(sack(at, radius), "#fff3d6", "#b08a4a", radius * 0.05)]
    for (x, y), colour in zip(pieces.moved(_HEAP, (0, 0), at, scale=radius), shown, strict=False):
        shapes.append(Disc(x, y, radius * 0.135, palette.candy_colour(colour), "#0005", radius * 0.02))
    tie = box(at[0], at[1] - radius * 0.66, radius * 0.66, radius * 0.13, radius * 0.06)
    return [*shapes, Polygon(tie, palette.ACCENT)]


def risks(at: Point, k: float, threats: Threats, burning: bool) -> list[Shape]:
    """A chamber's corner: the chances that the next draw could set it burning or collapse it, at the scale `k`."""
    if not threats.in_reach:
        plate = Polygon(box(*at, SIGN_WIDTH * k, (SIGN_HEIGHT - 1) * k, 4 * k), palette.SPACE)
        return [plate, Label(*at, "too far", 19 * k, QUIET)]
    signs = []
    if not burning and (threats.burn.ways or not threats.collapse.ways):
        signs.append(("fire", threats.burn.chance, FLAME))
    if threats.collapse.ways:
        signs.append(("collapse", threats.collapse.chance, CRACK))
    rows = len(signs)
    height = k * (SIGN_HEIGHT if rows == 1 else SIGN_HEIGHT / 2 + 1)
    places = [(at[0], at[1] + height * (row - (rows - 1) / 2)) for row in range(rows)]
    shapes: list[Shape] = []
    for (x, y), (sign, chance, paint) in zip(places, signs, strict=True):
        width, ink = SIGN_WIDTH * k, palette.PAPER if chance else palette.STEEL
        shapes.append(Polygon(box(x, y, width, height - k, 4 * k), palette.SPACE))
        shapes.append(
            pieces.glyph(
                sign, (x - width / 2 + 13 * k, y - 2 * k), min(10 * k, height * 0.38), paint if chance else ink
            )
        )
        figure = Label(
            x + width / 2 - 3 * k, y - 2 * k, short_percent(chance), min(27 * k, height * 0.9), ink, "end", True
        )
        shapes.append(pieces.fitted(figure, width - 20 * k))
        shapes += pieces.meter((x, y + height / 2 - 2.5 * k), width - 6 * k, 3 * k, float(chance), paint)
    return shapes
