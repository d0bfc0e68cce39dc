"""Things to draw from, and what was drawn, large enough for the back of a room. They are for a dark ground."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from station.drawing import palette, pieces
from station.drawing.lettering import LEADING, paragraph
from station.drawing.scene import Disc, Label, Point, Polygon, Scene, Shape, arc, box
from station.drawing.tokens import Token

WIDE, HIGH = 900, 420
LIT = "#ffd75e"
CARD = 0.74  # Its width, for a height of 1.
MOST_HEAPED = 30  # A larger bag shows one of each thing, with its number.
Thing = Callable[[Point, float], list[Shape]]  # It is drawn around a centre, so many units high.


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def inside(self, margin: float, heading: float = 0) -> "Area":
        wide, high = self.width - 2 * margin, self.height - 2 * margin - heading
        return Area(self.left + margin, self.top + margin + heading, wide, high)

    def cells(self, count: int, aspect: float = 1, highest: float = 190) -> Iterator["Area"]:
        """So many cells in centred rows, as large as will fit. Each is `aspect` times as wide as it is high."""

        def height(across: int) -> float:
            return min(self.width / across / aspect, self.height / ceil(count / across), highest)

        rows = ceil(count / max(range(count, 0, -1), key=height, default=1))
        across, (x, y) = ceil(count / max(rows, 1)), self.centre
        for place in range(count):
            (row, column), high = divmod(place, across), height(across)
            in_row = min(across, count - row * across)
            yield Area(x + (column - in_row / 2) * high * aspect, y + (row - rows / 2) * high, high * aspect, high)


def stage() -> Scene:
    return Scene(WIDE, HIGH)


def panel(scene: Scene, area: Area, heading: str = "") -> Area:
    """A plate with a heading. Returns the room that is left on it."""
    scene.add(Polygon(box(*area.centre, area.width - 8, area.height - 8, 20), palette.HULL, palette.STEEL, 2))
    if heading:
        scene.add(pieces.fitted(Label(area.centre[0], area.top + 32, heading, 30, bold=True), area.width - 30))
    return area.inside(16, 36 if heading else 0)


def heap(scene: Scene, area: Area, things: Sequence[tuple[Thing, int]], aspect: float = 1) -> None:
    """Every one of the things if they are few, and otherwise each sort once, with how many there are."""
    counts = [count for _, count in things]
    if max(counts) == 1 or (sum(counts) <= MOST_HEAPED and aspect == 1):
        row(scene, area, [thing for thing, count in things for _ in range(count)], aspect, 150)
        return
    for (thing, count), cell in zip(things, area.cells(len(things), aspect + 1.3, 100), strict=True):
        y, size = cell.centre[1], cell.height
        scene.add(*thing((cell.left + size * aspect / 2, y), size * 0.86))
        label = Label(cell.left + size * aspect, y, f"×{count:,}", size * 0.48, align="start", bold=True)
        scene.add(pieces.fitted(label, size * 1.25))


def row(scene: Scene, area: Area, things: Sequence[Thing], aspect: float = 1, highest: float = 190) -> None:
    for thing, cell in zip(things, area.cells(len(things), aspect, highest), strict=True):
        scene.add(*thing(cell.centre, cell.height * 0.82))


def wheel(scene: Scene, area: Area, sectors: Sequence[Token], stop: int | None = None) -> None:
    """A spinner with equal sectors. Its pointer is on the one where it came to a `stop`, or else between two."""
    (x, y), radius, step = area.centre, min(area.width, area.height) / 2, 360 / len(sectors)
    for place, token in enumerate(sectors):
        rim = arc(x, y, radius, (step * (place + part / 24) - 90 for part in range(25)))
        scene.add(Polygon([(x, y), *rim], token.paint, palette.SPACE, 3))
        [at] = arc(x, y, radius * 0.76, [step * (place + 0.5) - 90])
        label = Label(*at, token.face, radius * min(0.3, step / 130), token.ink, bold=True)
        scene.add(pieces.fitted(label, radius * 0.42))
    turn = -90 if stop is None else step * (stop + 0.5) - 90
    left, right = arc(x, y, radius * 0.13, [turn - 130, turn + 130])
    scene.add(Polygon([left, *arc(x, y, radius * 0.6, [turn]), right], palette.SPACE, palette.PAPER, 3))
    scene.add(Disc(x, y, radius * 0.04, palette.PAPER))


def figures(scene: Scene, area: Area, named: Mapping[str, str]) -> None:
    """A line for each name and its figure."""
    pitch, (x, y) = min(60, area.height / max(len(named), 1)), area.centre
    for place, (name, figure) in enumerate(named.items()):
        line = Label(x, y + pitch * (place - (len(named) - 1) / 2), f"{name}: {figure}", pitch * 0.66, bold=True)
        scene.add(pieces.fitted(line, area.width))


def thing_of(token: Token, aspect: float = 1) -> Thing:
    def draw(at: Point, size: float) -> list[Shape]:
        if token.shape == "die":
            return pieces.die(int(token.face), at, size * 0.92)
        if token.shape == "card":
            rank, suit = (
                Label(at[0], at[1] + size * down, face, size * 0.44, token.ink, bold=True)
                for face, down in ((token.face[:-1], -0.2), (token.face[-1], 0.22))
            )
            return [Polygon(box(*at, size * CARD, size, size / 12), token.paint), rank, suit]
        if token.shape != "words":
            return token.shapes(*at, size, size)
        wide, label = (
            size * aspect,
            Label(*at, token.face, size * (0.3 if " " in token.face else 0.5), token.ink, bold=True),
        )
        lines = paragraph(label, wide * 0.95, 2) if " " in token.face else [pieces.fitted(label, wide * 0.95)]
        lift = LEADING * label.size * (len(lines) - 1) / 2
        plate = Polygon(box(*at, wide, size * 0.9, size / 8), token.paint)
        return [plate, *(line._replace(y=line.y - lift) for line in lines)]

    return draw


def hidden(at: Point, size: float, kind: str = "") -> list[Shape]:
    """Something that is still to be drawn: one of the "coins", "dice" or "cards", or anything else."""
    ground: Shape = Disc(*at, size * 0.47, palette.HULL, palette.STEEL, size * 0.04)
    if kind == "coins":
        ground = Disc(*at, size * 0.46, "#ffe28a", "#c8962a", size * 0.08)
    elif kind == "dice":
        ground = Polygon(box(*at, size * 0.92, size * 0.92, size / 6), palette.PAPER)
    elif kind == "cards":
        ground = Polygon(box(*at, size * CARD, size, size / 12), "#b3264a", palette.PAPER, size * 0.05)
    ink = palette.INK if kind in ("coins", "dice") else palette.STARLIGHT
    return [ground, Label(*at, "?", size * 0.6, ink, bold=True)]


def lit(thing: Thing, aspect: float = 1) -> Thing:
    """The thing in a golden frame."""
    return lambda at, size: [
        Polygon(box(*at, size * (aspect + 0.14), size * 1.14, size / 5), "", LIT, size * 0.06),
        *thing(at, size),
    ]
