import doctest
import pickle
from fractions import Fraction as F

import pytest

import station
from station import Distribution, StationError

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
    assert (DIE.mean, DIE.variance, DIE.median, DIE.mode) == (F(7, 2), F(35, 12), 3, 1)
    assert DIE.bayes({1: F(1, 2), 2: 1}) == {1: F(1, 3), 2: F(2, 3)}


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
    "module", [station.distribution, station.bags, station.events, station.escape.exact, station.circle.exact]
)
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_examples_in_the_manual():
    result = doctest.testfile("../docs/exact.md")
    assert result.attempted and not result.failed
