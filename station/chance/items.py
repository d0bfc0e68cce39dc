"""What is drawn from: a bag of any items, and the item that a name stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, Protocol

from station.chance.decimals import meaning, tidy_counts
from station.chance.exact_numbers import whole_number
from station.errors import StationError, TooLargeError, quote, suggest

COMMON = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink", "white", "black")
RARER = ("grey", "gray", "violet", "indigo", "teal", "turquoise", "cyan", "magenta", "maroon", "navy", "tan", "beige")
MOST_LISTED = 1_000_000


class Bag(Protocol):
    """What is drawn from. It may be more than this, such as a game's variant, for events that ask about its rules."""

    @property
    def bag(self) -> Mapping[Any, int]: ...

    @property
    def colours(self) -> tuple[Any, ...]: ...


class ItemBag:
    """A bag that belongs to no game: a count for each of any items."""

    def __init__(self, counts: Mapping[Any, int]) -> None:
        self.bag, self.colours = dict(counts), tuple(counts)


def read_items(items: Mapping[Any, Any] | Iterable[Any]) -> ItemBag:
    """Items that are listed or counted. They keep their spelling.

    >>> read_items(["Heads", 1, 1]).bag, read_items({"Red": 2, "Blue": 1}).bag
    ({'Heads': 1, 1: 2}, {'Red': 2, 'Blue': 1})
    """
    if isinstance(items, Mapping):
        counts = tidy_counts({item: _count(item, items[item]) for item in items})
    else:
        counts = tally(items)
    if not any(counts.values()):
        raise StationError("There is nothing to draw. Put at least one item in the bag.")
    spelt: dict[str | None, Any] = {}
    for item in counts:
        if _word(item) in COMMON + RARER and (other := spelt.setdefault(_word(item), item)) != item:
            raise StationError(f"{quote(other)} and {quote(item)} are one colour, spelt two ways. Spell them alike.")
    return ItemBag(counts)


def tally(items: Iterable[Any]) -> Mapping[Any, int]:
    """How many there are of each item. A set has no order of its own, so it is sorted."""
    if not isinstance(items, Iterable) or (isinstance(items, str) and ("," in items or " " in items)):
        raise StationError(
            f"List the values, as in [1, 2, 3], or give a dict with a number for each, not {quote(items)}."
        )
    listed = list(islice(items, MOST_LISTED + 1))
    if len(listed) > MOST_LISTED:
        raise TooLargeError(f'Over {MOST_LISTED:,} items are too many to list. Count them: {{"win": 1, "lose": 999}}.')
    if isinstance(items, Set):
        try:
            listed.sort()
        except TypeError:
            listed.sort(key=repr)
    try:
        counts = Counter(listed)
    except TypeError:
        raise StationError("A list, set or dict cannot be an item, since it can change. Make it a tuple.") from None
    return tidy_counts(counts)


def holds(bag: Bag, item: Any) -> bool:
    """Whether the bag names this very item."""
    with suppress(TypeError):
        return item in bag.bag
    return False


def as_written(bag: Bag, item: Any) -> Any:
    """The item as the bag writes it. Letter case matters only where it tells two items apart."""
    if holds(bag, item):
        return item
    likeness = _word if isinstance(item, str) else meaning
    wanted = likeness(item)
    alike = [other for other in bag.colours if likeness(other) == wanted]
    return alike[0] if len(alike) == 1 else item


def noun(bag: Bag) -> str:
    """What a message calls the things in this bag."""
    return "item" if isinstance(bag, ItemBag) and not any(_word(item) in COMMON for item in bag.bag) else "colour"


def check_item(bag: Bag, item: Any) -> Any:
    """The item as the bag writes it, unless it is not there. A bag of colours may lack a real colour."""
    meant = as_written(bag, item)
    if holds(bag, meant) or meant in bag.colours:
        return meant
    if noun(bag) == "colour" and _word(item) in COMMON and all(_word(each) != _word(item) for each in bag.colours):
        return _word(item)
    cure = _nearest(item, bag.colours) if isinstance(bag, ItemBag) else suggest(item, map(str, bag.colours))
    raise StationError(f"There is no {noun(bag)} {quote(item)}. {cure}")


def _nearest(item: Any, items: tuple[Any, ...]) -> str:
    names = {str(each).lower(): each for each in items[:1000]}
    if isinstance(item, str) and (near := get_close_matches(item[:60].lower(), names, n=1)):
        return f"Did you mean {quote(names[near[0]])}?"
    return f"Choose from: {', '.join(map(quote, items[:13]))}{', …' if len(items) > 13 else '.'}"


def _word(item: Any) -> str | None:
    return item.strip().lower() if isinstance(item, str) else None


def _count(item: Any, count: Any) -> int:
    number = count if type(count) is int else whole_number(count)
    if number is None or number < 0:
        raise StationError(
            f"The count of {quote(item)} is a whole number, 0 or more, not {quote(count)}. "
            "To draw by chances, put them in a station.Distribution."
        )
    return number
