"""Many controls in one widget. Making a widget for each would be too slow for a page that runs in the browser."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from widgets.frame.assets import script
from widgets.frame.panel import Panel


class Controls(anywidget.AnyWidget):
    """Shows `html`, and calls `on_action(action, value)` when one of its controls (`station.drawing.form`) is used.

    New HTML changes only what differs, so typing, focus and an open menu outlast it. Give an element that may come
    and go a `data-key`. A child that has `aria-current` is scrolled to. Set `wants_focus` to bring the keyboard to
    the element that has `tabindex="-1"`.
    """

    _esm = script("../station/drawing/form", "frame/controls")
    html = traitlets.Unicode().tag(sync=True)
    heard = traitlets.Unicode().tag(sync=True)  # The id of the last message that has been dealt with.
    wants_focus = traitlets.Bool(False).tag(sync=True)

    def __init__(self, panel: Panel, on_action: Callable[[str, Any], object]) -> None:
        super().__init__()
        self.act = panel.guard(on_action)
        self.on_msg(self._hear)

    def _hear(self, _widget: object, message: Any, _buffers: object) -> None:
        try:
            self.act(str(message["action"]), message["value"])
        finally:
            self.heard = str(message["id"])
