"""Chances as a table shows them: a percentage, a picture, and a fraction that could have been counted."""

from fractions import Fraction

from station.words import percent, whole_percent
from widgets.frame import markup

COUNTABLE = 1_000  # The most hands for which a fraction shows unasked.


def short_percent(chance: Fraction) -> str:
    """Short enough for large type. The unlikely is never 0%, nor the likely 100%."""
    return "<1%" if 0 < 100 * chance < 1 else ">99%" if 99 < 100 * chance < 100 else whole_percent(chance)


def ways_html(ways: int, total: int, *, fraction: bool = True) -> str:
    """As HTML. The fraction is never cancelled, so its two numbers are the counts."""
    chance, counts = Fraction(ways, total), f" <span>{ways:,}/{total:,}</span>" if fraction else ""
    return f'<span class="sl-chance"><b>{percent(chance)}</b> {markup.bar(chance)}{counts}</span>'


def chance_cell(ways: int, total: int) -> str:
    """For a table's cell, where what cannot happen is a quiet 0."""
    return ways_html(ways, total, fraction=total <= COUNTABLE) if ways else '<span class="sl-muted">0</span>'
