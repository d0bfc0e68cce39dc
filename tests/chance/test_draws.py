from fractions import Fraction as F
from itertools import permutations, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import station
from station import Distribution, HouseRuleError, StationError, TooLargeError, draws
from station.chance.events import all_same, at_least, exactly, first, named, nth
from station.escape.bag import burning

GRID = draws("classic", 2, replacement=True)


@given(st.dictionaries(st.sampled_from(["red", "blue", "pink"]), st.integers(0, 3)), st.integers(0, 4), st.booleans())
def test_every_form_agrees_with_listing_the_candies(bag, n, replacement):
    candies = [colour for colour, count in bag.items() for _ in range(count)]
    assume(candies and (replacement or n <= len(candies)))
    listed = Distribution(product(candies, repeat=n) if replacement else permutations(candies, n))
    assert draws(bag, n, replacement=replacement) == listed
    hands = listed.map(lambda hand: tuple(sorted(hand, key=candies.index)))
    assert draws(bag, n, replacement=replacement, ordered=False) == hands
    assert draws(bag, n, replacement=replacement, count="red") == listed.map(lambda hand: hand.count("red"))


def test_known_answers():
    three_reds = first("red") & nth(2, "red") & nth(3, "red")
    for replacement, answer in [(True, F(1, 2)), (False, F(1, 5))]:
        four = draws({"red": 4, "blue": 4}, 4, replacement=replacement)
        assert four.chance(nth(4, "red"), given=three_reds) == answer
    small = {"orange": 2, "yellow": 1, "brown": 1}
    assert [draws(small, 2, replacement=r).chance(burning) for r in (True, False)] == [F(12, 16), F(10, 12)]
    assert draws("classic", 2).chance(burning) == F(923, 3018)
    assert GRID.chance(exactly(2, "orange"), given=burning) == F(1, 11)
    assert GRID.given(burning).chance(first("orange")) == F(5, 11)
    assert GRID.chance(all_same | exactly(0, "red")) == F(26, 36)


def test_events_follow_the_variant_even_after_a_condition():
    assert draws("skittles", 2).given(first("green")).chance(burning, given=nth(2, "purple")) == 1
    assert draws(station.load("classic").replace(replacement=True), 2) == GRID


BAG = {"blue": 2, "red": 3}


def test_an_unordered_hand_may_be_named_in_any_order():
    hands = draws(BAG, 2, ordered=False)
    assert hands["red", "blue"] == hands["blue", "red"] == hands.get(("Red", "blue")) == F(3, 5)
    assert hands.chance(("red", "blue")) == hands.chance({("red", "blue"), ("blue", "red")}) == F(3, 5)
    assert hands.chance((("red", "blue"), ("red", "red"))) == F(9, 10)
    assert ("red", "blue") in hands and "red" not in hands and hands["green", "red"] == 0
    assert hands.bayes({("red", "blue"): 1, ("blue", "blue"): 1})["blue", "red"] == F(6, 7)


def test_one_draw_may_be_named_by_its_colour():
    one = draws(BAG)
    assert one["red"] == one["red",] == one.chance("Red") == one.chance(("red", "green")) == F(3, 5)
    assert one.map({"red": 1, "blue": 0}).mean == F(3, 5)


@pytest.mark.parametrize("event", [at_least(1, "red"), exactly(0, "Red"), at_least(1, "RED") & ~exactly(2, "red")])
def test_a_count_judges_events_about_its_colour_in_any_letter_case(event):
    counted, listed = draws({"Blue": 2, "Red": 3}, 2, count="Red"), draws(BAG, 2)
    assert counted.chance(event) == listed.chance(event) in (F(9, 10), F(1, 10), F(3, 5))
    assert counted.given(event) == listed.given(event).map(lambda hand: hand.count("red"))
    assert listed.chance(first("Red")) == F(3, 5)


def test_names():
    assert repr(~first("red") & ~at_least(1, "blue")) == "first is not red and no blue"
    assert repr(~(burning | named("odd", len))) == "not (burning or odd)"
    assert repr(~~burning) == "burning"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: draws({"red": 2}, 3), "cannot give 3"),
        (lambda: draws("classic", -1), "whole number"),
        (lambda: draws("inner-circle", 1), "no bag"),
        (lambda: draws("classic", 2, replacement="no"), "True or False"),
        (lambda: GRID.chance(first("ornage")), 'Did you mean "orange"'),
        (lambda: GRID.chance("red"), "at_least"),
        (lambda: GRID["red"], "tuple of 2 colours"),
        (lambda: GRID["red", "red", "red"], "tuple of 2 colours"),
        (lambda: GRID[2], "tuple of 2 colours"),
        (lambda: GRID["red", "bleu"], 'Did you mean "blue"'),
        (lambda: GRID.chance(["red", "blue"]), "at_least"),
        (lambda: exactly("2", "red"), "a number and then a colour"),
        (lambda: draws(BAG, 2, count="red").chance(at_least(1, "blue")), "Leave out count="),
        (lambda: draws(BAG, 2, count="red").chance(first("red")), "Leave out count="),
        (lambda: draws(BAG, 2, count="red")["red"], "numbers of red"),
        (lambda: GRID.chance(nth(3, "red")), "no draw 3"),
        (lambda: first("red") and burning, "&"),
        (lambda: draws("classic", 2, ordered=False).chance(first("red")), "order"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises(StationError, match=words):
        mistake()


@pytest.mark.parametrize("options", [{"n": 12}, {"n": 200, "ordered": False}, {"n": 10**9, "count": "red"}])
def test_too_many_draws_are_offered_a_simulation(options):
    with pytest.raises(TooLargeError, match="simulate"):
        draws("classic", replacement=True, **options)


def test_a_house_rule_is_refused_by_every_exact_answer():
    class Quiet(station.HouseRule):
        def turn_ends(self, step, seat):
            step.say("Shh.")

    escape, circle = (station.load(name).replace(house_rule=Quiet) for name in ("classic", "inner-circle"))
    for answer in (draws, station.escape.lifetime, station.escape.starting_contents):
        with pytest.raises(HouseRuleError):
            answer(escape)
    for answer in (station.circle.turn_chances, station.circle.best_play):
        with pytest.raises(HouseRuleError):
            answer(circle.start().view(0))
