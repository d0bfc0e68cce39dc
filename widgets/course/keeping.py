"""Tying a view to its place in the student's work, so that games and tallies come back with the answers."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from station.errors import StationError
from station.game import Game
from widgets.panel import Panel
from widgets.table.table import Table
from widgets.views.mystery import MysteryBag

Store = Callable[[Any], None]


class Kept(Panel):
    """A view that passes what is worth keeping to `store`, and takes it back in `restore`."""

    def __init__(self) -> None:
        super().__init__("course")
        self.store: Store = lambda data: None

    def restore(self, data: Any) -> None:
        raise NotImplementedError


def checked(shape: Any, data: Any) -> Any:
    """Saved data, if it has this shape."""
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError:
        raise StationError("It is damaged.") from None


def keep(view: Any, data: Any, store: Store) -> None:
    """Give a view what it had, and have it store what it gets. Damaged data costs only that view its past.

    The view is a `Table`, a `Kept`, a `MysteryBag`, or one with a `text` trait, such as `CandyCounts`.
    """
    try:
        if data is not None:
            _restore(view, data)
    except StationError as error:
        view.notice.say(f"What was saved here could not be brought back. {error}", "warn")
    if isinstance(view, Table):
        view.on_change(lambda game: store(game.to_json()))
    elif isinstance(view, Kept):
        view.store = store
    elif isinstance(view, MysteryBag):
        view.observe(lambda _: store(view.progress), ["variant", "trials", "revealed"])
    else:
        view.observe(lambda change: store(change.new), "text")


def _restore(view: Any, data: Any) -> None:
    if isinstance(view, Table):
        game = Game.from_json(checked(str, data))
        if game.variant == view.game.variant:  # Otherwise the table has been given a new bag since.
            view.load(game, paused=bool(game.undone))
    elif isinstance(view, Kept):
        view.restore(data)
    elif isinstance(view, MysteryBag):
        view.carry_on(*checked(tuple[str, int, int, bool], data))
    else:
        view.text = checked(str, data)
