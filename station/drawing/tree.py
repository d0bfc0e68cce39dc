"""A probability tree."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import prod
from statistics import mean
from typing import Any

from station.drawing import palette
from station.drawing.lettering import BOLD, text_width
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, Shape, box
from station.drawing.tokens import Token
from station.words import percent

LONGEST = 9999  # Beyond this denominator, a path shows its percentage.
LEVELS = ("First", "Second", "Third", "Fourth")
TOKEN = 25  # Its height.
Path = tuple[Any, ...]
Steps = Sequence[tuple[int, int]]  # The top and bottom of each branch's chance. With none, they are held back.


def tree_scene(
    paths: Mapping[Path, Steps], ticked: Collection[Path], token: Callable[[Any], Token], width: int, height: int
) -> Scene:
    """The paths from top to bottom. Each branch ends in the `token` of its item."""
    scene = Scene(width, height, paper=palette.PAPER)
    depth, narrow = len(next(iter(paths))), width < palette.NARROW
    size = 13 if narrow else 16
    sums = {path: _product(steps, narrow) if steps else "?" for path, steps in paths.items()}
    gap = (width - 40 - max(text_width(f"{text} ✓", size * BOLD) for text in sums.values())) / depth
    rows: dict[Path, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(paths):
        for length in range(depth + 1):
            rows.setdefault(path[:length], []).append(index)
    pitch = (height - 44) / len(paths)
    at = {node: (14 + gap * len(node), 38 + pitch * (mean(under) + 0.5)) for node, under in rows.items()}
    for level, name in enumerate(LEVELS[:depth], 1):
        scene.add(Label(14 + gap * level, 20, f"{name} draw" if gap > 120 else name, size, palette.MUTED))
    lit = {path[:length] for path in ticked for length in range(depth + 1)}
    nodes = sorted(filter(None, at), key=lit.__contains__)  # A lit branch lies over the others.
    for node in nodes:
        (left, up), (x, y) = at[node[:-1]], at[node]
        paint, thick = (palette.ACCENT, 3) if node in lit else ("#b6bed6", 1.5)
        scene.add(Polyline([(left, up), (left + gap * 0.3, y), (x, y)], paint, thick))
    scene.add(Disc(*at[()], 5, palette.INK))
    for node in nodes:
        (x, y), ink, end = at[node], palette.ACCENT if node in lit else palette.MUTED, token(node[-1])
        wide = end.width(TOKEN, gap * 0.6)  # A wide token reaches back along its branch.
        if steps := list(paths.values())[rows[node][0]]:
            scene.add(*_fraction(*steps[len(node) - 1], x + 10 - wide, y, gap + TOKEN - wide, size, ink))
        scene.add(*end.shapes(x + (TOKEN - wide) / 2, y, TOKEN, gap * 0.6))
        if node in paths:
            scene.add(
                Label(x + 20, y, f"{sums[node]} ✓" if node in lit else sums[node], size, ink, "start", node in lit)
            )
    return scene


def _fraction(count: int, total: int, right: float, y: float, gap: float, size: float, ink: str) -> list[Shape]:
    """A branch's chance: on one line if there is room, and else over and under the branch."""
    text = f"{count}/{total}"
    size = min(size, (gap - 30) / text_width(text, 1))
    if size < 11:
        return [Label(right, y + down, str(part), 11, ink, "end") for part, down in ((count, -7), (total, 7))]
    wide = text_width(text, size)
    middle = right - max(wide, gap * 0.7 - 15) / 2
    return [Polygon(box(middle, y, wide + 4, size + 2), palette.PAPER), Label(middle, y, text, size, ink)]


def _product(steps: Steps, short: bool) -> str:
    ways, total = map(prod, zip(*steps, strict=True))
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    working = " × ".join(f"{count}/{size}" for count, size in steps)
    return result if short or len(steps) == 1 or len(working) > 20 else f"{working} = {result}"
