"""Small pieces of HTML that many views share. Whatever is passed in as text is escaped."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from html import escape
from inspect import cleandoc
from typing import Any

from station.drawing.palette import candy_colour
from station.words import percent, whole_percent
from widgets.frame.maths import mathml

LONG = 1000  # A fraction with a denominator so large is a detail.


def bar(
    share: float | Fraction,
    paint: str = "",
    *,
    band: tuple[float, float] | None = None,
    tick: float | None = None,
    wide: bool = False,
) -> str:
    """A strip from 0 to 100% to stand beside a figure, filled as far as `share`. A `band` shows an interval."""
    parts = []
    if share:
        colour = f";background:{paint}" if paint else ""
        parts.append(f'<span style="width:{float(share):.2%}{colour}"></span>')
    if band:
        parts.append(f'<u style="left:{band[0]:.2%};width:{band[1] - band[0]:.2%}"></u>')
    if tick is not None:
        parts.append(f'<i style="left:{tick:.2%}"></i>')
    classes = "sl-bar sl-strip" if wide else "sl-bar"
    return f'<span class="{classes}" aria-hidden="true">{"".join(parts)}</span>'


def detail(html: str, simply: str = "") -> str:
    """What a young reader sees only after "Show the details", with what they see in its place. Both are HTML."""
    return f'<span class="sl-detail">{html}</span>' + (simply and f'<span class="sl-simply">{simply}</span>')


def chance(value: Fraction) -> str:
    """An exact probability as fraction, percentage and picture."""
    fraction = detail(f"<b>{value}</b>") if value.denominator >= LONG else f"<b>{value}</b>"
    return f'<span class="sl-chance">{fraction} <span>{percent(value)}</span> {bar(value)}</span>'


def estimate(rate: Any) -> str:
    """An estimated probability with a picture of its 95% interval. Decimals, the interval's ends and n are details."""
    figure = detail(f"<b>{percent(rate.value)}</b>", f"<b>{whole_percent(rate.value)}</b>")
    interval = f"{percent(rate.low)} to {percent(rate.high)}, n = {rate.n:,}"
    return (
        f'<span class="sl-chance">{figure} {bar(rate.value, band=(rate.low, rate.high))}</span> '
        f'<span class="sl-muted sl-detail">({interval})</span>'
    )


def candy(colour: str, label: str | None = None) -> str:
    """A dot of the candy's colour, and its name."""
    return f'<span class="sl-dot" style="background:{candy_colour(colour)}"></span>{escape(label or colour)}'


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A table that scrolls sideways on a small screen. The cells are HTML: escape any user's text first."""
    top = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="sl-scroll"><table class="sl-data"><thead><tr>{top}</tr></thead>{body}</table></div>'


def markdown(text: str) -> str:
    """Markdown, without any HTML of its own. It may be indented, as in a function, and have TeX between `$` signs."""
    return str(_markdown_reader()(cleandoc(text)))


def literal(text: str) -> str:
    """One line of a user's text, as Markdown that shows just what they typed."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


@cache
def _markdown_reader() -> Any:
    import mistune

    reader: Any = mistune.create_markdown(escape=True, plugins=["table", "math"])
    reader.renderer.register("inline_math", lambda _, tex: mathml(tex))
    reader.renderer.register("block_math", lambda _, tex: mathml(tex, "block"))
    return reader
