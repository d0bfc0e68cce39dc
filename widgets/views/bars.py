"""Chances as bars, one under another."""

import re
from collections.abc import Mapping
from fractions import Fraction
from html import escape

import ipywidgets as ipw

from station.chance.estimates import Estimate
from station.words import percent, percents
from widgets.frame import markup
from widgets.frame.files import chart_link
from widgets.frame.panel import styled


def strip(high: float | Fraction, low: float | Fraction = 0, mark: float | None = None) -> str:
    """A wide bar from 0 to 100%, with a tick at `mark`."""
    tick = "" if mark is None else f'<i style="left:{mark:.2%}"></i>'
    return f'<div class="sl-strip">{markup.bar(high, low)}{tick}</div>'


def lines(rows: list[tuple[str, str, str]]) -> str:
    """Rows of a label, a picture and a figure. The label is text; the others are HTML."""
    cells = "".join(
        f"<div><b>{escape(label)}</b>{picture}<span>{figure}</span></div>" for label, picture, figure in rows
    )
    return f'<div class="sl-lines">{cells}</div>'


def bar_chart(rows: list[tuple[str, str, str]], title: str = "") -> str:
    """`lines` under any title, with a link to download them under that name, or the name of the first."""
    picture = f'<p class="sl-chart-title">{escape(title)}</p>' * bool(title) + lines(rows)
    words = re.findall(r"\w+", (title or (rows[0][0] if rows else "")).lower())
    return picture + chart_link(picture, "frame/course", "-".join(words[:6]) or "chart")


class Chances(ipw.HTML):
    """Exact chances under their names, each as fraction, percentage and picture. `out_of` stops any cancelling."""

    def __init__(self, chances: Mapping[str, Fraction], out_of: int | None = None) -> None:
        rows = []
        for name, chance in chances.items():
            fraction = f"{chance} = " if chance.denominator < 10**4 else ""
            if out_of and out_of % chance.denominator == 0:
                fraction = f"{chance * out_of}/{out_of} = "
            rows.append((name, strip(chance), f"{fraction}<b>{percent(chance)}</b>"))
        super().__init__(bar_chart(rows))
        styled(self, "sl", "sl-card", "sl-exact")  # In a notebook it is in no panel.


def rate_line(label: str, rate: Estimate) -> tuple[str, str, str]:
    """An estimated chance as one of `lines`: its interval as a band, with a tick at the estimate."""
    low, high = max(rate.low, 0), min(rate.high, 1)
    figure = '<b>{}</b> <span class="sl-muted">({} to {}, n = {:,})</span>'
    return label, strip(high, low, rate.value), figure.format(*percents(rate.value, low, high), rate.n)
