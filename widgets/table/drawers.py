"""A table's tools, put away behind a few named buttons."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets as ipw

from widgets.frame.clickable import Clickable
from widgets.frame.panel import Panel, styled


class Drawers(ipw.VBox):
    """One is open at most. It stays open until its button, or another's, is pressed."""

    def __init__(
        self, panel: Panel, contents: Mapping[str, Sequence[ipw.Widget]], on_press: Callable[[], object] = lambda: None
    ) -> None:
        self._drawers = {name: styled(ipw.VBox(parts), "sl-drawer") for name, parts in contents.items()}
        self._on_press = on_press
        self._buttons = styled(Clickable(panel, self.press), "sl-drawer-buttons")
        super().__init__([self._buttons, *self._drawers.values()])
        styled(self, "sl-drawers")
        self.pull_out("")

    def press(self, name: str) -> None:
        self.pull_out("" if name == self.opened else name)
        self._on_press()

    def pull_out(self, name: str) -> None:
        """Any other name than a drawer's shuts them all."""
        self.opened = name if name in self._drawers else ""
        for each, drawer in self._drawers.items():
            drawer.remove_class("sl-gone") if each == name else drawer.add_class("sl-gone")
        self._buttons.html = "".join(
            f'<button class="jupyter-button" data-action="{each}" aria-expanded="{str(each == name).lower()}">'
            f"{each}</button>"
            for each in self._drawers
        )
