"""The workbench's left side, where the design is changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw

from widgets.frame.panel import Panel, field, styled
from widgets.games.registry import VIEWS
from widgets.workbench.controls import BotControls, OptionControls
from widgets.workbench.design_history import DesignHistory


def tabs(*names: str) -> Any:
    return styled(ipw.ToggleButtons(options=names), "sl-tabs")


class Designer(ipw.VBox):
    """Each set of controls is made when first shown, and only the one that shows follows the design."""

    def __init__(self, panel: Panel, history: DesignHistory, changed: Callable[[], object]) -> None:
        self._panel, self._history, self._changed = panel, history, changed
        self._parts: dict[tuple[str, str], Any] = {}
        self.name = ipw.Text(description="Name", continuous_update=False)
        panel.watch(self.name, lambda name: self.change(name=name))
        self.tabs = panel.watch(tabs("Rules"), lambda _: self.follow())
        self._body = styled(ipw.VBox(), "sl-design-body")
        super().__init__([field(self.name), self.tabs, self._body])

    @property
    def part(self) -> Any:
        """The controls that show."""
        draft, tab = self._history.design.draft, self.tabs.value
        if (draft["game"], tab) not in self._parts:
            makers: dict[str, Callable[[], Any]] = {
                "Rules": lambda: OptionControls(self._panel, draft.kind, self.change),
                **{
                    name: partial(make, self._panel, self.change) for name, make in VIEWS[draft["game"]].editors.items()
                },
                "Bots": lambda: BotControls(self._panel, draft.kind, self._seat),
            }
            self._parts[draft["game"], tab] = makers[tab]()
        return self._parts[draft["game"], tab]

    def follow(self) -> None:
        design, tab = self._history.design, self.tabs.value
        with self._panel.quietly():
            self.name.value = design.draft["name"]
            self.tabs.options = ("Rules", *VIEWS[design.draft["game"]].editors, "Bots")
            self.tabs.value = tab if tab in self.tabs.options else "Rules"
            self.part.follow(design.bots if self.tabs.value == "Bots" else design.draft)
        self._body.children = [self.part]

    def change(self, **changes: Any) -> None:
        design, (key, value) = self._history.design, next(iter(changes.items()))
        same_keys = isinstance(value, dict) and value.keys() == design.draft[key].keys()
        sliding = all(type(each) is int for each in (value.values() if same_keys else [value]))
        self._history.put(design._replace(draft=design.draft.change(**changes)), key if sliding else "")
        self._changed()

    def _seat(self, seat: int | None, bot: str) -> None:
        design = self._history.design
        seats = tuple(bot if seat in (None, each) else old for each, old in enumerate(design.bots))
        self._history.put(design._replace(seats=seats))
        self._changed()
