"""What is drawn from: a bag of any items, the words for them, and the item that a name stands for.

An item is any value that cannot change: a word, a number, a tuple. It may be 0, and two may not be comparable.
So show one with `item_name`, and never join, sort or test it as if it were text.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple, Protocol, Self

from station.chance.cards import card_face
from station.chance.decimals import meaning, tidy_counts
from station.chance.exact_numbers import whole_number
from station.errors import StationError, TooLargeError, quote, suggest

COMMON = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink", "white", "black")
RARER = ("grey", "gray", "violet", "indigo", "teal", "turquoise", "cyan", "magenta", "maroon", "navy", "tan", "beige")
MOST_LISTED = 1_000_000


class HasBag(Protocol):
    """A `Bag`, or a variant that has one. `station.core.bags` reads one from anything, and knows its rules."""

    @property
    def bag(self) -> Mapping[Any, int]:
        """How many there are of each item."""

    @property
    def colours(self) -> tuple[Any, ...]:
        """Every item that an event may name."""


class Bag(Mapping[Any, int]):
    """A bag that belongs to no game: any items, listed or counted. They keep their order and their spelling.

    An `endless` one stands for a distribution, such as a die, so every draw goes back.

    >>> Bag(["Heads", 1, 1]), Bag({"light blue": 2, ("A", "♠"): 1})["light blue"]
    (Bag({'Heads': 1, 1: 2}), 2)
    """

    def __init__(self, items: Mapping[Any, Any] | Iterable[Any], *, endless: bool = False) -> None:
        if isinstance(items, Mapping):
            counts = tidy_counts({item: _count(item, items[item]) for item in items})
        else:
            counts = tally(items)
        if not any(counts.values()):
            raise StationError("There is nothing to draw. Put at least one item in the bag.")
        _check_spellings(counts)
        self.bag, self.colours, self.endless = dict(counts), tuple(counts), endless

    @classmethod
    def unchecked(cls, counts: Mapping[Any, int]) -> Self:
        """A bag of counts that were worked out, and not typed."""
        made = cls.__new__(cls)
        made.bag, made.colours, made.endless = dict(counts), tuple(counts), False
        return made

    def __getitem__(self, item: Any) -> int:
        return self.bag[item]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.bag)

    def __len__(self) -> int:
        return len(self.bag)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.endless == getattr(other, "endless", False)

    def __repr__(self) -> str:
        return f"Bag({self.bag})"


class Nouns(NamedTuple):
    """What a page calls the things in a bag: `one` of them, `many`, and the `kind` that those alike share."""

    one: str
    many: str
    kind: str


def nouns(items: Iterable[Any]) -> Nouns:
    """They are candies if any is a colour."""
    if any(_word(item) in COMMON + RARER for item in items):
        return Nouns("candy", "candies", "colour")
    return Nouns("item", "items", "kind")


def item_name(item: Any) -> str:
    """An item as plain text, which is still to be escaped.

    >>> item_name("Light blue"), item_name(6), item_name(("A", "♠")), item_name((1, "heads"))
    ('Light blue', '6', 'A♠', '(1, heads)')
    """
    if isinstance(item, tuple):
        return card_face(item) or f"({', '.join(map(item_name, item))})"
    return str(item)


def plain_name(item: Any) -> str:
    """Its name in small letters, for where the spelling is not to matter."""
    return item_name(item).strip().lower()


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


def holds(bag: HasBag, item: Any) -> bool:
    """Whether the bag names this very item."""
    with suppress(TypeError):
        return item in bag.bag
    return False


def as_written(bag: HasBag, item: Any) -> Any:
    """The item as the bag writes it. Letter case matters only where it tells two items apart."""
    if holds(bag, item):
        return item
    likeness = _word if isinstance(item, str) else meaning
    wanted = likeness(item)
    alike = [other for other in bag.colours if likeness(other) == wanted]
    return alike[0] if len(alike) == 1 else item


def noun(bag: HasBag) -> str:
    """What a message calls the things in this bag."""
    return "item" if isinstance(bag, Bag) and not any(_word(item) in COMMON for item in bag.bag) else "colour"


def check_item(bag: HasBag, item: Any) -> Any:
    """The item as the bag writes it, unless it is not there. A bag of colours may lack a real colour."""
    meant = as_written(bag, item)
    if holds(bag, meant) or meant in bag.colours:
        return meant
    if noun(bag) == "colour" and _word(item) in COMMON and all(_word(each) != _word(item) for each in bag.colours):
        return _word(item)
    cure = _nearest(item, bag.colours) if isinstance(bag, Bag) else suggest(item, map(str, bag.colours))
    raise StationError(f"There is no {noun(bag)} {quote(item)}. {cure}")


def _check_spellings(items: Iterable[Any]) -> None:
    spelt: dict[str | None, Any] = {}
    for item in items:
        if _word(item) in COMMON + RARER and (other := spelt.setdefault(_word(item), item)) != item:
            raise StationError(f"{quote(other)} and {quote(item)} are one colour, spelt two ways. Spell them alike.")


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
