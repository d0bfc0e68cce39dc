"""The design's controls, built from the variant model: its options and its bots."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as ipw

from station.analysis.plan import fill_seats
from station.core.bots import about_bot, built_in
from station.core.options import Option
from station.core.variant import Variant
from station.design.differences import in_words
from station.design.draft import Draft
from station.words import player
from widgets.frame.panel import Panel, field, show
from widgets.games.registry import Change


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


class BotControls(ipw.VBox):
    """A bot for each seat."""

    def __init__(self, panel: Panel, kind: type[Variant], on_bots: Callable[[int | None, str], object]) -> None:
        usual = kind.build({})
        bots = built_in(usual)
        self.everyone = ipw.Dropdown(description="All seats", options=[("by seat", ""), *zip(bots, bots, strict=True)])
        panel.watch(self.everyone, lambda bot: bot and on_bots(None, bot))
        self.seats = [
            panel.watch(ipw.Dropdown(description=player(seat), options=list(bots)), partial(on_bots, seat))
            for seat in range(kind.options()["players"].high)
        ]
        about = "".join(f"<p class='sl-muted'><b>{bot}</b>: {escape(about_bot(usual, bot))}</p>" for bot in bots)
        super().__init__([*map(field, [self.everyone, *self.seats]), ipw.HTML(about)])

    def follow(self, bots: Sequence[str]) -> None:
        self.everyone.value = bots[0] if len(set(bots)) == 1 else ""
        for seat, bot in enumerate(fill_seats(bots, len(self.seats))):
            show(self.seats[seat], seat < len(bots))
            self.seats[seat].value = bot
