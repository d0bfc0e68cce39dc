"""One option swept as a curve, or two as a heat map."""

import time
from functools import partial
from html import escape
from statistics import median
from typing import Any

import ipywidgets as ipw
from pydantic import BaseModel

from station.analysis import Estimate, Results
from station.analysis.figures import POINTS, Figure, figures, other_games
from station.analysis.plan import Trial, fill_seats
from station.analysis.sweeping import Point, Sweep, row_of, rows_as_csv, variants_of
from station.core.registry import entry_of
from station.design.differences import in_words
from station.drawing import palette
from station.drawing.axis import Axis, Scale
from station.drawing.plot import Plot
from station.drawing.scene import Polygon, Polyline, box
from station.errors import StationError, VariantError
from station.formats.checking import validated
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.files import Download
from widgets.frame.panel import Notice, row, set_menu, show, styled
from widgets.games.cards import figure
from widgets.workbench.bench import Bench

MOST_VALUES = 12
MOST_COLUMNS = 7  # Of a heat map on a phone. With more, it is turned on its side.
_BLUES = ("#eef1fc", "#d9e0f9", "#c0cbf4", "#a3b3ee", "#8b9ee9", "#4d67d8", "#3551d1", "#263c9f", "#1b2a70")


def _sweepable(variant: Any) -> dict[str, tuple[str, list[Any]]]:
    """Each key that can be swept: its title, and some values to begin with."""
    found, highest = {}, entry_of(variant).own_rules.highest(variant)
    for key, option in variant.options().items():
        if option.choices:
            found[key] = (option.title, list(option.choices))
        else:
            low, high = option.low, min(highest.get(key, option.high), 3 * option.default or option.high)
            steps = {low + round((high - low) * n / 6) for n in range(7)}
            steps.remove(min(steps, key=lambda step: abs(step - variant.option(key))))  # The design's own value is one.
            found[key] = (option.title, sorted({*steps, variant.option(key)}))
    return found | entry_of(variant).sweepable(variant)


class SweepChoice(BaseModel):
    """The form as it is kept."""

    vary: tuple[tuple[str, str], tuple[str, str]] = (("", ""), ("", ""))  # Each key, or "", with its values as typed.
    show: str = ""


class SweepPage(ipw.VBox):
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._known: dict[str, tuple[str, list[Any]]] = {}
        self._game = ""
        self._choices: dict[str, SweepChoice] = {}  # For each game whose form has been changed.
        self.menus = [ipw.Dropdown(description="Vary"), ipw.Dropdown(description="and")]
        self.values = [ipw.Text(description="over", continuous_update=False) for _ in self.menus]
        lines = []
        for menu, values in zip(self.menus, self.values, strict=True):
            bench.watch(menu, partial(self._pick, values))
            bench.watch(values, self._edited)
            lines.append(row(menu, styled(values, "sl-values")))
        self.measure = bench.watch(ipw.Dropdown(description="Show"), self._edited)
        self.status, self.chart, self.numbers = Notice(), Chart(height=300, width=780, name="sweep"), ipw.HTML()
        self.csv = Download("Download the sweep as CSV")
        super().__init__([*lines, row(self.measure), self.status, self.chart, self.numbers, self.csv])

    def written(self) -> dict[str, Any]:
        return {game: each.model_dump() for game, each in self._choices.items()}

    def read(self, data: Any) -> None:
        self._choices = validated(dict[str, SweepChoice], data, VariantError, "In the design's sweep, {}")

    def _pick(self, values: ipw.Text, key: str) -> None:
        with self._bench.quietly():
            values.value = self._usual_values(key)
        self._edited(key)

    def _edited(self, _: object) -> None:
        first, second = ((menu.value or "", box.value) for menu, box in zip(self.menus, self.values, strict=True))
        self._choices[self._game] = SweepChoice(vary=(first, second), show=self.measure.value or "")
        self._bench.changed()

    def _usual_values(self, key: str) -> str:
        return ", ".join(map(in_words, self._known[key][1])) if key else ""

    def follow(self, variant: Any) -> Figure:
        """Offer this design's options and measures, keeping what was chosen where it still applies."""
        self._known, self._game = _sweepable(variant), variant.game
        choice = self._choices.get(variant.game, SweepChoice())
        titled = [(title, key) for key, (title, _) in self._known.items()]
        menus = ((titled, entry_of(variant).first_sweep), ([("nothing else", ""), *titled], ""))
        with self._bench.quietly():
            for which, (options, usual) in enumerate(menus):
                key, typed = choice.vary[which]
                if key not in self._known:
                    key, typed = usual, self._usual_values(usual)
                set_menu(self.menus[which], options, key)
                self.values[which].value = typed
                show(self.values[which], bool(key))
            others = other_games(variant, [menu.value for menu in self.menus])
            offered = {figure.title: figure for figure in figures(variant, *others).values()}
            set_menu(self.measure, offered, choice.show if choice.show in offered else next(iter(offered)))
        return offered[self.measure.value]

    def _vary(self) -> dict[str, list[str]]:
        if self.menus[0].value == self.menus[1].value:
            raise StationError("Choose two different options, or “nothing else”.")
        words = {"on": "true", "off": "false"}
        vary = {
            menu.value: [words.get(w.strip(), w.strip()) for w in box.value.split(",") if w.strip()]
            for menu, box in zip(self.menus, self.values, strict=True)
            if menu.value
        }
        if any(len(values) > MOST_VALUES for values in vary.values()):
            raise StationError(f"Keep to {MOST_VALUES} values of each option, with commas between them.")
        return vary

    def clear(self) -> None:
        self.chart.clear()
        self.csv.withdraw()
        self.status.clear()
        self.numbers.value = ""

    async def run(self, trial: Trial, results: Results) -> None:
        measure = self.follow(results.variant)
        try:
            typed = variants_of(trial.variant, self._vary())
            points = list({tuple(point[0].values()): point for point in typed}.values())  # 6 and 06 are one value.
            if not all(measure.suits(variant) for _, variant in points):
                raise StationError(f"Some of these games have no figure “{measure.title}”. Show something else.")
        except StationError as error:
            self.status.say(str(error), "bad")
            return
        done: list[Point] = []
        found: list[Estimate] = []
        drawn = time.monotonic()
        for settings, variant in points:
            self.status.say(f"Playing point {len(done) + 1} of {len(points)}…")
            here = trial._replace(variant=variant, bots=fill_seats(trial.bots, variant.players))
            done.append(Point(settings, await self._bench.runs.play(here)))
            found.append(await self._bench.runs.figure(measure, here))
            if len(done) == len(points) or time.monotonic() > drawn + 1.5:
                self._show(measure, [each for each, _ in points], found)
                drawn = time.monotonic()
        self.status.clear()
        rows = Sweep(done, len(points)).rows()
        if self.measure.index:  # Any figure but the headline gets rows of its own, under its title.
            rows += [row_of(point.settings, measure.title, "all", e) for point, e in zip(done, found, strict=True)]
        self.csv.offer("sweep.csv", rows_as_csv(rows) or "")

    def _show(self, measure: Figure, settings: list[dict[str, Any]], found: list[Estimate]) -> None:
        titles = [self._known[key][0] for key in settings[0]]
        axes = [list(dict.fromkeys(each[key] for each in settings)) for key in settings[0]]
        rows = [
            [*map(in_words, point.values()), figure(e, measure.unit)] for point, e in zip(settings, found, strict=False)
        ]
        draw = _curve if len(axes) == 1 else _heat_map
        alt = f"{measure.title} against {' and '.join(titles)}. The table below has the numbers."
        name, plotted = measure.title, found
        if measure.unit == POINTS:
            name = f"{name},{POINTS}"
            plotted = [Estimate(100 * e.value, 100 * e.low, 100 * e.high, e.n, False) for e in found]
        head = [*titles, f"{measure.title} (95% interval, n = {found[0].n:,} each)"]
        self.chart.draw(draw(name, titles, axes, plotted), alt)
        self.numbers.value = markup.table(map(escape, head), rows)


