"""What is drawn from a bag, as itself: a candy, a coin, the face of a die, or a card."""

from typing import NamedTuple

from station.drawing import palette, pieces
from station.drawing.lettering import BOLD, lines_of, paragraph, text_width
from station.drawing.scene import Disc, Label, Polygon, Shape, box

GREY, RIM = "#dfe3ee", "#00000050"
SMALLEST = 10.5  # Words that would be smaller go on two lines.


class Token(NamedTuple):
    """A "candy" or "coin" is a disc with a few letters. A "die" has pips. The rest are as wide as their faces."""

    name: str
    face: str
    paint: str = GREY
    ink: str = palette.INK
    shape: str = "candy"
    sign: str = ""  # One of `pieces.SIGNS`, in place of a candy's letters.

    @property
    def is_round(self) -> bool:
        return self.shape in ("candy", "coin")

    def width(self, height: float, room: float) -> float:
        return height if self.is_round else min(max(height, text_width(self.face, height / 2 * BOLD) + 6), room)

    def marks(self, x: float, y: float, height: float) -> list[Shape]:
        """A die's pips or a hazard's sign. A token that has neither shows its face."""
        if self.shape == "die":
            return pieces.die(int(self.face), (x, y), height)[1:]
        return [pieces.glyph(self.sign, (x, y), height * 0.35, self.ink)] if self.sign in pieces.SIGNS else []

    def shapes(self, x: float, y: float, height: float, room: float) -> list[Shape]:
        """The token around a centre. Its face shrinks to fit, and if that is not enough, is cut."""
        width = self.width(height, room)
        if self.shape == "die":
            side = min(height, room) * 0.94
            return [Polygon(box(x, y, side, side, side / 6), self.paint, palette.MUTED), *self.marks(x, y, side)]
        size = max(min(height / 2, 0.95 * width / text_width(self.face or "?", BOLD)), height / 3)
        if self.shape == "words" and text_width(self.face, SMALLEST * BOLD) > width - 2:
            lines = paragraph(Label(x, y, self.face, SMALLEST, self.ink), width - 2, 2)
            lines = [line._replace(y=y + 12 * (n - (len(lines) - 1) / 2)) for n, line in enumerate(lines)]
            return [Polygon(box(x, y, width, height * 1.15, height / 8), self.paint, RIM), *lines]
        face = self.face if self.is_round else "".join(lines_of(self.face, size, width, 1))
        label = Label(x, y, face, size, self.ink, bold=True)
        if self.is_round:
            return [Disc(x, y, height / 2, self.paint, RIM), *(self.marks(x, y, height) or [label])]
        return [Polygon(box(x, y, width, height * 0.9, height / 8), self.paint, RIM), label]


def spelt_out(name: str) -> Token:
    """A name in full, on a plate of its colour if it is one."""
    paint = palette.candy_colour(name) if palette.is_colour(name) else GREY
    return Token(name, name, paint, palette.ink_on(paint), "words")
