"""A Venn diagram of two events, or of three. It has one size, and shrinks as a whole."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import compress, pairwise, product
from math import atan2, dist, sqrt
from statistics import mean
from typing import Any

from station.drawing import palette
from station.drawing.lettering import BOLD, lines_of, text_width
from station.drawing.scene import Disc, Label, Point, Polygon, Polyline, Scene, Shape, arc, box
from station.words import listing

Region = tuple[bool, ...]  # Whether it is in each event.
WIDTH, HEIGHT, RADIUS = 400, 240, 100  # Of the frame that holds every outcome. The names stand above it.
LEFT, RIGHT = CENTRES = ((148.0, 112.0), (252.0, 112.0))
PLACES: dict[tuple[bool, bool], Point] = {
    (True, False): (100, 112),
    (True, True): (200, 112),
    (False, True): (300, 112),
    (False, False): (348, 216),
}
# A third circle lies below the two, in a taller frame, and its name stands under that.
THIRD, TALLER = (200.0, 202.0), 314
EVERY_PLACE: dict[Any, Point] = {
    **PLACES,
    (True, False, False): (100, 92),
    (True, True, False): (200, 76),
    (False, True, False): (300, 92),
    (True, False, True): (136, 182),
    (True, True, True): (200, 138),
    (False, True, True): (264, 182),
    (False, False, True): (200, 254),
    (False, False, False): (362, 290),
}
PAINTS = (palette.ACCENT, palette.WARM, palette.GOOD)
ROOM, LINE = 84, 19  # The width of a region's figure, and the height of a line of a name.


def venn_scene(
    names: Sequence[str], figures: Mapping[Any, str], shaded: Collection[Region] = (), faded: Collection[Region] = ()
) -> Scene:
    """A circle for each name. `figures[True, False]` is for what is in the first and not in the second.

    The regions in `shaded` are tinted and striped, and the figures of the `faded` are pale. Areas are not to scale.
    """
    centres = (*CENTRES, THIRD)[: len(names)]
    height, room = (HEIGHT, ROOM) if len(names) == 2 else (TALLER, 50)
    titles = [lines_of(name, 15 * BOLD, WIDTH / 2 - 10, 4) for name in names]
    frame = Scene(shapes=[*_regions(centres, height, shaded), *_stripes(centres, height, shaded)])
    frame.add(Polygon(box(WIDTH / 2, height / 2, WIDTH, height, 4), "", palette.STEEL, 2))
    for middle, lines, (x, y), paint in zip((100, 300, 200), titles, centres, PAINTS, strict=False):
        reach = sqrt(RADIUS**2 - (middle - x) ** 2)
        start, rim, top = (
            (height + 7, y + reach, height + LINE) if (x, y) == THIRD else (-7, y - reach, -LINE * len(lines))
        )
        frame.add(Disc(x, y, RADIUS, "", paint, 3), Polyline([(middle, start), (middle, rim)], paint, 2))
        size = 18 if len(lines) == 1 and text_width(lines[0], 18 * BOLD) < WIDTH / 2 - 10 else 15
        for n, line in enumerate(lines):
            frame.add(Label(middle, top + LINE * n, line, size, paint, bold=True, runs_on=n > 0))
    fits = min([24 if len(names) == 2 else 20, *(room / text_width(text, BOLD) for text in figures.values())])
    for region, text in figures.items():
        (x, y), wide = EVERY_PLACE[region], min(text_width(text, fits * BOLD) + 10, room + 6)
        if not any(region):  # It keeps to its corner.
            x += (room + 6 - wide) / 2
        plate = Polygon(box(x, y, wide, 1.15 * fits + 4, fits / 4), palette.PAPER)
        frame.add(plate, Label(x, y, text, fits, palette.INK, bold=True, alpha=0.4 if region in faded else 1))
    above, below = LINE * max(map(len, titles[:2])) + 14, sum(LINE * len(lines) + 10 for lines in titles[2:])
    scene = Scene(WIDTH + 8, above + height + below + 4, paper=palette.PAPER)
    scene.place(frame, 4, above)
    return scene


def venn_words(names: Sequence[str], figures: Mapping[Any, str], shaded: Collection[Region] = ()) -> str:
    told = [f"A Venn diagram of {listing(f'“{name}”' for name in names)}."]
    ends = {0: "Neither", 2: "Both"} if len(names) == 2 else {0: "None", 3: "All three"}
    for region in filter(figures.__contains__, EVERY_PLACE):
        name = ends.get(sum(region)) or f"Only {listing(compress(names, region))}"
        told.append(f"{name}: {figures[region]}, shaded." if region in shaded else f"{name}: {figures[region]}.")
    return " ".join(told)


def _regions(centres: Sequence[Point], height: float, shaded: Collection[Region]) -> Iterator[Shape]:
    """The frame, each circle and then their overlaps, one over another."""
    for region in sorted(product((True, False), repeat=len(centres)), key=sum):
        paint, inside = palette.SHADE if region in shaded else palette.PAPER, list(compress(centres, region))
        if len(inside) < 2:
            yield (
                Disc(*inside[0], RADIUS, paint) if inside else Polygon(box(WIDTH / 2, height / 2, WIDTH, height), paint)
            )
            continue
        rims = (point for centre in inside for point in arc(*centre, RADIUS, range(0, 360, 2)))
        edge = [point for point in rims if all(dist(point, centre) < RADIUS + 0.5 for centre in inside)]
        x, y = map(mean, zip(*inside, strict=True))
        yield Polygon(sorted(edge, key=lambda point: atan2(point[1] - y, point[0] - x)), paint)


def _stripes(centres: Sequence[Point], height: int, shaded: Collection[Region]) -> Iterator[Polyline]:
    """The parts of the lines x + y = c that are shaded."""
    for c in range(7, WIDTH + height, 14):
        cuts: list[float] = [max(0, c - height), min(WIDTH, c)]
        for x, y in centres:
            nearest, spare = (c + x - y) / 2, RADIUS**2 / 2 - (c - x - y) ** 2 / 4
            cuts += [nearest - sqrt(spare), nearest + sqrt(spare)] if spare > 0 else []
        for start, end in pairwise(sorted(cuts)):
            middle = (start + end) / 2
            if tuple(dist((middle, c - middle), centre) < RADIUS for centre in centres) in shaded:
                yield Polyline([(start, c - start), (end, c - end)], "#8fa2ee", 1.2)
