"""What this browser keeps of problem sets, for any page to read."""

from contextlib import suppress

import anywidget
import traitlets

from station.course.sets.shelf import Addition, Shelf
from station.errors import StationError
from station.formats.checking import validated
from station.formats.files import parse_json
from station.pages import SETS
from widgets.frame.assets import script
from widgets.frame.host import host


class KeptSets(anywidget.AnyWidget):
    """Follows the browser's storage, whichever tab changes it. Observe `found`. It takes no room.

    Each addition is stored under a name of its own, so no tab can write over another's work.
    """

    _esm = script("sets/kept")
    names = traitlets.Dict().tag(sync=True)
    found = traitlets.Dict().tag(sync=True)  # The builder's text as "shelf", and the additions as "waiting".

    def __init__(self) -> None:
        start = f"{host().storage_prefix}station-lab"
        super().__init__(names={"shelf": f"{start}:{SETS}", "waiting": f"{start}-added:"})
        self.add_class("sl-gone")

    @property
    def waiting(self) -> list[Addition]:
        """The oldest first."""
        additions = []
        for text in self.found.get("waiting", ()):
            with suppress(StationError):  # One from a newer Station Lab waits for that.
                additions.append(validated(Addition, parse_json(text)))
        return additions

    @property
    def shelf(self) -> Shelf:
        """As the builder will show it."""
        shelf = Shelf()
        with suppress(StationError):  # The builder says what is wrong, and sets it aside.
            shelf = Shelf.from_json(self.found.get("shelf") or "")
        return shelf.taking(self.waiting)

    def add(self, addition: Addition) -> None:
        """Once the browser has tried to store it, `found["last"]` is its key."""
        self.send({"key": addition.key, "text": addition.model_dump_json()})
