"""Many samples from one bag, each with its confidence interval."""

import random
from math import sqrt
from typing import Any

import ipywidgets as ipw

from station.chance.draws import draw_hand
from station.chance.estimates import Estimate, textbook, wilson, z_score
from station.chance.exact_numbers import check_whole
from station.chance.items import item_name
from station.core.bags import draws
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.drawing.scene import Label, Polygon, box
from station.errors import StationError, quote, suggest
from station.words import percent
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import row
from widgets.views.chance_view import ChanceView
from widgets.views.parts import HELD_BACK, fact, facts

METHODS = {"wilson": ("Wilson", wilson), "textbook": ("Textbook (Wald)", textbook)}


class IntervalLadder(ChanceView):
    """`samples` samples of `n` items, each put back, and how many of their intervals catch the true share.

        IntervalLadder("classic", "blue", n=100, method="textbook")

    `intervals` are those on show, `caught` is how many hold the true share, and `coverage` is the exact share
    that would in the long run. Before the reveal the intervals show, but not the truth or which of them miss it.
    """

    def __init__(
        self,
        bag: Any = "classic",
        colour: Any = None,
        *,
        n: int = 100,
        samples: int = 100,
        method: str = "wilson",
        confidence: float = 0.95,
        revealed: bool = True,
        seed: int | None = None,
        height: int = 320,
    ) -> None:
        super().__init__(bag, revealed)
        if method not in METHODS:
            raise StationError(f"There is no method {quote(method)}. {suggest(method, METHODS)}")
        z_score(confidence)
        n = check_whole(n, "The size of a sample", 1, 1000)
        self._samples, self._rng = check_whole(samples, "The number of samples", 1, 200), random.Random(seed)
        self.colour = self._colour_menu(colour)
        self.n = self._menu("Sample size", sorted({10, 20, 50, 100, 400, 1000, n}), n)
        self.method = self._menu("Method", [(name, key) for key, (name, _) in METHODS.items()], method, fresh=False)
        levels = [(f"{level * 100:g}%", level) for level in sorted({0.8, 0.9, 0.95, 0.99, confidence})]
        self.confidence = self._menu("Confidence", levels, confidence, fresh=False)
        self.summary, self.chart = ipw.HTML(), Chart(name="intervals", width=900, height=height, lazy=True)
        again = self.button("New samples", self.resample, primary=True)
        self._begin([row(again, self.colour, self.n, self.method, self.confidence)], [self.summary, self.chart])

    def resample(self) -> None:
        """Draw all the samples afresh."""
        self._update(fresh=True)

    def _work_out(self) -> None:
        bag, colour, n = self._bag, self.colour.value, self.n.value
        self._chances = draws(self.variant, n, replacement=True, count=colour)
        self._truth = bag.get(colour, 0) / sum(bag.values())
        self._hits = [draw_hand(bag, n, True, self._rng).count(colour) for _ in range(self._samples)]

    def _interval(self, hits: int) -> Estimate:
        return METHODS[self.method.value][1](hits, self.n.value, self.confidence.value)

    def _show(self) -> None:
        self.intervals = [self._interval(hits) for hits in self._hits]
        self.caught = sum(self._truth in interval for interval in self.intervals)
        self.coverage = self._chances.chance(lambda hits: self._truth in self._interval(hits))
        method = f"{METHODS[self.method.value][0]}, {self.confidence.label}, n = {self.n.value:,}"
        caught = f"{self.caught} of {self._samples}"
        width = sum(interval.high - interval.low for interval in self.intervals) / self._samples

        def held(text: str) -> str:
            return f"<b>{text}</b>" if self.revealed else HELD_BACK

        self.summary.value = facts(
            fact(f"True share of {item_name(self.colour.value)}", held(percent(self._truth))),
            fact("Intervals that catch it", held(caught)),
            fact("In the long run, exactly", held(percent(self.coverage)), method),
            fact("Average width", f"<b>{width * 100:.1f} points</b>"),
        )
        alt = f"{self._samples} intervals ({method})."
        if self.revealed:
            alt += f" {caught} catch the true share."
        self.chart.draw(self._plot(), alt)

    def _plot(self) -> Plot:
        top = min(1.0, round(max(each.high for each in self.intervals) + 0.1, 1))  # From 0, so widths compare.
        plot = Plot(
            Axis("Sample", 0, self._samples + 1, whole=True),
            Axis(f"Share of {item_name(self.colour.value)}", -0.04, top + 0.04, percent=True),
        )
        places = dict(enumerate(self.intervals, start=1))
        missed = {place: each for place, each in places.items() if self.revealed and self._truth not in each}
        thick, radius = min(0.6, self._samples / 60), min(7, 35 / sqrt(self._samples))
        for place, each in places.items():
            outline = box(place, (each.low + each.high) / 2, thick, each.high - each.low)
            plot.add([Polygon(outline, palette.BAD if place in missed else palette.INTERVAL)])
        caught = [(place, each.value) for place, each in places.items() if place not in missed]
        name = "catches it" if self.revealed else "one sample"
        plot.dots(caught, palette.ACCENT, name, radius=radius)
        if self.revealed:
            plot.dots([(place, each.value) for place, each in missed.items()], palette.BAD, radius=radius)
            ends = {place: each.high if each.low > self._truth else each.low for place, each in missed.items()}
            plot.add([Label(place, end, "×", fill=palette.BAD) for place, end in ends.items()], "misses")
            plot.rule("true share", y=self._truth)
        return plot
