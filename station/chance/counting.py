"""Draws set out as a student would count them: in a grid, a tree or a two-way table."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import product
from math import gcd, prod
from typing import Any, NamedTuple

from station.chance.draws import FEW_CANDIES, check_colour, exact_draws
from station.chance.events import Event, Hand
from station.chance.items import Bag, HasBag
from station.errors import StationError, quote

OTHER = "other colours"  # No colour has a space in its name.


class TreePath(NamedTuple):
    """One way through a tree. It stands for `ways` of the `total` equally likely ways to draw."""

    steps: list[tuple[int, int]]  # At each branch, how many of its candies are in the bag, and how many in all.
    ways: int
    total: int
    happens: bool


def grid(bag: Mapping[str, int], put_back: bool, by_colour: bool) -> tuple[list[str], list[list[int]]]:
    """Two draws: the colour of each row and column, and the ways in each square. A row is a colour or one candy."""
    heads = list(bag) if by_colour else list(Counter(bag).elements())
    rows = {str(place): bag[colour] if by_colour else 1 for place, colour in enumerate(heads)}
    pairs = _plain_draws(rows, 2, put_back)
    total = pairs.ways()
    return heads, [[int(pairs[down, across] * total) for across in rows] for down in rows]


def branches(bag: Mapping[str, int], kept: Collection[str] | None) -> dict[str, int]:
    """The bag with the colours that are not kept as one, if any are kept."""
    own = {colour: count for colour, count in bag.items() if not kept or colour in kept}
    rest = sum(bag.values()) - sum(own.values())
    return {**own, OTHER: rest} if rest else own


def tree(hands: Any, counts: Mapping[str, int], put_back: bool, event: Any) -> dict[Hand, TreePath]:
    """The paths of these `Draws`, from top to bottom, with the `branches` in `counts`."""
    happens = hands.matches(event) if event is not None else lambda _: False
    verdicts: dict[Hand, bool] = {}
    for hand in hands:
        path = tuple(colour if colour in counts else OTHER for colour in hand)
        if verdicts.setdefault(path, happens(hand)) != happens(hand):
            raise StationError(f"{quote(str(event))} depends on colours that share a branch. Add them to colours.")
    size, gone, paths = sum(counts.values()), not put_back, {}
    unit = gcd(*counts.values()) if put_back and size > FEW_CANDIES else 1
    for path in sorted(verdicts, key=lambda path: [list(counts).index(name) for name in path]):
        own = [counts[name] // unit - gone * path[:place].count(name) for place, name in enumerate(path)]
        among = [size // unit - gone * place for place in range(len(path))]
        paths[path] = TreePath(list(zip(own, among, strict=True)), prod(own), prod(among), verdicts[path])
    return paths


def two_way(hands: Any, a: Any, b: Any) -> dict[tuple[bool | None, bool | None], int]:
    """The ways of these `Draws` with and without each event. None stands for either, and so gives the totals."""
    in_a, in_b = hands.matches(a), hands.matches(b)
    joint, total = hands.map(lambda hand: (in_a(hand), in_b(hand))), hands.ways()
    sides = {True: [True], False: [False], None: [True, False]}
    return {(x, y): int(joint.chance(set(product(sides[x], sides[y]))) * total) for x in sides for y in sides}


def chance_of(variant: HasBag, n: int, put_back: bool, event: Event, given: Event | None) -> Fraction:
    """If the events only count some colours, the order and the other colours are not listed, so n may be large."""
    events = [each for each in (event, given) if each is not None]
    if not all(each.only_counts for each in events):
        return exact_draws(variant, n, put_back, True, None).chance(event, given=given)
    named = {check_colour(variant, colour) for each in events for colour in each.colours}
    bag = branches({**dict.fromkeys(named, 0), **variant.bag}, named)
    return _plain_draws(bag, n, put_back, ordered=False).chance(event, given=given)


def _plain_draws(bag: Mapping[str, int], n: int, put_back: bool, ordered: bool = True) -> Any:
    """`Draws` from a bag that belongs to no game."""
    return exact_draws(Bag.unchecked(bag), n, put_back, ordered, None)
