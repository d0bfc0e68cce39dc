"""Bars, lines, bands and dots between two axes, laid out as a Scene of any width."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf, isnan
from typing import Self

from station.drawing import palette
from station.drawing.axis import Axis, Scale
from station.drawing.lettering import BOLD, apart, lines_of, text_width
from station.drawing.scene import Disc, Label, Point, Polygon, Polyline, Scene, Shape, box
from station.errors import StationError

EDGE = 12  # Pixels left clear on every side.
NAMES = 0.36  # The most of the width that the names of rows may take.


class Plot:
    """Marks, given in the data's own units and painted in order. One with a `name` is in the key."""

    def __init__(self, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self._marks: list[Shape] = []
        self._notes: list[Label] = []
        self._key: dict[str, Shape] = {}

    @classmethod
    def of_names(cls, title: str, names: Sequence[str], amounts: Axis) -> Self:
        """A plot with rows 0, 1, 2 … down the page, where long names fit. Its bars lie on their side."""
        return cls(amounts, Axis(title, -0.6, len(names) - 0.4, names=dict(enumerate(names)), downward=True))

    def add(self, marks: Sequence[Shape], name: str = "") -> None:
        """Any shapes. A Label is a sign, of one letter, on a disc of its colour."""
        if any(isnan(value) for mark in marks for point in _points(mark) for value in point):
            raise StationError("A plot was given a value that is not a number.")
        self._marks += marks
        if name and marks:
            self._key.setdefault(name, marks[0])

    def bars(self, heights: Mapping[float, float], width: float = 0.84, name: str = "", *, pale: bool = False) -> None:
        """Bars from 0, each at its place. Pale ones are those that are not the point."""
        paint = (palette.PALE, palette.STEEL) if pale else (palette.ACCENT, palette.ACCENT)
        outlines = [box(place, height / 2, width, height) for place, height in heights.items() if height]
        self.add([Polygon([(y, x) for x, y in each] if self.y.downward else each, *paint) for each in outlines], name)

    def line(self, points: Sequence[Point], paint: str, name: str = "", *, width: float = 3, dash: str = "") -> None:
        self.add([Polyline(points, paint, width, dash)] if points else [], name)

    def band(self, ranges: Mapping[float, tuple[float, float]], paint: str, name: str = "") -> None:
        """The area from a low to a high value, at each x."""
        lows, highs = ([(x, ends[side]) for x, ends in ranges.items()] for side in (0, 1))
        self.add([Polygon(lows + highs[::-1], paint, alpha=0.17)] if ranges else [], name)

    def dots(self, points: Iterable[Point], paint: str, name: str = "", *, radius: float = 6) -> None:
        self.add([Disc(x, y, radius, paint, palette.PAPER, radius / 5) for x, y in points], name)

    def rule(self, name: str, *, x: float | None = None, y: float = 0, paint: str = palette.INK) -> None:
        """A dashed line right across, at `x` or else at `y`."""
        self.line([(-inf, y), (inf, y)] if x is None else [(x, -inf), (x, inf)], paint, name, width=2, dash="7 4")

    def note(self, x: float, y: float, text: str, paint: str = palette.INK, align: str = "center") -> None:
        """Words at a point. They shrink, or are left out, sooner than cover other words."""
        self._notes.append(Label(x, y, text, fill=paint, align=align))

    def scene(self, width: int, height: int) -> Scene:
        """The picture. It is higher than asked if its words leave the marks too little room."""
        size = min(max(width // 40, 14), 16)
        points = [point for mark in self._marks for point in _points(mark)]
        x, y = Scale(self.x, (x for x, _ in points)), Scale(self.y, (y for _, y in points))
        shapes, top = self._heading(width, size)
        title = lines_of(self.x.title, size, width - 2 * EDGE, 2)
        under = 0.4 if self.x.names == {} else 1.7  # Lines of room for the ticks.
        below = (under + 1.3 * len(title)) * size + EDGE / 2
        rows = [lines_of(name, size, width * NAMES, 2) for name in (self.y.names or {}).values()]
        bottom = top + max(height - top - below, 120, len(rows) * (1.2 * max(map(len, rows), default=1) + 0.4) * size)
        up = {value: lines_of(text, size, width * NAMES, 2) for value, text in y.ticks((bottom - top) / 28).items()}
        left = EDGE + 8 + max((text_width(line, size) for lines in up.values() for line in lines), default=0)
        longest = max((text_width(text, size) for text in x.ticks(10).values()), default=0)
        beyond = [text_width(note.text, size * BOLD) for note in self._notes if note.align == "start"]
        right = width - EDGE - min(max([longest / 2, *beyond]), width / 4)

        def at(across: float, upward: float) -> Point:
            return left + x.part(across) * (right - left), bottom - y.part(upward) * (bottom - top)

        for value, lines in up.items():
            level = at(0, value)[1]
            shapes += [] if rows else [Polyline([(left, level), (right, level)], "#e4e8f4")]
            shapes += _stacked(lines, left - 8, level - (len(lines) - 1) * 0.6 * size, size, "end")

        across = x.ticks((right - left) / (longest + size))
        room = max((right - left) / len(self.x.names) - 6, 5 * size) if self.x.names else inf
        ticks = [
            Label(at(value, 0)[0], bottom + size + 2, line, size, palette.MUTED)
            for value, text in across.items()
            for line in lines_of(text, size, room, 1)
        ]
        shapes += [Polyline([(tick.x, bottom), (tick.x, bottom + 5)], palette.STEEL) for tick in ticks]
        shapes += [Polyline([(left, bottom), (right, bottom)], palette.STEEL, 1.5), *apart(ticks, width)]
        middle = (left + right) / 2 if text_width(self.x.title, size) < right - left else width / 2
        shapes += _stacked(title, middle, bottom + (under + 0.7) * size + 2, size, "center")

        for mark in self._marks:
            if x.meets([each for each, _ in _points(mark)]) and y.meets([each for _, each in _points(mark)]):
                shapes += _moved(mark, [at(*point) for point in _points(mark)], zoom=min(1, (width / 800) ** 0.5))
        notes = [Label(*at(note.x, note.y), note.text, size, note.fill, note.align, True) for note in self._notes]
        shapes += apart([note._replace(x=note.x + 6) if note.align == "start" else note for note in notes], width)
        return Scene(width, round(bottom + below), shapes, paper=palette.PAPER)

    def _heading(self, width: int, size: int) -> tuple[list[Shape], float]:
        """The y axis's title and then the key, flowing like text, and the level at which they end."""
        shapes: list[Shape] = []
        x, y = float(EDGE), EDGE + size / 2
        titles = [(line, None) for line in lines_of(self.y.title, size * BOLD, width - 2 * EDGE, 2)]
        for name, mark in [*titles, *self._key.items()]:
            indent = 0 if mark is None else 30
            text = lines_of(name, size, width - 2 * EDGE - indent, 1)[0]
            length = indent + text_width(text, size if indent else size * BOLD)
            if x > EDGE and x + length > width - EDGE:
                x, y = EDGE, y + 1.45 * size
            if mark is not None:
                samples = {Polyline: [(x, y), (x + 24, y)], Polygon: box(x + 14, y, 18, 14)}
                shapes += _moved(mark, samples.get(type(mark), [(x + 15, y)]))
            shapes.append(Label(x + indent, y, text, size, palette.INK, "start", bold=mark is None))
            x += length + size
        return shapes, y + 1.8 * size if shapes else EDGE


def _points(mark: Shape) -> Sequence[Point]:
    return mark.points if isinstance(mark, Polygon | Polyline) else [(mark.x, mark.y)]


def _moved(mark: Shape, points: Sequence[Point], zoom: float = 1) -> list[Shape]:
    """A mark as it is painted at these pixels."""
    if isinstance(mark, Polygon) and max(y for _, y in points) - min(y for _, y in points) < 0.1:
        return []  # Its outline would make it look like something.
    if isinstance(mark, Polygon | Polyline):
        return [mark._replace(points=points)]
    [(x, y)] = points
    if isinstance(mark, Disc):
        return [mark._replace(x=x, y=y, radius=mark.radius * zoom, width=mark.width * zoom)]
    radius = max(9 * zoom, 7)
    return [
        Disc(x, y, radius, mark.fill, palette.PAPER),
        Label(x, y, mark.text, 1.5 * radius, palette.PAPER, bold=True),
    ]


def _stacked(lines: list[str], x: float, y: float, size: float, align: str) -> list[Label]:
    first = Label(x, y, "", size, palette.MUTED, align)
    return [first._replace(y=y + 1.2 * size * n, text=line, runs_on=n > 0) for n, line in enumerate(lines)]
