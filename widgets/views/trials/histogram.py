"""How a number varies in a repeated experiment."""

import re
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from html import escape
from math import ceil
from typing import Any

import ipywidgets as ipw

from station.chance.decimals import tidy
from station.chance.estimates import tally_estimate, wilson
from station.chance.exact_numbers import as_fraction, is_number
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.drawing.scene import Scene
from station.errors import StationError, quote
from station.words import how_many, percent
from widgets.frame.charts.chart import Chart
from widgets.frame.markup import detail
from widgets.frame.panel import styled
from widgets.views.bars import rate_bar
from widgets.views.trials import piles
from widgets.views.trials.experiment import ExperimentView
from widgets.views.trials.watching import Experiment


class Histogram(ExperimentView):
    """How a number varies. With `reach`, it shades the results at least that big and says how common they are.

    `bag` is drawn as the bag that the items leave. The axis goes at least as far as `up_to`.
    """

    def __init__(
        self,
        experiment: Experiment,
        label: str,
        *,
        unit: str = "run",
        reach: float | None = None,
        seed: int | None = None,
        bag: Any = None,
        up_to: float = 0,
    ) -> None:
        super().__init__(experiment, unit, seed, bag)
        self._label, self._reach, self._up_to = label, None if reach is None else _number(reach), _number(up_to)
        self._drawn = ipw.HTML()
        self.chart = Chart(width=900, height=240, name="simulation")
        self._lay_out(self._drawn, self.chart, styled(self.summary, "sl-under-stacks"))

    def _check(self, result: Any) -> None:
        if not is_number(tidy(result)) and not (isinstance(result, Decimal) and result.is_finite()):
            raise StationError(f"The experiment must return a number, not {quote(result)}.")

    def _record(self, result: float) -> None:
        self._last = _number(result)
        self.tallies[self._label][self._last] += 1

    def _draw(self) -> None:
        tally = Counter(self.tallies.get(self._label, ()))
        self._drawn.value = self._latest_run()
        span = f"from {min(tally):.4g} to {max(tally):.4g}" if tally else "no results yet"
        self.chart.show(partial(self._scene, tally), f"{self._label}: {span}.")
        if not tally:
            self.summary.value = ""
            return
        words = f"<p>The latest: <b>{self._last:.4g}</b>."
        if self._reach is None:
            mean = ""
            if self.trials > 1:
                average = tally_estimate(tally)
                mean = f" The mean: <b>{detail(str(average), f'{average.value:,.1f}')}</b>."
            self.summary.value = f"{words}{mean}</p>"
            return
        hits = sum(count for value, count in tally.items() if value >= self._reach)
        share = piles.figures(rate_bar(f"{self._reach:.4g} or more", wilson(hits, self.trials)))
        self.summary.value = f"{words} So far <b>{hits:,} of {self.trials:,}</b> reached the line.</p>{share}"

    def exact_chart(self, chances: Mapping[int, Any]) -> Chart:
        """Exact chances of whole numbers, with this chart's axis and line. Dots follow the shares simulated so far."""
        chart = Chart(width=self.chart.width, height=self.chart.height, name="exact-chances")

        def draw(_: object = None) -> None:
            tally = self.tallies.get(self._label, Counter())
            across = self._plot(tally).x
            heights: dict[float, float] = {at: float(chances[at]) for at in chances if at < (across.high or 0)}
            plot = self._bars(Plot(across, Axis(f"{self._label}: exact chances", 0, percent=True)), heights, 1, True)
            shares = [(value, count / self.trials) for value, count in tally.items()]
            plot.dots(shares, palette.SERIES[1], f"your {how_many(self.trials, self._unit)}", radius=5)
            listed = "; ".join(f"{value}: {percent(chance)}" for value, chance in heights.items())
            chart.draw(plot, f"{plot.y.title}. {listed}.")

        draw()
        self.summary.observe(draw, "value")
        return chart

    def _latest_run(self) -> str:
        trial = self._newest
        hands = piles.hands_picture(trial.hands, self._contents or ())
        if trial.result is None:
            result = f'<span class="sl-muted">Each {escape(self._unit)} will drop a token on to the chart.</span>'
        else:
            result = f'<span class="sl-run-result">{escape(self._label)}: <b>{_number(trial.result):.4g}</b></span>'
        return f'<div class="sl-over-stacks">{self._source(hands, result)}</div>'

    def _frame(self) -> str:
        tally = self.tallies.get(self._label, Counter())
        scene = self._plot(tally).scene(*self.chart.picture["size"])
        return self._latest_run() + piles.columns_picture(scene, self._columns(tally)[0])

    def _in_words(self) -> str:
        return re.sub(
            '<span class="sl-simply">.*?</span>|<div class="sl-scale".*?</div>|<.*?>', " ", self.summary.value
        )

    def _scene(self, tally: Counter[float], width: int, height: int) -> Scene:
        scene, columns = piles.stack_columns(self._plot(tally).scene(width, height), self._columns(tally)[0])
        scene.add(*(shape for column in columns.values() for shape in column))
        return scene

    def _columns(self, tally: Counter[float]) -> tuple[dict[float, int], float, bool]:
        """The count at the middle of each column, from left to right; their width; and whether they are whole."""
        reach, most = self._reach, max(tally, default=0)
        spread = most - min(tally, default=0)
        whole = all(value % 1 == 0 for value in tally) and spread < 200
        width = 1 if whole else max(spread, most / 2, 1) / 30
        if reach and reach > width and not whole:
            width = reach / ceil(reach / width)  # So that no bar lies across 0.
        origin = -0.5 if whole else reach or 0  # So that no bar lies across the line.
        bars: Counter[float] = Counter()
        for value, count in tally.items():
            bars[origin + ((value - origin) // width + 0.5) * width] += count
        return dict(sorted(bars.items())), width, whole

    def _plot(self, tally: Counter[float]) -> Plot:
        reach = self._reach
        bars, width, whole = self._columns(tally)
        ends = [0, *bars, reach or 0, 2 * (reach or 0), self._up_to]
        high = 5 * ceil(max(ends) / 5) if whole and max(ends) > 6 else max(ends)  # So that it seldom moves.
        margin = 0.75 * width  # Too little for a tick at −1.
        plot = Plot(
            Axis(
                self._label, min(ends) - margin, high * 1.02 + margin, whole=whole, names=None if tally or reach else {}
            ),
            Axis(
                f"{self._label}: a count of {how_many(tally.total(), self._unit)}",
                0,
                max([8, *bars.values()]) * 1.05,
                whole=True,
            ),
        )
        return self._bars(plot, bars, width, whole)

    def _bars(self, plot: Plot, bars: Mapping[float, float], width: float, whole: bool) -> Plot:
        reach = self._reach
        short = {place: count for place, count in bars.items() if reach is not None and place < reach}
        plot.bars(short, width * 0.84, pale=True)
        plot.bars({place: count for place, count in bars.items() if place not in short}, width * 0.84)
        if reach is not None:
            plot.rule(f"{reach:.4g} or more", x=ceil(reach) - 0.5 if whole else reach, paint=palette.WARM)
        return plot


def _number(number: Any) -> float:
    """As it was meant, so that 0.7 + 0.1 reaches a line at 0.8. A whole number stays one."""
    number = tidy(number)
    return int(number) if isinstance(number, int) else float(as_fraction(number))
