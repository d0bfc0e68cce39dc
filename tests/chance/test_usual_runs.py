from fractions import Fraction

import pytest
from scipy.stats import binom, hypergeom

from station.chance.usual_runs import usual_successes


@pytest.mark.parametrize("hits", [1, 84, 251, 503])
@pytest.mark.parametrize("trials", [1, 2, 5, 20, 100, 390, 503, 504])
def test_the_ends_are_the_exact_ones(hits, trials):
    chance, ends = Fraction(hits, 504), [0.025, 0.975]
    assert usual_successes(trials, chance, 504) == tuple(hypergeom(504, hits, trials).ppf(ends))
    slack = 1 if binom(trials, float(chance)).std() > 10 else 0
    assert usual_successes(trials, chance) == pytest.approx(binom(trials, float(chance)).ppf(ends), abs=slack)


def test_long_runs_and_certainties():
    assert usual_successes(200_000, Fraction(1, 6)) == pytest.approx(binom(200_000, 1 / 6).ppf([0.025, 0.975]), abs=1)
    assert [usual_successes(7, Fraction(certain)) for certain in (0, 1)] == [(0, 0), (7, 7)]
