"""A distribution as a cell shows it: in plain text, as a chart and a table, or as a pandas table.

The chart has no paper, and takes the colour of its words from the page, light or dark.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape
from math import gcd
from typing import TYPE_CHECKING, Any

from station.chance.bars import Bins, are_numbers, bins_for, likeliest, round_number, without_tails
from station.words import how_many, percent

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 40
IN_VIEW = 16  # Rows. A longer table scrolls.
MOST_BARS = 150
LONGEST_NAME = 80
COUNTABLE = 10_000  # Nobody could count the cases of a fraction with a denominator this big.
PAINT, RULE = "#5b76e8", "rgba(128,136,160,.35)"  # Both stand out from white and from black.

STYLE = (
    "<style>"
    ".sl-chances table{margin:0!important;border-collapse:collapse;table-layout:auto!important;width:100%;"
    "font-size:1em!important;color:inherit!important;font-variant-numeric:tabular-nums}"
    ".sl-chances tr{background:none!important}"
    ".sl-chances td,.sl-chances th{padding:.15em .5em!important;text-align:right;white-space:nowrap!important;"
    f"border:0!important;border-bottom:1px solid {RULE}!important}}"
    ".sl-chances .sl-names tr>:first-child{text-align:left}"
    ".sl-chances .sl-long tr>:first-child{white-space:normal!important;overflow-wrap:anywhere;min-width:7em}"
    f".sl-chances text{{fill:currentColor}}.sl-chances polyline{{stroke:{RULE}}}"
    "</style>"
)


def value_text(value: Any) -> str:
    """A value as people write it: "red, blue" for a pair of draws."""
    return (", ".join(map(str, value)) or "nothing") if type(value) is tuple else str(value)


def fraction_text(number: Fraction) -> str:
    """The fraction, or a decimal if its digits are too many to read."""
    return str(number) if number.denominator < 10**9 else f"≈ {float(number):.4g}"


def chance_frame(chances: Mapping[Any, Fraction]) -> pd.DataFrame:
    """Fractions become floats, since pandas can neither plot nor round them."""
    import pandas as pd

    values = [float(value) if isinstance(value, Fraction) else value for value in chances]
    return pd.DataFrame({"value": values, "chance": [float(chance) for chance in chances.values()]})


@dataclass(frozen=True)
class Display:
    """Each value has a weight out of `total`, and `name` writes it. The `notes` go underneath."""

    weights: Mapping[Any, int]
    total: int
    name: Callable[[Any], str]
    notes: list[str]

    def text(self) -> str:
        listed = likeliest(self.weights, MOST_ROWS)
        rows = [(value_text(v), fraction_text(Fraction(self.weights[v], self.total)), self.weights[v]) for v in listed]
        left, middle = (max((len(str(row[column])) for row in rows), default=0) for column in (0, 1))
        lines = [f"{value:<{left}}  {chance:>{middle}}  {self._percent(ways):>6}" for value, chance, ways in rows]
        rest = [f"… and {self._left_out(listed)}"] if len(listed) < len(self.weights) else []
        return "\n".join([*lines, *rest, *self.notes])

    def html(self) -> str:
        """Numbers get columns on a number line, beside their table. Other values get a bar in each row of theirs."""
        chart, listed = self._chart(), likeliest(self.weights, MOST_ROWS)
        table = self._table(listed, with_bars=not chart) if listed else ""
        rest = [f"Scroll the table for all {len(listed)} rows."] if len(listed) > IN_VIEW else []
        if len(listed) < len(self.weights):
            rest = [f"The table scrolls through {len(listed)} values. It leaves out {self._left_out(listed)}."]
        notes = "".join(f"<div>{escape(note)}</div>" for note in [*self.notes, *rest])
        return (
            f'<div class="sl-chances" style="max-width:{58 if chart else 40}em;line-height:1.4">{STYLE}'
            f'<div style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:.8em 2em">{chart}{table}</div>'
            f'<div style="margin-top:.6em">{notes}</div></div>'
        )

    def _percent(self, weight: int) -> str:
        return percent(Fraction(weight, self.total))

    def _left_out(self, listed: list[Any]) -> str:
        rest = sum(self.weights.values()) - sum(self.weights[value] for value in listed)
        more = how_many(len(self.weights) - len(listed), "more value")
        return f"{more}, none likelier than these, with {self._percent(rest)} in all"

    def _table(self, listed: list[Any], with_bars: bool) -> str:
        """Every fraction has the same denominator, as it was counted: 6/36 beside 5/36."""
        unit = 1 if self.total < COUNTABLE else gcd(self.total, *self.weights.values())
        out_of, tallest, rows = self.total // unit, max(self.weights.values()), []
        for value in listed:
            weight, name = self.weights[value], self.name(value)
            cells = [escape(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…")]
            if out_of < COUNTABLE:
                cells.append(f"{weight // unit}/{out_of}" if out_of > 1 else "1")
            cells.append(f"<b>{self._percent(weight)}</b>")
            if with_bars:
                shape = f"height:.9em;min-width:1px;width:{weight / tallest:.1%};border-radius:0 3px 3px 0"
                cells.append(f'<div style="{shape};background:{PAINT}"></div>')
            rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
        head = f'<th>value</th><th colspan="{2 if out_of < COUNTABLE else 1}">chance</th>'
        head += '<td style="width:30%"></td>' if with_bars else ""
        kind = "sl-names" if with_bars else ""
        if any(len(self.name(value)) > 12 for value in listed):
            kind += " sl-long"
        height = "max-height:22em;" if len(listed) > IN_VIEW else ""
        return (
            f'<div class="{kind}" tabindex="0" role="group" aria-label="The chance of each value" '
            f'style="flex:1 1 auto;{height}overflow:auto"><table><tr>{head}</tr>{"".join(rows)}</table></div>'
        )

    def _chart(self) -> str:
        if len(self.weights) < 2 or not are_numbers(self.weights):
            return ""
        few = len(self.weights) <= MOST_ROWS
        shown = list(self.weights) if few else without_tails(self.weights)
        bins, heights = bins_for(shown, MOST_BARS), Counter[int]()
        if few and bins.each > 1:
            return ""  # Such as prizes of 0, 5 and 10,000, which would be lost along a line.
        for value in shown:
            heights[bins.index(value)] += self.weights[value]
        ends = [self.name(value) for value in (min(self.weights), max(self.weights))]
        about = f"Each bar takes in a range of {_number(bins.width)}. " if bins.each > 1 else ""
        if len(shown) < len(self.weights):
            about += f"The values run from {ends[0]} to {ends[1]}; the rarest are not drawn."
        chances = {index: Fraction(weight, self.total) for index, weight in heights.items()}
        svg = _columns(bins, chances, f"A bar chart of the chances from {ends[0]} to {ends[1]}")
        under = f'<div style="font-size:.9em;text-align:center">{escape(about)}</div>'
        return f'<div style="flex:999 1 18em;min-width:0;max-width:38em">{svg}{under}</div>'


def _columns(bins: Bins, chances: Mapping[int, Fraction], told: str) -> str:
    """Bars stand at 0, 1, 2 … and are named by their values, which a float may not hold."""
    from station.drawing.axis import Axis
    from station.drawing.plot import Plot
    from station.drawing.scene import Polygon, box

    bars = max(chances) + 1
    names = {index: _number(bins.low(index)) for index in range(bars)}
    stride = round_number(bars * (max(map(len, names.values())) + 1) / 34)
    if bins.width.numerator == 1 and bars / 12 <= bins.width.denominator <= bars / 3 and bins.width < 1:
        stride = bins.width.denominator  # Among thirds, say, the whole numbers are the ones to name.
    ticks = {float(index): name for index, name in names.items() if bins.low(index) // bins.width % stride == 0}
    plot = Plot(Axis("", -0.5, bars - 0.5, names=ticks), Axis("", 0, percent=True))
    for index, chance in chances.items():
        name = f"from {names[index]}" if bins.each > 1 else names[index]
        outline = box(index, float(chance) / 2, 0.84, float(chance))
        plot.add([Polygon(outline, PAINT, about=f"{name}: {percent(chance)}")])
    return replace(plot.scene(480, 240), paper="").to_svg(told)


def _number(number: Fraction) -> str:
    """Short for a tick: 1,000 and 2.5, but 1/3."""
    if number.denominator == 1:
        return f"{number.numerator:,}"
    return str(number) if 10**6 % number.denominator and number.denominator < 100 else f"{float(number):.8g}"
