"""The grid, the tree and the table, against a list of every way to pick single candies."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import gcd, prod

import pytest

import station
from station.chance import Bag
from station.chance.counting import OTHER, branches, chance_of, grid, tree, two_way
from station.chance.events import all_same, at_least, exactly, first
from station.escape.bag import burning

BAGS = [
    {"orange": 2, "yellow": 1, "red": 1},
    {"red": 3},
    {"orange": 4, "red": 6, "blue": 2},
    {"orange": 4, "red": 6, "blue": 4},
    {"orange": 1, "red": 5, "blue": 3, "yellow": 4},
]
pytestmark = [pytest.mark.parametrize("bag", BAGS), pytest.mark.parametrize("put_back", [True, False])]


def every_pick(bag, n, put_back):
    candies = list(Counter(bag).elements())
    return list(product(candies, repeat=n) if put_back else permutations(candies, n))


def counted(bag, n, put_back):
    """The picks of each hand, without their common factor if the bag is large."""
    picks = Counter(every_pick(bag, n, put_back))
    unit = gcd(*picks.values()) if sum(bag.values()) > 12 else 1
    return Counter({hand: ways // unit for hand, ways in picks.items()})


@pytest.mark.parametrize("n", [0, 1, 3])
def test_ways(bag, put_back, n):
    hands, picks, red = station.draws(bag, n, replacement=put_back), counted(bag, n, put_back), at_least(1, "red")
    assert (hands.ways(), hands.ways(red)) == (picks.total(), sum(picks[hand] for hand in picks if "red" in hand))
    if n:
        assert hands.given(red).ways(all_same) == picks[("red",) * n]


def test_the_grid(bag, put_back):
    picks = counted(bag, 2, put_back)
    assert grid(bag, put_back, True) == (list(bag), [[picks[one, two] for two in bag] for one in bag])
    heads, squares = grid(bag, put_back, False)
    assert Counter(heads) == bag
    assert squares == [[int(put_back or i != j) for j in range(len(heads))] for i in range(len(heads))]


@pytest.mark.parametrize("kept", [None, ["red"], ["red", "pink"]])
def test_the_tree(bag, put_back, kept):
    picks = [tuple(c if not kept or c in kept else OTHER for c in hand) for hand in every_pick(bag, 3, put_back)]
    starts = Counter(pick[:length] for pick in picks for length in range(4))
    counts = branches(bag, kept)
    paths = tree(station.draws(bag, 3, replacement=put_back), counts, put_back, exactly(2, "red"))
    assert list(paths) == [names for names in product(counts, repeat=3) if starts[names]] and set(paths) == set(picks)
    for names, (steps, ways, total, happens) in paths.items():
        onward = [Fraction(starts[names[: i + 1]], starts[names[:i]]) for i in range(3)]
        assert [Fraction(*step) for step in steps] == onward
        assert (ways, total) == tuple(map(prod, zip(*steps, strict=True))) and happens == (names.count("red") == 2)
        assert total == len(picks) or (put_back and sum(bag.values()) > 12)


def test_the_table(bag, put_back):
    expected = Counter()
    for hand, ways in counted(bag, 3, put_back).items():
        expected.update(dict.fromkeys(product((burning(hand), None), (hand[0] == "red", None)), ways))
    table = two_way(station.draws(bag, 3, replacement=put_back), burning, first("red"))
    assert len(table) == 9 and Counter(table) == expected


@pytest.mark.parametrize("event", [exactly(1, "Orange") | at_least(1, "pink"), burning])
@pytest.mark.parametrize("given", [None, at_least(1, "red")])
def test_a_chance_with_or_without_listing_every_hand(bag, put_back, event, given):
    picks = Counter(hand for hand in every_pick(bag, 3, put_back) if given is None or given(hand))
    expected = Fraction(sum(ways for hand, ways in picks.items() if event(hand)), picks.total())
    assert chance_of(Bag(bag), 3, put_back, event, given) == expected
