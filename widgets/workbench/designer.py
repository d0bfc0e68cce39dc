"""The workbench's left side, where the design is changed. Its controls are built from the variant model."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as ipw

from station.analysis.plan import fill_seats
from station.core.bots import about_bot, built_in
from station.core.options import Option
from station.design.differences import in_words
from station.design.draft import Draft
from station.words import player
from widgets.frame.panel import field, set_menu, show, styled
from widgets.games.registry import VIEWS, Change
from widgets.workbench.bench import Bench, tabs
from widgets.workbench.inventor import Inventor


class Designer(ipw.VBox):
    """Each set of controls is made when first shown, and only the one that shows follows the design."""

    def __init__(self, bench: Bench, inventor: Inventor) -> None:
        self._bench, self._inventor = bench, inventor
        self._parts: dict[tuple[str, str], Any] = {}
        self.name = ipw.Text(description="Name", continuous_update=False)
        bench.watch(self.name, lambda name: self.change(name=name))
        self.tabs = bench.watch(tabs("Rules"), self._turn)
        self._body = styled(ipw.VBox(), "sl-design-body")
        super().__init__([field(self.name), self.tabs, self._body])

    def follow(self) -> None:
        design = self._bench.history.design
        game = design.draft["game"]
        makers: dict[str, Any] = {"Rules": OptionControls, "Invent": lambda *_: self._inventor}
        makers |= {**VIEWS[game].editors, "Bots": BotControls}
        tab = self.tabs.value if self.tabs.value in makers else "Rules"
        with self._bench.quietly():
            self.name.value = design.draft["name"]
            set_menu(self.tabs, makers, tab)
            if (game, tab) not in self._parts:
                self._parts[game, tab] = makers[tab](self._bench, self._seat if tab == "Bots" else self.change)
            self.part = self._parts[game, tab]  # The controls that show.
            self.part.follow(design.bots if tab == "Bots" else design.draft)
        self._body.children = [self.part]

    def _turn(self, tab: str) -> None:
        self.follow()
        if tab == "Invent":
            self._bench.tabs.value = "Effects"
        self._bench.save()

    def change(self, **changes: Any) -> None:
        design, (key, value) = self._bench.history.design, next(iter(changes.items()))
        same_keys = isinstance(value, dict) and value.keys() == design.draft[key].keys()
        sliding = all(type(each) is int for each in (value.values() if same_keys else [value]))
        self._bench.history.put(design._replace(draft=design.draft.change(**changes)), key if sliding else "")
        self._bench.changed()

    def _seat(self, seat: int | None, bot: str) -> None:
        design = self._bench.history.design
        seats = tuple(bot if seat in (None, each) else old for each, old in enumerate(design.bots))
        self._bench.history.put(design._replace(seats=seats))
        self._bench.changed()


def _control(option: Option) -> Any:
    if option.choices:
        return ipw.Dropdown(description=option.title, options=[(in_words(each), each) for each in option.choices])
    return ipw.IntSlider(option.default, min=option.low, max=option.high, description=option.title)


class OptionControls(ipw.VBox):
    """A slider or a menu for every option of one game."""

    def __init__(self, bench: Bench, change: Change) -> None:
        def send(key: str, value: Any) -> None:
            change(**{key: value})

        options = bench.history.design.draft.kind.options()
        self.controls = {key: bench.watch(_control(option), partial(send, key)) for key, option in options.items()}
        super().__init__([field(self.controls[key], option.help) for key, option in options.items()])

    def follow(self, draft: Draft) -> None:
        for key, control in self.controls.items():
            control.value = draft[key]


class BotControls(ipw.VBox):
    """A bot for each seat."""

    def __init__(self, bench: Bench, on_bots: Callable[[int | None, str], object]) -> None:
        usual = bench.history.design.draft.kind.build({})
        bots = built_in(usual)
        self.everyone = ipw.Dropdown(description="All seats", options=[("by seat", ""), *zip(bots, bots, strict=True)])
        bench.watch(self.everyone, lambda bot: bot and on_bots(None, bot))
        self.seats = [
            bench.watch(ipw.Dropdown(description=player(seat), options=list(bots)), partial(on_bots, seat))
            for seat in range(usual.options()["players"].high)
        ]
        about = "".join(f"<p class='sl-muted'><b>{bot}</b>: {escape(about_bot(usual, bot))}</p>" for bot in bots)
        super().__init__([*map(field, [self.everyone, *self.seats]), ipw.HTML(about)])

    def follow(self, bots: Sequence[str]) -> None:
        self.everyone.value = bots[0] if len(set(bots)) == 1 else ""
        for seat, bot in enumerate(fill_seats(bots, len(self.seats))):
            show(self.seats[seat], seat < len(bots))
            self.seats[seat].value = bot
