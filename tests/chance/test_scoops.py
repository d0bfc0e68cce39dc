from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from scipy import stats

from station.chance.scoops import scoops


def some(count, size, weights, seed=1):
    return list(islice(scoops(size, [Fraction(weight, sum(weights)) for weight in weights], Random(seed)), count))


@pytest.mark.parametrize("weights", [(1, 1), (24, 20, 16, 14, 13, 13), (99_998, 1, 1), (1, 1, 99_998)])
@pytest.mark.parametrize("size", [0, 7, 712, 23_456, 10**9 + 7, 5 * 10**14])
def test_each_kind_is_binomial_and_the_scoop_is_whole(size, weights):
    counts = np.array(some(2000, size, weights))
    assert counts.min() >= 0 and set(counts.sum(axis=1)) == {size}
    for column, weight in zip(counts.T, weights, strict=True):
        marks = np.quantile(column, np.linspace(0, 1, 21), method="lower")
        below = [(column <= mark).mean() for mark in marks]
        assert below == pytest.approx(stats.binom.cdf(marks, size, weight / sum(weights)), abs=0.05)


def test_whole_scoops_come_as_often_as_they_should():
    kinds, seen = np.unique(some(40_000, 5, (3, 2, 1)), axis=0, return_counts=True)
    assert stats.chisquare(seen, 40_000 * stats.multinomial.pmf(kinds, 5, [3 / 6, 2 / 6, 1 / 6])).pvalue > 0.001


def test_a_seed_gives_the_scoops_that_saved_work_expects():
    assert [some(501, size, (3, 2, 1))[-1] for size in (712, 23_456, 10**9)] == [
        (353, 250, 109),
        (11644, 7855, 3957),
        (499992903, 333358217, 166648880),
    ]
