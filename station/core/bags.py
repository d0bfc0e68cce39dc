"""Whatever has a bag, plain items or a variant: how to read one, the rules that it follows, and draws from it."""

from collections.abc import Iterable, Mapping
from typing import Any

from station.chance.distribution import Distribution
from station.chance.draws import exact_draws
from station.chance.events import Event, at_least
from station.chance.items import Bag, HasBag, noun
from station.core.loading import load
from station.core.registry import GAMES, BagRules
from station.core.variant import Variant
from station.errors import StationError, VariantError, quote

_NOT_USED_UP = "A distribution has no items to use up. Add replacement=True, or list the items."


def read_bag(source: Any) -> HasBag:
    """A `Bag` of listed or counted items, or of a distribution's values; or a variant, given or named, that has one.

    >>> read_bag(range(1, 4)), read_bag("classic").bag["red"]
    (Bag({1: 1, 2: 1, 3: 1}), 84)
    """
    if isinstance(source, Bag):
        return source
    if isinstance(source, Distribution):
        return Bag(source._whole_weights(), endless=True)
    if _is_plain(source):
        return Bag(source)
    variant = load(source)
    if not hasattr(variant, "bag"):
        raise StationError(f'{quote(variant.title)} has no bag. Choose a Station Escape variant, such as "classic".')
    return variant


def puts_back(bag: Any, replacement: bool | None = None) -> bool:
    """Whether each draw goes back. Unless `replacement` says, a variant has its rule and a plain bag keeps it out."""
    if replacement not in (None, True, False):
        raise StationError(f"replacement is True or False, not {quote(replacement)}.")
    if replacement is None:
        return bag.endless if isinstance(bag, Bag) else bag.rules.replacement
    if is_endless(bag) and not replacement:
        raise StationError(_NOT_USED_UP)
    return bool(replacement)


def is_endless(bag: HasBag) -> bool:
    """Whether it stands for a distribution, such as a die, which no draw uses up."""
    return isinstance(bag, Bag) and bag.endless


def refuse_house_rule(bag: HasBag, what: str) -> None:
    """Raise if it is a variant with a house rule, for `what` cannot honour one."""
    if isinstance(bag, Variant):
        bag.refuse_house_rule(what)


def bag_rules() -> BagRules:
    """What the game that has a bag makes of draws from it."""
    return next(entry.bag_rules for entry in GAMES.values() if entry.bag_rules)


def playable(source: Any) -> Any:
    """The variant itself, or the usual rules with this plain bag, which must then be of colours."""
    bag = read_bag(source)
    if not isinstance(bag, Bag):
        return bag
    try:
        return bag_rules().with_bag(bag.bag)
    except VariantError as error:
        raise VariantError(f"The game cannot be played with this bag. {error}") from None


def usual_event(bag: HasBag) -> Event:
    """What to ask if nobody says: the game's own event of a bag of colours, and of any other its first item."""
    return bag_rules().event if _is_of_colours(bag) else at_least(1, usual_items(bag)[0])


def usual_items(bag: HasBag) -> tuple[Any, Any]:
    """Two items to ask about if nobody says: the game's own two of a bag of colours, and of any other its first two."""
    if _is_of_colours(bag):
        return bag_rules().two_colours(bag)
    first, *others = (item for item, count in bag.bag.items() if count)
    return first, others[0] if others else first


def draws(
    bag: Any, n: int = 1, *, replacement: bool | None = None, ordered: bool = True, count: Any = None
) -> Distribution:
    """The exact distribution of `n` draws from any items, listed or counted, or from a variant or a preset's name.

    Each value is a tuple of items in the order drawn. With `ordered=False` it is in the bag's order, which
    allows more draws. With `count="blue"` it is the number of blues, which allows up to 2,000.
    `replacement` follows the variant unless it is given; a plain bag has none.

    >>> two = draws({"orange": 2, "yellow": 1, "brown": 1}, 2)
    >>> two.chance(lambda hand: "orange" in hand), two["orange", "yellow"]
    (Fraction(5, 6), Fraction(1, 6))
    >>> draws([1, 2, 3, 4, 5], 2).map(sum)[5]
    Fraction(1, 5)
    >>> draws("classic", 12, replacement=True, count="blue").mean
    Fraction(2, 1)
    """
    if isinstance(bag, Distribution) and replacement is None:
        raise StationError(_NOT_USED_UP)
    source = read_bag(bag)
    refuse_house_rule(source, "An exact answer")
    return exact_draws(source, n, puts_back(source, replacement), ordered, count)


def _is_plain(source: Any) -> bool:
    """Whether it is the items themselves, and not a variant, its name, its file or its dict."""
    if isinstance(source, Mapping):
        return not isinstance(source.get("game"), str)
    return isinstance(source, Iterable) and not isinstance(source, str | Variant)


def _is_of_colours(bag: HasBag) -> bool:
    return noun(bag) == "colour" and all(isinstance(item, str) for item in bag.bag)
