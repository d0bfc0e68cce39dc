"""Pinned design A against the design on the bench, B."""

from html import escape

from station.analysis import Comparison, Results
from station.analysis.figures import POINTS
from station.analysis.plan import Trial
from station.analysis.playtest import compare_seat_gaps, measures
from station.design.differences import differences
from widgets.frame import markup
from widgets.games.cards import figure


def changes(a: Trial, b: Trial) -> str:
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


def comparison(a: Results, b: Results) -> str:
    rows = measures(a, b)
    count = len(rows) + 1
    found = {measure.name: measure.compare(a, b, count) for measure in rows}
    cells = [(name, figure(each.a), figure(each.b), gap(each), verdict(each)) for name, each in found.items()]
    seats = compare_seat_gaps(a, b, count)
    cells.insert(1, (seats.what, figure(seats.a, POINTS), figure(seats.b, POINTS), gap(seats), verdict(seats)))
    table = markup.table(["", "A", "B", "B − A", "B is"], cells)
    return f'<div class="sl-compare">{table}</div><p class="sl-muted">{corrected(count, b.planned)}</p>'
