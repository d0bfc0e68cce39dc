"""A sheet of Inner Circle in a picture: where its positions lie, and how each is painted."""

import math

from station.circle.hexes import Grid
from station.drawing import palette
from station.drawing.scene import Disc, Label, Point, Polygon, Scene, Shape, arc

SHEETS = ("#3b5bb5", "#21808d", "#7a4bb0", "#a8476f", "#8a6a24", "#3c7d48")  # One paint a level.
TILE, GOLD, PINK = "#f3eedf", "#ffc93c", "#ff5fa8"
PIPS: dict[int, list[Point]] = {
    1: [(0, 0)],
    2: [(-1, 0), (1, 0)],
    3: [(-1, 0.7), (1, 0.7), (0, -0.9)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
}


class Honeycomb:
    """Where the positions of a grid lie in a picture, on a sheet of the given radius."""

    def __init__(self, grid: Grid, centre: Point, radius: float) -> None:
        self.grid, self.centre, self.radius = grid, centre, radius
        self.size = radius / (math.sqrt(3) * (grid.radius + 0.82))

    def at(self, name: str) -> Point:
        q, r = self.grid.coordinates[name]
        return self.centre[0] + self.size * math.sqrt(3) * (q + r / 2), self.centre[1] + self.size * 1.5 * r

    def outline(self, name: str) -> list[Point]:
        return arc(*self.at(name), self.size * 0.92, range(30, 390, 60))

    def sheet(self, paint: str, drop: float = 0) -> Polygon:
        return Polygon(
            arc(self.centre[0], self.centre[1] + drop, self.radius, range(0, 360, 60)), paint, palette.SPACE, 2
        )

    def target(self, scene: Scene, action: str, name: str) -> None:
        scene.target(action, self.at(name), self.size * 1.74, self.size * 1.74)

    def tile(self, name: str, mark: str, paint: str = "") -> list[Shape]:
        """One position. The mark is "1" to "4", "o" for a spot, "?" for unseen dots, "" for covered ones or "."."""
        (x, y), size = self.at(name), self.size
        if mark == ".":
            return [Polygon(self.outline(name), palette.SPACE, alpha=0.35)]
        shapes: list[Shape] = [Polygon(self.outline(name), paint or (GOLD if mark == "o" else TILE))]
        if mark == "o":
            shapes.append(Disc(x, y + size * 0.1, size * 0.36, "", "#8a5a00", size * 0.1))
        elif mark == "?":
            shapes.append(Label(x, y + size * 0.1, "?", size * 0.7, "#7d7a8c", bold=True))
        elif mark:
            gap = size * 0.22
            shapes += [
                Disc(x + u * gap, y + size * 0.1 + v * gap, size * 0.14, palette.INK) for u, v in PIPS[int(mark)]
            ]
        return [*shapes, Label(x, y - size * 0.57, name, size * 0.33, "#565169")]
