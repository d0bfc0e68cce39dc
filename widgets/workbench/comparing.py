"""The Compare tab: pinned design A against the design on the bench, B."""

from collections.abc import Callable
from html import escape

import ipywidgets as ipw

from station.analysis import Comparison, Results
from station.analysis.figures import compared_figures
from station.analysis.plan import Trial
from station.design.differences import differences
from widgets.frame import markup
from widgets.frame.panel import row
from widgets.games.cards import figure
from widgets.workbench.runs import Runs


class ComparePage(ipw.VBox):
    def __init__(self, pin: ipw.Button, runs: Runs) -> None:
        self._runs = runs
        self.changes, self.table = ipw.HTML(), ipw.HTML()
        super().__init__([row(pin), self.changes, self.table])

    def clear(self) -> None:
        self.changes.value = self.table.value = ""

    async def run(self, pinned: Trial | None, trial: Trial, show: Callable[[Results], object]) -> None:
        """`show` gets the results of the bench's own design as they come."""
        if pinned is None or pinned.variant.game != trial.variant.game:
            other = "The pinned design is of the other game. " if pinned else ""
            self.changes.value = f"<p>{other}Pin a design as A, then change anything. The design on the bench is B.</p>"
            await self._runs.play(trial, show)
            return
        self.changes.value = _changes(pinned, trial)
        a = await self._runs.play(pinned)

        def show_both(b: Results) -> None:
            show(b)
            self.table.value = _comparison(a, b)

        await self._runs.play(trial, show_both)


def _changes(a: Trial, b: Trial) -> str:
    """The rules, and the bots, that differ."""
    rows = differences(a.variant, b.variant)
    if tuple(a.bots) != tuple(b.bots):
        rows.append(("Bots", ", ".join(a.bots), ", ".join(b.bots)))
    if not rows:
        return "<p>A and B are the same so far. Change a rule to see what it does.</p>"

    head = ["What differs", f"A (pinned): {escape(a.variant.title)}", f"B (now): {escape(b.variant.title)}"]
    return markup.table(head, [map(cell, each) for each in rows])


def cell(rule: str) -> str:
    """A drawing keeps its lines, with signs that need no knowledge of variant files."""
    return f"<pre>{escape(rule.translate(str.maketrans('#.o', '■·◎')))}</pre>" if "\n" in rule else escape(rule)


def gap(found: Comparison) -> str:
    """B less A, with its interval."""
    value, low, high = (found.format(n) for n in (found.difference.value, found.difference.low, found.difference.high))
    unit = " points" if found.difference.is_rate else ""
    return f'<b>{value}{unit}</b> <span class="sl-muted">({low} to {high})</span>'


def verdict(found: Comparison) -> str:
    sign = {"higher": "▲ ", "lower": "▼ "}.get(found.verdict or "", "")
    return f'<span class="sl-verdict{" sl-clear" if sign else ""}">{sign}{found.verdict or "waiting…"}</span>'


def corrected(rows: int, games: int) -> str:
    return (
        f"Both sides play the same {games:,} seeds. Verdicts wait until all those games are in, and the intervals of "
        f"the differences are widened for {rows} comparisons, so the chance of any false verdict is at most 5%."
    )


def _comparison(a: Results, b: Results) -> str:
    rows, cells = compared_figures(a, b), []
    for each in rows:
        found = each.compare(a, b, rows=len(rows))
        cells.append((each.title, figure(found.a, each.unit), figure(found.b, each.unit), gap(found), verdict(found)))
    table = markup.table(["", "A", "B", "B − A", "B is"], cells)
    return f'<div class="sl-compare">{table}</div><p class="sl-muted">{corrected(len(rows), b.planned)}</p>'
