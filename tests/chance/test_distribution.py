import doctest
import pickle
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import station
from station import Distribution, StationError
from station.chance import usual_runs
from station.chance.events import at_least, first
from station.chance.exact_numbers import as_fraction

DIE = Distribution(range(1, 7))


def test_weights_become_chances_and_impossible_values_have_none():
    bag = Distribution({"red": 3, "blue": 1, "pink": 0})
    assert dict(bag) == {"red": F(3, 4), "blue": F(1, 4)}
    assert (bag["pink"], "pink" in bag, bag.get("pink")) == (0, False, None)
    assert Distribution({"a": 0.1, "b": 0.9})["a"] == F(1, 10)


def test_events_conditions_and_summaries():
    assert [DIE.chance(e) for e in (6, {1, 2}, range(1, 4), lambda n: n > 2)] == [F(1, 6), F(1, 3), F(1, 2), F(2, 3)]
    assert DIE.given(lambda n: n % 2 == 0) == Distribution([2, 4, 6])
    assert DIE.map(lambda n: n // 3) == {0: F(1, 3), 1: F(1, 2), 2: F(1, 6)}
    assert (DIE.mean, DIE.variance, DIE.median, DIE.mode) == (F(7, 2), F(35, 12), F(7, 2), 1)
    assert DIE.bayes({1: F(1, 2), 2: 1}) == {1: F(1, 3), 2: F(2, 3)}


@pytest.mark.parametrize("kind", [tuple, list, set, frozenset, iter, lambda faces: dict.fromkeys(faces).keys()])
def test_any_collection_is_an_event(kind):
    assert DIE.chance(kind([2, 4, 6, 8])) == F(1, 2)


def test_a_tuple_or_a_frozenset_is_one_value_among_its_like():
    assert Distribution([(1, 2), (2, 1), 1, 2]).chance((1, 2)) == F(1, 4)
    assert Distribution([frozenset([1]), frozenset([1, 2])]).chance(frozenset([1])) == F(1, 2)


def test_a_dict_maps_values():
    assert Distribution([1, 2, 2]).map({1: "a", 2: "b", 3: "c"}) == {"a": F(1, 3), "b": F(2, 3)}


def test_evidence_may_name_a_value_that_cannot_happen():
    coins = Distribution(["fair", "loaded", "fake"])
    assert coins.given({"fair", "loaded"}).bayes({"fair": 1, "fake": 1}) == {"fair": 1}
    assert coins.bayes({"fair": 1, "loaded": 1, "fake": 0, "lost": 1})["fair"] == F(1, 2)


def test_letter_case_tells_values_apart():
    crosses = Distribution([("A", "a"), ("A", "A")])
    assert (crosses.chance(at_least(1, "a")), crosses.chance(at_least(2, "A")), crosses["a", "a"]) == (0.5, 0.5, 0)
    assert Distribution({"red": 3, "blue": 2}).chance(first("red")) == F(3, 5)


def test_a_float_is_the_fraction_that_it_stands_for():
    assert Distribution([6, 8, 12]).bayes(lambda sides: 1 / sides)[6] == F(4, 9)
    assert Distribution([6, 8]).bayes(lambda sides: (1 / sides) ** 9)[6] == F(8**9, 8**9 + 6**9)
    assert Distribution([0.1, 0.1 + 0.2]).mean == F(1, 5)
    assert as_fraction(0.3333333333) == F(3333333333, 10**10)


@given(st.fractions(-50, 50, max_denominator=10_000), st.floats(allow_nan=False, allow_infinity=False))
def test_simple_fractions_come_back_from_floats_and_no_float_moves_far(fraction, number):
    assert as_fraction(float(fraction)) == fraction or float(f"{float(fraction):.12g}") == float(fraction)
    assert float(as_fraction(number)) == pytest.approx(number, rel=2e-14, abs=0)


def test_it_cannot_change_and_can_be_kept():
    with pytest.raises(TypeError):
        DIE[1] = 0
    assert {pickle.loads(pickle.dumps(DIE))} == {DIE}


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Distribution([]),
        lambda: Distribution({1: -1, 2: 3}),
        lambda: Distribution({1: float("nan")}),
        lambda: Distribution({1: "many"}),
        lambda: DIE.given(7),
        lambda: Distribution("ab").mean,
        lambda: DIE["6"],
        lambda: DIE[2, 4, 6],
        lambda: DIE[[2, 4]],
        lambda: DIE.chance({"2", "4"}),
        lambda: DIE.chance(DIE == 6),
        lambda: DIE.chance({1: True, 2: False}),
        lambda: DIE.chance(at_least(1, "red")),
        lambda: DIE.map({1: "a", 2: "b"}),
        lambda: DIE.bayes({"1": 1, 2: 1}),
        lambda: DIE.bayes([1, 0, 1, 0, 1, 0]),
        lambda: Distribution(["fair", "loaded"]).bayes({"fair": 0.5, "laoded": 0.9}),
        lambda: Distribution(product(range(1, 7), repeat=2))[7],
        lambda: station.escape.starting_contents(station.load("classic")).chance("red"),
        lambda: station.escape.lifetime(station.load("classic"), max_draws=6)[8],
    ],
)
def test_mistakes_are_explained(mistake):
    with pytest.raises(StationError):
        mistake()


def test_it_shows_itself_with_text_as_text():
    assert repr(Distribution([1, 1, 1, 5])).split("\n") == [
        "1  3/4   75.0%",
        "5  1/4   25.0%",
        "mean 2, standard deviation 1.732",
    ]
    assert "<td>&lt;b&gt;</td><td>1</td>" in Distribution(["<b>"])._repr_html_()
    assert "961 more values" in repr(station.draws("classic", 1000, replacement=True, count="red"))


@pytest.mark.parametrize(
    "module",
    [
        station.chance.decimals,
        station.chance.distribution,
        station.chance.items,
        station.chance.lookup,
        usual_runs,
        station.chance.exact_numbers,
        station.chance.events,
        station.chance.cards,
        station.core.bags,
        station.escape.exact,
        station.escape.lifetimes,
        station.circle.exact,
    ],
)
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_examples_in_the_manual():
    result = doctest.testfile("../../docs/exact.md")
    assert result.attempted and not result.failed


def test_the_chances_with_the_evidence_are_bayes_rule_before_dividing():
    both = Distribution({"a": 2, "b": 1, "c": 1}).with_evidence({"a": 0.5, "b": 1})
    assert both == {"a": 1 / 4, "b": 1 / 4, "c": 0}
