"""The design's controls, built from the variant model: its options, its bag and its bots."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as ipw

from station.bots import built_in
from station.design.differences import in_words
from station.design.draft import Draft
from station.errors import VariantError
from station.escape.variant import MOST_COLOURS, MOST_COUNTERS, Hazards, read_colour
from station.options import Option
from station.variant import Variant
from station.words import percent, player
from widgets import markup
from widgets.panel import Panel, row, show, styled
from widgets.workbench.runs import fill_seats

Change = Callable[..., object]  # Takes the changed keys as keywords.


def field(control: Any, help_text: str = "") -> ipw.VBox:
    """A control as wide as the column, with a line of help."""
    note = [styled(ipw.HTML(escape(help_text)), "sl-muted")] if help_text else []
    return styled(ipw.VBox([control, *note]), "sl-field")


def _control(option: Option) -> Any:
    if option.choices:
        return ipw.Dropdown(description=option.title, options=[(in_words(each), each) for each in option.choices])
    return ipw.IntSlider(option.default, min=option.low, max=option.high, description=option.title)


class OptionControls(ipw.VBox):
    """A slider or a menu for every option of one game."""

    def __init__(self, panel: Panel, kind: type[Variant], change: Change) -> None:
        options = kind.options()
        self.controls = {
            key: panel.watch(_control(option), partial(_send, change, key)) for key, option in options.items()
        }
        super().__init__([field(self.controls[key], option.help) for key, option in options.items()])

    def follow(self, draft: Draft) -> None:
        for key, control in self.controls.items():
            control.value = draft[key]


def _send(change: Change, key: str, value: Any) -> None:
    change(**{key: value})


class BagMixer(ipw.VBox):
    """How many of each colour, and which colour carries each hazard."""

    def __init__(self, panel: Panel, change: Change) -> None:
        self._panel, self._change = panel, change
        self._bag: dict[str, int] = {}
        self._hazards: dict[str, str] = {}
        self.sliders: list[Any] = []
        self.boxes: list[Any] = []
        self._rows, self._mix = ipw.VBox(), ipw.HTML()
        self.new_colour = ipw.Text(description="New colour", placeholder="such as pink")
        self.hazards = {
            hazard: panel.watch(ipw.Dropdown(description=hazard.capitalize()), partial(self._set_hazard, hazard))
            for hazard in Hazards.model_fields
        }
        heading = ipw.HTML("<h4>Hazards</h4><p class='sl-muted'>Every other colour is neutral.</p>")
        adding = row(self.new_colour, panel.button("Add", self._add))
        super().__init__([self._mix, self._rows, adding, heading, *map(field, self.hazards.values())])

    def follow(self, draft: Draft) -> None:
        self._bag, self._hazards = draft["bag"], draft["hazards"]
        for index in range(len(self.sliders), min(len(self._bag), MOST_COLOURS)):
            self._add_row(index)
        for index, line in enumerate(self._rows.children):
            show(line, index < len(self._bag))
        for (colour, count), slider, box in zip(self._bag.items(), self.sliders, self.boxes, strict=False):
            slider.description = markup.candy(colour)
            slider.value, box.value = min(count, slider.max), count
            box.tooltip = f"How many {colour}"
        total = sum(self._bag.values())
        shares = ", ".join(f"{escape(c)} {percent(n / total)}" for c, n in self._bag.items() if n)
        self._mix.value = f"<p><b>{total:,} counters.</b> <span class='sl-muted'>{shares}</span></p>"
        colours = tuple(dict.fromkeys([*self._bag, *self._hazards.values()]))
        for hazard, menu in self.hazards.items():
            menu.options = colours
            menu.value = self._hazards[hazard]

    def _add_row(self, index: int) -> None:
        count = partial(self._set_count, index)
        self.sliders.append(
            self._panel.watch(ipw.IntSlider(max=300, readout=False, description_allow_html=True), count)
        )
        self.boxes.append(self._panel.watch(ipw.BoundedIntText(max=MOST_COUNTERS), count))
        remove = self._panel.button("Remove", partial(self._remove, index))
        self._rows.children += (styled(ipw.HBox([self.sliders[-1], self.boxes[-1], remove]), "sl-colour"),)

    def _set_count(self, index: int, count: int) -> None:
        self._change(bag=self._bag | {list(self._bag)[index]: count})

    def _remove(self, index: int) -> None:
        self._change(bag={colour: n for place, (colour, n) in enumerate(self._bag.items()) if place != index})

    def _add(self) -> None:
        colour = read_colour(self.new_colour.value, "New colour")
        if colour in self._bag:
            raise VariantError(f"The bag has {colour} already. Change its count above.")
        self._change(bag=self._bag | {colour: max(self._bag.values(), default=0) or 1})
        self.new_colour.value = ""

    def _set_hazard(self, hazard: str, colour: str) -> None:
        """A hazard that had this colour gets the one that is given up."""
        swapped = {other: self._hazards[hazard] for other, had in self._hazards.items() if had == colour}
        self._change(hazards=self._hazards | swapped | {hazard: colour})


class BotControls(ipw.VBox):
    """A bot for each seat."""

    def __init__(self, panel: Panel, kind: type[Variant], on_bots: Callable[[int | None, str], object]) -> None:
        bots = built_in(kind.build({}))
        self.everyone = ipw.Dropdown(description="All seats", options=[("by seat", ""), *zip(bots, bots, strict=True)])
        panel.watch(self.everyone, lambda bot: bot and on_bots(None, bot))
        self.seats = [
            panel.watch(ipw.Dropdown(description=player(seat), options=list(bots)), partial(on_bots, seat))
            for seat in range(kind.options()["players"].high)
        ]
        lines = {name: (bot.__doc__ or "").strip().partition("\n")[0] for name, bot in bots.items()}
        about = "".join(f"<p class='sl-muted'><b>{name}</b>: {escape(line)}</p>" for name, line in lines.items())
        super().__init__([*map(field, [self.everyone, *self.seats]), ipw.HTML(about)])

    def follow(self, bots: Sequence[str]) -> None:
        self.everyone.value = bots[0] if len(set(bots)) == 1 else ""
        for seat, bot in enumerate(fill_seats(bots, len(self.seats))):
            show(self.seats[seat], seat < len(bots))
            self.seats[seat].value = bot
