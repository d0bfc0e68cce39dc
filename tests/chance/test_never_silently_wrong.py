"""An exact answer is right, or it is refused with the cause and the cure."""

import re
from collections import namedtuple
from fractions import Fraction as F
from math import exp, fsum
from statistics import mean, median

import numpy
import pytest

import station
from station import Distribution as D
from station import StationError, TooLargeError, binomial, draws, joint
from station.chance.events import at_least, exactly, first, named
from station.escape import burning

DIE, COIN, BIT = D(range(1, 7)), D(["heads", "tails"]), D([0, 1, 1])
BIG = DIE.map(lambda face: face > 4)
CENTS = D([0.1, 0.2, 0.5])
THREE = draws([0.1, 0.2, 0.5], 3, replacement=True)
TENTHS = DIE.map(lambda face: F(face, 10))
SPELT = ["Red", "Red", "Blue"]
PRICE, BUDGET = 0.1, 0.3
Purse = namedtuple("Purse", "left right")


def costs_up_to(price, budget):
    return lambda face: face * price <= budget


def cut_short():
    return station.escape.lifetime(station.load("classic"), max_draws=6)


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        (lambda: THREE.map(sum)[0.8], F(2, 9)),
        (lambda: THREE.chance(lambda hand: sum(hand) == 0.8), F(2, 9)),
        (lambda: THREE.chance(lambda hand: sum(hand) <= 0.3), F(1, 27)),
        (lambda: THREE.chance(named("30 cents", lambda hand: sum(hand) == 0.3)), F(1, 27)),
        (lambda: THREE.chance(exactly(3, 0.3 - 0.2)), F(1, 27)),
        (lambda: THREE[F(1, 10), 0.3 - 0.1, 0.5], F(1, 27)),
        (lambda: THREE.map(mean)[0.2], F(1, 27)),
        (lambda: draws([0.3, 0.1 + 0.2, 1], 2, count=F(3, 10))[2], F(1, 3)),
        (lambda: joint(CENTS, CENTS).chance(lambda pair: pair[0] - pair[1] == 0.3), F(1, 9)),
        (lambda: joint(CENTS, CENTS).map(lambda pair: pair[0] * pair[1])[0.02], F(2, 9)),
        (lambda: joint(DIE, CENTS).chance(lambda pair: pair[0] * pair[1] == 0.6), F(2, 18)),
        (lambda: CENTS.chance(lambda x: abs(100 + x - 100.3) == 0.2), F(2, 3)),
        (lambda: CENTS.chance(lambda x: 0.6 // x == 3 or x**2 == 0.01), F(2, 3)),
        (lambda: CENTS.bayes(lambda x: 3 * x == 0.3)[0.1], 1),
        (lambda: CENTS.map({F(1, 10): "a", 0.3 - 0.1: "a", 0.5: "b"})["a"], F(2, 3)),
        (lambda: D([0.1, 0.3, 0.5]).chance(lambda x: F(3, 10) <= x), F(2, 3)),
        (lambda: D([0.1, F(1, 10), 0.2])[0.1], F(2, 3)),
        (lambda: D([Purse(0.1, 0.2), Purse(0.3 - 0.2, 0.2)]).chance(lambda p: p.left + p.right == 0.3), 1),
        (lambda: D(numpy.arange(-0.3, 0.35, 0.1))[0], F(1, 7)),
        (lambda: DIE.map(lambda face: 0.1 * face).cdf(0.3), F(1, 2)),
        (lambda: DIE.map(lambda face: 0.1 * face - 0.3)[0], F(1, 6)),
        (lambda: DIE.map(lambda face: 100 + 0.1 * face - 100).mean, F(7, 20)),
        (lambda: DIE.map(lambda face: (face * 0.1, "a"))[0.3, "a"], F(1, 6)),
        (lambda: DIE.map(lambda face: F(face, 3))[1 / 3], F(1, 6)),
        (lambda: TENTHS.chance(lambda x: x <= 0.3), F(1, 2)),
        (lambda: DIE.chance(lambda face: face * 0.1 <= 0.3), F(1, 2)),
        (lambda: DIE.chance(lambda face: 0.1 * face - 0.3 > 0), F(1, 2)),
        (lambda: DIE.chance(lambda face: face / 10 + 0.2 in {0.3, 0.6}), F(1, 3)),
        (lambda: DIE.chance(lambda face: face * PRICE <= BUDGET), F(1, 2)),
        (lambda: DIE.chance(costs_up_to(0.1, 0.3)), F(1, 2)),
        (lambda: draws(SPELT, 3).chance(named("cheap", lambda hand: sum(0.1 for _ in hand) == 0.3)), 1),
        (lambda: THREE.chance(lambda hand: fsum(hand) == 0.3), F(1, 27)),
        (lambda: CENTS.map(lambda x: divmod(1, x))[10, 0], F(1, 3)),
        (lambda: TENTHS.chance({0.1, 0.2}), F(1, 3)),
        (lambda: COIN.map({"heads": CENTS + CENTS, "tails": 0.1 + 0.2})[0.3], F(11, 18)),
        (lambda: binomial(2, 0.1 * 3 / 0.3)[2], 1),
    ],
)
def test_decimals_mean_what_they_say(ask, answer):
    assert ask() == answer


