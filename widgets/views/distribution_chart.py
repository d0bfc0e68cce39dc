"""A distribution as bars, with an event shaded and, if wanted, simulated trials on top."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from html import escape
from math import gcd
from typing import Any

import ipywidgets as ipw

from station.chance.distribution import Distribution, value_text
from station.chance.draws import draw_hand
from station.chance.estimates import wilson
from station.errors import StationError, TooLargeError
from station.escape.bag import draws
from station.escape.exact import Lifetime, lifetime, try_lifetime
from station.words import counted, percent
from widgets.frame import markup, theme
from widgets.frame.axis import Axis
from widgets.frame.charts import Chart
from widgets.frame.panel import row, show, styled
from widgets.frame.plot import Plot
from widgets.views.chance_view import TrialView
from widgets.views.parts import HELD_BACK, exact, fact, facts

FAINT = 2000  # The chart's ends leave out values that are this many times rarer than the mode.
MOST_BARS = 300
MOST_NAMES = 24
COUNTABLE = 10_000  # A chance with a denominator this big shows as a percentage alone.


class DistributionChart(TrialView):
    """A chamber's lifetime, the number of one colour in `n` draws, or any distribution.

        DistributionChart("classic", shade=(5, 8), simulate=True)       # the lifetime; also contents=[…]
        DistributionChart("classic", colour="blue", n=12, replacement=True, shade=(4, None))
        DistributionChart("classic", of=lambda variant: …, label="Score")
        DistributionChart(Distribution(range(1, 7)), shade=lambda face: face % 2 == 0)

    `shade` is a pair of ends, which a slider can move (None for no end), or any event. `simulate=True` adds buttons
    that play the lifetime or the draws out candy by candy; those trials show even before the reveal.
    `figures=False` shows the chart alone, with no slider and no figures beside it.
    `distribution` is what is drawn, `exact` the chance of what is shaded, and `seen` the trials' results.
    """

    def __init__(
        self,
        source: Any = "classic",
        *,
        shade: Any = None,
        colour: str | None = None,
        n: int | None = None,
        contents: Any = None,
        of: Callable[[Any], Distribution] | None = None,
        label: str | None = None,
        replacement: bool | None = None,
        simulate: bool = False,
        revealed: bool = True,
        seed: int | None = None,
        height: int = 300,
        figures: bool = True,
    ) -> None:
        super().__init__(source, revealed, seed)
        if (colour is None) != (n is None):
            raise StationError('To count a colour, give both it and the number of draws: colour="blue", n=12.')
        if simulate and (of or isinstance(source, Distribution)):
            raise StationError("Only a lifetime or a number of one colour can be simulated. Leave out simulate=True.")
        self._colour, self._n, self._contents, self._of = colour, n or 0, contents, of
        self._label, self._replacement, self._simulate = label, replacement, simulate
        self._ends = shade if isinstance(shade, tuple) and len(shade) == 2 else None
        self._event = None if self._ends else shade
        self.slider = ipw.IntRangeSlider(description="Shade", continuous_update=False)
        self.slider.observe(self._slid, "value")
        show(self._control(self.slider, fresh=False), self._ends is not None)
        self.summary, self.chart = ipw.HTML(), Chart(name="distribution", height=height, lazy=True)
        parts = [ipw.VBox([self.chart, row(self.slider)]), self.summary]
        body = styled(ipw.Box(parts), "sl-aside") if figures else self.chart
        self._begin([self._buttons("Simulate")] if simulate else [], [body])

    def _read(self, source: Any) -> Any:
        return source if isinstance(source, Distribution) else super()._read(source)

    def _work_out(self) -> None:
        super()._work_out()
        self.seen: Counter[Any] = Counter()
        self._rules = self.variant
        if isinstance(self.variant, Distribution):
            self.distribution, self._name = self.variant, "Value"
        else:
            if self._replacement is not None:
                self._rules = self.variant.replace(replacement=self._replacement)
            if self._of:
                self.distribution, self._name = self._of(self._rules), "Value"
            elif self._colour:
                self.distribution = draws(self._rules, self._n, count=self._colour)
                self._name = f"Number of {self._colour} in {counted(self._n, 'draw')}"
            else:
                self.distribution, self._name = lifetime(self._rules, self._contents), "Draws until it collapses"
        values = list(self.distribution)
        if not values:
            raise StationError("With this bag the chamber never collapses, so there is nothing to draw.")
        self._whole = all(type(value) is int for value in values)
        if self._whole:
            floor = max(self.distribution.values()) / FAINT
            clear = [value for value in values if self.distribution[value] >= floor]
            values = [value for value in values if clear[0] <= value <= clear[-1]]
        if len(values) > (MOST_BARS if self._whole else MOST_NAMES):
            raise TooLargeError(f"{len(values):,} bars are too many to read. Group the values with .map(…).")
        self._values = values
        if self._ends:
            if not self._whole:
                raise StationError("Only whole numbers can be shaded between two ends. Give shade a function.")
            ends = [end for end in self._ends if end is not None]
            low, high = int(min([values[0], *ends])), int(max([values[-1], *ends]))
            with self.slider.hold_trait_notifications():
                self.slider.min, self.slider.max = low, high
            self.slider.value = tuple(
                far if end is None else end for end, far in zip(self._ends, (low, high), strict=True)
            )

    def _slid(self, change: Any) -> None:
        if not self._updating:  # A handle at the end of the slider also takes in the rare values beyond it.
            low, high = change.new
            self._ends = (None if low == self.slider.min else low, None if high == self.slider.max else high)
            self._ends = (low, high) if low == high else self._ends

    def _trial(self) -> bool:
        if not self._simulate:
            raise StationError("This chart has no trials. Make it with simulate=True.")
        if self._colour:
            hand = draw_hand(self._rules.bag, self._n, self._rules.rules.replacement, self._rng)
            self.seen[hand.count(self._colour)] += 1
        else:
            self.seen[try_lifetime(self._rules, self._contents, self._rng)] += 1
        return True

    def _shaded(self, value: Any) -> bool:
        if self._ends and value is not None:
            low, high = self._ends
            return (low is None or low <= value) and (high is None or value <= high)
        return value is not None and self._event is not None and bool(self.distribution.matches(self._event)(value))

    @property
    def exact(self) -> Fraction:
        return self.distribution.chance(self._shaded)

    def _shade_name(self) -> str:
        if not self._ends:
            return getattr(self._event, "name", "the shaded bars")
        low, high = self._ends
        if None in self._ends:
            return "any value" if low == high else f"{high} or fewer" if low is None else f"{low} or more"
        return f"exactly {low}" if low == high else f"{low} to {high}"

    def _show(self) -> None:
        chances, mean, found = self.distribution, self._mean(), []
        if self._ends or self._event is not None:
            name = self._shade_name()
            chance = exact(self.exact) if self.exact.denominator < COUNTABLE else f"<b>{percent(self.exact)}</b>"
            found.append(fact(f"Exact chance of {name}", chance if self.revealed else HELD_BACK))
            if self.trials:
                hits = sum(count for value, count in self.seen.items() if self._shaded(value))
                found.append(
                    fact(f"Simulated: {hits:,} of {self.trials:,}", markup.estimate(wilson(hits, self.trials)))
                )
        if self.revealed and mean is not None:
            found.append(fact("Mean", f"<b>{mean:.2f}</b>", f"standard deviation {chances.sd:.2f}"))
        if self.revealed:
            highest = max(chances.values())
            top = [value_text(value) for value in chances if chances[value] == highest]
            if len(top) <= 3:
                found.append(fact("Likeliest", f"<b>{escape(' or '.join(top))}</b>", percent(highest)))
        if self.revealed and isinstance(chances, Lifetime):
            causes = [f"{cause} <b>{percent(chance)}</b>" for cause, chance in chances.causes.items()]
            rest = f"It still holds: {percent(chances.remaining)}" if chances.remaining > 1e-9 else ""
            found.append(fact("Collapses by", ", ".join(causes), rest))
        self.summary.value = facts(*found)
        show(self.slider, self._ends is not None and (self.revealed or self.trials > 0))
        listed = "; ".join(f"{value_text(value)}: {percent(chances[value])}" for value in self._values[:40])
        alt = f"{self._label or self._name}. " + (listed if self.revealed else f"{self.trials:,} simulated trials")
        self.chart.draw(self._numbers_plot() if self._whole else self._names_plot(), f"{alt}.")

    def _mean(self) -> float | None:
        try:
            return float(self.distribution.mean) if self._whole else None
        except StationError:
            return None

    def _bar(self, plot: Plot, value: Any, place: float, height: float, width: float) -> None:
        shaded, any_shade = self._shaded(value), bool(self._ends) or self._event is not None
        plot.bars({place: height}, 0.84 * width, self._shade_name() if shaded else "", pale=any_shade and not shaded)

    def _numbers_plot(self) -> Plot:
        seen = {value: count / self.trials for value, count in self.seen.items() if value is not None}
        heights = {value: float(self.distribution[value]) for value in self._values} if self.revealed else seen
        step = (gcd(*(value - self._values[0] for value in heights)) or 1) if self.revealed else 1
        spread = [*seen, *(heights if self.revealed else [0, 10])]
        plot = Plot(
            Axis(self._label or self._name, min(spread) - 0.8 * step, max(spread) + 0.8 * step, whole=True),
            Axis("Chance" if self.revealed else "Share of trials", 0, percent=True),
        )
        for value, height in heights.items():
            self._bar(plot, value, value, height, step)
        if self.revealed:
            plot.dots(seen.items(), theme.SERIES[1], "simulated", radius=6 if len(heights) < 40 else 4)
            if (mean := self._mean()) is not None:
                plot.rule(f"mean {mean:.2f}", x=mean)
        return plot

    def _names_plot(self) -> Plot:
        names = [value_text(value) for value in self._values]
        plot = Plot.of_names(self._label or self._name, names, Axis("Chance", 0, percent=True))
        for place, value in enumerate(self._values if self.revealed else []):
            chance = float(self.distribution[value])
            self._bar(plot, value, place, chance, 0.9)
            plot.note(chance, place, percent(chance), align="start")
        return plot
