"""Running an experiment 1, 100 or 10,000 times. An experiment is any function of a `random.Random`."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from math import ceil, isfinite
from typing import Annotated, Any

import ipywidgets as ipw
from pydantic import Field

from station.chance.estimates import Estimate, tally_estimate, wilson
from station.errors import StationError, quote
from station.escape.bag import bag_variant
from station.words import counted, percent, percents
from widgets.course import piles
from widgets.course.forms import bar_chart, lines, strip
from widgets.course.saved_views import SavedView, checked
from widgets.course.watching import Experiment, WatchedRun, watch_trial
from widgets.frame import theme
from widgets.frame.axis import Axis
from widgets.frame.charts import Chart
from widgets.frame.files import chart_link
from widgets.frame.film import Film
from widgets.frame.panel import row, styled
from widgets.frame.plot import Plot
from widgets.frame.scene import Scene
from widgets.frame.trials import TrialRunner
from widgets.views.parts import pouch

MOST_KEPT = 100_000  # Runs that are made again when saved work comes back.
Saved = tuple[int, Annotated[int, Field(ge=0, le=MOST_KEPT)]]
ALONE, IN_A_ROW = (1.7,), (0.95, 0.55, 0.3)  # Seconds for each run that is played out, before the rest rain in.
RAIN_SECONDS = 0.18


def rate_line(label: str, rate: Estimate) -> tuple[str, str, str]:
    """An estimated chance as one of `lines`: its interval as a band, with a tick at the estimate."""
    low, high = max(rate.low, 0), min(rate.high, 1)
    figure = '<b>{}</b> <span class="sl-muted">({} to {}, n = {:,})</span>'
    return label, strip(high, low, rate.value), figure.format(*percents(rate.value, low, high), rate.n)


class Estimates(ipw.HTML):
    """Estimated chances under their names, each with its interval and n. The title is in the download too."""

    def __init__(self, rates: Mapping[str, Estimate], title: str = "") -> None:
        super().__init__(bar_chart([rate_line(name, rate) for name, rate in rates.items()], title))
        self.add_class("sl")  # In a notebook it may be in no panel.


class Repeats(SavedView):
    """The buttons, and the film of each press. Only the seed and the number of runs are kept, which give the rest."""

    def __init__(self, experiment: Experiment, unit: str, seed: int | None, bag: Any = None) -> None:
        super().__init__()
        self._style.value = theme.style_sheet("course", "piles")
        self._experiment, self._unit, self._first_seed = experiment, unit, seed
        self._bag = None if bag is None else dict(bag_variant(bag).bag)
        self._example = (
            WatchedRun()
        )  # The last run that was watched. It decides the layout, even before any has counted.
        self._to_play: list[float] = []  # Seconds for each of the next runs, which are played out in full.
        self._runner = TrialRunner(self, self._add, self._update, paced=False)
        self._film = Film(self.guard(self._look_ahead))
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
        self._film.cut()
        self._filming = self._film.seen
        self._to_play = list(ALONE if times == 1 else IN_A_ROW) if self._filming else []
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

    def _lay_out(self, *pictures: ipw.Widget) -> None:
        screen = styled(ipw.VBox([*pictures, self._film]), "sl-filmed")
        self.arrange(styled(ipw.VBox([self.controls, screen, self.notice]), "sl-card", "sl-repeats"))

    def _start(self, seed: int | None) -> None:
        self._runner.cancel()
        self._film.cut()
        self._seed = random.getrandbits(32) if seed is None else seed
        self._rng, self.runs = random.Random(self._seed), 0
        self.tallies.clear()
        self._trial = WatchedRun()
        self._ahead: WatchedRun | None = None
        self._to_play = []
        self._filming, self._filmed = False, 0

    def _look_ahead(self) -> None:
        """Make the first run early and hold it back, to learn which empty piles to show, and which bag."""
        if self._example.result is None and not self.runs + self._runner.owed:
            with suppress(Exception):  # It will fail again, and say so, when a button is pressed.
                rng = random.Random(self._seed)
                self._ahead, self._rng = self._try(rng, watched=True), rng
                self._update()

    def _try(self, rng: random.Random, *, watched: bool) -> WatchedRun:
        trial = watch_trial(self._experiment, rng, self._bag or ()) if watched else WatchedRun(self._experiment(rng))
        self._check(trial.result)
        if watched:
            self._example = trial
        return trial

    def _add(self, turns: Iterable[int]) -> None:
        try:
            for owed in turns:
                self._add_one(last=owed == 1)
        except Exception:  # Show the runs that worked, and do not leave the rest for the next press.
            self._runner.owed = 0
            self._update()
            raise

    def _add_one(self, *, last: bool) -> None:
        seconds = self._to_play.pop(0) if self._to_play else 0
        self._trial, self._ahead = self._ahead or self._try(self._rng, watched=last or seconds > 0), None
        if seconds:
            self._film.play("draw", self._frame(), seconds * (0.7 if self._trial.hands else 0.3))
        self.record(self._trial.result)
        self.runs += 1
        if seconds:
            self._film.play("drop", self._frame(), seconds * 0.3)
            self._filmed = self.runs

    def _update(self) -> None:
        if self._filming and self.runs > self._filmed:
            self._film.play("rain", self._frame(), RAIN_SECONDS)
            self._filmed = self.runs
        so_far = f"{counted(self.runs, self._unit)} so far"
        self._count.value = f'<span class="sl-muted">{so_far}</span>'
        if self._filming or not self._runner.owed:
            self.report()
        if self._filming and not self._runner.owed:
            self._film.announce(f"{so_far}. {self._in_words()}")

    @property
    def _colours(self) -> list[str]:
        return list(self._bag or self._example.bag or ())

    def _source(self, *beside: str) -> str:
        """The bag, if there are candies, with whatever has come out of it."""
        bag = pouch(self._bag or self._example.bag) if self._bag or self._example.hands else ""
        return f'<div class="sl-from-bag">{bag}<div>{"".join(beside)}</div></div>' if bag or any(beside) else ""

    def _check(self, result: Any) -> None:
        """Refuse a result that cannot be recorded."""

    def _frame(self) -> str:
        """The picture as it stands, for the film."""
        return ""

    def _in_words(self) -> str:
        return ""

    def record(self, result: Any) -> None:
        raise NotImplementedError

    def report(self) -> None:
        raise NotImplementedError


class Rates(Repeats):
    """How often things happen. The experiment returns a dict, from each thing's name to one of these:

    True or False; None if this run does not count; a list of several True or False; a share to be averaged;
    or a text, which is shown for the latest run. `bag` is drawn as the bag that the candies leave.
    """

    def __init__(self, experiment: Experiment, *, unit: str = "run", seed: int | None = None, bag: Any = None) -> None:
        super().__init__(experiment, unit, seed, bag)
        self._empty = ipw.HTML()
        self._lay_out(self._empty, self.summary)
        Rates.report(self)  # Not a subclass's own, which is not ready yet.

    def _start(self, seed: int | None) -> None:
        super()._start(seed)
        self._latest: dict[str, str] = {}
        self._averaged: set[str] = set()
        self._aside: Counter[str] = Counter()

    def _check(self, result: Any) -> None:
        if not hasattr(result, "items"):
            raise StationError(f'The experiment must return a dict, such as {{"Fire": True}}, not {quote(result)}.')

    def record(self, result: dict[str, Any]) -> None:
        for name, value in result.items():
            if isinstance(value, str):
                self._latest[name] = value
                continue
            self.tallies[name].update(value if isinstance(value, list) else [] if value is None else [value])
            self._aside[name] += value is None
            if isinstance(value, float):
                self._averaged.add(name)

    def rate(self, name: str) -> Estimate:
        tally = self.tallies[name]
        if name in self._averaged:
            return replace(tally_estimate(tally).within(0, 1), is_rate=True)
        return wilson(tally[True], tally.total())

    def report(self) -> None:
        picture, names = self._frame(), self._names()
        if not self.runs:
            self._empty.value, self.summary.value = f'{picture}<div class="sl-under-piles"></div>', ""
            return
        key = '<p class="sl-muted">The tick is the share so far. The true chance is very likely inside the band.</p>'
        title = f"<h3>How often it happened in {escape(counted(self.runs, self._unit))}</h3>"
        file = "-".join(re.findall(r"\w+", names[0].lower() if names else "")[:6]) or "chart"
        link = chart_link(f'{title}<div class="sl-rates">{self._rows(WatchedRun())}</div>{key}', "course piles", file)
        self._empty.value, self.summary.value = "", f'{picture}<div class="sl-under-piles">{key}{link}</div>'

    def _names(self) -> list[str]:
        coming = [name for name, value in (self._example.result or {}).items() if not isinstance(value, str)]
        return list(dict.fromkeys([*self.tallies, *coming]))

    def _frame(self) -> str:
        trial = self._trial
        texts = self._latest | {name: text for name, text in (trial.result or {}).items() if isinstance(text, str)}
        latest = [f'<p class="sl-run-result">{escape(name)}: {escape(text)}</p>' for name, text in texts.items()]
        beside = bool(self._example.hand_for_each(len(self._names())))
        hands = "" if beside else piles.hands_picture(trial.hands, self._colours)
        layout = " sl-own-hands" * beside + " sl-bag-only" * (beside and not latest)
        rows = f'<div class="sl-rates sl-with-latest">{self._rows(trial)}</div>'
        return f'<div class="sl-piles{layout}">{self._source(hands, *latest)}{rows}</div>'

    def _rows(self, trial: WatchedRun) -> str:
        """Each name with its figures, what this trial gave for it, and its piles."""
        names, result, rows = self._names() or [""], trial.result or {}, []
        most = piles.CANDIES_BESIDE[min(len(names), 4)]
        hands = [piles.hand_picture(hand, self._colours, most) for hand in trial.hand_for_each(len(names))]
        sets_aside = any(value is None for value in (self._example.result or {}).values())
        trays = piles.trays([self._piles(name) for name in names], sets_aside=sets_aside)
        for name, hand, tray in zip(names, hands or [""] * len(names), trays, strict=True):
            _, band, figure = self._line(name)
            verdict = piles.verdict(result[name]) if name in result else ""
            rows.append(
                f'<div class="sl-rate">'
                f'<div class="sl-rate-figures"><b>{escape(name)}</b><span>{figure}</span>{band}</div>'
                f'<div class="sl-outcome">{hand}{verdict}</div>{tray}</div>'
            )
        return "".join(rows)

    def _piles(self, name: str) -> piles.Piles:
        tally = self.tallies.get(name, Counter())
        if name in self._averaged and tally:
            return piles.Piles(tally.total(), 0, self._aside[name], self.rate(name).value)
        return piles.Piles(tally[True], tally.total() - tally[True], self._aside[name])

    def _line(self, name: str) -> tuple[str, str, str]:
        if self.tallies.get(name):
            return rate_line(name, self.rate(name))
        return name, strip(0), '<span class="sl-muted">no run has counted yet</span>'

    def _in_words(self) -> str:
        return " ".join(f"{name}: {re.sub('<.*?>', '', self._line(name)[2])}." for name in self.tallies)


class Histogram(Repeats):
    """How a number varies. With `reach`, it shades the results at least that big and says how common they are.

    `bag` is drawn as the bag that the candies leave. The axis goes at least as far as `up_to`.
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
        self._label, self._reach, self._up_to = label, reach, up_to
        self._drawn = ipw.HTML()
        self.chart = Chart(width=900, height=240, name="simulation")
        self._lay_out(self._drawn, self.chart, styled(self.summary, "sl-under-stacks"))
        Histogram.report(self)  # Not a subclass's own, which is not ready yet.

    def _check(self, result: Any) -> None:
        if not hasattr(result, "__float__") or not isfinite(result):
            raise StationError(f"The experiment must return a number, not {quote(result)}.")

    def record(self, result: float) -> None:
        self.tallies[self._label][result] += 1
        self._last = result

    def report(self) -> None:
        tally = Counter(self.tallies.get(self._label, ()))
        self._drawn.value = self._latest_run()
        span = f"from {min(tally):.4g} to {max(tally):.4g}" if tally else "no results yet"
        self.chart.show(partial(self._scene, tally), f"{self._label}: {span}.")
        if not tally:
            self.summary.value = ""
            return
        words = f"<p>The latest: <b>{self._last:.4g}</b>."
        if self._reach is None:
            mean = f" The mean: <b>{tally_estimate(tally)}</b>." if self.runs > 1 else ""
            self.summary.value = f"{words}{mean}</p>"
            return
        hits = sum(count for value, count in tally.items() if value >= self._reach)
        share = lines([rate_line(f"{self._reach:.4g} or more", wilson(hits, self.runs))])
        self.summary.value = f"{words} So far <b>{hits:,} of {self.runs:,}</b> reached the line.</p>{share}"

    def exact_chart(self, chances: Mapping[int, Any]) -> Chart:
        """Exact chances of whole numbers, with this chart's axis and line. Dots follow the shares simulated so far."""
        chart = Chart(width=self.chart.width, height=self.chart.height, name="exact-chances")

        def draw(_: object = None) -> None:
            tally = self.tallies.get(self._label, Counter())
            across = self._plot(tally).x
            heights: dict[float, float] = {at: float(chances[at]) for at in chances if at < (across.high or 0)}
            plot = self._bars(Plot(across, Axis(f"{self._label}: exact chances", 0, percent=True)), heights, 1, True)
            shares = [(value, count / self.runs) for value, count in tally.items()]
            plot.dots(shares, theme.SERIES[1], f"your {counted(self.runs, self._unit)}", radius=5)
            listed = "; ".join(f"{value}: {percent(chance)}" for value, chance in heights.items())
            chart.draw(plot, f"{plot.y.title}. {listed}.")

        draw()
        self.summary.observe(draw, "value")
        return chart

    def _latest_run(self) -> str:
        trial = self._trial
        hands = piles.hands_picture(trial.hands, self._colours)
        if trial.result is None:
            result = f'<span class="sl-muted">Each {escape(self._unit)} will drop a token on to the chart.</span>'
        else:
            result = f'<span class="sl-run-result">{escape(self._label)}: <b>{trial.result:.4g}</b></span>'
        return f'<div class="sl-over-stacks">{self._source(hands, result)}</div>'

    def _frame(self) -> str:
        tally = self.tallies.get(self._label, Counter())
        scene = self._plot(tally).scene(*self.chart.picture["size"])
        return self._latest_run() + piles.columns_picture(scene, self._columns(tally)[0])

    def _in_words(self) -> str:
        return re.sub("<.*?>", " ", self.summary.value)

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
        plot = Plot(
            Axis(
                self._label, min(ends) - width, high * 1.02 + width, whole=whole, names=None if tally or reach else {}
            ),
            Axis(
                f"{self._label}: a count of {counted(tally.total(), self._unit)}",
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
            plot.rule(f"{reach:.4g} or more", x=ceil(reach) - 0.5 if whole else reach, paint=theme.WARM)
        return plot
