"""Number boxes for a bag's items, with the preset bags to start from."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw

from station.ask.sources import MOST_OF_ONE, preset_bags, tidy_item
from station.ask.typed_items import read_typed
from station.chance.items import Bag, HasBag, item_name, nouns, plain_name
from station.core.bags import bag_rules
from station.core.loading import load
from station.errors import StationError
from widgets.frame.markup import candy
from widgets.frame.panel import Panel, row, show, styled


class BagEditor(ipw.VBox):
    """Starts shut. `on_change(variant)` gets each valid edit, and `display(variant)` shows a bag from elsewhere.

    A `Bag` of any items is edited into another `Bag`. A variant stays a variant, and so takes only colours.
    """

    def __init__(self, panel: Panel, variant: HasBag, on_change: Callable[[Any], object]) -> None:
        super().__init__()
        self.add_class("sl-card")
        self._panel, self._on_change = panel, on_change
        self._variant: Any = variant
        self.boxes: dict[Any, ipw.BoundedIntText] = {}
        self._counts = row()
        self.new_colour = ipw.Text(layout={"width": "9em"})
        self.preset = styled(ipw.Dropdown(description="Start from", options=[("choose a bag", "")]), "sl-control")
        panel.watch(self.preset, self._take_preset)
        self.children = [self._counts, row(self.new_colour, panel.button("Add", self._add), self.preset)]
        show(self, False)

    def toggle(self) -> None:
        """Open or shut the editor. Its boxes are made only now, so a page that never opens it stays light."""
        opening = self.layout.display == "none"
        if opening and len(self.preset.options) == 1:
            variants = sorted(map(load, preset_bags()), key=lambda each: each.title)
            self.preset.options = [*self.preset.options, *((each.title, each) for each in variants)]
            self.preset.index = 0
        show(self, opening)
        self.display(self._variant)

    def display(self, variant: HasBag) -> None:
        self._variant = variant
        if self.layout.display == "none":
            return
        self.new_colour.placeholder = f"another {nouns(variant.colours).kind}"
        if list(self.boxes) != list(variant.bag):
            self.boxes = {item: self._box(item, count) for item, count in variant.bag.items()}
            self._counts.children = list(self.boxes.values())
        for item, box in self.boxes.items():
            box.max = max(box.max, variant.bag[item])
            box.value = variant.bag[item]

    def _box(self, item: Any, count: int) -> ipw.BoundedIntText:
        name = candy(plain_name(item), item_name(item))
        box = ipw.BoundedIntText(count, max=max(count, MOST_OF_ONE), description=name, description_allow_html=True)
        return self._panel.watch(styled(box, "sl-control", "sl-count"), partial(self._set, item))

    def _set(self, item: Any, count: int) -> None:
        if self._variant.bag.get(item) != count:
            try:
                self._fill({**self._variant.bag, item: count})
            finally:
                self.display(self._variant)  # A refused edit goes back to what is really in the bag.

    def _add(self) -> None:
        bag = dict(self._variant.bag)
        held = {tidy_item(item_name(item)): item for item in bag}
        if not (added := read_typed(self.new_colour.value, held)):
            kind = nouns(self._variant.colours).kind
            raise StationError(f'Type a {kind} first, such as "pink", or a list such as "5 pink, 3 white".')
        of_numbers = all(isinstance(item, int) for item in bag)
        for name, count in added.items():
            item = held.get(name, int(name) if of_numbers and name.removeprefix("-").isdecimal() else name)
            bag[item] = bag.get(item, 0) + count
        self._fill(bag)
        self.new_colour.value = ""

    def _take_preset(self, preset: Any) -> None:
        if preset:
            rules = bag_rules().with_bag(preset.bag) if isinstance(self._variant, Bag) else self._variant
            self._change(rules.replace(name="", bag=preset.bag, hazards=dict(preset.hazards)))
            self.preset.index = 0

    def _fill(self, counts: dict[Any, int]) -> None:
        if isinstance(self._variant, Bag):
            self._change(Bag(counts, endless=self._variant.endless))
        else:
            self._change(self._variant.replace(name="", bag=counts))

    def _change(self, variant: HasBag) -> None:
        self._on_change(variant)
        self.display(variant)
