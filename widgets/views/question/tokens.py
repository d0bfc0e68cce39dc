"""Small pictures of what is drawn, and of what it is drawn from."""

from html import escape
from itertools import accumulate, pairwise
from math import cos, sin, tau

from station.ask.sources import DrawSource
from station.chance.item_pictures import chip, pouch
from station.chance.item_tokens import COIN, paint_of
from station.drawing import palette


def token(item: str, source: DrawSource, order: int | None = None) -> str:
    """The item's `chip`. Numbers in a bag or on a spinner are no die's faces, even if they run from 1 to 6.

    A cell, a region or a named result is spelt out, since its initials would say nothing.
    """
    if source.diagram or (source.kind == "chances" and not source.is_numbered and item not in COIN):
        return f'<span class="sl-named" style="border-color:{_paint(item, source)}">{escape(item)}</span>'
    is_ball = source.is_numbered and source.kind != "dice"
    return chip(item, () if is_ball else source.counts, order)


def source_picture(source: DrawSource, shaken: bool) -> str:
    """Things that can be kept out are in a bag, and given chances are the sectors of a spinner."""
    if source.kind in ("dice", "coins", "cards"):
        cover = str(source.sides) if source.kind == "dice" else next(iter(source.counts))
        classes = "sl-source sl-shake" if shaken else "sl-source"
        return f'<div class="{classes}"><span style="zoom:2.4">{token(cover, source)}</span></div>'
    if source.can_keep_out:
        return pouch({item: count for item, count in source.counts.items() if count}, shaken)
    return _spinner(source, shaken)


def _paint(item: str, source: DrawSource) -> str:
    """Cells and regions take the colours in turn, so that neighbours differ."""
    return palette.SERIES[source.outcomes.index(item) % len(palette.SERIES)] if source.diagram else paint_of(item)


def _spinner(source: DrawSource, spun: bool) -> str:
    def at(part: float, radius: float) -> str:
        return f"{60 + radius * sin(tau * part):.1f} {64 - radius * cos(tau * part):.1f}"

    items = {item: count for item, count in source.counts.items() if count}
    edges = [so_far / source.size * 0.9999 for so_far in accumulate(items.values(), initial=0)]
    sectors = ""
    for item, (start, end) in zip(items, pairwise(edges), strict=True):
        paint, (x, y) = _paint(item, source), at((start + end) / 2, 38).split()
        arc = f"M60 64L{at(start, 56)}A56 56 0 {int(end - start > 0.5)} 1 {at(end, 56)}Z"
        sectors += f'<path d="{arc}" fill="{paint}" stroke="#fff" stroke-width="2"/>'
        if end - start > 0.07 and not source.diagram:
            name = item if source.is_numbered else item[0].upper()
            sectors += f'<text x="{x}" y="{y}" dy="6" fill="{palette.ink_on(paint)}">{escape(name)}</text>'
    spin = "sl-spin" if spun else ""
    arrow = f'<path class="{spin}" d="M60 36l6 32H54Z" fill="{palette.INK}" stroke="#fff"/>'
    about = 'role="img" aria-label="A spinner"'
    return f'<svg class="sl-pouch sl-spinner" viewBox="0 0 120 128" {about}>{sectors}{arrow}</svg>'
