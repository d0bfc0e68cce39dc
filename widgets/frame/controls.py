"""Many controls in one widget. Making a widget for each would be too slow for a page that runs in the browser."""

from collections.abc import Callable
from typing import Any, NamedTuple

import anywidget
import traitlets

from station.formats.files import FILE_LIMIT
from station.formats.media import media_type
from widgets.frame.assets import script
from widgets.frame.panel import Panel


class ChosenFile(NamedTuple):
    """The value of a file input. Of several that come together, one is `first` and one is `last`."""

    name: str
    data: bytes  # Empty if `size` is past the limit.
    size: int = 0
    first: bool = True
    last: bool = True


class Controls(anywidget.AnyWidget):
    """Shows `html`, and calls `on_action(action, value)` when one of its controls (`station.drawing.form`) is used.

    New HTML changes only what differs, so typing, focus and an open menu outlast it. Give an element that may come
    and go a `data-key`. A child that has `aria-current` is scrolled to. Set `wants_focus` to bring the keyboard to
    the element that has `tabindex="-1"`. A key presses the button that has it as `aria-keyshortcuts`.

    A file input acts once for each `ChosenFile`. Files that are dropped anywhere go to the last such input.
    """

    _esm = script("../station/drawing/form", "frame/send_files", "frame/controls")
    html = traitlets.Unicode().tag(sync=True)
    heard = traitlets.Unicode().tag(sync=True)  # The id of the last message that has been dealt with.
    limit = traitlets.Int(FILE_LIMIT).tag(sync=True)
    wants_focus = traitlets.Bool(False).tag(sync=True)

    def __init__(self, panel: Panel, on_action: Callable[[str, Any], object]) -> None:
        super().__init__()
        self.act = panel.guard(on_action)
        self.on_msg(self._hear)

    def download(self, filename: str, data: str | bytes) -> None:
        """Have the browser save a file that was too slow to make before it was asked for."""
        content = data.encode() if isinstance(data, str) else data
        self.send({"download": filename, "type": media_type(filename)}, [content])

    def _hear(self, _widget: object, message: Any, buffers: list[memoryview]) -> None:
        if "box" in message:
            about = [message[key] for key in ("size", "first", "last")]
            return self.act(str(message["box"]), ChosenFile(str(message["name"]), b"".join(buffers), *about))
        try:
            self.act(str(message["action"]), message["value"])
        finally:
            self.heard = str(message["id"])
