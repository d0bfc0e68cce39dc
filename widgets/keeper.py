"""Nothing lost: work is kept in the browser, and the page says so when its kernel or its server has gone."""

import logging
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from station.errors import StationError
from widgets.panel import Panel

_HERE = Path(__file__).parent


class Lookout(anywidget.AnyWidget):
    """Shows a banner, one for the whole page, when the kernel or the server has gone."""

    _esm = (_HERE / "js" / "keeper.js").read_text(encoding="utf-8")
    _css = (_HERE / "styles" / "keeper.css").read_text(encoding="utf-8")
    on_binder = traitlets.Bool("BINDER_REQUEST" in os.environ).tag(sync=True)


class Keeper(Lookout):
    """Keeps one text in the browser's storage under `key`, through reloads and dead kernels.

    When the page opens with something stored, `on_restore(text)` is called once. Until the browser has
    answered, `save` overwrites nothing, so it is safe to save a fresh start. If the kernel goes, the banner
    offers the last text to copy, or to download as `filename`: save what your own upload box accepts.
    `save("")` forgets. Put the keeper among a panel's widgets: it takes no room unless it has a warning.
    """

    key = traitlets.Unicode().tag(sync=True)
    filename = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode(None, allow_none=True).tag(sync=True)  # What the browser should store.
    settled = traitlets.Bool(False).tag(sync=True)  # Has the browser said what it had?
    problem = traitlets.Unicode().tag(sync=True)  # Why that could not be restored.

    def __init__(
        self, key: str, on_restore: Callable[[str], object], *, filename: str = "station-lab-work.txt"
    ) -> None:
        super().__init__(key=key, filename=filename)
        self._on_restore = on_restore
        self.on_msg(self._hear)

    def save(self, text: str) -> None:
        """Keep this text in place of the last."""
        self.text = text

    def _hear(self, _widget: object, message: Any, _buffers: object) -> None:
        if self.settled:  # JupyterLab was reloaded, or opened twice: the kernel's work is the newer.
            return
        stored = message.get("stored")
        with self.hold_sync():
            self.settled = True
            if stored and isinstance(stored, str):
                self.text = stored
                self._restore(stored)

    def _restore(self, stored: str) -> None:
        try:
            self._on_restore(stored)
        except StationError as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = f"Sorry, something went wrong ({type(error).__name__}: {error})."
            logging.getLogger(__name__).debug("Restoring failed", exc_info=True)
            if Panel.strict:
                Panel.faults.append(error)


def page_is_open() -> bool:
    """False from a few seconds after this kernel's page has closed. True outside a browser.

    It is cheap and safe in any thread, so long work can ask between its chunks.
    """
    marker = _closed_marker()
    return marker is None or not marker.exists()


@cache
def _closed_marker() -> Path | None:
    """The file that the server makes when no page is connected: see station.serve.janitor."""
    if "ipykernel.kernelapp" not in sys.modules:  # No kernel. Loading it now would strand the widgets made so far.
        return None
    try:
        return Path(f"{sys.modules['ipykernel'].get_connection_file()}.closed")
    except RuntimeError:
        return None
