"""Labelled bars from 0 to 100%, one under another."""

from collections.abc import Sequence
from typing import NamedTuple

from station.drawing import palette
from station.drawing.lettering import BOLD, label_width, lines_of, paragraph, text_width
from station.drawing.scene import Label, Polygon, Scene, Shape, box

SIZE, LINE = 16, 22  # Of the letters, and of a line of them.
EDGE, GAP = 4, 14
NAMES = 0.38  # The most of the width that the names may take.
SHORTEST = 96  # If the bars would be shorter than this, each goes under its name.


class Bar(NamedTuple):
    """A bar from `low` to `high`, with a tick at any `mark`. Its `figure` is bold, between `before` and `after`."""

    name: str
    high: float
    figure: str = ""
    before: str = ""
    after: str = ""
    low: float = 0
    mark: float | None = None
    paint: str = palette.ACCENT

    @property
    def words(self) -> str:
        return f"{self.name}: {self.before}{self.figure}{self.after}"

    def label(self, x: float, y: float, size: float = SIZE) -> Label:
        return Label(x, y, self.figure, size, palette.INK, "start", True, before=self.before, after=self.after)

    def shapes(self, left: float, y: float, length: float, thick: float = 16) -> list[Shape]:
        shapes: list[Shape] = [strip(left, y, length, thick, palette.LINE)]
        if self.high:
            filled = max(float(self.high - self.low) * length, 2)
            shapes.append(strip(left + min(self.low * length, length - filled), y, filled, thick, self.paint))
        if self.mark is not None:
            shapes.append(Polygon(box(left + self.mark * length, y, 3, thick + 6), palette.INK))
        return shapes


def strip(left: float, y: float, length: float, thick: float, paint: str) -> Polygon:
    return Polygon(box(left + length / 2, y, length, thick, min(4, length / 2)), paint)


def bars_scene(bars: Sequence[Bar], width: int, title: str = "", note: str = "", paper: str = palette.PAPER) -> Scene:
    """A name, a bar and a figure on each line, or where that would be cramped, one under another."""
    scene, room = Scene(width, paper=paper), width - 2 * EDGE
    heading = paragraph(Label(EDGE, LINE / 2, title, SIZE, palette.INK, "start", True), room)
    scene.add(*heading)
    top = LINE * len(heading) + 2.0
    names = min(max((text_width(bar.name, SIZE * BOLD) for bar in bars), default=0), room * NAMES)
    figures = max((label_width(bar.label(0, 0)) for bar in bars), default=0)
    length = room - names - figures - 2 * GAP
    for bar in bars:
        if width < palette.NARROW or length < SHORTEST:
            top = _stacked(scene, bar, top, room)
            continue
        lines = len(lines_of(bar.name, SIZE * BOLD, names + 1, 6)) or 1
        middle = top + 3 + LINE * lines / 2
        scene.add(*_name(bar, top + 3, names + 1), *bar.shapes(EDGE + names + GAP, middle, length))
        scene.add(bar.label(width - EDGE - figures, middle))
        top += LINE * lines + 6
    footing = paragraph(Label(EDGE, top + LINE / 2, note, 13.5, palette.MUTED, "start"), room)
    scene.add(*footing)
    scene.height = round(top + LINE * len(footing) + 2)
    return scene


def _name(bar: Bar, top: float, room: float) -> list[Label]:
    return paragraph(Label(EDGE, top + LINE / 2, bar.name, SIZE, palette.INK, "start", True), room)


def _stacked(scene: Scene, bar: Bar, top: float, room: float) -> float:
    """Add a bar under its name, and give the level at which it ends. Its figure follows the name if both fit."""
    name, wide = _name(bar, top, room), label_width(bar.label(0, 0))
    if text_width(bar.name, SIZE * BOLD) + GAP + wide <= room:
        figure = bar.label(EDGE + room, top + LINE / 2)._replace(align="end")
        scene.add(*name, figure, *bar.shapes(EDGE, top + LINE + 11, room))
        return top + LINE + 28
    top += LINE * len(name)
    figure = bar.label(EDGE, top + 23 + LINE / 2, SIZE * room / max(wide, room))
    scene.add(*name, *bar.shapes(EDGE, top + 11, room), figure)
    return top + LINE + 30
