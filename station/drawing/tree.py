"""A probability tree."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import prod
from statistics import mean
from typing import Any, NamedTuple

from station.drawing import palette
from station.drawing.lettering import BOLD, paragraph, text_width
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, Shape, box
from station.drawing.tokens import Token
from station.words import percent

LONGEST = 9999  # Beyond this denominator, a path shows its percentage.
LEVELS = ("First", "Second", "Third", "Fourth")
TOKEN = 25  # Its height.
ROOMY, SHORTEST, FADED = 135, 70, 0.55  # The first two are lengths of a branch.
Path = tuple[Any, ...]
Steps = Sequence[tuple[int, int]]  # The top and bottom of each branch's chance. With none, they are held back.


class DrawnPath(NamedTuple):
    """What is written along a path and at its end. A `result` that is rounded starts with "≈"."""

    figures: Sequence[str]  # One for each branch, or none.
    product: str
    result: str
    look: str = "plain"  # Or "shaded", for a path with a tick, or "ruled out".

    def ending(self, stacked: bool) -> list[str]:
        result = f"{self.result} ✓" if self.look == "shaded" else self.result
        if not self.product:
            return [result]
        lines = [self.product, result if result.startswith("≈") else f"= {result}"]
        return lines if stacked else [" ".join(lines)]


def tree_scene(
    paths: Mapping[Path, Steps], ticked: Collection[Path], token: Callable[[Any], Token], width: int, height: int
) -> Scene:
    """A tree of draws from one bag."""
    drawn = {
        path: _drawn(steps, width < palette.NARROW)._replace(look="shaded" if path in ticked else "plain")
        for path, steps in paths.items()
    }
    depth = len(next(iter(paths)))
    levels = [f"{name} draw" if width > 120 * depth + 200 else name for name in LEVELS[:depth]]
    return branching_scene(drawn, levels, token, width, height)


def branching_scene(
    paths: Mapping[Path, DrawnPath], levels: Sequence[str], token: Callable[[Any], Token], width: int, height: int
) -> Scene:
    """The paths from top to bottom. Each branch ends in the `token` of its item, and a path may stop short."""
    scene, pitch = Scene(width, height, paper=palette.PAPER), (height - 44) / len(paths)
    depth, narrow = len(levels), width < palette.NARROW
    size = 13 if narrow else 16
    for stacked, bare in ((False, False), (True, False), (False, True)):  # The first that leaves the branches room.
        ends = {
            path: each._replace(product="" if bare else each.product).ending(stacked) for path, each in paths.items()
        }
        gap = (width - 40 - max(text_width(line, size * BOLD) for end in ends.values() for line in end)) / depth
        if gap >= (ROOMY if not stacked else SHORTEST) and (not stacked or pitch >= 2 * size + 6):
            break
    rows: dict[Path, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(paths):
        for length in range(len(path) + 1):
            rows.setdefault(path[:length], []).append(index)
    at = {node: (14 + gap * len(node), 38 + pitch * (mean(under) + 0.5)) for node, under in rows.items()}
    for level, name in enumerate(levels, 1):
        small = max(11, min(size, (gap - 8) / text_width(name or " ", 1)))
        lines = paragraph(Label(26 + gap * level, 20, name, small, palette.MUTED, "end"), gap - 6, 2)
        scene.add(*(line._replace(y=line.y - 8 * (len(lines) - 1)) for line in lines))
    lit, kept = (
        {path[:length] for path, each in paths.items() if each.look in looks for length in range(depth + 1)}
        for looks in (["shaded"], ["shaded", "plain"])
    )
    nodes = sorted(filter(None, at), key=lit.__contains__)  # A lit branch lies over the others.
    for node in nodes:
        (left, up), (x, y) = at[node[:-1]], at[node]
        paint, thick = (palette.ACCENT, 3) if node in lit else ("#b6bed6", 1.5)
        scene.add(Polyline([(left, up), (left + gap * 0.3, y), (x, y)], paint, thick, "" if node in kept else "3 4"))
    scene.add(Disc(*at[()], 5, palette.INK))
    for node in nodes:
        (x, y), ink, end = at[node], palette.ACCENT if node in lit else palette.MUTED, token(node[-1])
        wide = end.width(TOKEN, gap * 0.6)  # A wide token reaches back along its branch.
        if figures := list(paths.values())[rows[node][0]].figures:
            scene.add(*_figure(figures[len(node) - 1], x + 10 - wide, y, gap + TOKEN - wide, size, ink))
        scene.add(*end.shapes(x + (TOKEN - wide) / 2, y, TOKEN, gap * 0.6))
        for place, line in enumerate(ends.get(node, [])):
            down = (size + 2) * (place - (len(ends[node]) - 1) / 2)
            label = Label(34 + gap * depth, y + down, line, size, ink, "start", node in lit)
            scene.add(label._replace(alpha=1 if node in kept else FADED))
    return scene


def _figure(text: str, right: float, y: float, gap: float, size: float, ink: str) -> list[Shape]:
    """A branch's figure: on one line if there is room, and else over the branch, with a fraction's bottom under it."""
    size = min(size, (gap - 30) / text_width(text, 1))
    if size < 11:
        return [
            Label(right, y + down, part, 11, ink, "end") for part, down in zip(text.split("/"), (-7, 7), strict=False)
        ]
    wide = text_width(text, size)
    middle = right - max(wide, gap * 0.7 - 15) / 2
    return [Polygon(box(middle, y, wide + 4, size + 2), palette.PAPER), Label(middle, y, text, size, ink)]


def _drawn(steps: Steps, short: bool) -> DrawnPath:
    if not steps:
        return DrawnPath((), "", "?")
    figures, (ways, total) = [f"{count}/{size}" for count, size in steps], map(prod, zip(*steps, strict=True))
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    product = " × ".join(figures)
    if short or len(steps) == 1 or len(product) > 20:
        return DrawnPath(figures, "", result)
    return DrawnPath(figures, product, result if total <= LONGEST else f"≈ {result}")
