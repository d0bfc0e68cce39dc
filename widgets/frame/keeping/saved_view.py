"""A view whose work can be kept. It alone knows what its data holds."""

from collections.abc import Callable, Sequence
from typing import Any

from station.errors import StationError
from station.formats.checking import validated
from widgets.frame.panel import Panel


class Keeper:
    """Where a view's data goes. A lesson has one for each view that it keeps, and this one keeps nothing.

    The data has the view's name. A view that has more to keep adds an `ending` to the name.
    """

    class_code = ""

    def saved(self, ending: str = "") -> Any:
        """What was last stored, or None."""

    def store(self, data: Any, ending: str = "") -> None:
        """Keep this plain data, in place of the last."""

    def set_aside(self, why: str, about: str, endings: Sequence[str] = ("",)) -> None:
        """Put what is stored in the list of earlier work, since the view is about to throw it away."""

    def pool(self, tallies: dict[str, dict[str, int]]) -> None:
        """Tell a live class how often each result has come. It is for a view that stores only a seed and a count."""


class SavedView(Panel):
    """A view that stores its work with its `keeper`, and takes it back in `restore`.

    A view whose task may change has `stamps`, and gets back only data that names one of them as its "task".
    New work names the first.
    """

    keeper = Keeper()
    stamps: Sequence[str] = ()

    def restore(self, data: Any) -> None:
        """Replace all that the view holds with saved data, or with a fresh start if that is None."""
        raise NotImplementedError

    def keep_with(self, keeper: Keeper) -> None:
        """Take back what the keeper has, and from now on store there."""
        self._take_back(keeper.saved(), self.restore)
        self.keeper = keeper

    def follow_class(self, class_code: str) -> str:
        """Change whatever depends on the class code. Returns any news of that for the student."""
        return ""

    def hold_shut(self, shut: bool) -> None:
        """Hold back an answer that the class shares, or let the student open it."""

    def _take_back(self, data: Any, restore: Callable[[Any], None]) -> None:
        """Damaged data costs only this view its past."""
        try:
            if data is not None:
                restore(data)
        except StationError as error:
            self.notice.say(f"What was saved here could not be brought back. {error}", "warn")


def checked(shape: Any, data: Any) -> Any:
    """Saved data, if it has this shape."""
    return validated(shape, data, wording="It is damaged at {}")
