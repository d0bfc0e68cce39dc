"""Draws from whatever has a bag: plain items, or a variant of a game that has one."""

from collections.abc import Iterable, Mapping
from typing import Any

from station.chance.distribution import Distribution
from station.chance.draws import exact_draws
from station.chance.items import ItemBag, read_items
from station.core.loading import load
from station.core.variant import Variant
from station.errors import StationError, quote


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
    if replacement not in (None, True, False):
        raise StationError(f"replacement is True or False, not {quote(replacement)}.")
    if isinstance(bag, Distribution):
        if not replacement:
            raise StationError("A distribution has no items to use up. Add replacement=True, or list the items.")
        return exact_draws(ItemBag(bag._whole_weights()), n, True, ordered, count)
    if _is_plain(bag):
        return exact_draws(read_items(bag), n, bool(replacement), ordered, count)
    variant: Any = load(bag)
    if not hasattr(variant, "bag"):
        raise StationError(f'{quote(variant.title)} has no bag. Choose a Station Escape variant, such as "classic".')
    variant.refuse_house_rule("An exact answer")
    put_back = variant.rules.replacement if replacement is None else replacement
    return exact_draws(variant, n, put_back, ordered, count)


def _is_plain(bag: Any) -> bool:
    """Whether it is the items themselves, and not a variant, its name, its file or its dict."""
    if isinstance(bag, Mapping):
        return not isinstance(bag.get("game"), str)
    return isinstance(bag, Iterable) and not isinstance(bag, str | Variant)
