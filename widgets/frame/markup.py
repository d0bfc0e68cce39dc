"""Small pieces of HTML that many views share. Whatever is passed in as text is escaped."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from html import escape
from inspect import cleandoc
from typing import Any

from station.drawing.palette import candy_colour
from station.words import percent
from widgets.frame.maths import mathml


def bar(high: float | Fraction, low: float | Fraction = 0, *, tinted: bool = False) -> str:
    """A strip from 0 to 100%, filled from `low` to `high`. With `tinted`, the part below `low` is pale."""
    width = f"max({float(high - low):.2%},2px)" if high else "0"
    below = f'<span style="width:{float(low):.2%};opacity:.45"></span>' if tinted else ""
    fill = f'<span style="left:{float(low):.2%};width:{width}"></span>'
    return f'<span class="sl-bar" aria-hidden="true">{below}{fill}</span>'


def chance(value: Fraction) -> str:
    """An exact probability as fraction, percentage and picture."""
    return f'<span class="sl-chance"><b>{value}</b> <span>{percent(value)}</span> {bar(value)}</span>'


def estimate(rate: Any) -> str:
    """An estimated probability with its 95% interval, its n and a picture of the interval."""
    interval = f"{percent(rate.low)} to {percent(rate.high)}, n = {rate.n:,}"
    return (
        f'<span class="sl-chance"><b>{percent(rate.value)}</b> {bar(rate.high, rate.low, tinted=True)}</span> '
        f'<span class="sl-muted">({interval})</span>'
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


@cache
def _markdown_reader() -> Any:
    import mistune

    reader: Any = mistune.create_markdown(escape=True, plugins=["table", "math"])
    reader.renderer.register("inline_math", lambda _, tex: mathml(tex))
    reader.renderer.register("block_math", lambda _, tex: mathml(tex, "block"))
    return reader
