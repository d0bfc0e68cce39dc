"""A large question is answered by a shortcut, or else left to a simulation. None is worked at for long."""

import random
from fractions import Fraction
from math import comb, perm, prod

import pytest

from station import StationError, TooLargeError
from station.ask.number_tests import is_prime
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials
from tests.ask.questions import value_of

DIE, DAYS, CARDS = {"kind": "dice"}, {"kind": "dice", "sides": 365}, {"kind": "cards"}
DECIMALS = {"kind": "spinner", "items": {"0.5": 1, "1.25": 1, "3": 1}}
UNEVEN = {"kind": "bag", "items": {f"k{n}": n for n in range(1, 31)}}
NEVER = {"test": "total", "number": -1}


def solve(source, draws, *event, **more):
    return Solution(ChanceQuestion(source=source, draws=draws, event=list(event), **more))


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ((DAYS, 23, {"test": "different", "negated": True}), 1 - Fraction(perm(365, 23), 365**23)),
        ((DAYS, 100, {"test": "same"}), Fraction(1, 365**99)),
        ((CARDS, 13, {"test": "different", "what": "rank"}), Fraction(4**13, comb(52, 13))),
        ((CARDS, 14, {"test": "different", "what": "rank"}), 0),
        ((UNEVEN, 30, {"test": "different"}), Fraction(prod(range(1, 31)), comb(465, 30))),
        ((UNEVEN, 29, {"test": "same"}), Fraction(1 + 30, comb(465, 29))),
        ((DIE, 100, {"test": "total", "number": 102}), Fraction(comb(101, 2), 6**100)),
        ((DIE, 20, {"test": "product", "how": "odd"}), Fraction(1, 2**20)),
        ((DIE, 100, {"test": "highest", "number": 5}), Fraction(5**100 - 4**100, 6**100)),
        ((DAYS, 2, {"test": "lowest", "number": 364}), Fraction(3, 365**2)),
        ((DECIMALS, 30, {"test": "total", "number": 15.75}), Fraction(30, 3**30)),
    ],
)
def test_a_shortcut_is_exact_and_so_is_its_python(question, truth):
    solution = solve(*question)
    assert solution.answer == value_of(python_for(solution)) == truth


def test_a_long_repeat_and_a_long_wait_are_exact():
    sixes = solve(DIE, 1, {"what": "6"}, repeat={"times": 2000}, ask="variance")
    wait = solve(DAYS, 1, {"what": "1"}, repeat={"until": True, "test": {"how": "more than", "number": 1000}})
    assert sixes.answer == value_of(python_for(sixes)) == Fraction(2000 * 5, 36)
    assert wait.answer == value_of(python_for(wait)) == Fraction(364, 365) ** 1000


def test_what_is_too_large_to_count_is_simulated_and_so_is_its_python():
    solution = solve(DAYS, 4, {"test": "difference", "how": "less than", "number": 183})
    truth = sum((365 - gap) * ((gap + 1) ** 4 - 2 * gap**4 + (gap - 1) ** 4) for gap in range(1, 183)) / 365**4
    trials = QuestionTrials(solution.question, random.Random(1))
    trials.run(2000)
    random.seed(1)
    assert solution.answer is None and truth in trials.estimate
    assert value_of(python_for(solution)) == pytest.approx(truth, abs=0.02)


MANY_PRIZES = {"prizes": [{"when": [{"test": "difference"}] * 4, "amount": "1"}] * 12}


@pytest.mark.parametrize(
    "question",
    [
        {"stages": [{"source": DAYS, "draws": 100}] * 5, "event": [{"test": "difference"}]},
        {"stages": [{"source": UNEVEN, "draws": 100, "receives": n > 0} for n in range(5)], "event": [{"what": "k1"}]},
        {"source": DECIMALS, "draws": 100, "event": [{"test": "total"}, {"test": "highest"}]},
        {"source": DIE | {"sides": 100}, "draws": 2, "payout": MANY_PRIZES, "event": [{"test": "payout"}] * 4},
        {"source": DAYS, "event": [{"what": "1"}], "repeat": {"until": True, "test": {"number": 10**8}}},
        {"source": CARDS, "draws": 5, "event": [{"what": "ace"}], "repeat": {"times": 2000}},
    ],
    ids=["dice", "moved", "decimals", "prizes", "wait", "repeat"],
)
def test_what_would_take_long_is_left_to_a_simulation(question):
    solution = Solution(ChanceQuestion(**question))
    assert not solution.is_exact and solution.answer is None
    assert "for _ in range(" in python_for(solution)


def test_the_search_for_what_is_given_is_shorter_if_each_trial_is_long():
    with pytest.raises(StationError, match=r"In \d\d\d trials it never happened"):
        Solution(ChanceQuestion(stages=[{"source": DECIMALS, "draws": 100}] * 5, event=[NEVER], given=[NEVER]))


def test_a_wait_that_is_too_rare_to_simulate_says_so():
    question = solve(DAYS, 5, {"test": "same"}, repeat={"until": True}).question
    with pytest.raises(TooLargeError, match="too rare to simulate"):
        QuestionTrials(question, random.Random(1)).run()


def test_primes_are_found_and_a_product_of_two_large_ones_is_ruled_out():
    assert [n for n in range(-5, 2000) if is_prime(n)] == [n for n in range(2, 2000) if all(n % k for k in range(2, n))]
    primes = [n for n in range(999_000, 999_999) if is_prime(n)]
    bag = {"kind": "bag", "items": dict.fromkeys(map(str, [1, *primes]), 1)}
    assert solve(bag, 2, {"test": "product", "how": "prime"}).answer == Fraction(2, len(primes) + 1)


def test_the_longest_product_has_a_spread_and_a_longer_one_is_refused():
    source = {"kind": "spinner", "items": {"999999": 9, "-999998": 2}}
    payout = {"prizes": [{"when": [NEVER | {"test": "product", "negated": True}], "amount": "100000000", "each": True}]}
    solution = solve(source, 5, {"test": "payout"}, payout=payout, ask="variance")
    trials = QuestionTrials(solution.question, random.Random(1))
    trials.run(200)
    assert trials.estimate.value == pytest.approx(float(solution.answer), rel=0.2)
    with pytest.raises(StationError, match="product could have over 30 digits"):
        solve(source, 6, {"test": "product"})
