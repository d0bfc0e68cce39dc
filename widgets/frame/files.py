"""Downloads and uploads that work in Voila and in JupyterLab."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any

import anywidget
import ipywidgets as ipw
import traitlets

from station.errors import StationError, quote
from station.formats.files import FILE_LIMIT, MB
from station.formats.media import media_type
from station.formats.tables import BYTE_ORDER_MARK
from widgets.frame.assets import script
from widgets.frame.panel import Panel


def download_link(label: str, filename: str, data: str | bytes) -> str:
    """A link that holds the whole file, so it works even after the server has gone."""
    kind = media_type(filename)
    if kind == "text/csv" and isinstance(data, str):
        data = BYTE_ORDER_MARK + data.removeprefix(BYTE_ORDER_MARK)
    payload = b64encode(data.encode() if isinstance(data, str) else data).decode()
    return f'<a class="sl-button" download="{escape(filename)}" href="data:{kind};base64,{payload}">{escape(label)}</a>'


class Download(ipw.HTML):
    """A button that saves whatever was last given to `offer`."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def offer(self, filename: str, data: str | bytes) -> None:
        self.value = download_link(self.label, filename, data)

    def withdraw(self) -> None:
        self.value = ""


def check_upload(name: str, size: int, limit: int = FILE_LIMIT) -> None:
    if size > limit:
        raise StationError(f"{quote(name)} is larger than the limit of {limit / MB:g} MB, so it was not read.")


class Upload(anywidget.AnyWidget):
    """A button, and a place to drop files, that calls `on_file(name, data)` for each file, and then `on_last()`.

    The browser checks the size: a large message would close the page's connection without a word.
    """

    _esm = script("frame/send_files", "frame/upload")
    settings = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        panel: Panel,
        label: str,
        on_file: Callable[[str, bytes], object],
        *,
        accept: str = "",
        limit: int = FILE_LIMIT,
        multiple: bool = False,
        on_last: Callable[[], object] = lambda: None,
    ) -> None:
        self._limit = limit
        self._on_file, self._on_last = on_file, on_last
        label = f"{label} (up to {limit / MB:g} MB)"
        super().__init__(settings={"label": label, "accept": accept, "limit": limit, "multiple": multiple})

        def arrived(_: Any, about: dict[str, Any], buffers: list[memoryview]) -> None:
            if about.get("first"):
                panel.notice.clear()
            data = bytes(buffers[0]) if buffers else b""
            self.receive(str(about["name"]), data, about["size"], last=about.get("last", True))

        self.on_msg(panel.guard(arrived))

    def receive(self, name: str, data: bytes, size: int = 0, *, last: bool = True) -> None:
        """Take one file from the browser."""
        try:
            check_upload(name, max(size, len(data)), self._limit)
            self._on_file(name, data)
        finally:
            if last:
                self._on_last()
