"""Exact chances for draws from a bag of colours, or of any other items."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from math import comb, gcd
from typing import Any

from station.chance.decimals import tidy_counts
from station.chance.distribution import Distribution
from station.chance.events import Event, Hand
from station.chance.exact_numbers import check_count
from station.chance.items import Bag, HasBag, as_written, check_item, holds, noun
from station.chance.weights import check_length
from station.errors import StationError, TooLargeError, quote
from station.words import how_many

MOST_HANDS = 100_000
MOST_ITEMS = 20 * MOST_HANDS  # In all the hands together.
MOST_DRAWS = 2_000
LONGEST_TOTAL = 40_000  # Binary digits in the number of ways to draw. Longer fractions are slow to reduce.
FEW_CANDIES = 12  # Beyond this, counting single candies would only make the numbers long.


class Draws(Distribution):
    """A distribution of hands, which judges events such as `burning` by its own variant."""

    def __init__(self, weights: Mapping[Hand, int], variant: HasBag, ordered: bool) -> None:
        self._keep(weights)
        self._variant, self._ordered, self._ways = variant, ordered, dict(weights)

    def ways(self, event: Any = None) -> int:
        """The equally likely ways with this event, or in all. For a large bag, their common factor is taken out."""
        ways = self.ways_by_hand()
        return sum(ways[hand] for hand in (self if event is None else filter(self.matches(event), self)))

    def ways_by_hand(self) -> dict[Hand, int]:
        unit = gcd(*self._ways.values()) if sum(self._variant.bag.values()) > FEW_CANDIES else 1
        return {hand: self._ways[hand] // unit for hand in self}

    def _judge(self, event: Event) -> Callable[[Any], bool]:
        if event.needs_order and not self._ordered:
            raise StationError(f"{quote(event.name)} depends on the order of the draws. Leave out ordered=False.")
        for colour in event.colours:
            check_item(self._variant, colour)
        return lambda hand: event(hand, self._variant)

    def _value(self, asked: Any) -> Hand:
        bag, n = self._variant, len(next(iter(self)))
        if isinstance(asked, bool) and not any(isinstance(item, bool) for item in bag.bag):
            return tuple(super()._value(asked))  # Refused.
        with suppress(TypeError):
            if asked in self._weights:
                return tuple(asked)
        several = isinstance(asked, tuple | list) and not (n == 1 and holds(bag, asked))
        items = asked if several else [asked]
        if len(items) != n:
            raise StationError(
                f"A hand is a tuple of {how_many(n, noun(bag))}, and {quote(asked)} is not. "
                f"For one {noun(bag)} anywhere in it, use .chance(at_least(1, {quote(next(iter(bag.bag)))}))."
            )
        return self._arranged([check_item(bag, item) for item in items])

    def _arranged(self, hand: Iterable[Any]) -> Hand:
        places = self._places
        return tuple(hand if self._ordered else sorted(hand, key=lambda item: places.get(item, len(places))))

    def _mixed(self, stages: Sequence[Distribution], weights: Mapping[Any, int]) -> Distribution:
        """Hands of one size from several bags are hands still. In no order, one hand is written in one way."""
        alike = [stage for stage in stages if isinstance(stage, Draws) and stage._ordered == self._ordered]
        if len(alike) < len(stages) or len(set(map(len, weights))) > 1:
            return Distribution(weights)
        items = Bag.unchecked(tidy_counts({item: 1 for stage in alike for item in stage._variant.bag}))
        bag = self._variant if all(stage._variant == self._variant for stage in alike) else items
        mixed, hands = Draws(weights, bag, self._ordered), Counter[Hand]()
        for hand, weight in weights.items():
            hands[mixed._arranged(as_written(bag, item) for item in hand)] += weight
        return Draws(hands, bag, self._ordered)

    def _name(self, value: Hand) -> str:
        """A long hand in no order is told by how many it has of each item."""
        if self._ordered or len(value) <= 3:
            return super()._name(value)
        return ", ".join(f"{item} ×{times}" if times > 1 else str(item) for item, times in Counter(value).items())

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {item: place for place, item in enumerate(self._variant.bag)}

    def _is_one_value(self, event: Any) -> bool:
        """A tuple of hands is several values, and so are several items of a single draw. An item may be a tuple."""
        if len(next(iter(self))) == 1:
            return holds(self._variant, event) or (not isinstance(event, tuple) and super()._is_one_value(event))
        if not isinstance(event, tuple):
            return super()._is_one_value(event)
        tuples = [part for part in event if isinstance(part, tuple)]
        return not tuples or any(holds(self._variant, part) for part in tuples)


class NumberDrawn(Distribution):
    """A distribution of how often one item is drawn, which judges events such as `at_least` about that item."""

    def __init__(self, weights: Mapping[int, int], variant: HasBag, colour: Any) -> None:
        super().__init__(weights)
        self._variant, self._colour = variant, colour

    def _judge(self, event: Event) -> Callable[[Any], bool]:
        if not event.only_counts or {check_item(self._variant, each) for each in event.colours} != {self._colour}:
            raise StationError(f"{quote(event.name)} needs more than the number of {self._colour}. Leave out count=.")
        return lambda number: event((self._colour,) * number, self._variant)

    def _value(self, asked: Any) -> Any:
        if isinstance(asked, str):
            raise StationError(f"These values are numbers of {self._colour}, such as 2, and not {quote(asked)}.")
        return super()._value(asked)


def exact_draws(variant: HasBag, n: int, put_back: bool, ordered: bool, count: Any) -> Distribution:
    """The distribution of `n` draws: of the hand, or of how many there are of the item `count`."""
    counts = {item: number for item, number in variant.bag.items() if number}
    size = sum(counts.values())
    n = check_draws(n, size, put_back)
    if n > (most := min(MOST_DRAWS, LONGEST_TOTAL // max(1, size.bit_length()))):
        raise TooLargeError(f"{n:,} draws are too many to do exactly. Keep to {most:,}, or simulate them.")
    if count is not None:
        item = check_item(variant, count)
        ways = (binomial_ways if put_back else _hypergeometric_ways)(counts.get(item, 0), size, n)
        return NumberDrawn(ways, variant, item)
    check_length(min(len(counts) ** n, MOST_HANDS, MOST_ITEMS // max(1, n)), n * size.bit_length())
    hands = (_sequences if ordered else _hands)(counts, n, put_back)
    if hands is None:
        raise TooLargeError(f"{how_many(n, 'draw')} can fall in too many ways to list. {_cures(variant, n, put_back)}")
    return Draws(hands, variant, ordered)


def draw_hand(bag: Mapping[Any, int], n: int, put_back: bool, rng: random.Random) -> Hand:
    """Really draw `n` candies, leaving the bag as it was."""
    colours, counts = list(bag), list(bag.values())
    return tuple(rng.choices(colours, counts, k=n) if put_back else rng.sample(colours, n, counts=counts))


def check_draws(n: Any, size: int, put_back: bool) -> int:
    """The number of draws, if a bag of this size can give them."""
    number = check_count(n, "The number of draws")
    if number > size and not put_back:
        raise StationError(f"A bag of {size:,} cannot give {number:,} draws. Draw fewer, or put each one back.")
    return number


def too_many_hands(hands: int, n: int) -> bool:
    return hands > MOST_HANDS or hands * n > MOST_ITEMS


def binomial_ways(count: int, size: int, n: int) -> dict[int, int]:
    """The ways for k of `n` draws to be among `count` of `size` items, if each is put back."""
    unit = gcd(count, size)
    hits, misses = count // unit, (size - count) // unit
    if not misses:
        return {k: int(k == n) for k in range(n + 1)}
    ways = {0: misses**n}
    for k in range(n):  # Each is comb(n, k) * hits**k * misses**(n - k), which is quickest to get from the last.
        ways[k + 1] = ways[k] * ((n - k) * hits) // ((k + 1) * misses)
    return ways


def _hypergeometric_ways(count: int, size: int, n: int) -> dict[int, int]:
    """The same if none is put back: comb(count, k) * comb(rest, n - k)."""
    rest, ways = size - count, dict.fromkeys(range(n + 1), 0)
    fewest = max(0, n - rest)
    ways[fewest] = comb(count, fewest) * comb(rest, n - fewest)
    for k in range(fewest, n):
        ways[k + 1] = ways[k] * ((count - k) * (n - k)) // ((k + 1) * (rest - n + k + 1))
    return ways


def _sequences(counts: Mapping[Any, int], n: int, put_back: bool) -> dict[Hand, int] | None:
    """The number of ways to draw each sequence of items, or None if there are too many sequences."""
    ways: dict[Hand, int] = {(): 1}
    for drawn in range(n):
        run_out = 0 if put_back else min(drawn, sum(count <= drawn for count in counts.values()))  # At most.
        if too_many_hands(len(ways) * max(1, len(counts) - run_out), n):
            return None
        ways = {
            (*hand, item): so_far * left
            for hand, so_far in ways.items()
            for item, count in counts.items()
            if (left := count if put_back else count - hand.count(item))
        }
    return None if too_many_hands(len(ways), n) else ways


def _hands(counts: Mapping[Any, int], n: int, put_back: bool) -> dict[Hand, int] | None:
    """The number of ways to draw each hand, with its items in the bag's order, or None if there are too many hands."""
    kinds = [(item, count, n if put_back else count) for item, count in counts.items()]
    supply = [*accumulate((most for _, _, most in reversed(kinds)), initial=0)][::-1]  # From each kind onwards.
    ways: dict[Hand, int] = {}
    begun: list[tuple[Hand, int, int]] = [((), 1, 0)]  # A hand so far, its ways, and the first kind it may take next.
    while begun:
        hand, so_far, start = begun.pop()
        if not (room := n - len(hand)):
            ways[hand] = so_far
            continue
        for place in range(start, len(kinds)):
            if supply[place] < room:
                break
            item, count, most = kinds[place]
            for k in range(min(room, most), max(1, room - supply[place + 1]) - 1, -1):
                choices = comb(room, k) * count**k if put_back else comb(count, k)
                begun.append((hand + (item,) * k, so_far * choices, place + 1))
            if too_many_hands(len(ways) + len(begun), n):  # Every hand that is begun can be finished.
                return None
    return ways


def _cures(variant: HasBag, n: int, put_back: bool) -> str:
    """What would help with too many hands. Ignoring the order is offered only if that is sure to be enough."""
    items, name = [item for item, count in variant.bag.items() if count], noun(variant)
    unordered = comb(len(items) + n - 1, n)
    if not put_back:
        unordered = min(unordered, comb(sum(variant.bag.values()), n))
    cures = [f"Ask for one {name} with count={quote(items[0])}"]
    if not too_many_hands(unordered, n):
        cures.append("ignore the order with ordered=False")
    if isinstance(variant, Bag) and len(items) > 2:
        cures.append(f'count the {name}s that do not matter as one kind, such as "other"')
    plain = "random.choices" if put_back else "random.sample"
    tool = plain if isinstance(variant, Bag) else "widgets.BagSampler"
    return f"{', '.join(cures)}, or simulate the draws with {tool}."
