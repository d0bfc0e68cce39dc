"""Station Escape's bag: the rules that go with one, and what draws from it do to a chamber."""

from collections.abc import Mapping
from typing import Any

from station.chance.events import Event, Hand
from station.core.bags import playable
from station.errors import StationError, quote
from station.escape.exact import Chamber, chamber_after
from station.escape.variant import MOST_COUNTERS, EscapeVariant

_USUAL = EscapeVariant.build({})
_NEUTRAL = _USUAL.colours[-1]  # It stands for every colour that carries no hazard.


def bag_variant(source: Any) -> EscapeVariant:
    """The Station Escape variant with this bag. A plain bag, or a list of colours, gets the usual rules."""
    variant: EscapeVariant = playable(source)
    return variant


def with_candy(counts: Mapping[str, int], name: str) -> EscapeVariant:
    """The usual rules with real candy, scaled down if need be. A spare colour takes over a hazard that has none."""
    bag, total = {colour: count for colour, count in counts.items() if count}, sum(counts.values())
    if total > MOST_COUNTERS:
        room = MOST_COUNTERS - len(bag)
        bag = {colour: 1 + count * room // total for colour, count in bag.items()}
        name += ", scaled down"
    hazards = dict(_USUAL.hazards)
    spare = sorted(set(bag) - set(hazards.values()), key=lambda colour: (colour == "brown", colour))
    for hazard, colour in hazards.items():
        if colour not in bag and spare:
            hazards[hazard] = spare.pop(0)
    return EscapeVariant.build({"name": name, "bag": bag, "hazards": hazards})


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
