"""Tying a view to its place in the student's work, so that games and tallies come back with the answers."""

from textwrap import shorten
from typing import Any

from station.errors import StationError
from station.words import how_many
from widgets.frame.keeping.saved_view import Discard, Restore, SavedView, Store, checked
from widgets.table.table import Table
from widgets.views.trials.mystery import MysteryBag

LINK = "-link"  # After a mystery bag's name in saved work: the last link that the work has met.


def keep(view: Any, data: Any, store: Store, discard: Discard = lambda why, about: None) -> Restore:
    """Give a view what it had, and have it store what it gets. It calls `discard` before it throws work away.

    The view is a `Table`, a `SavedView`, a `MysteryBag`, one that is filled in, or one with a `text` trait, such as
    `CandyCounts`. Returns a function that gives it other data, or with None a fresh start.
    """
    if isinstance(view, Table):
        return _keep_table(view, data, store, discard)
    if isinstance(view, MysteryBag):
        return _keep_mystery(view, data, store, discard)
    if isinstance(view, SavedView):
        give_back(view, data, view.restore)
        view.store, view.discard = store, discard
        return view.restore
    if view.has_trait("filled"):
        return _keep_trait(view, "filled", data, store, lambda filled: setattr(view, "filled", checked(dict, filled)))
    return _keep_text(view, data, store, discard)


def is_mystery(data: Any) -> bool:
    return isinstance(data, list) and [type(part) for part in data] == [str, int, int, bool]


def about_saved(data: Any) -> str:
    """What a view's saved data holds, for the list of earlier work."""
    if is_mystery(data):
        return f"Mystery bag, {how_many(data[2], 'draw')}"
    if isinstance(data, str):
        return "A game" if data.startswith("{") else shorten(data, 70, placeholder=" …") or "No counts"
    if isinstance(data, list) and [type(part) for part in data] == [int, int]:
        return f"A simulation of {how_many(data[1], 'run')}"
    return "Part of a step"


def stamp_in(data: Any) -> str:
    """The stamp of the task or the games that saved data answered, or "" if it names none."""
    found = data[-1] if isinstance(data, list) and data else data
    return str(found.get("task", "")) if isinstance(found, dict) else ""


def keep_test(view: Any, data: Any, store: Store) -> Restore:
    """`CandyCounts` has a claim and a test to keep, beside its counts. Other views have none."""
    return _keep_trait(view, "progress", data, store, view.carry_on) if view.has_trait("progress") else lambda _: None


def watch_tallies(view: Any, on_tallies: Store) -> None:
    """Have a view say how often each result has come, for a live class to pool."""
    if isinstance(view, MysteryBag):
        view.observe(lambda _: on_tallies({view.code: view.seen} if view.trials else {}), "trials")
    elif isinstance(view, SavedView):
        view.on_tallies = on_tallies


def _keep_trait(view: Any, trait: str, data: Any, store: Store, restore: Restore) -> Restore:
    fresh = getattr(view, trait)
    give_back(view, data, restore)
    view.observe(lambda change: store(change.new), trait)
    return lambda other: restore(fresh if other is None else other)


def give_back(view: Any, data: Any, restore: Restore) -> None:
    """Restore any data. If it is damaged, that costs only this view its past."""
    try:
        if data is not None:
            restore(data)
    except StationError as error:
        view.notice.say(f"What was saved here could not be brought back. {error}", "warn")


def _keep_table(table: Table, data: Any, store: Store, discard: Discard) -> Restore:
    rules = table.game.variant  # The step may have been given a new bag since the game was saved.
    fresh = table.record

    def restore(record: Any) -> None:
        table.restore(fresh if record is None else checked(str, record))

    give_back(table, data, restore)
    table.on_discard = lambda why, record, about: discard(why, about)
    table.on_change(lambda _: store(table.record))
    table.propose(rules, "bag")
    return restore


def _keep_mystery(bag: MysteryBag, data: Any, store: Store, discard: Discard) -> Restore:
    last: list[Any] = ["", 0, 0, False]
    fresh = bag.progress

    def restore(progress: Any) -> None:
        last[:] = checked(tuple[str, int, int, bool], fresh if progress is None else progress)
        bag.carry_on(*last)

    def changed(_: object) -> None:
        now = bag.progress
        if last[2] and (now[:2] != last[:2] or now[2] < last[2]):
            discard("Before the bag was started afresh", about_saved(last))
        last[:] = now
        store(now)

    give_back(bag, data, restore)
    bag.observe(changed, ["variant", "trials", "revealed"])
    return restore


def _keep_text(view: Any, data: Any, store: Store, discard: Discard) -> Restore:
    def changed(change: Any) -> None:
        if change.old:
            discard("Before the counts were changed", about_saved(change.old))
        store(change.new)

    def restore(text: Any) -> None:
        view.text = fresh if text is None else checked(str, text)

    fresh = view.text
    give_back(view, data, restore)
    view.observe(changed, "text")
    return restore