def _curve(name: str, titles: list[str], axes: list[list[Any]], found: list[Estimate]) -> Plot:
    values, numeric = axes[0], all(type(value) is int for value in axes[0])
    amounts = Axis(f"{name} (n = {found[0].n:,} each)", percent=found[0].is_rate)
    intervals: list[list[tuple[float, float]]]  # Each from its low end, by its estimate, to its high end.
    if not numeric:
        plot = Plot.of_names(titles[0], list(map(in_words, values)), amounts)
        intervals = [[(each.low, y), (each.value, y), (each.high, y)] for y, each in enumerate(found)]
    else:
        names = {value: in_words(value) for value in sorted(values)}
        log = 0 < min(values) <= max(values) / 100 and median(values) < max(values) / 5  # As in 1, 10, 100.
        plot = Plot(Axis(titles[0], names=names, log=log), amounts)
        intervals = [[(x, each.low), (x, each.value), (x, each.high)] for x, each in zip(values, found, strict=False)]
    plot.add([Polyline(interval, palette.INTERVAL, 7) for interval in intervals], "95% interval")
    points = sorted(middle for _, middle, _ in intervals)
    plot.line(points if numeric else [], palette.ACCENT)
    plot.dots(points, palette.ACCENT)
    return plot


def _heat_map(name: str, titles: list[str], axes: list[list[Any]], found: list[Estimate]) -> Plot:
    """Its shades span the intervals, so that noise makes no strong pattern."""
    step = -1 if len(axes[0]) > max(len(axes[1]), MOST_COLUMNS) else 1
    (columns, rows), heading = titles[::step], f"{name}{', %' if found[0].is_rate else ''} (n = {found[0].n:,} each)"
    across, up = (
        Axis(title, -0.5, len(values) - 0.5, names=dict(enumerate(map(in_words, values))))
        for title, values in zip((columns, f"{heading}. Rows: {rows}"), axes[::step], strict=True)
    )
    reach = (each.value + side * 2 * each.margin for each in found for side in (-1, 0, 1))
    plot, shades = Plot(across, up), Scale(Axis(), reach)
    for index, each in enumerate(found):
        (x, y), shade = divmod(index, len(axes[1]))[::step], _BLUES[int(shades.part(each.value) * len(_BLUES))]
        plot.add([Polygon(box(x, y, 1, 1), shade, palette.PAPER, 2)])
        plot.note(x, y, f"{100 * each.value:.0f}" if each.is_rate else f"{each.value:.3g}", palette.ink_on(shade))
    return plot
