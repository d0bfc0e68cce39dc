"""Chances as bars, one under another.

A `Bar` is one line: `Bar("Fire", 0.25, "25.0%", before="1/4 = ")`. `rate_bar` makes the bar of an estimate, and
`bar.words` says a bar as text. `BarChart` is the `Chart` of some bars:

    chart = BarChart([rate_bar("Fire", wilson(5, 20))], title="How often", note="The tick is the share so far.")
    chart.show_bars(other_bars, title, note)      # later; `chart.clear()` shows nothing

It takes `Chart`'s keywords: `name=None` for no downloads, and `buttons_only=True` for only those.
`Chances` is a bar chart that a notebook makes from a dict.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from station.chance.estimates import Estimate
from station.drawing import palette
from station.drawing.bars import Bar, bars_scene
from station.words import percent, percents
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import styled


class BarChart(Chart):
    """Unless it is given a `name`, its downloads take that of the title, or else of the first bar."""

    paper = palette.PAPER

    def __init__(self, bars: Sequence[Bar] = (), title: str = "", note: str = "", **options: Any) -> None:
        super().__init__(**{"width": 1000, **options})
        self._names_itself = "name" not in options
        if bars:
            self.show_bars(bars, title, note)

    def show_bars(self, bars: Sequence[Bar], title: str = "", note: str = "") -> None:
        if self._names_itself and bars:
            self.name = "-".join(re.findall(r"\w+", (title or bars[0].name).lower())[:6]) or "chart"
        sentences = [f"{each}." for each in (title, *(bar.words for bar in bars)) if each]
        alt = " ".join([*sentences, note]).strip()
        self.show(lambda width, _: bars_scene(bars, width, title, note, self.paper), alt)


class Chances(BarChart):
    """Exact chances under their names, each as fraction, percentage and picture. `out_of` stops any cancelling."""

    paper = palette.WASH

    def __init__(self, chances: Mapping[str, Fraction], out_of: int | None = None) -> None:
        bars = []
        for name, chance in chances.items():
            fraction = f"{chance} = " if chance.denominator < 10**4 else ""
            if out_of and out_of % chance.denominator == 0:
                fraction = f"{chance * out_of}/{out_of} = "
            bars.append(Bar(str(name), float(chance), percent(chance), before=fraction))
        super().__init__(bars)
        styled(self, "sl", "sl-card")  # In a notebook it is in no panel.


def rate_bar(name: str, rate: Estimate) -> Bar:
    """An estimated chance: its interval as a band, with a tick at the estimate."""
    low, high = max(rate.low, 0), min(rate.high, 1)
    value, least, most = percents(rate.value, low, high)
    interval = f" ({least} to {most}, n = {rate.n:,})"
    return Bar(name, high, value, after=interval, low=low, mark=rate.value, paint=palette.INTERVAL)
