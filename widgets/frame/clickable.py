"""HTML whose buttons call back to Python."""

from collections.abc import Callable

import anywidget
import traitlets

from widgets.frame.assets import script
from widgets.frame.panel import Panel


class Clickable(anywidget.AnyWidget):
    """Shows `html`. A click on an element with `data-action="…"` calls `on_action` with that text."""

    _esm = script("frame/clickable")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: Panel, on_action: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(panel.guard(lambda _widget, message, _buffers: on_action(str(message["action"]))))


def action_button(label: str, action: str, *, primary: bool = False) -> str:
    """A button for a `Clickable`."""
    classes = "jupyter-button mod-primary" if primary else "jupyter-button"
    return f'<button class="{classes}" data-action="{action}">{label}</button>'
