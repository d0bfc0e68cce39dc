"""Draws set out as a student would count them: in a grid, a tree or a two-way table."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import gcd, prod
from typing import Any, NamedTuple

from station.chance.draws import FEW_CANDIES, exact_draws
from station.chance.events import Event, Hand
from station.chance.items import Bag, HasBag, check_item, item_name, nouns
from station.errors import StationError, quote

OTHER = "other colours"  # The branch for all the items that have none of their own.

Cell = tuple[bool | None, bool | None]  # With or without one event, and another. None is either, and so a total.


class TreePath(NamedTuple):
    """One way through a tree. It stands for `ways` of the `total` equally likely ways to draw."""

    steps: list[tuple[int, int]]  # At each branch, how many of its items are in the bag, and how many in all.
    ways: int
    total: int
    happens: bool


def grid(bag: Mapping[Any, int], put_back: bool, by_colour: bool) -> tuple[list[Any], list[list[int]]]:
    """Two draws: the item of each row and column, and the ways in each square. A row is all of a kind, or just one."""
    heads = list(bag) if by_colour else list(Counter(bag).elements())
    rows = Bag({place: bag[item] if by_colour else 1 for place, item in enumerate(heads)})
    pairs: Any = exact_draws(rows, 2, put_back, True, None)
    ways = pairs.ways_by_hand()
    return heads, [[ways.get((down, across), 0) for across in rows] for down in rows]


def branches(bag: Mapping[Any, int], kept: Collection[Any] | None) -> dict[Any, int]:
    """The bag with the items that are not kept as one, if any are kept."""
    own = {item: count for item, count in bag.items() if not kept or item in kept}
    rest = sum(bag.values()) - sum(own.values())
    if rest and OTHER in own:
        raise StationError(f"{quote(OTHER)} is the name of the branch for all the rest. Give that item another.")
    return {**own, OTHER: rest} if rest else own


def branch_label(branch: Any, among: Collection[Any]) -> str:
    """One of some `branches` as plain text."""
    return f"other {nouns(among).kind}s" if branch == OTHER else item_name(branch)


def steps_along(path: Sequence[Any], counts: Mapping[Any, int], put_back: bool) -> list[tuple[int, int]]:
    """At each draw: how many there are of the item that is drawn, and how many in all."""
    size = sum(counts.values())
    if put_back:
        return [(counts[item], size) for item in path]
    return [(counts[item] - path[:gone].count(item), size - gone) for gone, item in enumerate(path)]


def tree(hands: Any, counts: Mapping[Any, int], put_back: bool, event: Any) -> dict[Hand, TreePath]:
    """The paths of these `Draws`, from top to bottom, with the `branches` in `counts`."""
    happens = hands.matches(event) if event is not None else lambda _: False
    verdicts: dict[Hand, bool] = {}
    for hand in hands:
        path = tuple(item if item in counts else OTHER for item in hand)
        if verdicts.setdefault(path, happens(hand)) != happens(hand):
            kind = nouns(counts).kind
            raise StationError(f"{quote(str(event))} depends on {kind}s that share a branch. Add them to colours.")
    unit = gcd(*counts.values()) if put_back and sum(counts.values()) > FEW_CANDIES else 1
    reduced, paths = {item: count // unit for item, count in counts.items()}, {}
    for path in sorted(verdicts, key=lambda path: [list(counts).index(item) for item in path]):
        steps = steps_along(path, reduced, put_back)
        paths[path] = TreePath(steps, prod(own for own, _ in steps), prod(size for _, size in steps), verdicts[path])
    return paths


def two_way(hands: Any, a: Any, b: Any) -> dict[Cell, int]:
    """The ways of these `Draws` with and without each event."""
    return cross_count(hands.ways_by_hand(), hands.matches(a), hands.matches(b))


def cross_count(ways: Mapping[Any, int], in_a: Callable[[Any], bool], in_b: Callable[[Any], bool]) -> dict[Cell, int]:
    """The same from the ways of each hand, and two tests of a hand."""
    sides = (True, False, None)
    table: dict[Cell, int] = {(x, y): 0 for x in sides for y in sides}
    for hand, number in ways.items():
        for cell in product((in_a(hand), None), (in_b(hand), None)):
            table[cell] += number
    return table


def chance_of(variant: HasBag, n: int, put_back: bool, event: Event, given: Event | None) -> Fraction:
    """If the events only count some items, the order and the other items are not listed, so n may be large."""
    events = [each for each in (event, given) if each is not None]
    if not all(each.only_counts for each in events):
        return exact_draws(variant, n, put_back, True, None).chance(event, given=given)
    named = {check_item(variant, item) for each in events for item in each.colours}
    counts = {item: variant.bag.get(item, 0) for item in named}
    counts[object()] = sum(variant.bag.values()) - sum(counts.values())  # All the rest, under no item's name.
    return exact_draws(Bag.unchecked(counts), n, put_back, False, None).chance(event, given=given)
