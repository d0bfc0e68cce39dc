"""Libraries arrive in packs, each a zip inside an xz file. One that is not here yet is fetched when it is imported."""

import json
import lzma
import sys
from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from station.errors import StationError

NOT_FOUND = 404
HOMES = "homes.json"  # In the first pack. It gives the pack of each module that is not there from the start.


class Packs:
    """`fetch(pack)` gives a pack's file, or else the reply's status. `unzip(archive)` puts its files in the folder."""

    def __init__(self, folder: str, fetch: Callable[[str], Any], unzip: Callable[[bytes], object]) -> None:
        self._homes: dict[str, str] = json.loads(Path(folder, HOMES).read_bytes())
        self._fetch, self._unzip = fetch, unzip
        self._here: set[str] = set()
        sys.meta_path.insert(0, self)

    def add(self, pack: str, archive: bytes) -> None:
        if pack not in self._here:
            self._unzip(archive)
            invalidate_caches()
            self._here.add(pack)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        """This finds nothing itself. It puts the files where Python's usual finder will look next."""
        pack = self._homes.get(name)
        if pack is None or pack in self._here:
            return
        reply = self._fetch(pack)
        if reply == NOT_FOUND:
            raise StationError(
                "A part of Station Lab is missing from the web server. Reload this page. "
                "If that does not help, tell your teacher."
            )
        try:
            self.add(pack, lzma.decompress(b"" if isinstance(reply, int) else bytes(reply)))
        except lzma.LZMAError:
            raise StationError(
                "A part of Station Lab could not be downloaded. Check your connection, then reload this page."
            ) from None
