"""Station Escape's bag: exact draws from it, and what those draws do to a chamber."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from station.chance.events import Event, Hand
from station.core.loading import load
from station.errors import StationError, quote
from station.escape.exact import Chamber, chamber_after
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


_USUAL = EscapeVariant.build({})
_NEUTRAL = _USUAL.colours[-1]  # It stands for every colour that carries no hazard.


def gas_and_fire(bag: Any) -> tuple[str, str]:
    hazards = bag.hazards if isinstance(bag, EscapeVariant) else _USUAL.hazards
    return hazards.gas, hazards.fire


def _landed(hand: Hand, bag: Any) -> Chamber:
    """An empty chamber once the draws have landed in it, in order. A bag that is no variant gets the usual rules."""
    for item in hand:
        if not isinstance(item, str):
            raise StationError(f"Only colours can land in a chamber, and {quote(item)} is not one.")
    words = [colour.strip().lower() for colour in hand]
    if isinstance(bag, EscapeVariant):
        return chamber_after(bag, words)
    return chamber_after(_USUAL, [word if word in _USUAL.hazard_of else _NEUTRAL for word in words])


burning = Event("burning", lambda hand, variant: _landed(hand, variant).burning, needs_order=True)
collapsed = Event("collapsed", lambda hand, variant: bool(_landed(hand, variant).collapsed), needs_order=True)
