"""Small pictures of what is drawn, and of what it is drawn from."""

from html import escape
from itertools import accumulate, pairwise
from math import cos, sin, tau

from station.ask.sources import DECK, DrawSource
from station.drawing import palette
from widgets.views.parts import chip, pouch


def token(item: str, source: DrawSource, order: int | None = None) -> str:
    """A candy, a die, a coin or a card. One with an `order` drops into place after those before it."""
    if source.kind in ("bag", "spinner") and not source.is_numbered:
        return chip(item, source.counts, order)
    kind = f"sl-playing-card sl-{DECK[item]['colour']}" if source.kind == "cards" else f"sl-of-{source.kind}"
    drop = "" if order is None else f' sl-drop" style="animation-delay:{order * 0.12:.2f}s'
    face = item[0].upper() if source.kind == "coins" else item
    return f'<span class="sl-token {kind}{drop}" role="img" aria-label="{escape(item)}">{escape(face)}</span>'


def source_picture(source: DrawSource, shaken: bool) -> str:
    if source.kind == "bag":
        return pouch({item: count for item, count in source.counts.items() if count}, shaken)
    if source.kind == "spinner":
        return _spinner(source, shaken)
    return f'<div class="sl-source{" sl-shake" * shaken}">{token(_cover(source), source)}</div>'


def _cover(source: DrawSource) -> str:
    return str(source.sides) if source.kind == "dice" else next(iter(source.counts))


def _spinner(source: DrawSource, spun: bool) -> str:
    def at(part: float, radius: float) -> str:
        return f"{60 + radius * sin(tau * part):.1f} {64 - radius * cos(tau * part):.1f}"

    items = {item: count for item, count in source.counts.items() if count}
    edges = [so_far / source.size * 0.9999 for so_far in accumulate(items.values(), initial=0)]
    sectors = ""
    for item, (start, end) in zip(items, pairwise(edges), strict=True):
        paint, (x, y) = palette.candy_colour(item), at((start + end) / 2, 38).split()
        arc = f"M60 64L{at(start, 56)}A56 56 0 {int(end - start > 0.5)} 1 {at(end, 56)}Z"
        sectors += f'<path d="{arc}" fill="{paint}" stroke="#fff" stroke-width="2"/>'
        if end - start > 0.07:
            name = item if source.is_numbered else item[0].upper()
            sectors += f'<text x="{x}" y="{y}" dy="6" fill="{palette.ink_on(paint)}">{escape(name)}</text>'
    arrow = f'<path class="{"sl-spin" * spun}" d="M60 36l6 32H54Z" fill="{palette.INK}" stroke="#fff"/>'
    about = 'role="img" aria-label="A spinner"'
    return f'<svg class="sl-pouch sl-spinner" viewBox="0 0 120 128" {about}>{sectors}{arrow}</svg>'