@pytest.mark.parametrize("values", [[1.0, 1e-20], [1e20, 5.0], [1.0, exp(-40)], [0.5**n for n in range(70)]])
def test_a_number_that_is_truly_tiny_is_kept(values):
    assert list(D(values)) == pytest.approx(sorted(values), rel=1e-13, abs=0)


def test_a_function_is_given_numbers_that_look_as_usual_and_the_values_stay_plain():
    assert CENTS.map(lambda x: f"{x} {x!r} {x:.2f} {isinstance(x, float)}").mode == "0.1 0.1 0.10 True"
    assert {type(value) for each in (CENTS, TENTHS) for value in each.map(lambda x: x + x)} == {float, F}
    with pytest.raises(ZeroDivisionError):
        CENTS.map(lambda x: 1 / (x - 0.1))


def test_a_function_still_sets_its_own_variables_and_is_itself_unchanged():
    spent = 0.0

    def spend(face, *, price=0.5):
        nonlocal spent
        spent += face * price
        return face * 0.1

    assert (DIE.map(spend)[0.3], spent) == (F(1, 6), 10.5)
    assert spend(3) == 3 * 0.1 != 0.3


def test_a_named_event_follows_its_variables():
    budget = 0.3
    cheap = named("cheap", lambda hand: sum(hand) <= budget)
    assert THREE.chance(cheap) == F(1, 27)
    budget = 0.4
    assert THREE.chance(cheap) == F(4, 27)


def test_a_long_sum_of_interest_stays_short():
    def squared_often(x):
        for _ in range(60):
            x = x * x + 0.1
        return x

    assert D([0.1]).map(squared_often).mode == pytest.approx(squared_often(0.1))


def test_a_distribution_as_a_result_is_a_second_stage():
    assert DIE.map(lambda face: DIE if face == 1 else face)[6] == F(7, 36)
    bags = {"heads": D({"red": 3, "blue": 1}), "tails": D({"red": 1, "blue": 2})}
    assert COIN.map(bags)["red"] == F(13, 24)
    assert DIE.map(lambda coins: binomial(coins, 0.5)).mean == F(7, 4)
    assert D([DIE, D(range(1, 5))]).bayes(lambda die: die[3]).map(lambda die: die)[6] == F(1, 15)


def test_hands_from_two_bags_are_hands_still():
    a, b = draws({"red": 1, "blue": 2}, 2, ordered=False), draws({"blue": 1, "red": 3}, 2, ordered=False)
    hands = COIN.map({"heads": a, "tails": b})
    assert hands["red", "blue"] == hands["blue", "red"] == hands.chance(exactly(1, "Blue")) == F(7, 12)
    assert COIN.map({"heads": draws(SPELT), "tails": draws(["Blue"])})["Red"] == F(1, 3)


def test_items_keep_their_spelling():
    assert draws(SPELT, 1).chance(lambda hand: hand[0] == "Red") == F(2, 3)
    assert list(draws({"Red": 2}, 2)) == [("Red", "Red")]
    assert draws(SPELT, 2).chance(first("red")) == draws(SPELT, 1)["RED"] == F(2, 3)
    assert draws(["Orange", "Blue"], 1).chance(burning) == F(1, 2)
    assert draws(SPELT, 2).map(lambda hand: hand[1:]).chance(first("red")) == F(2, 3)
    assert station.escape.starting_contents(station.load("classic")).chance(lambda c: "Orange" in c) > 0


