"""A bag and its items in HTML, with no widget. Their look is in `widgets/frame/base.css`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import Any

from station.chance.item_tokens import token_of
from station.chance.items import item_name
from station.drawing import palette
from station.drawing.bag import Sort, bag_svg
from station.drawing.scene import svg_of

Signs = Mapping[Any, str] | None  # The hazard that an item stands for, as {"orange": "fire"}.
FACES = range(1, 7)
MOST_NAMED = 8  # Sorts of item in the words under a bag.


def chip(item: Any, among: Collection[Any] = (), order: int | None = None, *, signs: Signs = None) -> str:
    """One item, 2.1 letters high. One with an `order` drops into place after those before it."""
    token, name = token_of(item, among, signs), escape(item_name(item))
    classes, style = f"sl-chip sl-as-{token.shape}", f"background-color:{token.paint};color:{token.ink}"
    if order is not None:
        classes += " sl-drop"
        style += f";animation-delay:{order * 0.12:.2f}s"
    face = escape(token.face)
    if marks := token.marks(10, 10, 20):
        face = f'<svg viewBox="0 0 20 20">{svg_of(marks)}</svg>'
    about = f'role="img" title="{name}" aria-label="{name}" translate="no"'
    return f'<span class="{classes}" {about} style="{style}">{face}</span>'


def die(face: int) -> str:
    """A face of an ordinary die, with its pips."""
    return chip(face, FACES)


def pouch(bag: Mapping[Any, int] | None, shaken: bool = False, *, gone: Iterable[Any] = (), signs: Signs = None) -> str:
    """A bag with what is in it now, and an empty place for each item that has `gone`. None draws it closed."""
    classes = "sl-pouch sl-shake" if shaken else "sl-pouch"
    if bag is None:
        return bag_svg(None, "A closed bag", f"{classes} sl-closed")
    out = Counter(gone)
    items = list(dict.fromkeys([*bag, *out]))
    sorts = [Sort(token_of(item, items, signs), bag.get(item, 0), out[item]) for item in items]
    contents = ", ".join(f"{count:,} {item_name(item)}" for item, count in bag.items())
    return bag_svg(sorts, f"A bag of {contents or 'nothing'}", classes)


def bag_picture(bag: Mapping[Any, int], *, gone: Iterable[Any] = (), signs: Signs = None) -> str:
    """The bag, as wide as its place, over words that say how many there are of each item."""
    counts = [f"<b>{count:,}</b> {escape(item_name(item))}" for item, count in bag.items()]
    if len(bag) > MOST_NAMED or any(token_of(item, bag).paint == palette.PAPER for item in bag):
        words = f"<span><b>{sum(bag.values()):,}</b> in all</span>"
    else:
        dots = (f'<i class="sl-dot" style="background:{token_of(item, bag).paint}"></i>' for item in bag)
        words = " ".join(f"<span>{dot}{count}</span>" for dot, count in zip(dots, counts, strict=True))
    return f'<div class="sl-bag">{pouch(bag, gone=gone, signs=signs)}<p>{words}</p></div>'
