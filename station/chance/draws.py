"""Exact chances for draws from a bag."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from math import comb, gcd
from typing import Any

from station.chance.distribution import Distribution
from station.chance.events import COMMON, Bag, Event, Hand
from station.chance.exact_numbers import whole_number
from station.errors import StationError, TooLargeError, quote, suggest
from station.words import counted

MOST_HANDS = 100_000
MOST_DRAWS = 2_000
FEW_CANDIES = 12  # Beyond this, counting single candies would only make the numbers long.


class Draws(Distribution):
    """A distribution of hands, which judges events such as `burning` by its own variant."""

    def __init__(self, weights: Mapping[Hand, int], variant: Bag, ordered: bool) -> None:
        super().__init__(weights)
        self._variant, self._ordered, self._ways = variant, ordered, dict(weights)

    def ways(self, event: Any = None) -> int:
        """The equally likely ways with this event, or in all. For a large bag, their common factor is taken out."""
        unit = gcd(*self._ways.values()) if sum(self._variant.bag.values()) > FEW_CANDIES else 1
        return sum(self._ways[hand] for hand in (self if event is None else filter(self.matches(event), self))) // unit

    def matches(self, event: Any) -> Callable[[Any], bool]:
        if not isinstance(event, Event):
            return super().matches(event)
        if event.needs_order and not self._ordered:
            raise StationError(f"{quote(event.name)} depends on the order of the draws. Leave out ordered=False.")
        for colour in event.colours:
            check_colour(self._variant, colour)
        return lambda hand: event(hand, self._variant)

    def _value(self, asked: Any) -> Hand:
        if isinstance(asked, tuple) and asked in self._chances:
            return asked
        colours, n = asked if isinstance(asked, tuple | list) else [asked], len(next(iter(self)))
        if len(colours) != n or not all(isinstance(colour, str) for colour in colours):
            raise StationError(
                f"A hand is a tuple of {counted(n, 'colour')}, and {quote(asked)} is not. "
                'For a colour anywhere in it, use .chance(at_least(1, "red")).'
            )
        hand = [check_colour(self._variant, colour) for colour in colours]
        order = [*self._variant.bag, *hand]
        return tuple(hand if self._ordered else sorted(hand, key=order.index))

    def _is_one_value(self, event: Any) -> bool:
        """A tuple of hands is several values, and so are several colours of a single draw."""
        if not isinstance(event, tuple):
            return super()._is_one_value(event)
        single_draw = len(next(iter(self))) == 1
        return not (single_draw or any(isinstance(part, tuple) for part in event))


class NumberDrawn(Distribution):
    """A distribution of how often one colour is drawn, which judges events such as `at_least` about that colour."""

    def __init__(self, weights: Mapping[int, int], variant: Bag, colour: str) -> None:
        super().__init__(weights)
        self._variant, self._colour = variant, colour

    def matches(self, event: Any) -> Callable[[Any], bool]:
        if not isinstance(event, Event):
            return super().matches(event)
        if not event.only_counts or {check_colour(self._variant, each) for each in event.colours} != {self._colour}:
            raise StationError(f"{quote(event.name)} needs more than the number of {self._colour}. Leave out count=.")
        return lambda number: event((self._colour,) * number, self._variant)

    def _value(self, asked: Any) -> Any:
        if isinstance(asked, str):
            raise StationError(f"These values are numbers of {self._colour}, such as 2, and not {quote(asked)}.")
        return super()._value(asked)


def exact_draws(variant: Bag, n: int, put_back: bool, ordered: bool, count: str | None) -> Distribution:
    """The distribution of `n` draws: of their colours, or of how many there are of the colour `count`."""
    counts = {colour: number for colour, number in variant.bag.items() if number}
    n = check_draws(n, sum(counts.values()), put_back)
    if n > MOST_DRAWS:
        raise TooLargeError(f"{n:,} draws are too many to do exactly. Keep to {MOST_DRAWS:,}, or simulate them.")
    if count is not None:
        colour = check_colour(variant, count)
        return NumberDrawn(_ways_to_draw(counts.get(colour, 0), sum(counts.values()), n, put_back), variant, colour)
    return Draws((_sequences if ordered else _hands)(counts, n, put_back), variant, ordered)


def draw_hand(bag: Mapping[str, int], n: int, put_back: bool, rng: random.Random) -> Hand:
    """Really draw `n` candies, leaving the bag as it was."""
    colours, counts = list(bag), list(bag.values())
    return tuple(rng.choices(colours, counts, k=n) if put_back else rng.sample(colours, n, counts=counts))


def check_draws(n: Any, size: int, put_back: bool) -> int:
    """The number of draws, if a bag of this size can give them."""
    number = whole_number(n)
    if number is None or number < 0:
        raise StationError(f"The number of draws is a whole number, 0 or more, not {quote(n)}.")
    if number > size and not put_back:
        raise StationError(f"A bag of {size:,} cannot give {number:,} draws. Draw fewer, or put each one back.")
    return number


def check_colour(variant: Bag, colour: Any) -> str:
    """The colour in lower case, unless it looks like a slip of the pen. A real one may be missing from the bag."""
    if (word := str(colour).strip().lower()) not in (*variant.colours, *COMMON):
        raise StationError(f"There is no colour {quote(colour)}. {suggest(colour, variant.colours)}")
    return word


def _sequences(counts: Mapping[str, int], n: int, put_back: bool) -> dict[Hand, int]:
    """The number of ways to draw each sequence of colours."""
    ways: dict[Hand, int] = {(): 1}
    for _ in range(n):
        _check_size(len(ways) * len(counts), n)
        ways = {
            (*hand, colour): so_far * left
            for hand, so_far in ways.items()
            for colour, count in counts.items()
            if (left := count if put_back else count - hand.count(colour))
        }
    return ways


def _hands(counts: Mapping[str, int], n: int, put_back: bool) -> dict[Hand, int]:
    """The number of ways to draw each hand, taking one colour at a time."""
    ways: dict[Hand, int] = {(): 1}
    for index, (colour, count) in enumerate(counts.items()):
        later = sum(list(counts.values())[index + 1 :])
        before, ways = ways, {}
        for hand, so_far in before.items():
            room = n - len(hand)
            fewest = (0 if later else room) if put_back else max(0, room - later)
            for k in range(fewest, (room if put_back else min(room, count)) + 1):
                ways[hand + (colour,) * k] = so_far * (comb(room, k) * count**k if put_back else comb(count, k))
            _check_size(len(ways), n)
    return ways


def _ways_to_draw(count: int, size: int, n: int, put_back: bool) -> dict[int, int]:
    """The weights of the binomial distribution, or of the hypergeometric."""
    rest = size - count
    if put_back:
        return {k: comb(n, k) * count**k * rest ** (n - k) for k in range(n + 1)}
    return {k: comb(count, k) * comb(rest, n - k) for k in range(n + 1)}


def _check_size(hands: int, n: int) -> None:
    if hands > MOST_HANDS or hands * n > 20 * MOST_HANDS:
        raise TooLargeError(
            f'{n:,} draws can fall in too many ways to list. Ask for one colour with count="…", ignore the order '
            "with ordered=False, or simulate the draws with widgets.BagSampler."
        )
