"""Cells in rows and columns, which hold words, figures, tokens and bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from station.drawing import palette
from station.drawing.bars import strip
from station.drawing.lettering import BOLD, LEADING, paragraph, text_width
from station.drawing.scene import Disc, Label, Polygon, Polyline, Scene, Shape, box
from station.drawing.tokens import Token

GAP, FADED = 3, 0.3
NARROWEST = 22  # For a column. A table that needs more room than it has is drawn larger, and scaled down.
LOOKS = {  # A fill, an outline, its thickness, and the ink.
    "heading": ("", "", 0, palette.INK),
    "plain": (palette.WASH, "", 0, palette.INK),
    "shaded": (palette.SHADE, palette.ACCENT, 2, palette.INK),
    "tinted": (palette.SHADE, "", 0, palette.INK),
    "total": ("", palette.LINE, 1, palette.MUTED),
    "ruled out": (palette.WASH, "", 0, palette.INK),
    "impossible": ("", "", 0, palette.INK),
}


class TableCell(NamedTuple):
    """A heading's text wraps. Any other shrinks to fit, because a number that was cut or broken would be misread."""

    text: str = ""
    look: str = "heading"
    size: float = 15
    align: str = "center"
    tokens: Sequence[Token] = ()  # In place of text.
    bar: tuple[float, str] | None = None  # Under the text: a share of the width, and a paint.
    ticked: bool = False
    about: str = ""  # For a screen reader and under the pointer, if there is more to say than the text.

    def least_height(self, width: float, usual: float) -> float:
        if self.look != "heading" or self.tokens:
            return usual
        return len(self._lines(0, 0, width)) * self.size * LEADING + 2 * GAP

    def shapes(self, x: float, y: float, width: float, height: float) -> list[Shape]:
        """The cell around a centre."""
        fill, outline, thick, _ = LOOKS[self.look]
        shapes: list[Shape] = []
        if fill or outline:
            shapes.append(Polygon(box(x, y, width - thick, height - thick, min(7, height / 4)), fill, outline, thick))
        if self.look == "impossible":
            shapes += _stripes(x - width / 2, y - height / 2, width, height)
        room = 0.82 * width / max(len(self.tokens), 1)
        tall = min(36, room, height * (0.85 if self.look == "heading" else 0.62))
        pitch = max((token.width(tall, room) for token in self.tokens), default=0) + 1
        for place, token in enumerate(self.tokens):
            shapes += token.shapes(x + pitch * (place - (len(self.tokens) - 1) / 2), y, tall, room)
        shapes += self._lines(x, y - 6 if self.bar else y, width)
        if self.bar and self.bar[0]:
            shapes.append(strip(x - width / 2 + 6, y + 9, self.bar[0] * (width - 12), 8, self.bar[1]))
        if self.ticked:
            radius = min(7, height / 3.6)
            corner = (x + width / 2 - radius + 1, y - height / 2 + radius - 2)
            shapes += [Disc(*corner, radius, palette.ACCENT), Label(*corner, "✓", 1.4 * radius, palette.PAPER)]
        return [shape._replace(alpha=FADED) for shape in shapes] if self.look == "ruled out" else shapes

    def _lines(self, x: float, y: float, width: float) -> list[Label]:
        room = width - 4 if self.align == "center" else width - 8
        x += {"start": 6 - width / 2, "center": 0, "end": width / 2 - 6}[self.align]
        label = Label(x, y, self.text, self.size, LOOKS[self.look][3], self.align, bold=True)
        unbroken = self.text.split() if self.look == "heading" else [self.text]
        longest = max((text_width(each, self.size * BOLD) for each in unbroken), default=0)
        label = label._replace(size=self.size * room / max(longest + 1, room))
        if self.look != "heading":
            return [label] if self.text else []
        lines = paragraph(label._replace(size=max(label.size, 10)), room, 20)
        return [line._replace(y=line.y - (lines[-1].y - y) / 2) for line in lines]


@dataclass
class DrawnTable:
    """`shares` says how the columns divide the width, if not equally. A row is `row_height` high where that fits."""

    caption: str
    rows: Sequence[Sequence[TableCell]]
    row_height: float
    shares: Sequence[float] = ()
    bold_caption: bool = False

    @property
    def words(self) -> list[list[str]]:
        return [[cell.about or cell.text for cell in row] for row in self.rows]

    def scene(self, width: int, _height: int = 0) -> Scene:
        width = max(width, NARROWEST * len(self.rows[0]))
        size, ink = (16, palette.INK) if self.bold_caption else (13.5, palette.MUTED)
        caption = paragraph(Label(GAP, 12, self.caption, size, ink, "start", self.bold_caption), width - GAP)
        scene, top = Scene(width, shapes=[*caption], paper=palette.PAPER), LEADING * size * len(caption) + GAP
        shares = self.shares or [1] * len(self.rows[0])
        widths = [(width - GAP) * share / sum(shares) - GAP for share in shares]
        lefts = list(accumulate((each + GAP for each in widths), initial=GAP))
        usual = min(self.row_height, 1.4 * min(widths))
        for row in self.rows:
            height = max(cell.least_height(wide, usual) for cell, wide in zip(row, widths, strict=False))
            for cell, left, wide in zip(row, lefts, widths, strict=False):
                centre = (left + wide / 2, top + height / 2)
                scene.add(*cell.shapes(*centre, wide, height))
                if cell.about:
                    scene.target("", centre, wide, height, cell.about)
            top += height + GAP
        scene.height = round(top)
        return scene


def _stripes(left: float, top: float, width: float, height: float) -> list[Polyline]:
    lines = []
    for far in range(5, int(width + height), 10):
        across, down = min(far, width), min(far, height)
        lines.append(
            Polyline([(left + across, top + far - across), (left + far - down, top + down)], palette.LINE, 1.5)
        )
    return lines
