"""The workbench's left side, where the design is changed."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from widgets.panel import Panel, styled
from widgets.workbench.controls import BagMixer, BotControls, OptionControls, field
from widgets.workbench.desk import Desk
from widgets.workbench.layout_editor import LayoutEditor
from widgets.workbench.level_editor import LevelEditor

TABS = {"escape": ("Rules", "Board", "Bag", "Bots"), "circle": ("Rules", "Board", "Bots")}


def tabs(*names: str) -> Any:
    return styled(ipw.ToggleButtons(options=names), "sl-tabs")


class Designer(ipw.VBox):
    """Each set of controls is made when first shown, and only the one that shows follows the design."""

    def __init__(self, panel: Panel, desk: Desk, changed: Callable[[], object]) -> None:
        self._panel, self._desk, self._changed = panel, desk, changed
        self._parts: dict[tuple[str, str], Any] = {}
        self.name = ipw.Text(description="Name", continuous_update=False)
        panel.watch(self.name, lambda name: self.change(name=name))
        self.tabs = panel.watch(tabs(*TABS["escape"]), lambda _: self.follow())
        self._body = styled(ipw.VBox(), "sl-design-body")
        super().__init__([field(self.name), self.tabs, self._body])

    @property
    def part(self) -> Any:
        """The controls that show."""
        draft, tab = self._desk.design.draft, self.tabs.value
        if (draft["game"], tab) not in self._parts:
            makers = {
                "Rules": lambda: OptionControls(self._panel, draft.kind, self.change),
                "Board": lambda: (LayoutEditor if draft["game"] == "escape" else LevelEditor)(self._panel, self.change),
                "Bag": lambda: BagMixer(self._panel, self.change),
                "Bots": lambda: BotControls(self._panel, draft.kind, self._seat),
            }
            self._parts[draft["game"], tab] = makers[tab]()
        return self._parts[draft["game"], tab]

    def follow(self) -> None:
        design, tab = self._desk.design, self.tabs.value
        with self._panel.quietly():
            self.name.value = design.draft["name"]
            self.tabs.options = TABS[design.draft["game"]]
            self.tabs.value = tab if tab in self.tabs.options else "Rules"
            self.part.follow(design.bots if self.tabs.value == "Bots" else design.draft)
        self._body.children = [self.part]

    def change(self, **changes: Any) -> None:
        design, (key, value) = self._desk.design, next(iter(changes.items()))
        sliding = type(value) is int or (key == "bag" and value.keys() == design.draft[key].keys())
        self._desk.put(design._replace(draft=design.draft.change(**changes)), key if sliding else "")
        self._changed()

    def _seat(self, seat: int | None, bot: str) -> None:
        design = self._desk.design
        seats = tuple(bot if seat in (None, each) else old for each, old in enumerate(design.bots))
        self._desk.put(design._replace(seats=seats))
        self._changed()
