"""How often things happen in a repeated experiment."""

import re
from collections import Counter
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.decimals import tidy
from station.chance.estimates import Estimate, tally_estimate, wilson
from station.chance.exact_numbers import is_number
from station.chance.item_pictures import Signs
from station.drawing.bars import Bar, bars_scene
from station.errors import StationError, quote
from station.words import how_many
from widgets.frame.charts.chart import Chart
from widgets.frame.panel import styled
from widgets.views.bars import rate_bar
from widgets.views.trials import piles
from widgets.views.trials.experiment import ExperimentView
from widgets.views.trials.watching import Experiment

KEY = "The tick is the share so far. The true chance is very likely inside the band."


class Rates(ExperimentView):
    """How often things happen. The experiment returns a dict, from each thing's name to one of these:

    True or False; None if this run does not count; a list of several True or False; a share from 0 to 1, to be
    averaged; or a text, which is shown for the latest run. `bag` is drawn as the bag that the items leave.
    `signs` draws a hazard on a candy, as in `{"orange": "fire"}`.
    """

    def __init__(
        self,
        experiment: Experiment,
        *,
        unit: str = "run",
        seed: int | None = None,
        bag: Any = None,
        signs: Signs = None,
    ) -> None:
        super().__init__(experiment, unit, seed, bag, signs)
        self.chart = Chart(width=900, buttons_only=True)
        self._lay_out(self.summary, styled(ipw.Box([ipw.HTML(piles.KEY), self.chart]), "sl-under-piles"))

    def _start(self, seed: int | None) -> None:
        super()._start(seed)
        self._latest: dict[str, str] = {}
        self._averaged: set[str] = set()
        self._aside: Counter[str] = Counter()

    def _check(self, result: Any) -> None:
        if not hasattr(result, "items"):
            raise StationError(f'The experiment must return a dict, such as {{"Fire": True}}, not {quote(result)}.')
        _read(result)

    def _record(self, result: dict[str, Any]) -> None:
        for name, value in _read(result).items():
            if isinstance(value, str):
                self._latest[name] = value
                continue
            self.tallies[name].update(value if isinstance(value, list) else [] if value is None else [value])
            if value is None:
                self._aside[name] += 1
            if isinstance(value, float):
                self._averaged.add(name)

    def rate(self, name: str) -> Estimate:
        tally = self.tallies[name]
        if name in self._averaged:
            return replace(tally_estimate(tally).within(0, 1), is_rate=True)
        return wilson(tally[True], tally.total())

    def _draw(self) -> None:
        self.summary.value = self._frame()
        if not self.trials:
            self.chart.clear()
        elif not self._owed:
            self._offer_download()

    def _offer_download(self) -> None:
        title = f"How often it happened in {how_many(self.trials, self._unit)}"
        rows = {name: self._piles(name) for name in self._names()}
        bars = [self._bar(name) for name in rows]
        self.chart.name = "-".join(re.findall(r"\w+", next(iter(rows), "").lower())[:6]) or "chart"
        self.chart.show(lambda width, _: piles.add_piles(bars_scene(bars, width, title, KEY), rows), self._in_words())

    def _names(self) -> list[str]:
        coming = [name for name, value in (self._example.result or {}).items() if not isinstance(value, str)]
        return list(dict.fromkeys([*self.tallies, *coming]))

    def _frame(self) -> str:
        trial = self._newest
        texts = self._latest | {name: text for name, text in (trial.result or {}).items() if isinstance(text, str)}
        latest = [f'<p class="sl-run-result">{escape(name)}: {escape(text)}</p>' for name, text in texts.items()]
        beside = bool(self._example.hand_for_each(len(self._names())))
        hands = "" if beside else piles.hands_picture(trial.hands, self._contents or (), self._signs)
        classes = "sl-piles"
        if beside:
            classes += " sl-own-hands" if latest else " sl-own-hands sl-bag-only"
        return f'<div class="{classes}">{self._source(hands, *latest)}<div class="sl-rates">{self._rows()}</div></div>'

    def _rows(self) -> str:
        """Each name with its figures, what the newest run gave for it, and its piles."""
        trial = self._newest
        names, result, rows = self._names() or [""], _read(trial.result or {}), []
        most = piles.CANDIES_BESIDE[min(len(names), 4)]
        among = self._contents or ()
        hands = [piles.hand_picture(hand, among, most, self._signs) for hand in trial.hand_for_each(len(names))]
        sets_aside = any(value is None for value in (self._example.result or {}).values())
        trays = piles.trays([self._piles(name) for name in names], sets_aside=sets_aside)
        for name, hand, tray in zip(names, hands or [""] * len(names), trays, strict=True):
            verdict = piles.verdict(result[name]) if name in result else ""
            outcome = f'<div class="sl-outcome">{hand}{verdict}</div>'
            figures = piles.figures(self._bar(name), self._counted(name))
            rows.append(f'<div class="sl-rate">{figures}{outcome}{tray}</div>')
        return "".join(rows)

    def _counted(self, name: str) -> str:
        yes, no, aside, mean = self._piles(name)
        if mean is not None:
            return "on average"
        one_each = yes + no + aside == self.trials and not isinstance((self._example.result or {}).get(name), list)
        return f"{yes:,} of {how_many(yes + no, self._unit) if one_each else f'{yes + no:,}'},"

    def _piles(self, name: str) -> piles.Piles:
        tally = self.tallies.get(name, Counter())
        if name in self._averaged and tally:
            return piles.Piles(tally.total(), 0, self._aside[name], self.rate(name).value)
        return piles.Piles(tally[True], tally.total() - tally[True], self._aside[name])

    def _bar(self, name: str) -> Bar:
        if self.tallies.get(name):
            return rate_bar(name, self.rate(name))
        return Bar(name, 0, after="no run has counted yet")

    def _in_words(self) -> str:
        return " ".join(f"{self._bar(name).words}." for name in self.tallies)


def _read(result: dict[str, Any]) -> dict[str, Any]:
    """One run's result, with each share as a float, and several answers as a list."""
    return {name: _one_result(name, value) for name, value in result.items()}


def _one_result(name: str, value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, list | tuple):
        if all(isinstance(each, int) and each in (0, 1) for each in map(tidy, value)):
            return list(map(bool, value))
    elif is_number(number := tidy(value)) and 0 <= number <= 1:
        return number if isinstance(number, int) else float(number)
    raise StationError(
        f"{quote(name)} came out as {quote(value)}, and that has no rate. Give True or False, a list of those, or a "
        "share from 0 to 1. For a count, test it, as in count >= 3, or show it with Histogram."
    )
