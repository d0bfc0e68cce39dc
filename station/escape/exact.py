"""Exact chances for one chamber: what some draws make of it, and what it holds after set-up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from station.chance.distribution import Distribution
from station.errors import StationError, TooLargeError
from station.escape.chamber import Counters, Place, after_landing, is_burning, is_set_aside, meets
from station.escape.lifetimes import check_variant
from station.escape.places import places, plainest, read_chamber, which_place
from station.escape.variant import EscapeVariant

MOST_CASES = 30_000
SIMULATE = "Estimate it by playing many set-ups with station.Game."


@dataclass(frozen=True)
class Chamber:
    """A chamber after some draws. `collapsed` is None, or the cause: "capacity", "hazards" or "card"."""

    counters: Counters = ()
    burning: bool = False
    collapsed: str | None = None

    def __contains__(self, colour: str) -> bool:
        return str(colour).strip().lower() in self.counters

    def __str__(self) -> str:
        note = f" (collapsed: {self.collapsed})" if self.collapsed else " (burning)" if self.burning else ""
        return (", ".join(self.counters) or "empty") + note


def chamber_after(variant: EscapeVariant, colours: Iterable[str], chamber: Chamber | None = None) -> Chamber:
    """What becomes of a chamber, empty unless one is given, when these draws land in it in order."""
    drawn, found = list(colours), places(variant)
    results = {landed(variant, drawn, chamber or Chamber(), place) for place in found}
    if len(results) > 1:
        raise which_place(found, "station.escape.collapsed_in(")
    return results.pop()


def landed(variant: EscapeVariant, colours: Iterable[str], chamber: Chamber, place: Place) -> Chamber:
    """The same, in a known place."""
    counters, cause = chamber.counters, chamber.collapsed
    for colour in colours:
        if not cause and not is_set_aside(variant, colour):
            counters, cause = after_landing(variant, counters, colour, place)
    return Chamber(counters, not cause and is_burning(variant, counters), cause)


def starting_contents(variant: EscapeVariant, seat: int = 0, *, chamber: str | None = None) -> Distribution:
    """The distribution of a player's `Chamber` after set-up. Seats differ only if the bag can run out.

    If it matters in which `chamber` the player starts, that must be given.

    >>> import station
    >>> starting_contents(station.load("classic")).chance(lambda chamber: chamber.burning)
    Fraction(923, 3018)
    """
    check_variant(variant)
    seat, starts = variant.check_seat(seat), _starts(variant)
    if chamber is not None:
        if (name := read_chamber(variant, chamber)) not in starts:
            raise StationError(f"No pawn may start in {name}.")
        starts = {name: starts[name]}
    if _may_spread(variant):
        raise StationError(f"A chamber may collapse in set-up and spread to others, so this is not counted. {SIMULATE}")
    first, *others = {start: name for name, start in starts.items()}.values()
    answer = _after_set_up(variant, seat, first)
    for name in others:
        if _after_set_up(variant, seat, name) != answer:
            raise which_place([Place(first), Place(name)], "station.escape.starting_contents(variant, ")
    return answer


def _starts(variant: EscapeVariant) -> dict[str, Place | Counters]:
    """For each chamber in which a pawn may start, its own contents, or else the place where its draws land."""
    return {
        name: plainest(variant, Place(name, occupied=True)) if rule.contents is None else rule.contents
        for name, rule in variant.book.chambers.items()
        if rule.starts
    }


def _after_set_up(variant: EscapeVariant, seat: int, name: str) -> Distribution:
    rules, others = variant.rules, _starts(variant)
    start = others.pop(name)
    if not isinstance(start, Place):
        return Distribution([Chamber(start, is_burning(variant, start))])
    filled = [start]  # Earlier draws, which nobody has looked at, change no chance unless the bag can run out.
    if seat and not rules.replacement and sum(variant.bag.values()) < (seat + 1) * rules.starting_counters:
        earlier, *unlike = {other if isinstance(other, Place) else None for other in others.values()}
        if unlike:
            raise StationError(f"The bag may run out in set-up, so this depends on where others start. {SIMULATE}")
        if earlier:
            filled = [earlier] * seat + filled
    cases = {(Chamber(), tuple(variant.bag.values())): Fraction(1)}
    for place in filled:
        emptied: dict[Any, Fraction] = defaultdict(Fraction)
        for (_, bag), chance in cases.items():
            emptied[Chamber(), bag] += chance
        cases = emptied
        for _ in range(rules.starting_counters):
            cases = _one_more_draw(variant, cases, place)
    return Distribution(cases).map(lambda case: case[0])


def _may_spread(variant: EscapeVariant) -> bool:
    """Whether set-up could collapse a chamber in such a way that a "collapses" card fires."""
    cards = [card for card in variant.book.cards["collapses"] if card.from_round == 1]
    fallen: dict[Place, set[Counters]] = {}
    for name, rule in variant.book.chambers.items():
        if cards and rule.contents is None and variant.neighbours[name]:
            for place in {Place(name, occupied=False), Place(name, occupied=rule.starts)}:
                if (like := plainest(variant, place)) not in fallen:
                    fallen[like] = _collapses_in_set_up(variant, like)
                if any(meets(card, counters, place) for card in cards for counters in fallen[like]):
                    return True
    return False


def _collapses_in_set_up(variant: EscapeVariant, place: Place) -> set[Counters]:
    """All that a chamber could hold at the moment when its own draws collapse it."""
    cases = {(Chamber(), tuple(variant.bag.values())): Fraction(1)}
    for _ in range(variant.rules.starting_counters):
        cases = _one_more_draw(variant, cases, place)
    return {chamber.counters for chamber, _ in cases if chamber.collapsed}


def _one_more_draw(variant: EscapeVariant, cases: Mapping[Any, Fraction], place: Place) -> dict[Any, Fraction]:
    after: dict[Any, Fraction] = defaultdict(Fraction)
    for (chamber, bag), chance in cases.items():
        if chamber.collapsed or not any(bag):
            after[chamber, bag] += chance
            continue
        each = chance / sum(bag)
        for index, colour in enumerate(variant.bag):
            if bag[index]:
                left = bag if variant.rules.replacement else (*bag[:index], bag[index] - 1, *bag[index + 1 :])
                after[landed(variant, [colour], chamber, place), left] += each * bag[index]
        if len(after) > MOST_CASES:
            raise TooLargeError("This set-up can go in too many ways to list. Estimate it with station.simulate.")
    return after
