"""A probability tree for a few draws."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from statistics import mean
from typing import Any

import ipywidgets as ipw

from station.chance.counting import OTHER, TreePath, branches, tree
from station.chance.draws import check_colour
from station.chance.events import ORDINALS, Hand
from station.chance.exact_numbers import check_whole
from station.course.filling.task import FillTask
from station.course.filling.tree import tree_task
from station.errors import TooLargeError
from station.escape.bag import draws
from station.words import percent
from widgets.frame import theme
from widgets.frame.charts import Chart
from widgets.frame.lettering import BOLD, text_width
from widgets.frame.panel import row, styled
from widgets.frame.scene import Disc, Label, Polygon, Polyline, Scene, Shape, box
from widgets.views.blanks import Boxes, blank_tree
from widgets.views.fill_in import FillInView
from widgets.views.parts import HELD_BACK, exact, fact, facts, initials, p_of

MOST_PATHS = 150
LONGEST = 9999  # Beyond this denominator, a path shows its percentage.


class ProbabilityTree(FillInView):
    """Multiply along the branches, and add up the paths on which the event happens.

        ProbabilityTree({"orange": 2, "yellow": 1, "brown": 1}, burning)
        ProbabilityTree("classic", at_least(2, "red"), n=3, colours=["red"])

    `colours` keeps a branch for just those colours and one for all the rest. `event` may be a list, which becomes
    a menu. `paths` has the chance of each path, and `exact` that of the event.
    With `fill_in=True` the student types the branches, the paths and the event's chance.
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
        fill_in: bool = False,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        self.n = check_whole(n, "The number of draws in a tree", 1, 4)
        kept = [colours] if isinstance(colours, str) else colours
        self._kept = kept and [check_colour(self.variant, colour) for colour in kept]
        self.event = self._event_menu("Mark", event, "the event")
        self.replacement = self._switch(replacement)
        self.summary, self.chart = ipw.HTML(), Chart(name="probability-tree", lazy=True)
        self._begin([row(self.event, self.replacement)], [styled(ipw.Box([self.chart, self.summary]), "sl-aside")])

    def _work_out(self) -> None:
        put_back, event, counts = self.replacement.value, self.event.chosen, branches(self._bag, self._kept)
        if len(counts) ** self.n > MOST_PATHS:
            raise TooLargeError('This tree has too many paths to draw. Group its branches, as with colours=["red"].')
        hands = draws(self.variant, self.n, replacement=put_back)
        self._tree = tree(hands, counts, put_back, event)
        self.paths = {names: Fraction(path.ways, path.total) for names, path in self._tree.items()}
        self.exact = Fraction(0) if event is None else hands.chance(event)

    def _make_task(self) -> FillTask:
        return tree_task(self._tree, branches(self._bag, self._kept), self.replacement.value, self.event.chosen)

    def _blank(self, boxes: Boxes) -> str:
        return blank_tree(boxes, self._tree, self._bag, self.replacement.value)

    def _hide_answer(self) -> None:
        self.summary.value = ""
        self.chart.clear()

    def _show_answer(self) -> None:
        event, revealed, paths = self.event.chosen, self.revealed, self._tree
        marked = [names for names, path in paths.items() if revealed and path.happens]
        total = next(iter(paths.values())).total
        terms = [f"{paths[names].ways:,}/{total:,}" for names in marked]
        short = total <= LONGEST
        added = f": {' + '.join(terms)}" if short and 1 < len(terms) <= 8 else "."
        working = f"Add the ticked paths{added}" if terms else ""
        answer = fact(p_of(event), exact(self.exact, total if short else None) if revealed else HELD_BACK, working)
        self.summary.value = facts(answer) if event is not None else ""
        words = [", ".join(path) + (f": {chance}" if revealed else "") for path, chance in self.paths.items()]
        height = 44 + len(paths) * (38 if len(paths) <= 12 else 28)
        alt = f"A tree of {len(paths)} paths. {'; '.join(words)}."
        self.chart.show(partial(_scene, paths, marked, revealed), alt, height=height)


def _scene(paths: dict[Hand, TreePath], marked: list[Hand], revealed: bool, width: int, height: int) -> Scene:
    scene = Scene(width, height, [Polygon(box(width / 2, height / 2, width, height), theme.PAPER)])
    depth, narrow = len(next(iter(paths))), width < theme.NARROW
    size = 13 if narrow else 16
    sums = {path: _product(each, narrow) if revealed else "?" for path, each in paths.items()}
    gap = (width - 40 - max(text_width(f"{text} ✓", size * BOLD) for text in sums.values())) / depth
    rows: dict[Hand, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(paths):
        for length in range(depth + 1):
            rows.setdefault(path[:length], []).append(index)
    pitch = (height - 44) / len(paths)
    at = {node: (14 + gap * len(node), 38 + pitch * (mean(under) + 0.5)) for node, under in rows.items()}
    names = {name for path in paths for name in path} - {OTHER}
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
            through = next(each for path, each in paths.items() if path[: len(node)] == node)
            scene.add(*_fraction(*through.steps[len(node) - 1], x - 15, y, gap, size, ink))
        paint = "#dfe3ee" if node[-1] == OTHER else theme.candy_colour(node[-1])
        letters = "rest" if node[-1] == OTHER else initials(node[-1], names)
        scene.add(Disc(x, y, 12.5, paint, "#00000040"))
        scene.add(Label(x, y, letters, 9 if len(letters) > 2 else 12, theme.ink_on(paint), bold=True))
        if node in paths:
            scene.add(Label(x + 20, y, sums[node] + " ✓" * (node in lit), size, ink, "start", node in lit))
    return scene


def _fraction(count: int, total: int, right: float, y: float, gap: float, size: float, ink: str) -> list[Shape]:
    """A branch's chance: on one line if there is room, and else over and under the branch."""
    text = f"{count}/{total}"
    size = min(size, (gap - 30) / text_width(text, 1))
    if size < 11:
        return [Label(right, y + down, str(part), 11, ink, "end") for part, down in ((count, -7), (total, 7))]
    wide = text_width(text, size)
    middle = right - max(wide, gap * 0.7 - 15) / 2
    return [Polygon(box(middle, y, wide + 4, size + 2), theme.PAPER), Label(middle, y, text, size, ink)]


def _product(path: TreePath, short: bool) -> str:
    steps, ways, total, _ = path
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    working = " × ".join(f"{count}/{size}" for count, size in steps)
    return result if short or len(steps) == 1 or len(working) > 20 else f"{working} = {result}"
