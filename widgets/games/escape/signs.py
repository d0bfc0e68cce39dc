"""The odds as they are written on Station Escape's board: under the station, and in each chamber."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil

from station.drawing import palette, pieces
from station.drawing.scene import HEIGHT, WIDTH, Label, Point, Polygon, Scene, Shape, box
from station.escape.odds import Threats
from station.escape.state import EscapePosition
from widgets.games.counts import whole_percent

FLAME, CRACK, QUIET = "#ff8a3c", "#ff6b61", "#c3cdf0"
STRIP = 72  # The height of the bag's counts.
MOST_IN_A_ROW = 12  # Of the bag's colours.
SIGN_WIDTH, SIGN_HEIGHT = 86, 36


def bag_strip(scene: Scene, position: EscapePosition, offered: Collection[str], odds: bool) -> None:
    """What each colour means, how many the bag still has, and with `odds` its chance of being next."""
    variant, total = position.variant, sum(position.bag.values())
    rows = 1 if len(variant.colours) <= MOST_IN_A_ROW else 2
    columns = ceil(len(variant.colours) / rows)
    pitch, height = (WIDTH - 8) / columns, STRIP / rows
    for index, colour in enumerate(variant.colours):
        row, column = divmod(index, columns)
        middle, top = 4 + pitch * (column + 0.5), HEIGHT - STRIP - 4 + height * row
        count, meaning = position.bag.get(colour, 0), variant.kind_of.get(colour, "neutral")
        chance = Fraction(count, total or 1)
        figure, counts = (whole_percent(chance), f"{count:,}/{total:,}") if odds and total else (f"{count:,}", "")
        scene.add(Polygon(box(middle, top + height / 2, pitch - 4, height - 2 * (rows - 1), 7), "#1f2b54"))
        if rows > 1:  # There is room for only one figure.
            at, radius, counts = (middle - pitch / 2 + 13, top + height / 2), 10, ""
            scene.add(pieces.fitted(Label(middle + 10, at[1], figure, 17, bold=True), pitch - 26))
        elif pitch >= 80:
            at, radius = (middle - pitch / 2 + 18, top + (36 if counts else 46)), 13
            scene.add(pieces.fitted(Label(middle + 14, at[1], figure, 26, bold=True), pitch - 36))
            scene.add(pieces.fitted(Label(middle, top + (11 if counts else 17), meaning, 15, QUIET), pitch - 8))
        else:
            at, radius = (middle, top + 16), 12
            scene.add(pieces.fitted(Label(middle, top + 42, figure, 20, bold=True), pitch - 4))
        scene.add(*pieces.counter(variant, colour, at, radius))
        if counts:
            scene.add(pieces.fitted(Label(middle, top + 58, counts, 16), pitch - 6))
            scene.add(*pieces.meter((middle, top + 68.5), pitch - 14, 3, float(chance), palette.STARLIGHT))
        if f"draw {colour}" in offered:
            scene.add(*pieces.halo(at, radius + 3))
            scene.target(f"draw {colour}", (middle, top + height / 2), pitch, height)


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
            x + width / 2 - 3 * k, y - 2 * k, whole_percent(chance), min(27 * k, height * 0.9), ink, "end", True
        )
        shapes.append(pieces.fitted(figure, width - 20 * k))
        shapes += pieces.meter((x, y + height / 2 - 2.5 * k), width - 6 * k, 3 * k, float(chance), paint)
    return shapes


def key(end: Point) -> list[Shape]:
    """What the chambers' two signs mean, on a line that ends here."""
    x, y = end
    return [
        Label(x - 172, y, "Next draw could:", 14, QUIET, "end"),
        pieces.glyph("fire", (x - 158, y), 9, FLAME),
        Label(x - 147, y, "burn", 16, align="start"),
        pieces.glyph("collapse", (x - 86, y), 9, CRACK),
        Label(x - 73, y, "collapse", 16, align="start"),
    ]
