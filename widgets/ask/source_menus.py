"""The menus for what a question draws from."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from station.ask.sources import MOST_OF_ONE, MOST_SIDES, DrawSource, preset_bags
from station.ask.starts import question_about
from station.ask.typed_items import read_typed
from station.core.game import Game
from station.core.registry import GAMES
from station.errors import StationError, quote
from widgets.ask.condition_menus import Stepper, WholeBox
from widgets.frame.assets import script
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, set_menu, show, styled, unlabelled

OWN = "your own bag"


class KeptGames(anywidget.AnyWidget):
    """`records` has the games that this browser's tables keep. It follows them, and never writes."""

    _esm = script("ask/kept_games")
    names: Any = traitlets.List().tag(sync=True)
    records: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(names=[f"{host().storage_prefix}station-lab:play-{game}" for game in GAMES])
        self.add_class("sl-gone")

    def bags(self) -> dict[str, DrawSource]:
        found = {}
        for record in self.records:
            with suppress(StationError):  # The table itself says why a game cannot be opened.
                state = Game.from_json(record).state
                if state.outcome is None and (question := question_about(state.view(0))):
                    found[f"your game of {state.variant.TITLE}"] = question.stages[0].source
        return found


class SourceMenus(ipw.VBox):
    """`on_change(source)` gets each new source of the same kind."""

    def __init__(self, panel: Panel, on_change: Callable[[DrawSource], object]) -> None:
        self._panel, self._on_change = panel, on_change
        self._bags: dict[str, DrawSource] = {}
        self._games: dict[str, DrawSource] = {}
        self.kept = KeptGames()
        self.kept.observe(panel.guard(self._take_games), "records")
        self.bag = panel.watch(unlabelled(ipw.Dropdown(), "Which bag"), lambda name: on_change(self._bags[name]))
        self.sides = Stepper(panel, "Sides", 2, MOST_SIDES, lambda: self._change(sides=self.sides.box.number))
        self._dice = row(ipw.HTML("Sides"), self.sides)
        self.edit = panel.watch(ipw.ToggleButton(description="Change what it holds"), lambda _: self._draw())
        self.boxes: dict[str, WholeBox] = {}
        self.new_item = unlabelled(ipw.Text(placeholder="such as 5 red, 3 blue", continuous_update=False), "New item")
        panel.watch(self.new_item, self._add)  # Enter adds it, and so does leaving the box for the button.
        self._counts = styled(row(), "sl-items")
        self.empty = panel.button("Empty it", self._empty)
        adding = row(self.new_item, panel.button("Add", lambda: self._add(self.new_item.value)), self.empty)
        self._editor = styled(ipw.VBox([self._counts, adding]), "sl-card")
        super().__init__([row(self.bag, self.edit, self._dice), self._editor, self.kept])

    def display(self, source: DrawSource, named: Collection[str]) -> None:
        """`named` is what the question asks about."""
        self.source, self._named = source, named
        self._draw()

    def _draw(self) -> None:
        source, has_items = self.source, self.source.kind in ("bag", "spinner")
        with self._panel.quietly():
            self._bags = self._games | {bag.name: bag for bag in preset_bags().values()}
            if source.kind == "bag":
                name = next((name for name, bag in self._bags.items() if bag == source), source.name or OWN)
                name = OWN if self._bags.get(name, source) != source else name
                self._bags[name] = source
                set_menu(self.bag, self._bags, name)
            self.sides.box.display(source.sides)
            if has_items and self.edit.value:
                self._draw_boxes()
        show(self.bag, source.kind == "bag")
        show(self._dice, source.kind == "dice")
        show(self.edit, has_items)
        show(self._editor, has_items and self.edit.value)

    def _draw_boxes(self) -> None:
        if list(self.boxes) != list(self.source.items):
            self.boxes = {item: self._box(item) for item in self.source.items}
            self._counts.children = list(self.boxes.values())
        for item, box in self.boxes.items():
            box.display(self.source.items[item])

    def _box(self, item: str) -> WholeBox:
        box = WholeBox(self._panel, quote(item), range(MOST_OF_ONE + 1), partial(self._set, item))
        box.description, box.description_allow_html = escape(item), True
        return styled(box, "sl-control", "sl-count")

    def _set(self, item: str) -> None:
        self._change(items=self.source.items | {item: self.boxes[item].number}, name="")

    def _add(self, typed: str) -> None:
        """Adding also clears away whatever has been set to 0, unless the question is about it."""
        if not (things := read_typed(typed, self.source.items)):
            return
        items = {item: count for item, count in self.source.items.items() if count or item in self._named}
        for item, count in things.items():
            items[item] = items.get(item, 0) + count
            if items[item] > MOST_OF_ONE:
                raise StationError(f"That makes {items[item]:,} of {quote(item)}. The most is {MOST_OF_ONE:,}.")
        self._change(items=items, name="")
        self.new_item.value = ""

    def _empty(self) -> None:
        self._change(items={item: 0 for item in self.source.items if item in self._named}, name="")

    def _change(self, **changes: Any) -> None:
        try:
            self._on_change(DrawSource(**self.source.model_dump() | changes))
        finally:
            self._draw()

    def _take_games(self, _: object) -> None:
        self._games = self.kept.bags()
        self._draw()
