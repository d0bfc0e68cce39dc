"""An answer does not depend on how its numbers and items are written, nor on the stages that it is reached in."""

import operator
from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from station import Distribution, draws, joint
from station.chance.events import all_same, at_least, exactly, first

numbers = st.lists(st.integers(-30, 30), min_size=2, max_size=4)
scales = st.sampled_from([10, 100, 1000, 20])
comparisons = st.sampled_from([operator.eq, operator.le, operator.gt])


def routes(values):
    """The total of two of these, reached in every way."""
    one = Distribution(values)
    return [
        one + one,
        one - -one,
        joint(one, one).map(sum),
        draws(values, 2, replacement=True).map(lambda hand: hand[0] + hand[1]),
        draws(one, 2, replacement=True, ordered=False).map(sum),
        one.map(lambda x: one + x),
        one.map({x: one.map(lambda y, x=x: x + y) for x in values}),
        Distribution(x + y for x, y in product(values, values)),
    ]


@given(numbers, scales)
def test_a_total_of_decimals_is_that_of_the_whole_numbers_that_they_scale_to(wholes, scale):
    totals = Counter(map(sum, product(wholes, wholes)))
    expected = {total / scale: F(ways, totals.total()) for total, ways in totals.items()}
    for whole, decimal in zip(routes(wholes), routes([each / scale for each in wholes]), strict=True):
        assert dict(decimal) == expected
        assert (decimal.mean * scale, decimal.variance * scale**2) == (whole.mean, whole.variance)
        for total in totals:
            assert decimal[total / scale] == decimal[F(total, scale)] == decimal[total * (1 / scale)] == whole[total]
            assert decimal.cdf(total / scale) == whole.cdf(total)


@given(numbers, scales, st.sampled_from([operator.add, operator.sub, operator.mul]), comparisons)
def test_a_test_of_decimals_says_what_it_says_of_the_whole_numbers(wholes, scale, combine, compare):
    limit, unit = combine(*wholes[:2]), scale**2 if combine is operator.mul else scale
    pairs = list(permutations(wholes, 2))
    expected = F(sum(compare(combine(*pair), limit) for pair in pairs), len(pairs))
    hands = draws([each / scale for each in wholes], 2)
    assert hands.chance(lambda hand: compare(combine(*hand), limit / unit)) == expected
    assert hands.map(lambda hand: combine(*hand)).chance(lambda value: compare(value, limit / unit)) == expected


COLOURS = ["red", "blue", "orange"]
renamings = st.sampled_from([str.upper, str.title, "the {} one".format, COLOURS.index, lambda colour: (colour, 1)])


@given(st.lists(st.sampled_from(COLOURS), min_size=2, max_size=6), renamings, st.booleans())
def test_an_answer_is_the_same_with_items_renamed_or_in_capitals(colours, rename, put_back):
    def answers(items):
        a, b = items[:2]
        hands, unordered = (draws(items, 2, replacement=put_back, ordered=ordered) for ordered in (True, False))
        events = [first(a), at_least(1, a) & ~exactly(2, b), all_same, lambda hand: hand[1] == b, {(a, b), (b, a)}]
        return [
            *map(hands.chance, events),
            hands.chance(first(b), given=at_least(1, a)),
            hands.map(lambda hand: hand[0])[a],
            unordered[b, a],
            draws(Counter(items), 2, replacement=put_back, count=a).mean,
            joint(Distribution(items), Distribution(items))[a, b],
            Distribution(items).bayes(lambda item: 1 if item == a else 0.5)[a],
        ]

    assert answers(list(map(rename, colours))) == answers(colours)


faces = st.lists(st.integers(0, 5), min_size=1, max_size=5)


@given(faces, st.lists(faces, min_size=6, max_size=6))
def test_two_stages_are_every_path_added_up(firsts, seconds):
    paths = Counter()
    for face in firsts:
        for second in seconds[face]:
            paths[second] += F(1, len(firsts) * len(seconds[face]))
    table = {face: Distribution(then) if len(then) > 1 else then[0] for face, then in enumerate(seconds)}
    assert dict(Distribution(firsts).map(table)) == dict(Distribution(firsts).map(table.get)) == paths
