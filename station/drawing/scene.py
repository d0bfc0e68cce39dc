"""A picture as data: shapes to paint, sprites that move, and places that can be clicked."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from station.drawing import palette

WIDTH, HEIGHT = 620, 520
SMALL = 0.85  # The size of the words after a label, beside its own.
Point = tuple[float, float]


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str = ""
    stroke: str = ""
    width: float = 1
    alpha: float = 1
    about: str = ""  # Words to show under the pointer. Only SVG shows them.


class Polyline(NamedTuple):
    points: Sequence[Point]
    stroke: str = palette.INK
    width: float = 1
    dash: str = ""  # Lengths on and off, as "6 4". Only SVG shows it.
    alpha: float = 1


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    width: float = 1
    alpha: float = 1


class Label(NamedTuple):
    x: float
    y: float
    text: str
    size: float = 16
    fill: str = palette.STARLIGHT
    align: str = "center"  # Or "start" or "end".
    bold: bool = False
    alpha: float = 1
    before: str = ""  # Plain words that lead up to the text. Only SVG shows them.
    after: str = ""  # Small grey words that follow it. Only SVG shows them.
    runs_on: bool = False  # It is the next line of the label before it.


Shape = Polygon | Polyline | Disc | Label
Sprite = Callable[[float], Iterable[Shape]]  # What to paint as time runs from 0 to 1.


class Target(NamedTuple):
    """A rectangle that answers to a click. The action is a move's text, or a word that the view knows."""

    action: str
    x: float
    y: float
    width: float
    height: float
    about: str = ""  # In a chart, its name for a screen reader and under the pointer.


@dataclass
class Scene:
    width: float = WIDTH
    height: float = HEIGHT
    shapes: list[Shape] = field(default_factory=list)
    sprites: list[Sprite] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    seconds: float = 0.2  # How long the sprites take.
    paper: str = ""  # The colour behind it all, if any. Only SVG shows it.

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def target(self, action: str, centre: Point, width: float, height: float, about: str = "") -> None:
        self.targets.append(Target(action, *centre, width, height, about))

    def place(self, other: "Scene", left: float, top: float, scale: float = 1) -> None:
        """Add the shapes and targets of another scene, with its top left corner here."""
        for action, x, y, width, height, about in other.targets:
            self.target(action, (left + x * scale, top + y * scale), width * scale, height * scale, about)
        for shape in other.shapes:
            if isinstance(shape, Polygon | Polyline):
                self.add(shape._replace(points=[(left + x * scale, top + y * scale) for x, y in shape.points]))
            elif isinstance(shape, Disc):
                self.add(Disc(left + shape.x * scale, top + shape.y * scale, shape.radius * scale, *shape[3:]))
            else:
                self.add(shape._replace(x=left + shape.x * scale, y=top + shape.y * scale, size=shape.size * scale))

    def action_at(self, x: float, y: float) -> str | None:
        """What a click here asks for. Of targets that overlap, the smallest wins, and then the nearest."""
        hit = [t for t in self.targets if abs(x - t.x) <= t.width / 2 and abs(y - t.y) <= t.height / 2]
        best = min(hit, key=lambda t: (t.width * t.height, math.dist((x, y), (t.x, t.y))), default=None)
        return best.action if best else None

    def frame(self, time: float) -> list[Shape]:
        """The sprites at one moment."""
        return [shape for sprite in self.sprites for shape in sprite(time)]

    def to_svg(self, description: str, *, sized: bool = False, over: str = "") -> str:
        """The picture at rest, with any SVG `over` it. It fills its place, unless it is `sized`, as a file is."""
        size = f' width="{self.width:g}" height="{self.height:g}"' if sized else ""
        paper = [Polygon(box(self.width / 2, self.height / 2, self.width, self.height), self.paper)]
        body = svg_of([*(paper if self.paper else []), *self.shapes, *self.frame(1)])
        return printable(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" role="img" '
            f'aria-label="{escape(description)}" font-family="{escape(palette.FONT)}" stroke-linejoin="round"{size}>'
            f"{body}{over}</svg>"
        )


def printable(svg: str) -> str:
    """Without the characters that XML forbids. One of them in a label would spoil the whole file."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", svg)


def svg_of(shapes: Iterable[Shape]) -> str:
    """The elements that go inside an <svg>."""
    return "".join(map(_svg, shapes))


def _svg(shape: Shape) -> str:
    fill = "" if isinstance(shape, Polyline) else shape.fill
    paint = f'fill="{escape(fill) or "none"}" opacity="{shape.alpha:g}"'
    if isinstance(shape, Label):
        text = escape(shape.text)
        if shape.before:
            text = f'<tspan font-weight="400">{escape(shape.before)}</tspan>{text}'
        if shape.after:
            small = f'font-weight="400" font-size="{shape.size * SMALL:.1f}" fill="{palette.MUTED}"'
            text += f"<tspan {small}>{escape(shape.after)}</tspan>"
        return (
            f'<text x="{shape.x:.1f}" y="{shape.y + 0.35 * shape.size:.1f}" font-size="{shape.size:.1f}" {paint} '
            f'font-weight="{700 if shape.bold else 400}" text-anchor="{shape.align.replace("center", "middle")}">'
            f"{text}</text>"
        )
    if shape.stroke:
        paint += f' stroke="{escape(shape.stroke)}" stroke-width="{shape.width:.1f}"'
    if isinstance(shape, Disc):
        return f'<circle cx="{shape.x:.1f}" cy="{shape.y:.1f}" r="{shape.radius:.1f}" {paint}/>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    if isinstance(shape, Polyline):
        return f'<polyline points="{points}" {paint} stroke-dasharray="{escape(shape.dash) or "none"}"/>'
    if shape.about:
        return f'<polygon points="{points}" {paint}><title>{escape(shape.about)}</title></polygon>'
    return f'<polygon points="{points}" {paint}/>'


def arc(x: float, y: float, radius: float, degrees: Iterable[float]) -> list[Point]:
    """Points on a circle, clockwise from the east."""
    return [(x + radius * math.cos(math.radians(a)), y + radius * math.sin(math.radians(a))) for a in degrees]


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> list[Point]:
    """A rectangle around a centre, with rounded corners."""
    dx, dy = width / 2 - radius, height / 2 - radius
    corners = ((x + dx, y + dy), (x - dx, y + dy), (x - dx, y - dy), (x + dx, y - dy))
    angles = range(0, 91, 15) if radius else (0,)
    return [point for n, at in enumerate(corners) for point in arc(*at, radius, (90 * n + a for a in angles))]


def glide(start: Point, end: Point, time: float) -> Point:
    """The way from start to end, slowing as it arrives."""
    part = 1 - (1 - time) ** 2
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
