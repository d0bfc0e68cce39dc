"""Pieces of HTML that the views share. Whatever is passed in as text is escaped."""

from fractions import Fraction
from html import escape

from station.chance.showing import fraction_text
from station.words import percent
from widgets.frame.markup import LONG, bar, detail

HELD_BACK = '<span class="sl-held" aria-label="not shown yet">?</span>'


def exact(chance: Fraction, out_of: int | None = None) -> str:
    """A chance as fraction, percentage and picture. With `out_of`, it starts as it was counted: 10/12 = 5/6."""
    as_ways = f"{int(chance * out_of):,}/{out_of:,} = " if out_of and out_of != chance.denominator else ""
    fraction = f"<b>{as_ways}{chance}</b> <span>({percent(chance)})</span>"
    if "≈" in fraction_text(chance):
        fraction = f"<b>{percent(chance)}</b>"
    elif chance.denominator >= LONG:
        fraction = detail(fraction, f"<b>{percent(chance)}</b>")
    return f'<span class="sl-exact">{fraction} {bar(chance)}</span>'


def fact(label: str, value: str, note: str = "", look: str = "") -> str:
    """One headline figure. `value` is HTML, and `look` a CSS class."""
    under = f'<div class="sl-muted">{escape(note)}</div>' if note else ""
    classes = f"sl-fact {look}".strip()
    return f'<div class="{classes}"><div class="sl-muted">{escape(label)}</div><div>{value}</div>{under}</div>'


def facts(*each: str) -> str:
    return f'<div class="sl-facts" aria-live="polite">{"".join(each)}</div>'


def p_of(event: object, given: object = None) -> str:
    return f"P({event})" if given is None else f"P({event} | {given})"
