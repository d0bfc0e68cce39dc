"""The next Danger draw: whose it is, and the hands that it could give."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from station.errors import TooLargeError
from station.escape.chamber import Counters, in_order
from station.escape.state import EscapePosition
from station.escape.variant import EscapeVariant

MOST_HANDS = 1_000


class Danger(NamedTuple):
    seat: int
    round: int
    held: Counters  # Drawn already.
    draws: int  # Still to come, if the bag has them.


def next_danger(position: EscapePosition) -> Danger | None:
    """The Danger phase whose draws are under way, or else the next as things stand. None if no turn is left."""
    variant, rules = position.variant, position.variant.rules
    if position.phase == "draw":
        return Danger(position.active, position.round, position.hand, position.draws_left)
    if position.outcome is None:
        for turn in range(position.turns + 1, rules.max_rounds * variant.players + 1):
            finished_rounds, seat = divmod(turn - 1, variant.players)
            if rules.departed == "draw" or position.pawns[seat].fate == "aboard":
                return Danger(seat, finished_rounds + 1, (), position.draws_in(turn))
    return None


def told_apart(variant: EscapeVariant) -> set[str]:
    """The colours that act in a way of their own as they land: those of the kinds, and neutrals that a card names."""
    cards = variant.book.cards["changed"]
    return {*variant.kind_of, *(colour for card in cards for colour in (*dict(card.needs), *card.lacks))}


def next_hands(position: EscapePosition, apart: Collection[str] | None = None) -> dict[Counters, int]:
    """Each hand that the next Danger draw could give, with its number of equally likely ways.

    Only the colours `apart` go by their own names, and by default they are those `told_apart`. Among the rest,
    the first hazard stands for all hazards, and the first other colour for all others.
    Ways are unordered without replacement, and ordered with it.
    """
    variant, danger = position.variant, next_danger(position)
    if danger is None:
        return {}
    held, bag = _grouped(position, apart)
    to_draw = danger.draws if variant.rules.replacement else min(danger.draws, bag.total())
    size, colours = len(held) + to_draw, len({*bag, *held})
    if size and comb(colours + size - 1, size) > MOST_HANDS:
        raise TooLargeError(f"This draw has over {MOST_HANDS:,} different hands, which are too many to count.")
    hands = {}
    for drawn in combinations_with_replacement(bag, to_draw):
        wanted = Counter(drawn).items()
        if variant.rules.replacement:
            orders = factorial(len(drawn)) // prod(factorial(k) for _, k in wanted)
            ways = orders * prod(bag[colour] ** k for colour, k in wanted)
        else:
            ways = prod(comb(bag[colour], k) for colour, k in wanted)
        if ways:
            hands[in_order(variant, (*held, *drawn))] = ways
    return hands


def working(position: EscapePosition, hand: Counters) -> str:
    """How the ways of one of the `next_hands` are counted, such as "84 × 83 ÷ 2"."""
    held, bag = _grouped(position, None)
    wanted = Counter(hand) - Counter(held)
    repeats = prod(map(factorial, wanted.values()))
    if position.variant.rules.replacement:
        orders = factorial(wanted.total()) // repeats
        picks = " × ".join(f"{bag[colour]:,}" for colour in wanted.elements())
        return f"{picks} × {orders} orders" if orders > 1 else picks
    picks = " × ".join(f"{bag[colour] - gone:,}" for colour, k in wanted.items() for gone in range(k))
    return f"{picks} ÷ {repeats}" if repeats > 1 else picks


def _grouped(position: EscapePosition, apart: Collection[str] | None) -> tuple[Counters, Counter[str]]:
    """What the draw has given so far and what is in the bag, with each colour as the one that stands for it."""
    variant = position.variant
    apart = told_apart(variant) if apart is None else apart
    first: dict[bool, str] = {}
    stand_in = {
        colour: colour if colour in apart else first.setdefault(colour in variant.hazard_of, colour)
        for colour in variant.colours
    }
    bag: Counter[str] = Counter()
    for colour, count in position.bag.items():
        bag[stand_in[colour]] += count
    held = position.hand if position.phase == "draw" else ()
    return tuple(stand_in[colour] for colour in held), +bag
