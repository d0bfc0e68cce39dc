"""Number boxes for a bag's colours, with the preset bags to start from."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw

from station.ask.typed_items import read_typed
from station.core.loading import load, presets
from station.errors import StationError
from station.escape.variant import MOST_COUNTERS, EscapeVariant
from widgets.frame.markup import candy
from widgets.frame.panel import Panel, row, show, styled


class BagEditor(ipw.VBox):
    """Starts shut. `on_change(variant)` gets each valid edit, and `display(variant)` shows a bag from elsewhere."""

    def __init__(self, panel: Panel, variant: EscapeVariant, on_change: Callable[[Any], object]) -> None:
        super().__init__()
        self.add_class("sl-card")
        self._panel, self._on_change, self._variant = panel, on_change, variant
        self.boxes: dict[str, ipw.BoundedIntText] = {}
        self._counts = row()
        self.new_colour = ipw.Text(placeholder="another colour", layout={"width": "9em"})
        self.preset = styled(ipw.Dropdown(description="Start from", options=[("choose a bag", "")]), "sl-control")
        panel.watch(self.preset, self._take_preset)
        self.children = [self._counts, row(self.new_colour, panel.button("Add", self._add), self.preset)]
        show(self, False)

    def toggle(self) -> None:
        """Open or shut the editor. Its boxes are made only now, so a page that never opens it stays light."""
        opening = self.layout.display == "none"
        if opening and len(self.preset.options) == 1:
            variants = {tuple(each.bag.items()): each for each in map(load, reversed(presets("escape")))}
            bags = [(each.title, each) for each in sorted(variants.values(), key=lambda each: each.title)]
            self.preset.options = [*self.preset.options, *bags]
            self.preset.index = 0
        show(self, opening)
        self.display(self._variant)

    def display(self, variant: EscapeVariant) -> None:
        self._variant = variant
        if self.layout.display == "none":
            return
        if list(self.boxes) != list(variant.bag):
            self.boxes = {colour: self._box(colour, count) for colour, count in variant.bag.items()}
            self._counts.children = list(self.boxes.values())
        for colour, box in self.boxes.items():
            box.value = variant.bag[colour]

    def _box(self, colour: str, count: int) -> ipw.BoundedIntText:
        box = ipw.BoundedIntText(count, max=MOST_COUNTERS, description=candy(colour), description_allow_html=True)
        return self._panel.watch(styled(box, "sl-control", "sl-count"), partial(self._set, colour))

    def _set(self, colour: str, count: int) -> None:
        if self._variant.bag.get(colour) != count:
            try:
                self._change(bag={**self._variant.bag, colour: count})
            finally:
                self.display(self._variant)  # A refused edit goes back to what is really in the bag.

    def _add(self) -> None:
        bag = self._variant.bag
        if not (added := read_typed(self.new_colour.value, bag)):
            raise StationError('Type a colour first, such as "pink", or a list such as "5 pink, 3 white".')
        self._change(bag={**bag, **{colour: bag.get(colour, 0) + count for colour, count in added.items()}})
        self.new_colour.value = ""

    def _take_preset(self, preset: Any) -> None:
        if preset:
            self._change(bag=preset.bag, hazards=dict(preset.hazards))
            self.preset.index = 0

    def _change(self, **changes: Any) -> None:
        variant = self._variant.replace(name="", **changes)
        self.display(variant)
        self._on_change(variant)
