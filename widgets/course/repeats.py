"""Running an experiment 1, 100 or 10,000 times. An experiment is any function of a `random.Random`."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from html import escape
from math import ceil
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.chance.estimates import Estimate, tally_estimate, wilson
from station.words import counted, percent
from widgets.course.forms import bar_chart, lines, strip
from widgets.course.saved_views import SavedView, checked
from widgets.frame import theme
from widgets.frame.axis import Axis
from widgets.frame.charts import Chart
from widgets.frame.panel import row, styled
from widgets.frame.plot import Plot
from widgets.frame.trials import TrialRunner

Experiment = Callable[[random.Random], Any]
MOST_KEPT = 100_000  # Runs that are made again when saved work comes back.
Saved = tuple[int, Annotated[int, Field(ge=0, le=MOST_KEPT)]]


def rate_line(label: str, rate: Estimate) -> tuple[str, str, str]:
    """An estimated chance as one of `lines`: its interval as a band, with a tick at the estimate."""
    low, high = max(rate.low, 0), min(rate.high, 1)
    interval = f'<span class="sl-muted">({percent(low)} to {percent(high)}, n = {rate.n:,})</span>'
    return label, strip(high, low, rate.value), f"<b>{percent(rate.value)}</b> {interval}"


class Estimates(ipw.HTML):
    """Estimated chances under their names, each with its interval and n."""

    def __init__(self, rates: Mapping[str, Estimate]) -> None:
        super().__init__(bar_chart([rate_line(name, rate) for name, rate in rates.items()]))


class Repeats(SavedView):
    """The buttons. Only the seed and the number of runs are kept, which give the same results again."""

    def __init__(self, experiment: Experiment, unit: str, seed: int | None) -> None:
        super().__init__()
        self._experiment, self._unit, self._first_seed = experiment, unit, seed
        self._runner = TrialRunner(self, self._add, self._update)
        self.tallies: dict[str, Counter[Any]] = defaultdict(Counter)
        self._start(seed)
        self.summary = styled(ipw.HTML(), "sl-summary")
        self._count = ipw.HTML()
        buttons = [
            self.button(f"Run {times:,}", partial(self.run, times), primary=True, repeatable=True)
            for times in (1, 100, 10_000)
        ]
        self.controls = row(*buttons, self.button("Clear", self.clear), self._count)

    def run(self, times: int) -> None:
        self.store([self._seed, min(self.runs + self._runner.owed + times, MOST_KEPT)])
        self._runner.ask(times)

    def clear(self) -> None:
        if wanted := self.runs + self._runner.owed:
            self.discard("Before Clear", f"A simulation of {counted(wanted, self._unit)}")
        self._start(self._rng.getrandbits(32))
        self.store([self._seed, 0])
        self._update()

    def restore(self, data: Any) -> None:
        """Replace all that the view holds with saved data, or with a fresh start if that is None."""
        seed, runs = (self._first_seed, 0) if data is None else checked(Saved, data)
        self._start(seed)
        self.notice.clear()
        self._update()
        if runs:
            self._runner.ask(runs)

    def _start(self, seed: int | None) -> None:
        self._runner.cancel()
        self._seed = random.getrandbits(32) if seed is None else seed
        self._rng, self.runs = random.Random(self._seed), 0
        self.tallies.clear()

    def _add(self, turns: Iterable[int]) -> None:
        for _ in turns:
            self.record(self._experiment(self._rng))
            self.runs += 1

    def _update(self) -> None:
        self._count.value = f'<span class="sl-muted">{counted(self.runs, self._unit)} so far</span>'
        self.report()

    def record(self, result: Any) -> None:
        raise NotImplementedError

    def report(self) -> None:
        raise NotImplementedError


class Rates(Repeats):
    """How often things happen. The experiment returns a dict, from each thing's name to one of these:

    True or False; None if this run does not count; a list of several True or False; a share to be averaged;
    or a text, which is shown for the latest run.
    """

    def __init__(self, experiment: Experiment, *, unit: str = "run", seed: int | None = None) -> None:
        super().__init__(experiment, unit, seed)
        self.arrange(styled(ipw.VBox([self.controls, self.notice, self.summary]), "sl-card", "sl-repeats"))

    def _start(self, seed: int | None) -> None:
        super()._start(seed)
        self._latest: dict[str, str] = {}
        self._averaged: set[str] = set()

    def record(self, result: dict[str, Any]) -> None:
        for name, value in result.items():
            if isinstance(value, str):
                self._latest[name] = value
                continue
            self.tallies[name].update(value if isinstance(value, list) else [] if value is None else [value])
            if isinstance(value, float):
                self._averaged.add(name)

    def rate(self, name: str) -> Estimate:
        tally = self.tallies[name]
        if name in self._averaged:
            return replace(tally_estimate(tally).within(0, 1), is_rate=True)
        return wilson(tally[True], tally.total())

    def report(self) -> None:
        rows = [
            rate_line(name, self.rate(name)) if tally else (name, strip(0), "no run has counted yet")
            for name, tally in self.tallies.items()
        ]
        latest = "".join(f"<p>{escape(name)}: {escape(text)}</p>" for name, text in self._latest.items())
        key = '<p class="sl-muted">The tick is the share so far. The true chance is very likely inside the band.</p>'
        self.summary.value = latest + bar_chart(rows) + key if self.runs else ""


class Histogram(Repeats):
    """How a number varies. With `reach`, it shades the results at least that big and says how common they are."""

    def __init__(
        self,
        experiment: Experiment,
        label: str,
        *,
        unit: str = "run",
        reach: float | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(experiment, unit, seed)
        self._label, self._reach = label, reach
        self.chart = Chart(height=250, name="simulation")
        self.arrange(styled(ipw.VBox([self.controls, self.notice, self.chart, self.summary]), "sl-card", "sl-repeats"))

    def record(self, result: float) -> None:
        self.tallies[self._label][result] += 1
        self._last = result

    def report(self) -> None:
        tally = Counter(self.tallies[self._label])
        if not tally:
            self.chart.clear()
            self.summary.value = ""
            return
        self.chart.draw(self._plot(tally), f"{self._label}: from {min(tally):.4g} to {max(tally):.4g}.")
        words = f"<p>The latest: <b>{self._last:.4g}</b>."
        if self._reach is None:
            mean = f" The mean: <b>{tally_estimate(tally)}</b>." if self.runs > 1 else ""
            self.summary.value = f"{words}{mean}</p>"
            return
        hits = sum(count for value, count in tally.items() if value >= self._reach)
        share = lines([rate_line(f"{self._reach:.4g} or more", wilson(hits, self.runs))])
        self.summary.value = f"{words} So far <b>{hits:,} of {self.runs:,}</b> reached the line.</p>{share}"

    def _plot(self, tally: Counter[float]) -> Plot:
        reach = self._reach
        spread = max(tally) - min(tally)
        whole = all(value % 1 == 0 for value in tally) and spread < 200
        width = 1 if whole else max(spread, max(tally) / 2, 1) / 30
        if reach and reach > width and not whole:
            width = reach / ceil(reach / width)  # So that no bar lies across 0.
        origin = -0.5 if whole else reach or 0  # So that no bar lies across the line.
        bars: Counter[float] = Counter()
        for value, count in tally.items():
            bars[origin + ((value - origin) // width + 0.5) * width] += count
        ends = [0, *bars, reach or 0]
        plot = Plot(
            Axis(self._label, min(ends) - width, max(ends) * 1.05 + width, whole=whole),
            Axis(f"{self._unit.capitalize()}s", 0, whole=True),
        )
        short = {place: count for place, count in bars.items() if reach is not None and place < reach}
        plot.bars(short, width * 0.84, pale=True)
        name = "" if reach is None else f"{reach:.4g} or more"
        plot.bars({place: count for place, count in bars.items() if place not in short}, width * 0.84, name)
        if reach is not None:
            plot.rule("", x=ceil(reach) - 0.5 if whole else reach, paint=theme.WARM)
        return plot
