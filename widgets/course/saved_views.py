"""Tying a view to its place in the student's work, so that games and tallies come back with the answers."""

from collections.abc import Callable
from textwrap import shorten
from typing import Any

from station.errors import StationError
from station.formats.checking import validated
from station.words import counted
from widgets.frame.panel import Panel
from widgets.table.table import Table
from widgets.views.mystery import MysteryBag

Store = Callable[[Any], None]
Discard = Callable[[str, str], object]  # Takes why the stored data is about to be replaced, and what it holds.


class SavedView(Panel):
    """A view that passes what is worth keeping to `store`, and takes it back in `restore`."""

    def __init__(self) -> None:
        super().__init__("course")
        self.store: Store = lambda data: None
        self.discard: Discard = lambda why, about: None

    def restore(self, data: Any) -> None:
        raise NotImplementedError


def checked(shape: Any, data: Any) -> Any:
    """Saved data, if it has this shape."""
    return validated(shape, data, wording="It is damaged at {}")


def keep(view: Any, data: Any, store: Store, discard: Discard = lambda why, about: None) -> None:
    """Give a view what it had, and have it store what it gets. It calls `discard` before it throws work away.

    The view is a `Table`, a `SavedView`, a `MysteryBag`, or one with a `text` trait, such as `CandyCounts`.
    """
    if isinstance(view, Table):
        _keep_table(view, data, store, discard)
    elif isinstance(view, MysteryBag):
        _keep_mystery(view, data, store, discard)
    elif isinstance(view, SavedView):
        give_back(view, data, view.restore)
        view.store, view.discard = store, discard
    else:
        _keep_text(view, data, store, discard)


def keep_test(view: Any, data: Any, store: Store) -> None:
    """`CandyCounts` has a claim and a test to keep, beside its counts. Other views have none."""
    if view.has_trait("progress"):
        give_back(view, data, view.carry_on)
        view.observe(lambda change: store(change.new), "progress")


def give_back(view: Panel, data: Any, restore: Callable[[Any], object]) -> None:
    """Restore any data. If it is damaged, that costs only this view its past."""
    try:
        if data is not None:
            restore(data)
    except StationError as error:
        view.notice.say(f"What was saved here could not be brought back. {error}", "warn")


def _keep_table(table: Table, data: Any, store: Store, discard: Discard) -> None:
    rules = table.game.variant  # The step may have been given a new bag since the game was saved.
    give_back(table, data, lambda record: table.restore(checked(str, record)))
    table.on_discard = lambda why, record, about: discard(why, about)
    table.on_change(lambda _: store(table.record))
    table.propose(rules, "bag")


def _keep_mystery(bag: MysteryBag, data: Any, store: Store, discard: Discard) -> None:
    last: list[Any] = ["", 0, 0, False]

    def restore(progress: Any) -> None:
        last[:] = checked(tuple[str, int, int, bool], progress)
        bag.carry_on(*last)

    def changed(_: object) -> None:
        now = bag.progress
        if last[2] and (now[:2] != last[:2] or now[2] < last[2]):
            discard("Before the bag was started afresh", f"Mystery bag, {counted(last[2], 'draw')}")
        last[:] = now
        store(now)

    give_back(bag, data, restore)
    bag.observe(changed, ["variant", "trials", "revealed"])


def _keep_text(view: Any, data: Any, store: Store, discard: Discard) -> None:
    def changed(change: Any) -> None:
        if change.old:
            discard("Before the counts were changed", shorten(change.old, 70, placeholder=" …"))
        store(change.new)

    give_back(view, data, lambda text: setattr(view, "text", checked(str, text)))
    view.observe(changed, "text")
