"""Pinned design A against the design on the bench, B."""

from html import escape

from station.analysis import Comparison, Results
from station.analysis.playtest import measures
from station.design.differences import differences
from widgets.frame import markup
from widgets.games.cards import figure
from widgets.workbench.runs import Trial


def changes(a: Trial, b: Trial) -> str:
    """The rules, and the bots, that differ."""
    rows = differences(a.variant, b.variant)
    if tuple(a.bots) != tuple(b.bots):
        rows.append(("Bots", ", ".join(a.bots), ", ".join(b.bots)))
    if not rows:
        return "<p>A and B are the same so far. Change a rule to see what it does.</p>"

    def cell(text: str) -> str:
        return f"<pre>{escape(text)}</pre>" if "\n" in text else escape(text)

    return markup.table(["What differs", "A (pinned)", "B (now)"], [map(cell, each) for each in rows])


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


def comparison(a: Results, b: Results) -> str:
    rows = measures(a, b)
    found = {measure.name: measure.compare(a, b, len(rows)) for measure in rows}
    table = markup.table(
        ["", "A", "B", "B − A", "B is"],
        [(name, figure(each.a), figure(each.b), gap(each), verdict(each)) for name, each in found.items()],
    )
    return f'<div class="sl-compare">{table}</div><p class="sl-muted">{corrected(len(rows), b.planned)}</p>'
