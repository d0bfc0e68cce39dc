"""Station Escape's bag: the rules that go with one, and what draws from it do to a chamber."""

from collections.abc import Callable, Mapping
from typing import Any

from station.chance.events import Event, Hand
from station.core.bags import playable
from station.errors import StationError, quote
from station.escape.exact import Chamber, landed
from station.escape.places import places, which_place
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


def two_dangers(bag: Any) -> tuple[str, str]:
    """The colours of a kind that drives pawns out after a turn and of one that does so at once, or else of others."""
    book = (bag if isinstance(bag, EscapeVariant) else _USUAL).book
    kinds = [*book.lingering[:1], *book.burning[:1], *book.kinds.values()]
    first, second, *_ = dict.fromkeys(kind.colour for kind in kinds)
    return first, second


def burning_in(chamber: str | None = None, *, occupied: bool | None = None, in_round: int | None = None) -> Event:
    """`burning`, under rules for which it matters where the draws land."""
    return _event("burning", lambda after: after.burning, chamber, occupied, in_round)


def collapsed_in(chamber: str | None = None, *, occupied: bool | None = None, in_round: int | None = None) -> Event:
    """`collapsed`, under rules for which it matters where the draws land."""
    return _event("collapsed", lambda after: bool(after.collapsed), chamber, occupied, in_round)


def _event(name: str, holds: Callable[[Chamber], bool], chamber: str | None, *more: Any) -> Event:
    """An event about an empty chamber once the draws have landed in it, in order."""

    def test(hand: Hand, bag: Any) -> bool:
        variant, colours = _as_played(hand, bag)
        found = places(variant, chamber, *more)
        answers = {holds(landed(variant, colours, Chamber(), place)) for place in found}
        if len(answers) > 1:
            raise which_place(found, f"station.escape.{name}_in(")
        return answers.pop()

    return Event(name if chamber is None else f"{name} in {chamber}", test, needs_order=True)


def _as_played(hand: Hand, bag: Any) -> tuple[EscapeVariant, list[str]]:
    """The rules for this bag, and the hand's colours in them. A bag that is no variant gets the usual rules."""
    for item in hand:
        if not isinstance(item, str):
            raise StationError(f"Only colours can land in a chamber, and {quote(item)} is not one.")
    words = [colour.strip().lower() for colour in hand]
    if isinstance(bag, EscapeVariant):
        return bag, words
    return _USUAL, [word if word in _USUAL.kind_of else _NEUTRAL for word in words]


burning, collapsed = burning_in(), collapsed_in()
