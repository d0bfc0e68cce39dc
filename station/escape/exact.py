"""Exact chances for one chamber: what some draws make of it, and what it holds after set-up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from station.chance.distribution import Distribution
from station.errors import TooLargeError
from station.escape.chamber import Counters, after_landing, is_burning, is_set_aside
from station.escape.lifetimes import check_variant
from station.escape.variant import EscapeVariant

MOST_CASES = 30_000


@dataclass(frozen=True)
class Chamber:
    """A chamber after some draws. `collapsed` is None, or the cause: "capacity" or "hazards"."""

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
    chamber = chamber or Chamber()
    for colour in colours:
        if not chamber.collapsed and not is_set_aside(variant, colour):
            counters, cause = after_landing(variant, chamber.counters, colour)
            chamber = Chamber(counters, not cause and is_burning(variant, counters), cause)
    return chamber


def starting_contents(variant: EscapeVariant, seat: int = 0) -> Distribution:
    """The distribution of a player's `Chamber` after set-up. Seats differ only if the bag can run out.

    >>> import station
    >>> starting_contents(station.load("classic")).chance(lambda chamber: chamber.burning)
    Fraction(923, 3018)
    """
    check_variant(variant)
    rules, size = variant.rules, sum(variant.bag.values())
    earlier = variant.check_seat(seat)
    if rules.replacement or size >= (seat + 1) * rules.starting_counters:
        earlier = 0  # Draws that nobody has looked at change no chance.
    cases = {(Chamber(), tuple(variant.bag.values())): Fraction(1)}
    for _ in range(earlier + 1):
        emptied: dict[Any, Fraction] = defaultdict(Fraction)
        for (_, bag), chance in cases.items():
            emptied[Chamber(), bag] += chance
        cases = emptied
        for _ in range(rules.starting_counters):
            cases = _one_more_draw(variant, cases)
    return Distribution(cases).map(lambda case: case[0])


def _one_more_draw(variant: EscapeVariant, cases: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    after: dict[Any, Fraction] = defaultdict(Fraction)
    for (chamber, bag), chance in cases.items():
        if chamber.collapsed or not any(bag):
            after[chamber, bag] += chance
            continue
        each = chance / sum(bag)
        for index, colour in enumerate(variant.bag):
            if bag[index]:
                left = bag if variant.rules.replacement else (*bag[:index], bag[index] - 1, *bag[index + 1 :])
                after[chamber_after(variant, [colour], chamber), left] += each * bag[index]
        if len(after) > MOST_CASES:
            raise TooLargeError("This set-up can go in too many ways to list. Estimate it with station.simulate.")
    return after
