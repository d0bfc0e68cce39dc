"""A slip in a user's function is refused, where it would have given a chance of 0 or 1."""

from fractions import Fraction

import numpy as np
import pytest

from station import Distribution, StationError, draws, joint

DIE, COIN = Distribution(range(1, 7)), Distribution(["heads", "tails"])
ONE, TWO = (draws(["Red", "Red", "Blue"], n) for n in (1, 2))


@pytest.mark.parametrize("route", ["chance", "given", "map"])
@pytest.mark.parametrize(
    ("values", "function", "cause"),
    [
        (TWO, lambda hand: hand.count("red") == 1, "'red', but here it is spelt 'Red'"),
        (TWO, lambda hand: "BLUE" not in hand, "spelt 'Blue'"),
        (TWO, lambda hand: hand == ("red", "blue"), "spelt 'Red'"),
        (COIN, lambda side: side == "Heads", "spelt 'heads'"),
        (ONE, lambda hand: hand == "Red", r"first part, value\[0\]"),
        (TWO, lambda hand: hand == ["Red", "Blue"], r"Write \('Red', 'Blue'\)"),
        (DIE, lambda face: None, "lack a return"),
        (joint(DIE, DIE), lambda a, b: a == b, "one value at a time"),
    ],
)
def test_a_slip_is_refused(values, function, cause, route):
    with pytest.raises(StationError, match=cause):
        getattr(values, route)(function)


@pytest.mark.parametrize(
    ("values", "function", "chance"),
    [
        (TWO, lambda hand: hand == ("Blue", "Blue"), 0),
        (TWO, lambda hand: "Green" in hand, 0),
        (TWO, lambda hand: any(item.lower() == "red" for item in hand), 1),
        (ONE, lambda hand: len(hand) == 3, 0),
        (draws(["A", "a"], 2), lambda hand: hand == ("a", "a"), 0),
        (DIE, lambda face: True if face > 4 else None, Fraction(1, 3)),
        (DIE, lambda face, most=6: face <= most, 1),
    ],
)
def test_what_is_meant_is_answered(values, function, chance):
    assert values.chance(function) == chance


def test_decimals_are_exact_through_numpy_and_in_a_method():
    class Shop:
        price = 0.1

        def can_pay(self, number):
            return self.price * number <= 0.3

    coins, prices = draws([0.1, 0.2, 0.5], 3, replacement=True), np.array([0.1, 0.2, 0.5])
    assert coins.chance(lambda hand: np.sum(hand) <= 0.3) == Fraction(1, 27)
    assert coins.chance(lambda hand: np.mean(hand) <= 0.1) == Fraction(1, 27)
    assert coins.chance(lambda hand: (np.array(hand) * 2.0 <= 0.2).all()) == Fraction(1, 27)
    assert draws([0, 1, 2], 3, replacement=True).chance(lambda at: prices[list(at)].sum() <= 0.3) == Fraction(1, 27)
    assert DIE.chance(Shop().can_pay) == Fraction(1, 2)
