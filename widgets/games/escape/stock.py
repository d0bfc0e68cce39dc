"""What is in Station Escape's bag, as HTML: each colour's hazard, its candies, their number and their chance."""

from fractions import Fraction
from html import escape

from station.drawing import palette
from station.drawing.scene import svg_of
from station.escape.state import EscapePosition
from widgets.frame import markup
from widgets.games.counts import short_percent
from widgets.games.escape.hazards import hazard

ROWS, COLUMNS = 3, 30  # The most candies of one colour that are drawn. A larger bag has bars.


def stock_html(position: EscapePosition, odds: bool) -> str:
    variant, total = position.variant, sum(position.bag.values())
    most = max([*variant.bag.values(), *position.bag.values()])
    odds = odds and total > 0
    rows = ""
    for colour in variant.colours:
        count, paint = position.bag.get(colour, 0), palette.candy_colour(colour)
        icon = f'<svg viewBox="-23 -23 46 46" aria-hidden="true">{svg_of(hazard(variant, colour, (0, 0), 18))}</svg>'
        name = f"<b>{escape(variant.kind_of.get(colour, 'neutral'))}</b> <small>{escape(colour)}</small>"
        heap = _candies(count, most, paint) if most <= ROWS * COLUMNS else markup.bar(count / most, paint, wide=True)
        chance = f"<td>{escape(short_percent(Fraction(count, total)))}</td>" if odds else ""
        rows += f'<tr><th scope="row"><div>{icon}<span>{name}</span></div></th>'
        rows += f"<td>{heap}</td><td>{count:,}</td>{chance}</tr>"
    head = f'<th colspan="3">Candies in the bag: {total:,}</th>' + ("<th>Chance</th>" if odds else "")
    return f'<table class="sl-in-bag"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


def _candies(count: int, most: int, paint: str) -> str:
    """One dot for each, in up to three rows. A dot is a dash of no length, with round ends."""
    rows = 1 if most <= 12 else 2 if most <= 40 else ROWS
    lengths = (len(range(row, count, rows)) for row in range(rows))
    lines = "".join(f"M5 {5 + 10 * row}h{10 * length - 9}" for row, length in enumerate(lengths) if length)
    dots = (f'<path d="{lines}" stroke="{ink}" stroke-width="{size}"/>' for ink, size in (("#0006", 9), (paint, 7.6)))
    return (
        f'<svg viewBox="0 0 {(120, 200, 10 * COLUMNS)[rows - 1]} {10 * rows}" aria-hidden="true" '
        f'preserveAspectRatio="xMinYMid" stroke-linecap="round" stroke-dasharray="0 10">{"".join(dots)}</svg>'
    )
