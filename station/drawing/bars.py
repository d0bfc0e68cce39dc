"""Labelled bars from 0 to 100%, one under another."""

from collections.abc import Sequence
from typing import NamedTuple

from station.drawing import palette
from station.drawing.lettering import BOLD, label_width, paragraph, text_width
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
    heading = _words(title, 0, room)
    scene.add(*heading)
    top = LINE * len(heading) + 2.0
    names = min(max((text_width(bar.name, SIZE * BOLD) for bar in bars), default=0), room * NAMES)
    figures = max((label_width(bar.label(0, 0)) for bar in bars), default=0)
    length = room - names - figures - 2 * GAP
    on_one_line = all(text_width(bar.name, SIZE * BOLD) + GAP + label_width(bar.label(0, 0)) <= room for bar in bars)
    for bar in bars:
        if width >= palette.NARROW and length >= SHORTEST:
            name = _words(bar.name, top + 3, names + 1)
            middle = top + 3 + LINE * max(len(name), 1) / 2
            scene.add(*name, *bar.shapes(EDGE + names + GAP, middle, length), bar.label(EDGE + room - figures, middle))
            top = 2 * middle - top
        elif on_one_line:
            figure = bar.label(EDGE + room, top + LINE / 2)._replace(align="end")
            scene.add(*_words(bar.name, top, room), figure, *bar.shapes(EDGE, top + LINE + 11, room))
            top += LINE + 28
        else:
            name = _words(bar.name, top, room)
            top += LINE * len(name)
            figure = bar.label(EDGE, top + 34, SIZE * room / max(figures, room))
            scene.add(*name, *bar.shapes(EDGE, top + 11, room), figure)
            top += LINE + 30
    footing = paragraph(Label(EDGE, top + LINE / 2, note, 13.5, palette.MUTED, "start"), room)
    scene.add(*footing)
    scene.height = round(top + LINE * len(footing) + 2)
    return scene


def _words(text: str, top: float, room: float) -> list[Label]:
    return paragraph(Label(EDGE, top + LINE / 2, text, SIZE, palette.INK, "start", True), room)
