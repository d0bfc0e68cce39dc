"""The workbench's controls for Station Escape's bag."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as ipw

from station.design.draft import Draft
from station.errors import VariantError
from station.escape.variant import MOST_COLOURS, MOST_COUNTERS, Hazards
from station.escape.vocabulary import read_word
from station.words import listing, percent
from widgets.frame import markup
from widgets.frame.panel import Panel, Remark, field, row, set_menu, show, styled
from widgets.games.escape.rule_edits import kind_colours
from widgets.games.registry import Change


def _kind_label(kind: str) -> str:
    return kind and f' <span class="sl-carried">{escape(kind)}</span>'


class BagMixer(ipw.VBox):
    """How many of each colour, and which colour carries each hazard."""

    def __init__(self, panel: Panel, change: Change) -> None:
        self._panel, self._change = panel, change
        self._bag: dict[str, int] = {}
        self._hazards: dict[str, str] = {}
        self._kinds: dict[str, str] = {}  # Each one's colour, the five among them.
        self.sliders: list[Any] = []
        self.boxes: list[Any] = []
        self._rows, self._mix, self._others = ipw.VBox(), ipw.HTML(), Remark()
        self.new_colour = ipw.Text(description="New colour", placeholder="such as pink")
        self.hazards = {
            hazard: panel.watch(ipw.Dropdown(description=hazard.capitalize()), partial(self._set_hazard, hazard))
            for hazard in Hazards.model_fields
        }
        heading = ipw.HTML("<h4>Hazards</h4>")
        adding = styled(row(self.new_colour, styled(panel.button("Add", self._add), "sl-submit")), "sl-submits")
        super().__init__([self._mix, self._rows, adding, heading, self._others, *map(field, self.hazards.values())])

    def follow(self, draft: Draft) -> None:
        self._bag, self._hazards, self._kinds = draft["bag"], draft["hazards"], kind_colours(draft)
        own = {colour: kind for kind, colour in self._kinds.items() if kind not in self._hazards}
        carried = {colour: kind for kind, colour in self._hazards.items()}
        carried |= {c: kind if draft["kinds"][kind].get("on", True) else f"{kind}, off" for c, kind in own.items()}
        for index in range(len(self.sliders), min(len(self._bag), MOST_COLOURS)):
            self._add_row(index)
        for index, line in enumerate(self._rows.children):
            show(line, index < len(self._bag))
        for (colour, count), slider, box in zip(self._bag.items(), self.sliders, self.boxes, strict=False):
            slider.description = markup.candy(colour) + _kind_label(carried.get(colour, ""))
            slider.value, box.value = min(count, slider.max), count
            box.tooltip = f"How many {colour}"
        total = sum(self._bag.values())
        shares = ", ".join(f"{escape(c)} {percent(n / total)}" for c, n in self._bag.items() if n)
        self._mix.value = f"<p><b>{total:,} counters.</b> <span class='sl-muted'>{shares}</span></p>"
        invented = listing(f"{kind} is {colour or 'of no colour yet'}" for colour, kind in own.items())
        self._others.say(f"{invented and f'Under Invent, {invented}. '}Every other colour is neutral.")
        colours = dict.fromkeys([*(colour for colour in self._bag if colour not in own), *self._hazards.values()])
        for hazard, menu in self.hazards.items():
            set_menu(menu, colours, self._hazards[hazard])

    def _add_row(self, index: int) -> None:
        count = partial(self._set_count, index)
        slider = ipw.IntSlider(max=300, readout=False, description_allow_html=True)
        self.sliders.append(self._panel.watch(slider, count))
        self.boxes.append(self._panel.watch(ipw.BoundedIntText(max=MOST_COUNTERS), count))
        remove = self._panel.button("Remove", partial(self._remove, index))
        self._rows.children += (styled(ipw.HBox([slider, self.boxes[-1], remove]), "sl-colour"),)

    def _set_count(self, index: int, count: int) -> None:
        self._change(bag=self._bag | {list(self._bag)[index]: count})

    def _remove(self, index: int) -> None:
        self._change(bag={colour: n for place, (colour, n) in enumerate(self._bag.items()) if place != index})

    def _add(self) -> None:
        if not self.new_colour.value.strip():
            raise VariantError("Type the new colour's name first.")
        colour = read_word(self.new_colour.value, "New colour")
        if colour in self._bag:
            raise VariantError(f"The bag has {colour} already. Change its count above.")
        if colour in self._kinds.keys() - self._hazards.keys():
            raise VariantError(f"There is a kind called {colour}. Give the colour another name.")
        self._change(bag=self._bag | {colour: max(self._bag.values(), default=0) or 1})
        self.new_colour.value = ""

    def _set_hazard(self, hazard: str, colour: str) -> None:
        """A hazard that had this colour gets the one that is given up."""
        swapped = {other: self._hazards[hazard] for other, had in self._hazards.items() if had == colour}
        self._change(hazards=self._hazards | swapped | {hazard: colour})
