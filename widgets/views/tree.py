"""A probability tree for a few draws."""

from __future__ import annotations

from fractions import Fraction
from math import gcd, prod
from typing import Any

import ipywidgets as ipw

from station.chance.draws import check_colour
from station.chance.events import ORDINALS, Hand
from station.chance.exact_numbers import check_whole
from station.errors import StationError, TooLargeError, quote
from station.escape.bag import draws
from station.words import percent
from widgets.frame import theme
from widgets.frame.charts import Chart, is_narrow
from widgets.frame.panel import row, styled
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
        self.chart.draw(lambda axes: _draw(axes, steps, marked, revealed), alt, height=height)


def _draw(axes: Any, steps: dict[Hand, list[tuple[int, int]]], marked: set[Hand], revealed: bool) -> None:
    axes.figure.set_layout_engine("none")
    axes.set(position=(0, 0, 1, 1), xlim=(0, 1), ylim=(len(steps) - 0.4, -1.4))
    axes.axis("off")
    depth, narrow, width = len(next(iter(steps))), is_narrow(axes), axes.figure.get_figwidth() * 72
    sums = {path: _product(path_steps, narrow) if revealed else "?" for path, path_steps in steps.items()}
    room = (8 * max(map(len, sums.values())) + 44) / width
    gap = (0.98 - min(max(room, 0.15), 0.55)) / depth
    rows: dict[Hand, list[int]] = {}  # Each node, and the rows of the leaves under it.
    for index, path in enumerate(steps):
        for length in range(depth + 1):
            rows.setdefault(path[:length], []).append(index)
    at = {node: (0.02 + gap * len(node), sum(under) / len(under)) for node, under in rows.items()}
    names, centred = {name for path in steps for name in path} - {OTHER}, {"ha": "center", "va": "center"}
    for level in range(depth):
        title = ORDINALS[level].title() + " draw" * (not narrow and depth < 4)
        axes.text(0.02 + gap * (level + 1), -0.95, title, color=theme.MUTED, **centred)
    axes.plot(*at[()], "o", color=theme.INK, zorder=3)
    for node, (x, y) in at.items():
        if not node:
            continue
        lit = any(path[: len(node)] == node for path in marked)
        (left, up), ink = at[node[:-1]], theme.ACCENT if lit else theme.MUTED
        line = {"color": theme.ACCENT if lit else "#b6bed6", "linewidth": 2.4 if lit else 1.4, "zorder": 1 + lit / 2}
        axes.plot([left, left + gap * 0.34, x], [up, y, y], solid_joinstyle="round", **line)
        if revealed:
            count, size = next(each for path, each in steps.items() if path[: len(node)] == node)[len(node) - 1]
            box = {"facecolor": theme.PAPER, "edgecolor": "none", "pad": 1.5}
            fits = min(13.0, (gap * width - 30) / (0.68 * len(f"{size}/{size}")))
            middle = x - (16 + (gap * width * 0.6 - 16) / 2 * (not narrow)) / width
            place = {"ha": "right" if narrow else "center", "va": "center"}
            axes.text(middle, y, f"{count}/{size}", color=ink, size=max(fits, 8), bbox=box, **place)
        paint = "#dfe3ee" if node[-1] == OTHER else theme.candy_colour(node[-1])
        axes.plot(x, y, "o", markersize=23, color=paint, markeredgecolor="#00000040", zorder=4)
        letters = "rest" if node[-1] == OTHER else initials(node[-1], names)
        points = 8.5 if len(letters) > 2 else 11.5
        axes.text(x, y, letters, color=theme.ink_on(paint), size=points, weight="bold", zorder=5, **centred)
        if node in steps:
            text, weight = (f"{sums[node]}  ✓", "bold") if lit else (sums[node], "normal")
            axes.annotate(text, (x, y), (20, 0), textcoords="offset points", va="center", color=ink, weight=weight)


def _product(steps: list[tuple[int, int]], short: bool) -> str:
    ways, total = map(prod, zip(*steps, strict=True))
    result = f"{ways:,}/{total:,}" if total <= LONGEST else percent(ways / total)
    working = " × ".join(f"{count}/{size}" for count, size in steps)
    return result if short or len(steps) == 1 or len(working) > 20 else f"{working} = {result}"
