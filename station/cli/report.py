"""The workbench's report as text, for `station simulate --report`."""

from typing import Any

from station.analysis import Estimate, Results, simulate
from station.analysis.bot_panel import panel_trials, panel_warnings
from station.analysis.figures import brief, figures, headline_figures
from station.analysis.plan import Trial
from station.analysis.summary import summary
from station.formats.tables import as_text


def numbers(estimate: Estimate) -> dict[str, Any]:
    low, high = (estimate.low, estimate.high) if estimate.has_interval else (None, None)
    return {"value": estimate.value, "low": low, "high": high, "n": estimate.n}


class TextReport:
    """It plays the further games that skill and the panel of bots need."""

    def __init__(self, results: Results, workers: int | None) -> None:
        trial = Trial(results.variant, results.bots, results.games, results.seed)

        def play(each: Trial) -> Results:
            if each == trial:
                return results
            played = simulate(each.variant, bots=each.bots, games=each.games, seed=each.seed, workers=workers)
            if not played.complete:
                raise KeyboardInterrupt  # Ctrl+C ended only that run, and was meant for them all.
            return played

        self._summary, self._headlines = summary(results), headline_figures(results.variant)
        self._found = {
            figure: figure.read(*map(play, figure.report_trials(trial))) for figure in figures(results.variant).values()
        }
        self._panel = {name: play(each) for name, each in panel_trials(trial).items()}

    def to_dict(self) -> dict[str, Any]:
        return {
            "summary": self._summary,
            "figures": {figure.key: numbers(found) for figure, found in self._found.items()},
            "panel": {
                name: {figure.key: numbers(figure.read(results)) for figure in self._headlines}
                for name, results in self._panel.items()
            },
            "warnings": panel_warnings(self._panel),
        }

    def __str__(self) -> str:
        rows = [(figure.key, figure.title, brief(found, figure.unit)) for figure, found in self._found.items()]
        panel = [
            (name, *(brief(figure.read(results), figure.unit) for figure in self._headlines), f"{results.games:,}")
            for name, results in self._panel.items()
        ]
        warnings = "".join(f"\nDepends on the bots. {warning}" for warning in panel_warnings(self._panel))
        heading = ("bots", *(figure.title for figure in self._headlines), "games")
        tables = as_text([("figure", "", "value (95% interval)"), *rows]), as_text([heading, *panel])
        return "\n\n".join([self._summary + warnings, *tables])
