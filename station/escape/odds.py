"""The live odds at a Station Escape table, exact, with the counting that gives them."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from station.escape.chamber import Counters, after_landing, in_order, is_burning, is_set_aside, without
from station.escape.state import EscapePosition
from station.escape.variant import EscapeVariant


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
    collapse: Threat
    burn: Threat  # A chamber that is burning already cannot be set burning.
    either: Threat


def next_hands(position: EscapePosition) -> dict[Counters, int]:
    """Each hand that the next Danger draw could give, with its number of equally likely ways.

    A draw that is under way is the next one. Neutral colours all act alike, so the first stands for them all.
    Ways are unordered without replacement, and ordered with it.
    """
    variant, rules, bag = position.variant, position.variant.rules, _kinds_in_bag(position)
    held, to_draw = (position.hand, position.draws_left) if position.phase == "draw" else ((), rules.draws)
    hands = {}
    for drawn in combinations_with_replacement(bag, to_draw if rules.replacement else min(to_draw, bag.total())):
        wanted = Counter(drawn).items()
        if rules.replacement:
            orders = factorial(len(drawn)) // prod(factorial(k) for _, k in wanted)
            ways = orders * prod(bag[colour] ** k for colour, k in wanted)
        else:
            ways = prod(comb(bag[colour], k) for colour, k in wanted)
        if ways:
            hands[in_order(variant, [_kind(variant, colour) for colour in (*held, *drawn)])] = ways
    return hands


def working(position: EscapePosition, hand: Counters) -> str:
    """How the ways of one of the `next_hands` are counted, such as "84 × 83 ÷ 2"."""
    variant, bag = position.variant, _kinds_in_bag(position)
    held = position.hand if position.phase == "draw" else ()
    wanted = Counter(hand) - Counter(_kind(variant, colour) for colour in held)
    repeats = prod(map(factorial, wanted.values()))
    if variant.rules.replacement:
        orders = factorial(wanted.total()) // repeats
        picks = " × ".join(f"{bag[colour]:,}" for colour in wanted.elements())
        return f"{picks} × {orders} orders" if orders > 1 else picks
    picks = " × ".join(f"{bag[colour] - gone:,}" for colour, k in wanted.items() for gone in range(k))
    return f"{picks} ÷ {repeats}" if repeats > 1 else picks


def threats(position: EscapePosition) -> dict[str, Threats]:
    """For each chamber as it stands, the next hands of which some counters, placed in some order, would harm it."""
    variant = position.variant
    variant.refuse_house_rule("Exact odds")
    hands = next_hands(position)
    total = sum(hands.values())
    found = {}
    for name, counters in position.chambers.items():
        collapse, burn = _harmful(variant, counters)
        found[name] = Threats(
            *(Threat({h: n for h, n in hands.items() if h in bad}, total) for bad in (collapse, burn, collapse | burn))
        )
    return found


def _kinds_in_bag(position: EscapePosition) -> Counter[str]:
    bag: Counter[str] = Counter()
    for colour, count in position.bag.items():
        bag[_kind(position.variant, colour)] += count
    return bag


def _kind(variant: EscapeVariant, colour: str) -> str:
    return colour if colour in variant.hazard_of else variant.colours[len(variant.hazard_of)]


@lru_cache(maxsize=256)
def _harmful(variant: EscapeVariant, counters: Counters) -> tuple[set[Counters], set[Counters]]:
    """Every hand that could collapse a chamber with these counters, and every hand that could set it burning."""
    kinds = dict.fromkeys(_kind(variant, colour) for colour in variant.colours)
    calm = not is_burning(variant, counters)
    leaves: dict[Counters, set[Counters]] = {(): {counters}}  # What each hand can leave there, placed in any order.
    collapse: set[Counters] = set()
    burn: set[Counters] = set()
    for size in range(1, variant.rules.draws + 1):
        for hand in combinations_with_replacement(kinds, size):
            leaves[hand] = set()
            for last in set(hand):
                rest = without(hand, last)
                befores = () if is_set_aside(variant, last) else leaves[rest]
                results = [after_landing(variant, before, last) for before in befores]
                standing = {after for after, cause in results if cause is None}
                leaves[hand] |= standing
                if rest in collapse or any(cause for _, cause in results):
                    collapse.add(hand)
                if rest in burn or (calm and any(is_burning(variant, after) for after in standing)):
                    burn.add(hand)
    return collapse, burn
