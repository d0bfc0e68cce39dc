"""Still pictures of candies, for a student to count."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.chance.item_pictures import Signs, bag_picture, chip
from station.chance.items import item_name
from station.core.bags import read_bag
from station.errors import StationError
from widgets.frame.panel import Panel

TO_COME = '<span class="sl-chip sl-to-come" role="img" aria-label="not drawn yet">?</span>'


class Still(Panel):
    def __init__(self, html: str) -> None:
        super().__init__("views/stills")
        self.add_class("sl-stills")
        self.picture = ipw.HTML(html)
        self.arrange(self.picture)


class BagPicture(Still):
    """A bag, and beside it any `hand` that is drawn from it. None in a hand is a draw that is still to come.

        BagPicture(bag, hand=["red", "red", None])
        BagPicture(bag, without={"Put back": [], "Eaten": ["red", "red"]})

    `without` shows the bag once under each title, with those items gone. `signs` is as in `{"orange": "fire"}`.
    """

    def __init__(
        self,
        bag: Any,
        *,
        hand: Sequence[Any] = (),
        without: Mapping[str, Sequence[Any]] | None = None,
        signs: Signs = None,
    ) -> None:
        full, parts = {item: count for item, count in read_bag(bag).bag.items() if count}, []
        for title, gone in (without or {"": []}).items():
            if Counter(gone) - Counter(full):
                raise StationError("More cannot be gone from a bag than it held.")
            left = {item: count - list(gone).count(item) for item, count in full.items()}
            heading = title and f"<b>{escape(title)}</b>"
            parts.append(f"<div>{heading}{bag_picture(left, gone=gone, signs=signs)}</div>")
        if hand:
            size = "sl-lots" if len(hand) > 8 else ""
            parts.append(f'<div class="sl-from-it {size}">{_chips(hand, full, signs)}</div>')
        super().__init__(f'<div class="sl-bag-row">{"".join(parts)}</div>')


class HandsPicture(Still):
    """Some hands, side by side. A dict gives each of them a title."""

    def __init__(self, hands: Iterable[Sequence[Any]] | Mapping[str, Sequence[Any]]) -> None:
        titled = list(hands.items()) if isinstance(hands, Mapping) else [("", hand) for hand in hands]
        among = {item for _, hand in titled for item in hand}
        each = (f"<div>{title and f'<b>{escape(title)}</b>'}{_chips(hand, among)}</div>" for title, hand in titled)
        longest = max((len(hand) for _, hand in titled), default=1)
        super().__init__(f'<div class="sl-all-hands" style="--longest:{longest}">{"".join(each)}</div>')


class PilesPicture(Still):
    """Items sorted into a row for each sort, with its count."""

    def __init__(self, counts: Mapping[Any, int]) -> None:
        super().__init__(sorted_rows(counts))


def sorted_rows(counts: Mapping[Any, int]) -> str:
    rows = (
        f"<span><b>{count:,}</b> {escape(item_name(item))}</span>"
        f'<span aria-hidden="true">{chip(item, counts) * count}</span>'
        for item, count in counts.items()
    )
    shape = f"--rows:{len(counts)};--longest:{max([6, *counts.values()])}"
    return f'<div class="sl-sorted" style="{shape}">{"".join(rows)}</div>'


def _chips(hand: Sequence[Any], among: Iterable[Any], signs: Signs = None) -> str:
    return "".join(TO_COME if item is None else chip(item, set(among), signs=signs) for item in hand)
