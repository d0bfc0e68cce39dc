"""The picture of a probability tree."""

from statistics import mean

from station.chance.counting import OTHER, TreePath
from station.chance.events import ORDINALS, Hand
from station.drawing import palette
from station.drawing.lettering import BOLD, lines_of, text_width
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, Shape, box
from station.words import percent
from widgets.views.parts import initials

LONGEST = 9999  # Beyond this denominator, a path shows its percentage.
REST = "#dfe3ee"


def tree_scene(
    paths: dict[Hand, TreePath], marked: list[Hand], revealed: bool, width: int, height: int, *, spelt: bool = False
) -> Scene:
    """A branch ends in a candy, or if it is `spelt`, in its name."""
    scene = Scene(width, height, [Polygon(box(width / 2, height / 2, width, height), palette.PAPER)])
    depth, narrow = len(next(iter(paths))), width < palette.NARROW
    size = 13 if narrow else 16
    sums = {path: _product(each, narrow) if revealed else "?" for path, each in paths.items()}
    gap = (width - 40 - max(text_width(f"{text} ✓", size * BOLD) for text in sums.values())) / depth
    rows: dict[Hand, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(paths):
        for length in range(depth + 1):
            rows.setdefault(path[:length], []).append(index)
    pitch = (height - 44) / len(paths)
    at = {node: (14 + gap * len(node), 38 + pitch * (mean(under) + 0.5)) for node, under in rows.items()}
    names = {name for path in paths for name in path} - {OTHER}
    for level in range(depth):
        title = ORDINALS[level].title() + " draw" * (gap > 120)
        scene.add(Label(14 + gap * (level + 1), 20, title, size, palette.MUTED))
    lit = {path[:length] for path in marked for length in range(depth + 1)}
    nodes = sorted(filter(None, at), key=lit.__contains__)  # A lit branch lies over the others.
    for node in nodes:
        (left, up), (x, y) = at[node[:-1]], at[node]
        paint, thick = (palette.ACCENT, 3) if node in lit else ("#b6bed6", 1.5)
        scene.add(Polyline([(left, up), (left + gap * 0.3, y), (x, y)], paint, thick))
    scene.add(Disc(*at[()], 5, palette.INK))
    for node in nodes:
        (x, y), ink = at[node], palette.ACCENT if node in lit else palette.MUTED
        shapes, reach = _name(node[-1], x, y, gap) if spelt else (_candy(node[-1], names, x, y), 12.5)
        if revealed:
            through = next(each for path, each in paths.items() if path[: len(node)] == node)
            scene.add(*_fraction(*through.steps[len(node) - 1], x - reach - 2.5, y, gap + 12.5 - reach, size, ink))
        scene.add(*shapes)
        if node in paths:
            scene.add(Label(x + 20, y, sums[node] + " ✓" * (node in lit), size, ink, "start", node in lit))
    return scene


def _candy(colour: str, among: set[str], x: float, y: float) -> list[Shape]:
    paint = REST if colour == OTHER else palette.candy_colour(colour)
    letters = "rest" if colour == OTHER else initials(colour, among)
    size = 9 if len(letters) > 2 else 12
    return [Disc(x, y, 12.5, paint, "#00000040"), Label(x, y, letters, size, palette.ink_on(paint), bold=True)]


def _name(name: str, x: float, y: float, gap: float) -> tuple[list[Shape], float]:
    """A name on a label that ends where a candy would, and how far to the left of `x` it reaches."""
    paint = palette.candy_colour(name) if palette.is_colour(name) else REST
    text = lines_of(name, 12 * BOLD, gap * 0.6, 1)[0]
    wide = max(25, text_width(text, 12 * BOLD) + 6)
    middle = x + 12.5 - wide / 2
    label = Label(middle, y, text, 12, palette.ink_on(paint), bold=True)
    return [Polygon(box(middle, y, wide, 20), paint, "#00000040"), label], wide - 12.5


def _fraction(count: int, total: int, right: float, y: float, gap: float, size: float, ink: str) -> list[Shape]:
    """A branch's chance: on one line if there is room, and else over and under the branch."""
    text = f"{count}/{total}"
    size = min(size, (gap - 30) / text_width(text, 1))
    if size < 11:
        return [Label(right, y + down, str(part), 11, ink, "end") for part, down in ((count, -7), (total, 7))]
    wide = text_width(text, size)
    middle = right - max(wide, gap * 0.7 - 15) / 2
    return [Polygon(box(middle, y, wide + 4, size + 2), palette.PAPER), Label(middle, y, text, size, ink)]


def _product(path: TreePath, short: bool) -> str:
    steps, ways, total, _ = path
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    working = " × ".join(f"{count}/{size}" for count, size in steps)
    return result if short or len(steps) == 1 or len(working) > 20 else f"{working} = {result}"
