"""Pieces of HTML that the views share. Whatever is passed in as text is escaped."""

import random
from bisect import bisect
from collections.abc import Collection, Mapping
from fractions import Fraction
from html import escape
from itertools import accumulate
from typing import Any

from station.chance.item_tokens import paint_of, token_of
from station.chance.items import item_name
from station.chance.showing import fraction_text
from station.drawing import palette
from station.words import percent
from widgets.frame.markup import bar

HELD_BACK = '<span class="sl-held" aria-label="not shown yet">?</span>'
_WIDENS = ";box-sizing:border-box;width:auto;min-width:2.1em;padding:0 .12em"
_FLAT = f"{_WIDENS};background-image:none;box-shadow:inset 0 0 0 1px {palette.MUTED}"
OUTLINES = {
    "candy": "",
    "number": f"{_FLAT};border-radius:1.05em",
    "die": f"{_FLAT};border-radius:.45em",
    "card": f"{_FLAT};border-radius:.2em",
    "coin": ";box-shadow:inset 0 0 0 1.5px #a67c00",
}


def chip(item: Any, among: Collection[Any] = (), order: int | None = None) -> str:
    """An item's token, in HTML. One with an `order` drops into place after those before it."""
    token, name = token_of(item, among), escape(item_name(item))
    classes, style = "sl-chip", f"background-color:{token.paint};color:{token.ink}{OUTLINES[token.shape]}"
    if order is not None:
        classes += " sl-drop"
        style += f";animation-delay:{order * 0.12:.2f}s"
    about = f'role="img" title="{name}" aria-label="{name}"'
    return f'<span class="{classes}" {about} style="{style}">{escape(token.face)}</span>'


def exact(chance: Fraction, out_of: int | None = None) -> str:
    """A chance as fraction, percentage and picture. With `out_of`, it starts as it was counted: 10/12 = 5/6."""
    as_ways = f"{int(chance * out_of):,}/{out_of:,} = " if out_of and out_of != chance.denominator else ""
    fraction = f"<b>{as_ways}{chance}</b> <span>({percent(chance)})</span>"
    if "≈" in fraction_text(chance):
        fraction = f"<b>{percent(chance)}</b>"
    return f'<span class="sl-exact">{fraction} {bar(chance)}</span>'


def fact(label: str, value: str, note: str = "") -> str:
    """One headline figure. `value` is HTML."""
    under = f'<div class="sl-muted">{escape(note)}</div>' if note else ""
    return f'<div class="sl-fact"><div class="sl-muted">{escape(label)}</div><div>{value}</div>{under}</div>'


def facts(*each: str) -> str:
    return f'<div class="sl-facts" aria-live="polite">{"".join(each)}</div>'


def p_of(event: object, given: object = None) -> str:
    return f"P({event})" if given is None else f"P({event} | {given})"


def pouch(bag: Mapping[Any, int] | None, shaken: bool = False) -> str:
    """A drawing of a bag with its candies showing, in proportion if there are many. None draws it closed."""
    places = [
        (60 + 13 * (column - (across - 1) / 2), 113 - 11.5 * level)
        for level, across in enumerate((6, 7, 6, 7, 6, 5))
        for column in sorted(range(across), key=lambda column: abs(column - (across - 1) / 2))
    ]
    inside = '<text x="60" y="102" text-anchor="middle" font-size="52" font-weight="700" fill="#fff">?</text>'
    about = "A closed bag"
    if bag is not None:
        items, so_far, size = list(bag), list(accumulate(bag.values())), sum(bag.values())
        shown = min(size, len(places))
        candies = [items[bisect(so_far, (2 * index + 1) * size // (2 * shown))] for index in range(shown)]
        random.Random(0).shuffle(candies)
        inside = "".join(
            f'<circle cx="{x}" cy="{y}" r="6.1" fill="{paint_of(item)}" stroke="#000" stroke-opacity=".2"/>'
            for (x, y), item in zip(places, candies, strict=False)
        )
        about = "A bag of " + (", ".join(f"{count:,} {item_name(item)}" for item, count in bag.items()) or "nothing")
    classes = "sl-pouch sl-shake" if shaken else "sl-pouch"
    cloth = palette.HULL if bag is None else "#fbfcff"
    return (
        f'<svg class="{classes}" viewBox="0 0 120 128" role="img" aria-label="{escape(about)}">'
        f'<g fill="{cloth}" stroke="{palette.STEEL}" stroke-width="2.5" stroke-linejoin="round">'
        '<path d="M46 28 34 7q9 6 16-1 10 7 20 0 7 7 16 1L74 28Z"/>'
        '<path d="M46 28C20 42 6 68 6 94q0 30 32 30h44q32 0 32-30c0-26-14-52-40-66Z"/></g>'
        f'<rect x="42" y="24" width="36" height="8" rx="4" fill="{palette.ACCENT}"/>{inside}</svg>'
    )
