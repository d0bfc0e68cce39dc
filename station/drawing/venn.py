"""A Venn diagram of two events. It has one size, and shrinks as a whole."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from math import acos, degrees, dist, sqrt

from station.drawing import palette
from station.drawing.lettering import BOLD, lines_of, text_width
from station.drawing.scene import Disc, Label, Point, Polygon, Polyline, Scene, Shape, arc, box

Region = tuple[bool, bool]  # In the first event, and in the second.
WIDTH, HEIGHT, RADIUS = 400, 240, 100  # Of the frame that holds every outcome. The names stand above it.
LEFT, RIGHT = CENTRES = ((148.0, 112.0), (252.0, 112.0))
PLACES: dict[Region, Point] = {
    (True, False): (100, 112),
    (True, True): (200, 112),
    (False, True): (300, 112),
    (False, False): (348, 216),
}
ROOM, LINE = 84, 19  # The width of a region's figure, and the height of a line of a name.


def venn_scene(a: str, b: str, figures: Mapping[Region, str], shaded: Collection[Region] = ()) -> Scene:
    """Two circles named `a` and `b`. `figures[True, False]` is for what is in `a` and not in `b`.

    The regions in `shaded` are tinted and striped. The areas are not to scale.
    """
    names = [lines_of(name, 15 * BOLD, WIDTH / 2 - 10, 4) for name in (a, b)]
    frame = Scene(shapes=[*_regions(shaded), *_stripes(shaded)])
    frame.add(Polygon(box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, 4), "", palette.STEEL, 2))
    for middle, lines, (x, y), paint in zip((100, 300), names, CENTRES, (palette.ACCENT, palette.WARM), strict=True):
        rim = y - sqrt(RADIUS**2 - (middle - x) ** 2)
        frame.add(Disc(x, y, RADIUS, "", paint, 3), Polyline([(middle, -7), (middle, rim)], paint, 2))
        size = 18 if len(lines) == 1 and text_width(lines[0], 18 * BOLD) < WIDTH / 2 - 10 else 15
        frame.add(*(Label(middle, LINE * n, line, size, paint, bold=True) for n, line in enumerate(lines, -len(lines))))
    fits = min([24, *(ROOM / text_width(text, BOLD) for text in figures.values())])
    for region, text in figures.items():
        (x, y), wide = PLACES[region], min(text_width(text, fits * BOLD) + 10, ROOM + 6)
        if not any(region):  # It keeps to its corner.
            x += (ROOM + 6 - wide) / 2
        plate = Polygon(box(x, y, wide, 1.15 * fits + 4, fits / 4), palette.PAPER)
        frame.add(plate, Label(x, y, text, fits, palette.INK, bold=True))
    above = LINE * max(map(len, names)) + 14
    scene = Scene(WIDTH + 8, HEIGHT + above + 4, paper=palette.PAPER)
    scene.place(frame, 4, above)
    return scene


def venn_words(a: str, b: str, figures: Mapping[Region, str], shaded: Collection[Region] = ()) -> str:
    told = [f"A Venn diagram of “{a}” and “{b}”."]
    for region, name in zip(PLACES, (f"Only {a}", "Both", f"Only {b}", "Neither"), strict=True):
        if region in figures:
            told.append(f"{name}: {figures[region]}, shaded." if region in shaded else f"{name}: {figures[region]}.")
    return " ".join(told)


def _regions(shaded: Collection[Region]) -> list[Shape]:
    """The frame, each circle and then their overlap, one over another."""
    paint = {region: palette.SHADE if region in shaded else palette.PAPER for region in PLACES}
    crossing = degrees(acos((WIDTH / 2 - LEFT[0]) / RADIUS))
    angles = [crossing * step / 12 for step in range(-12, 13)]
    return [
        Polygon(box(WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT), paint[False, False]),
        Disc(*LEFT, RADIUS, paint[True, False]),
        Disc(*RIGHT, RADIUS, paint[False, True]),
        Polygon(arc(*LEFT, RADIUS, angles) + arc(*RIGHT, RADIUS, (180 + each for each in angles)), paint[True, True]),
    ]


def _stripes(shaded: Collection[Region]) -> Iterator[Polyline]:
    """The parts of the lines x + y = c that are shaded."""
    for c in range(7, WIDTH + HEIGHT, 14):
        cuts: list[float] = [max(0, c - HEIGHT), min(WIDTH, c)]
        for x, y in CENTRES:
            nearest, spare = (c + x - y) / 2, RADIUS**2 / 2 - (c - x - y) ** 2 / 4
            cuts += [nearest - sqrt(spare), nearest + sqrt(spare)] if spare > 0 else []
        for start, end in pairwise(sorted(cuts)):
            middle = (start + end) / 2
            if tuple(dist((middle, c - middle), centre) < RADIUS for centre in CENTRES) in shaded:
                yield Polyline([(start, c - start), (end, c - end)], "#8fa2ee", 1.2)
