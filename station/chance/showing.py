"""A distribution as a cell shows it: in plain text, or as a chart and a table.

The chart is plain HTML, so it fits any width, and takes the colour of its words from the page, light or dark.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import gcd
from typing import Any

from station.chance.bars import Bins, are_numbers, bins_for, likeliest, round_number, without_tails
from station.words import how_many, percent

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
    "</style>"
)


def value_text(value: Any) -> str:
    """A value as people write it: "red, blue" for a pair of draws."""
    return (", ".join(map(str, value)) or "nothing") if type(value) is tuple else str(value)


def fraction_text(number: Fraction) -> str:
    """The fraction, or a decimal if its digits are too many to read."""
    return str(number) if number.denominator < 10**9 else f"≈ {float(number):.4g}"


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
        head = f'<th>value</th><th colspan="{1 + (out_of < COUNTABLE)}">chance</th>'
        head += '<td style="width:30%"></td>' if with_bars else ""
        kind = "sl-names" * with_bars + " sl-long" * any(len(self.name(value)) > 12 for value in listed)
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
        ends = [escape(self.name(value)) for value in (min(self.weights), max(self.weights))]
        about = f"Each bar takes in a range of {_number(bins.width)}. " if bins.each > 1 else ""
        if len(shown) < len(self.weights):
            about += f"The values run from {ends[0]} to {ends[1]}; the rarest are not drawn."
        return (
            '<div style="flex:999 1 18em;min-width:0">'
            f'<div role="img" aria-label="A bar chart of the chances from {ends[0]} to {ends[1]}" '
            f'style="font-size:.9em;padding:.8em 1.2em 0 3.2em">{self._columns(bins, heights)}</div>'
            f'<div style="font-size:.9em;text-align:center">{about}</div></div>'
        )

    def _columns(self, bins: Bins, heights: Counter[int]) -> str:
        bars, tallest = max(heights) + 1, max(heights.values()) / self.total
        level = round_number(tallest * 1e6 / 5) / 1e6  # From one line across to the next.
        top = max(tallest, level)
        lines = "".join(
            f'<div style="position:absolute;left:0;right:0;bottom:{k * level / top:.1%};border-top:1px solid {RULE}">'
            f'<span style="position:absolute;right:100%;top:-.75em;padding-right:.4em;white-space:nowrap">'
            f"{k * level * 100:.4g}%</span></div>"
            for k in range(int(top / level + 1e-9) + 1)
        )
        longest = max(len(_number(bins.low(index))) for index in range(bars))
        stride, columns, ticks = round_number(bars * (longest + 1) / 34), [], []
        if bins.width.numerator == 1 and bars / 12 <= bins.width.denominator <= bars / 3 and bins.width < 1:
            stride = bins.width.denominator  # Among thirds, say, the whole numbers are the ones to name.
        for index in range(bars):
            name, left = _number(bins.low(index)), f"position:absolute;left:{index / bars:.2%};width:{1 / bars:.2%}"
            if weight := heights[index]:
                tip = f"{'from ' * (bins.each > 1)}{name}: {self._percent(weight)}"
                columns.append(
                    f'<div title="{tip}" style="position:absolute;left:{(index + 0.08) / bars:.2%};bottom:0;'
                    f"width:{0.84 / bars:.2%};height:{weight / self.total / top:.1%};background:{PAINT};"
                    'border-radius:3px 3px 0 0"></div>'
                )
            if bins.low(index) // bins.width % stride == 0:
                ticks.append(f'<span style="{left};display:flex;justify-content:center">{name}</span>')
        return (
            f'<div style="position:relative;height:16em">{lines}{"".join(columns)}</div>'
            f'<div style="position:relative;height:1.6em;margin-top:.3em;white-space:nowrap">{"".join(ticks)}</div>'
        )


def _number(number: Fraction) -> str:
    """Short for a tick: 1,000 and 2.5, but 1/3."""
    if number.denominator == 1:
        return f"{number.numerator:,}"
    return str(number) if 10**6 % number.denominator and number.denominator < 100 else f"{float(number):.8g}"
