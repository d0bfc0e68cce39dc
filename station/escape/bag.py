"""Station Escape's bag: exact draws from it, and what those draws do to a chamber."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from station.chance.distribution import Distribution
from station.chance.draws import exact_draws
from station.chance.events import Event
from station.core.loading import load
from station.errors import StationError, quote
from station.escape.exact import chamber_after
from station.escape.variant import EscapeVariant


def bag_variant(source: Any) -> EscapeVariant:
    """The Station Escape variant with this bag. A plain bag, or a list of colours, gets the usual rules."""
    if isinstance(source, list | tuple):
        source = Counter(map(str, source))
    if isinstance(source, Mapping) and "game" not in source:
        return EscapeVariant.build({"bag": dict(source)})
    variant = load(source)
    if not isinstance(variant, EscapeVariant):
        raise StationError(f'{quote(variant.title)} has no bag. Choose a Station Escape variant, such as "classic".')
    return variant


def draws(
    bag: Any, n: int = 1, *, replacement: bool | None = None, ordered: bool = True, count: str | None = None
) -> Distribution:
    """The exact distribution of `n` draws from a variant, a preset's name, or a count for each colour.

    Each value is a tuple of colours in the order drawn. With `ordered=False` it is in the bag's order, which
    allows more draws. With `count="blue"` it is the number of blues, which allows up to 2,000.
    `replacement` follows the variant unless it is given; a plain bag has none.

    >>> two = draws({"orange": 2, "yellow": 1, "brown": 1}, 2)
    >>> two.chance(lambda hand: "orange" in hand), two["orange", "yellow"]
    (Fraction(5, 6), Fraction(1, 6))
    >>> draws("classic", 12, replacement=True, count="blue").mean
    Fraction(2, 1)
    """
    variant = bag_variant(bag)
    variant.refuse_house_rule("An exact answer")
    if replacement not in (None, True, False):
        raise StationError(f"replacement is True or False, not {quote(replacement)}.")
    put_back = variant.rules.replacement if replacement is None else replacement
    return exact_draws(variant, n, put_back, ordered, count)


_USUAL = EscapeVariant.build({})


def _rules(bag: Any) -> EscapeVariant:
    """The usual rules, for a hand that was drawn from no variant."""
    return bag if isinstance(bag, EscapeVariant) else _USUAL


# What the draws do when they land, in order, in an empty chamber.
burning = Event("burning", lambda hand, variant: chamber_after(_rules(variant), hand).burning, needs_order=True)
collapsed = Event(
    "collapsed", lambda hand, variant: bool(chamber_after(_rules(variant), hand).collapsed), needs_order=True
)
