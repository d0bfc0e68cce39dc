"""The geometry of a hexagon of hexagons. Positions have names such as "c3" and axial coordinates (q, r)."""

from functools import cache

DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # Clockwise from east.
BENDS = (1, 2, 4, 5)  # The sixths by which a path can change direction: neither straight on nor straight back.


class Grid:
    """The positions within `radius` steps of the centre."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.rows: list[list[str]] = []
        self.coordinates: dict[str, tuple[int, int]] = {}  # In reading order.
        span = range(-radius, radius + 1)
        for r in span:
            row = [(q, r) for q in span if abs(q + r) <= radius]
            names = [f"{chr(ord('a') + r + radius)}{place + 1}" for place in range(len(row))]
            self.rows.append(names)
            self.coordinates.update(zip(names, row, strict=True))
        self.names = tuple(self.coordinates)
        self.index = {name: index for index, name in enumerate(self.names)}
        self._name_at = {place: name for name, place in self.coordinates.items()}
        self.centre = self._name_at[0, 0]
        self.rim = tuple(name for name in self.names if self.distance(name, self.centre) == radius)
        # The six straight lines out from each position, nearest position first.
        self.lines = {name: tuple(self._line(name, *way) for way in DIRECTIONS) for name in self.names}
        self._ways: dict[tuple[str, int, bool], list[tuple[str, ...]]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return grid, (self.radius,)  # Caches know a grid by its identity, so a copy is the shared one.

    def _line(self, name: str, dq: int, dr: int) -> tuple[str, ...]:
        q, r = self.coordinates[name]
        places = ((q + k * dq, r + k * dr) for k in range(1, 2 * self.radius + 1))
        return tuple(self._name_at[place] for place in places if place in self._name_at)

    def ways(self, start: str, count: int, bends: bool) -> list[tuple[str, ...]]:
        """The positions on each path of exactly this many steps: the straight ones, then any with one bend."""
        if (key := (start, count, bends)) not in self._ways:
            found = [line[:count] for line in self.lines[start]]
            for direction, line in enumerate(self.lines[start] if bends else ()):
                for steps, corner in enumerate(line[: count - 1], start=1):
                    found += [line[:steps] + self.lines[corner][(direction + by) % 6][: count - steps] for by in BENDS]
            self._ways[key] = [way for way in found if len(way) == count]
        return self._ways[key]

    def distance(self, a: str, b: str) -> int:
        (q, r), (u, v) = self.coordinates[a], self.coordinates[b]
        return max(abs(q - u), abs(r - v), abs(q + r - u - v))

    def turned(self, name: str, sixths: int) -> str:
        """Where a mark drawn at this position lies once the sheet is turned clockwise."""
        q, r = self.coordinates[name]
        for _ in range(sixths):
            q, r = -r, q + r
        return self._name_at[q, r]

    def draw(self, marks: dict[str, str], width: int = 1) -> str:
        """Marks laid out as a hexagon of text, with "." where there is none."""
        return "\n".join(
            " " * ((2 * self.radius + 1 - len(row)) * (width + 1) // 2)
            + " ".join(marks.get(name, ".").center(width) for name in row).rstrip()
            for row in self.rows
        )


@cache
def grid(radius: int) -> Grid:
    return Grid(radius)