def test_events_fit_single_words_and_letters_and_ranges_fit_single_draws():
    assert COIN.chance(first("heads")) == F(1, 2)
    assert D(["HH", "HT", "TH", "TT"]).chance(at_least(1, "H")) == F(3, 4)
    assert draws([1, 2, 3, 4], 1).chance(range(1, 3)) == F(1, 2)


def test_what_simply_cannot_happen_has_chance_0():
    short, sequences = joint(D(range(1, 5)), DIE), D(["HHT", "HTH"])
    assert [DIE[7], DIE[2.5], DIE[None], COIN["edge"], short[5, 1], joint(DIE, COIN)[7, "heads"]] == [0] * 6
    assert [sequences["HHH"], D(["b3", "e2"])["e5"], DIE.map(lambda face: face > 6)[True]] == [0] * 3
    assert (BIG.chance(True), BIG[1], BIT[1], DIE[6.0], DIE[numpy.int64(6)]) == (
        F(1, 3),
        F(1, 3),
        F(2, 3),
        *[F(1, 6)] * 2,
    )
    assert DIE.map(lambda face: numpy.sqrt(face) > 2)[True] == F(1, 3)


def test_weights_that_are_chances_or_plainly_weights_are_taken():
    assert D({0: 0.3, 1: 0.3, 2: 0.4})[2] == D({0: 30, 1: 30, 2: 40})[2] == D({0: 1.5, 2: 1})[2] == F(2, 5)
    assert D(dict.fromkeys("abc", 1 / 3))["a"] == F(1, 3)
    assert D({"a": exp(-1), "b": 1 - exp(-1)})["a"] == pytest.approx(exp(-1))
    assert D(cut_short()).cdf(6) == 1


def test_a_table_that_has_every_value_may_have_more():
    assert D(["likely"]).map({"likely": 1, "unlikely": 0, 7: 7}) == {1: 1}


@pytest.mark.parametrize("values", [range(1, 7), [1, 2, 9], [1, 1, 4, 9], [5], [F(1, 3), 1]])
def test_the_median_is_the_one_that_schools_teach(values):
    assert D(values).median == median(map(F, values))


def test_the_median_of_a_die_and_of_decimals():
    assert (DIE.median, D([0.1, 0.2]).median) == (F(7, 2), F(3, 20))


