"""Small pictures of the ideas of chance, for the glossary and the course's map. None has a word to translate."""

from collections.abc import Callable, Collection, Sequence

from station.drawing import palette
from station.drawing.palette import ACCENT, INK, MUTED, PALE, PAPER, SHADE, WARM
from station.drawing.pieces import die
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, arc, box

WIDE, HIGH = 160, 96
GOLD = "#ffb83d"


def line(low: float, high: float | None = None) -> Scene:
    """The line from 0 to 1, with one place or one stretch marked."""
    scene, at = Scene(WIDE, HIGH), lambda chance: 18 + 124 * chance
    scene.add(Polygon(box(80, 42, 132, 12, 6), PALE))
    if high is None:
        scene.add(Disc(at(low), 42, 11, GOLD, INK, 2.5))
    else:
        scene.add(Polygon(box(at((low + high) / 2), 42, at(high) - at(low), 20, 8), GOLD, INK, 2.5))
    scene.add(*(Label(at(n / 2), 70, text, 17, INK, bold=True) for n, text in enumerate(("0", "½", "1"))))
    return scene


def candies(colours: Sequence[str], ringed: Collection[int] = (), under: str = "") -> Scene:
    """A row of candies. One that is "" has gone."""
    scene, step = Scene(WIDE, HIGH), min(34, 150 / len(colours))
    for n, colour in enumerate(colours):
        x, y = 80 + step * (n - (len(colours) - 1) / 2), 36 if under else 48
        if n in ringed:
            scene.add(Disc(x, y, step * 0.48, PAPER, INK, 2))
        if colour:
            scene.add(Disc(x, y, step * 0.36, palette.candy_colour(colour), "#00000050"))
        else:
            scene.add(Polyline(arc(x, y, step * 0.36, range(0, 361, 20)), MUTED, 1.5, "3 3"))
    scene.add(Label(80, 74, under, 20, INK, bold=True))
    return scene


def dice(faces: Sequence[int], ringed: Collection[int] = (), under: str = "") -> Scene:
    """Dice in rows of three."""
    scene, across = Scene(WIDE, HIGH), min(len(faces), 3)
    side, rows = (32, (27, 69)) if len(faces) > 3 else (42, (34 if under else 48,))
    for n, face in enumerate(faces):
        at = 80 + (side + 12) * (n % 3 - (across - 1) / 2), rows[n // 3]
        if face in ringed:
            scene.add(Polygon(box(*at, side + 9, side + 9, 9), GOLD, INK, 1.5))
        scene.add(Polygon(box(*at, side + 2, side + 2, side / 5), MUTED), *die(face, at, side))
    scene.add(Label(80, 77, under, 20, INK, bold=True))
    return scene


def grid(size: int, is_shaded: Callable[[int, int], bool]) -> Scene:
    scene, step = Scene(WIDE, HIGH), 84 / size
    for down in range(size):
        for across in range(size):
            square = box(38 + step * (across + 0.5), 6 + step * (down + 0.5), step - 2, step - 2, 2)
            scene.add(Polygon(square, ACCENT if is_shaded(down, across) else PAPER, PALE))
    return scene


def tree(lit: int | None = None) -> Scene:
    """Two draws, with one of the four paths picked out."""
    scene, paints = Scene(WIDE, HIGH), [palette.candy_colour("orange"), palette.candy_colour("brown")]
    paths = [[(18, 48), (76, 24 + 48 * (n // 2)), (138, 12 + 24 * n)] for n in range(4)]
    scene.add(*(Polyline(path, MUTED, 2) for path in paths))
    if lit is not None:
        scene.add(Polyline(paths[lit], ACCENT, 6))
    for n, (_, first, second) in enumerate(paths):
        scene.add(Disc(*first, 9, paints[n // 2], "#00000050"), Disc(*second, 9, paints[n % 2], "#00000050"))
    return scene


def circles(shaded: str, *, apart: bool = False) -> Scene:
    """A Venn diagram, with "both" or "either" shaded."""
    scene, centres = Scene(WIDE, HIGH), (41, 119) if apart else (62, 98)
    scene.add(*(Disc(x, 48, 36, SHADE if shaded == "both" else GOLD) for x in centres))
    if shaded == "both":
        scene.add(Polygon(arc(62, 48, 36, range(-60, 61, 10)) + arc(98, 48, 36, range(120, 241, 10)), GOLD))
    scene.add(*(Disc(x, 48, 36, "", INK, 2) for x in centres))
    return scene


def settling() -> Scene:
    """A share that swings at first, and then settles."""
    scene, swings = Scene(WIDE, HIGH), (38, -30, 22, -4, -17, 12, 8, -7, 4, -4, 2, -2, 1, 0)
    scene.add(Polyline([(10, 48), (150, 48)], WARM, 2, "5 4"))
    scene.add(Polyline([(12 + 10.5 * n, 48 - swing) for n, swing in enumerate(swings)], ACCENT, 3))
    return scene


def bars(heights: Sequence[int], lit: Collection[int] = ()) -> Scene:
    scene, step = Scene(WIDE, HIGH), 132 / len(heights)
    for n, height in enumerate(heights):
        tall = 74 * height / max(heights)
        bar = box(14 + step * (n + 0.5), 86 - tall / 2, step * 0.78, tall, 2)
        scene.add(Polygon(bar, GOLD, INK, 1.5) if n in lit else Polygon(bar, ACCENT))
    scene.add(Polyline([(10, 87), (150, 87)], INK, 2))
    return scene


def card() -> Scene:
    """A rule on a card: when this comes, that happens."""
    scene = Scene(WIDE, HIGH)
    scene.add(Polygon(box(80, 48, 132, 72, 10), PAPER, INK, 2), Disc(42, 48, 14, palette.candy_colour("orange")))
    scene.add(Polyline([(64, 48), (92, 48), (84, 40), (92, 48), (84, 56)], INK, 3))
    scene.add(Disc(118, 48, 16, GOLD), Label(118, 48, "?", 22, INK, bold=True))
    return scene
