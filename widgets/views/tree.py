"""A probability tree for a few draws."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from math import gcd, prod
from statistics import mean
from typing import Any

import ipywidgets as ipw

from station.chance.draws import check_colour
from station.chance.events import ORDINALS, Hand
from station.chance.exact_numbers import check_whole
from station.errors import StationError, TooLargeError, quote
from station.escape.bag import draws
from station.words import percent
from widgets.frame import theme
from widgets.frame.charts import Chart
from widgets.frame.lettering import text_width
from widgets.frame.panel import row, styled
from widgets.frame.scene import Disc, Label, Polygon, Polyline, Scene, box
from widgets.views.chance_view import ChanceView
from widgets.views.parts import HELD_BACK, exact, fact, facts, initials, p_of

MOST_PATHS = 150
LONGEST = 9999  # Beyond this denominator, a path shows its percentage.
OTHER = "other colours"  # No colour has a space in its name.


class ProbabilityTree(ChanceView):
    """Multiply along the branches, and add up the paths on which the event happens.

        ProbabilityTree({"orange": 2, "yellow": 1, "brown": 1}, burning)
        ProbabilityTree("classic", at_least(2, "red"), n=3, colours=["red"])

    `colours` keeps a branch for just those colours and one for all the rest. `event` may be a list, which becomes
    a menu. `paths` has the chance of each path, and `exact` that of the event.
    """

    def __init__(
        self,
        bag: Any = "classic",
        event: Any = None,
        *,
        n: int = 2,
        colours: Any = None,
        replacement: bool | None = None,
        revealed: bool = True,
    ) -> None:
        super().__init__(bag, revealed)
        self.n = check_whole(n, "The number of draws in a tree", 1, 4)
        kept = [colours] if isinstance(colours, str) else colours
        self._kept = kept and [check_colour(self.variant, colour) for colour in kept]
        self.event = self._event_menu("Mark", event, "the event")
        self.replacement = self._switch(replacement)
        self.summary, self.chart = ipw.HTML(), Chart(name="probability-tree", lazy=True)
        self._begin([row(self.event, self.replacement)], [styled(ipw.Box([self.chart, self.summary]), "sl-aside")])

    def _branch(self, colour: str) -> str:
        return colour if not self._kept or colour in self._kept else OTHER

    def _work_out(self) -> None:
        put_back, event = self.replacement.value, self.event.chosen
        counts: dict[str, int] = {}
        for colour, count in sorted(self._bag.items(), key=lambda item: self._branch(item[0]) == OTHER):
            counts[self._branch(colour)] = counts.get(self._branch(colour), 0) + count
        if len(counts) ** self.n > MOST_PATHS:
            raise TooLargeError('This tree has too many paths to draw. Group its branches, as with colours=["red"].')
        hands = draws(self.variant, self.n, replacement=put_back)
        happens = hands.matches(event) if event is not None else lambda _: False
        self._hit: dict[Hand, bool] = {}
        for hand in hands:
            if self._hit.setdefault(tuple(map(self._branch, hand)), happens(hand)) != happens(hand):
                raise StationError(f"{quote(str(event))} depends on colours that share a branch. Add them to colours.")
        common = gcd(*counts.values()) if put_back and sum(counts.values()) > 12 else 1
        self._counts = {name: count // common for name, count in counts.items()}
        order = sorted(self._hit, key=lambda path: [list(counts).index(name) for name in path])
        self.paths = {path: Fraction(*map(prod, zip(*self._steps(path), strict=True))) for path in order}
        self.exact = sum((chance for path, chance in self.paths.items() if self._hit[path]), Fraction(0))

    def _steps(self, path: Hand) -> list[tuple[int, int]]:
        """For each branch of a path, how many of its candies are in the bag, and how many in all."""
        gone, size = not self.replacement.value, sum(self._counts.values())
        return [(self._counts[name] - gone * path[:i].count(name), size - gone * i) for i, name in enumerate(path)]

    def _show(self) -> None:
        event, revealed = self.event.chosen, self.revealed
        steps = {path: self._steps(path) for path in self.paths}
        marked = {path for path in steps if revealed and self._hit[path]}
        total = prod(size for _, size in next(iter(steps.values())))
        terms = [f"{prod(count for count, _ in steps[path]):,}/{total:,}" for path in steps if path in marked]
        short = total <= LONGEST
        added = f": {' + '.join(terms)}" if short and 1 < len(terms) <= 8 else "."
        working = f"Add the ticked paths{added}" if terms else ""
        answer = fact(p_of(event), exact(self.exact, total if short else None) if revealed else HELD_BACK, working)
        self.summary.value = facts(answer) if event is not None else ""
        words = [", ".join(path) + (f": {chance}" if revealed else "") for path, chance in self.paths.items()]
        height = 44 + len(steps) * (38 if len(steps) <= 12 else 28)
        alt = f"A tree of {len(steps)} paths. {'; '.join(words)}."
        self.chart.show(partial(_scene, steps, marked, revealed), alt, height=height)


def _scene(
    steps: dict[Hand, list[tuple[int, int]]], marked: set[Hand], revealed: bool, width: int, height: int
) -> Scene:
    scene = Scene(width, height, [Polygon(box(width / 2, height / 2, width, height), theme.PAPER)])
    depth, narrow = len(next(iter(steps))), width < theme.NARROW
    size = 13 if narrow else 16
    sums = {path: _product(path_steps, narrow) if revealed else "?" for path, path_steps in steps.items()}
    gap = (width - 40 - max(text_width(f"{text} ✓", size * 1.13) for text in sums.values())) / depth
    rows: dict[Hand, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(steps):
        for length in range(depth + 1):
            rows.setdefault(path[:length], []).append(index)
    pitch = (height - 44) / len(steps)
    at = {node: (14 + gap * len(node), 38 + pitch * (mean(under) + 0.5)) for node, under in rows.items()}
    names = {name for path in steps for name in path} - {OTHER}
    for level in range(depth):
        title = ORDINALS[level].title() + " draw" * (gap > 120)
        scene.add(Label(14 + gap * (level + 1), 20, title, size, theme.MUTED))
    lit = {path[:length] for path in marked for length in range(depth + 1)}
    nodes = sorted(filter(None, at), key=lit.__contains__)  # A lit branch lies over the others.
    for node in nodes:
        (left, up), (x, y) = at[node[:-1]], at[node]
        paint, thick = (theme.ACCENT, 3) if node in lit else ("#b6bed6", 1.5)
        scene.add(Polyline([(left, up), (left + gap * 0.3, y), (x, y)], paint, thick))
    scene.add(Disc(*at[()], 5, theme.INK))
    for node in nodes:
        (x, y), ink = at[node], theme.ACCENT if node in lit else theme.MUTED
        if revealed:
            text = "{}/{}".format(
                *next(each for path, each in steps.items() if path[: len(node)] == node)[len(node) - 1]
            )
            points = max(8, min(size, (gap - 30) / text_width(text, 1)))
            wide = text_width(text, points)
            middle = x - 15 - max(wide, gap * 0.7 - 15) / 2
            scene.add(Polygon(box(middle, y, wide + 4, points + 2), theme.PAPER), Label(middle, y, text, points, ink))
        paint = "#dfe3ee" if node[-1] == OTHER else theme.candy_colour(node[-1])
        letters = "rest" if node[-1] == OTHER else initials(node[-1], names)
        scene.add(Disc(x, y, 12.5, paint, "#00000040"))
        scene.add(Label(x, y, letters, 9 if len(letters) > 2 else 12, theme.ink_on(paint), bold=True))
        if node in steps:
            scene.add(Label(x + 20, y, sums[node] + " ✓" * (node in lit), size, ink, "start", node in lit))
    return scene


def _product(steps: list[tuple[int, int]], short: bool) -> str:
    ways, total = map(prod, zip(*steps, strict=True))
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    working = " × ".join(f"{count}/{size}" for count, size in steps)
    return result if short or len(steps) == 1 or len(working) > 20 else f"{working} = {result}"