def test_a_lifetime_that_is_cut_short_answers_only_for_what_it_lists():
    whole = station.escape.lifetime(station.load("classic"))
    assert cut_short().chance(lambda draw: draw <= 6) == whole.cdf(6) == 1 - cut_short().survives(6)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: COIN.chance("Heads"), "Did you mean 'heads'?"),
        (lambda: COIN["head"], "Did you mean 'heads'?"),
        (lambda: COIN["H"], "Did you mean 'heads'?"),
        (lambda: COIN.get(" tails"), "Did you mean 'tails'?"),
        (lambda: COIN.chance("heads", given={"heads", "tales"}), "Did you mean 'tails'?"),
        (lambda: D(SPELT)["rde"], "Did you mean 'Red'?"),
        (lambda: COIN.chance("heads or tails"), "not one value"),
        (lambda: COIN[1], "is a number, and no value here is"),
        (lambda: DIE.chance("even"), "is a word, and no value here is"),
        (lambda: DIE["6"], "Did you mean 6?"),
        (lambda: D("123")[1], "Did you mean '1'?"),
        (lambda: BIG["true"], "Did you mean True?"),
        (lambda: joint(DIE, COIN)["heads", 6], "Did you mean (6, 'heads')?"),
        (lambda: joint(D(SPELT), COIN)["heads", "Red"], "Did you mean ('Red', 'heads')?"),
        (lambda: joint(DIE, COIN)[6, "Heads"], "Did you mean 'heads'?"),
        (lambda: joint(DIE, COIN)["6", "heads"], "Did you mean 6?"),
        (lambda: joint(DIE, COIN)["heads", 7], "is a word"),
        (lambda: joint(DIE, DIE)[6, 6, 6], "has 2 parts"),
        (lambda: joint(DIE, DIE)[(6, 6),], "has 2 parts"),
        (lambda: joint(joint(DIE, DIE), DIE)[1, (2, 3)], "Did you mean ((2, 3), 1)?"),
        (lambda: joint(DIE, DIE)[1, [2]], "not one value"),
        (lambda: joint(DIE, DIE).chance(range(2, 5)), "several parts"),
        (lambda: D([("heads", 1)]).chance(at_least(1, "haeds")), "Did you mean 'heads'?"),
        (lambda: D([DIE, 2, 3])[3], ".map(lambda value: value)"),
        (lambda: DIE.map(lambda face: (face, DIE))[1, 6], "are distributions"),
        (lambda: BIT.chance(BIT == 1), "write .chance(1)"),
        (lambda: BIT.chance(BIT != 0), "many values"),
        (lambda: BIG.chance(BIG == True), "write .chance(True)"),  # noqa: E712
        (lambda: COIN.chance(COIN == "heads"), "write .chance('heads')"),
        (lambda: BIT.chance(1, given=BIT == DIE), "No value here is False"),
        (lambda: draws([0, 1]).chance(BIT == DIE), "No value here is False"),
        (lambda: DIE[True], "as a function"),
        (lambda: DIE.chance(lambda face: BIG if face == 1 else False), "use .map("),
        (lambda: COIN.chance(lambda side: side.isupper), "put () after"),
        (lambda: D({0: 0.3, 1: 0.3, 2: 0.28}), "look like chances, and they add up to 0.88"),
        (lambda: D({0: F(1, 2), 1: F(2, 3)}), "add up to 1.1666"),
        (lambda: D(dict.fromkeys("abc", 0.333)), "1 / 3"),
        (lambda: D(["ill", "well"]).bayes({"ill": 98, "well": 0.26}), "98, and that is no chance"),
        (lambda: DIE.with_evidence(lambda face: face), "2, and that is no chance"),
        (lambda: DIE.bayes(lambda face: -0.5), "no chance"),
        (lambda: DIE.map(lambda face: [face]), "Make it a tuple"),
        (lambda: COIN.map({"heads": {"red": 1}, "tails": {"red": 2}}), "station.Distribution"),
        (lambda: COIN.map({"Heads": 1, "tails": 0}), "Did you mean 'heads'?"),
        (lambda: COIN.map(lambda _: cut_short()), "not listed"),
        (lambda: D("heads, tails"), "List the values"),
        (lambda: draws(["Red", "red"]), "spelt two ways"),
        (lambda: cut_short().chance(lambda draw: draw > 5), "Raise max_draws"),
        (lambda: cut_short().given(range(5, 9)), "Raise max_draws"),
        (lambda: cut_short().bayes(lambda draw: 1 / draw), "Raise max_draws"),
        (lambda: cut_short()[8.0], "Raise max_draws"),
        (lambda: cut_short().survives("5"), "not a number"),
    ],
)
def test_a_slip_is_refused_with_its_cure(ask, words):
    with pytest.raises(StationError, match=re.escape(words)):
        ask()


LONG = D({0: 1, 1: 10**3000})


@pytest.mark.parametrize(
    "ask",
    [
        lambda: D(range(200_000)).bayes(lambda n: 1 / (n + 1)).mean,
        lambda: D(range(200_000)).with_evidence(lambda n: F(1, n + 1)),
        lambda: D({n: F(1, n) for n in range(1, 50_000)}),
        lambda: D(F(1, n) for n in range(1, 30_000)).mean,
        lambda: D(range(1, 30_000)).map(lambda n: D({0: 1, 1: n})),
        lambda: D(range(3_000)).map(lambda _: D(range(1_000))),
        lambda: joint(*[LONG] * 16),
        lambda: draws(D(dict.fromkeys(range(300), 10**3000) | {0: 1}), 2, replacement=True),
        lambda: D(range(100_000)) + LONG,
    ],
)
def test_fractions_that_grow_too_long_are_refused(ask):
    with pytest.raises(TooLargeError, match="imulate"):
        ask()


def test_a_thousand_possibilities_are_still_exact():
    after = D(range(1, 1001)).bayes(lambda tanks: 1 / tanks if tanks >= 60 else 0)
    assert after.mean == 941 / sum(F(1, tanks) for tanks in range(60, 1001))
