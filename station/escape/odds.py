"""The live odds at a Station Escape table: which of the next hands could harm each chamber."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from station.errors import TooLargeError
from station.escape.chamber import (
    Counters,
    Place,
    in_order,
    is_burning,
    is_deadly,
    is_set_aside,
    must_flee,
    settled,
    without,
)
from station.escape.hands import Danger, next_danger, next_hands
from station.escape.places import plainest
from station.escape.state import EscapePosition
from station.escape.variant import EscapeVariant

Inside = tuple[Counters, tuple[int, ...]]  # A chamber's counters, and the seats whose flight from it would matter.


class Threat(NamedTuple):
    """The hands that could do a chamber some harm, each with its number of ways to be drawn."""

    hands: dict[Counters, int]
    total: int  # All the equally likely ways to draw.

    @property
    def ways(self) -> int:
        return sum(self.hands.values())

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, self.total)


class Threats(NamedTuple):
    """Burning and deadly are meant for a pawn that ignores nothing. A chamber that is so already cannot be made so."""

    collapse: Threat
    burn: Threat
    deadly: Threat
    any_harm: Threat
    in_reach: bool  # Whether the player who draws may place a counter here.


class _Room(NamedTuple):
    """All that the odds of one chamber depend on, besides the hands."""

    place: Place
    inside: Inside
    cut_off: int | None  # The seat that draws, if by fleeing from here it would lose its reach.


def threats(position: EscapePosition) -> dict[str, Threats]:
    """For each chamber as it stands, the next hands of which some counters, placed there in some order, would harm it.

    Only "changed" cards count, and not what other cards may do before or after. There are no odds, and so no
    chambers here, if no draw is to come or its hands are too many.
    """
    variant, danger = position.variant, next_danger(position)
    variant.refuse_house_rule("Exact odds")
    try:
        hands = next_hands(position)
    except TooLargeError:
        return {}
    if danger is None:
        return {}
    total, size = sum(hands.values()), len(next(iter(hands)))
    colours = in_order(variant, set().union(*hands))
    reach = position.in_reach(danger.seat) if position.pawns[danger.seat].at else position.chambers
    found = {}
    for name in position.chambers:
        harmful = _harmful(variant, _room(position, danger, name), colours, size if name in reach else 0)
        collapse, burn, deadly, any_harm = (
            Threat({hand: ways for hand, ways in hands.items() if hand in bad}, total) for bad in harmful
        )
        found[name] = Threats(collapse, burn, deadly, any_harm, name in reach)
    return found


def _room(position: EscapePosition, danger: Danger, name: str) -> _Room:
    variant, seats = position.variant, tuple(position.aboard(name))
    place = plainest(variant, Place(name, bool(seats), danger.round))
    is_near = variant.rules.placing == "near" and danger.seat in seats
    cut_off = is_near and all(name not in variant.neighbours[other] for other in position.refuges(danger.seat))
    if position.adjacent(name) and (place.occupied or cut_off):
        return _Room(place, (position.chambers[name], seats), danger.seat if cut_off else None)
    return _Room(place, (position.chambers[name], ()), None)


@lru_cache(maxsize=256)
def _harmful(variant: EscapeVariant, room: _Room, colours: Counters, size: int) -> tuple[set[Counters], ...]:
    """Of the hands of up to this size, those that could do each harm of `Threats`."""
    start, pawns = room.inside
    calm, safe = not is_burning(variant, start), not is_deadly(variant, start)

    @cache
    def settle(counters: Counters, occupied: bool) -> tuple[Counters, set[str]]:
        after, cause, _ = settled(variant, counters, room.place._replace(occupied=occupied))
        done = {"burn": calm and is_burning(variant, after), "deadly": safe and is_deadly(variant, after)}
        return after, {"collapse"} if cause else {harm for harm in done if done[harm]}

    def land(inside: Inside, colour: str) -> tuple[Inside | None, set[str]]:
        """What is inside then, or None if no more can be placed there; and the harm that is done."""
        before, seats = inside
        after, done = settle(in_order(variant, (*before, colour)), bool(seats) if pawns else room.place.occupied)
        if seats:
            seats = tuple(s for s in seats if must_flee(variant, before, s) or not must_flee(variant, after, s))
        can_go_on = "collapse" not in done and room.cut_off in (None, *seats)
        return (after, seats) if can_go_on else None, done

    leaves: dict[Counters, set[Inside]] = {(): {room.inside}}  # What each hand can leave there, placed in any order.
    harms: dict[Counters, set[str]] = {(): set()}
    for number in range(1, size + 1):
        for hand in combinations_with_replacement(colours, number):
            leaves[hand], harms[hand] = set(), set()
            for last in set(hand):
                rest = without(hand, last)
                harms[hand] |= harms[rest]
                for before in () if is_set_aside(variant, last) else leaves[rest]:
                    after, done = land(before, last)
                    harms[hand] |= done
                    if after:
                        leaves[hand].add(after)
    each = [{hand for hand in harms if harm in harms[hand]} for harm in ("collapse", "burn", "deadly")]
    return *each, set().union(*each)
