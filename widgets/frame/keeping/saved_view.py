"""A view whose work is kept."""

from collections.abc import Callable
from typing import Any

from station.formats.checking import validated
from widgets.frame.panel import Panel

Store = Callable[[Any], None]
Restore = Callable[[Any], object]
Discard = Callable[[str, str], object]  # Takes why the stored data is about to be replaced, and what it holds.


class SavedView(Panel):
    """A view that passes what is worth keeping to `store`, and takes it back in `restore`."""

    def __init__(self) -> None:
        super().__init__("frame/course")
        self.store: Store = lambda data: None
        self.discard: Discard = lambda why, about: None
        self.on_tallies: Store = lambda tallies: None  # For a view that stores only its seed.

    def restore(self, data: Any) -> None:
        raise NotImplementedError


def checked(shape: Any, data: Any) -> Any:
    """Saved data, if it has this shape."""
    return validated(shape, data, wording="It is damaged at {}")
