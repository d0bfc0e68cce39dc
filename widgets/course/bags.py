"""Small bags side by side, with every candy in view."""

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape

import ipywidgets as ipw

from station.chance.item_pictures import Signs, bag_picture, chip
from widgets.frame.panel import Panel


class BagRow(Panel):
    """Each bag under its name. With `line_up`, each is tipped out along a strip, that colour first.

    The strips are of one length, so the colour's share of a strip is its chance.
    """

    def __init__(self, bags: Mapping[str, Iterable[str]], *, signs: Signs = None, line_up: str = "") -> None:
        super().__init__("course/bags")
        figures = []
        for name, bag in bags.items():
            counts = Counter(bag)
            picture = _strip(counts, line_up, signs) if line_up else bag_picture(counts, signs=signs)
            figures.append(f"<figure><figcaption>{escape(name)}</figcaption>{picture}</figure>")
        self.arrange(ipw.HTML(f'<div class="{"sl-strips" if line_up else "sl-bags"}">{"".join(figures)}</div>'))


def _strip(counts: Counter[str], first: str, signs: Signs) -> str:
    parts = "".join(
        f'<span class="{"sl-wanted" if colour == first else ""}">{chip(colour, counts, signs=signs)}</span>'
        for colour in sorted(counts.elements(), key=lambda colour: colour != first)
    )
    return f'<div style="--parts:{counts.total()}">{parts}</div>'
