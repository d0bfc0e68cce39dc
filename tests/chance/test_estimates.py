import numpy as np
import pytest
from scipy import stats

import station
from station import StationError, wilson
from station.chance.estimates import mean_estimate, moments, share_estimate, t_score, tally_estimate


@pytest.mark.parametrize(("successes", "n"), [(0, 1), (0, 20), (7, 20), (20, 20), (999, 1000), (5, 10**7)])
def test_wilson_is_scipys_and_never_has_zero_width(successes, n):
    estimate, known = wilson(successes, n), stats.binomtest(successes, n).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx((known.low, known.high))
    assert 0 <= estimate.low < estimate.high <= 1 and estimate.value in estimate


@pytest.mark.parametrize(("successes", "n"), [(0, 0), (-1, 5), (6, 5)])
def test_impossible_counts_are_refused(successes, n):
    with pytest.raises(StationError, match="trial"):
        wilson(successes, n)


@pytest.mark.parametrize("chance", [0.5, 0.99])
def test_wilson_covers_the_truth_about_95_times_in_100(chance):
    coverage = [
        stats.binom.pmf([k for k in range(n + 1) if chance in wilson(k, n)], n, chance).sum()
        for n in range(300, 1300, 100)
    ]
    assert np.mean(coverage) == pytest.approx(0.95, abs=0.01) and min(coverage) > 0.92


@pytest.mark.parametrize("chance", [0.5, 0.99])
@pytest.mark.parametrize("shared_fate", [0, 0.5, 1])
def test_a_mean_over_seats_covers_the_truth_however_the_seats_hang_together(chance, shared_fate):
    together = np.array([1 - chance, 0, 0, chance])
    seats = shared_fate * together + (1 - shared_fate) * stats.binom.pmf(range(4), 3, chance)
    samples = np.random.default_rng(1).multinomial(1000, seats, 3000)
    covered = [chance in share_estimate({k / 3: int(n) for k, n in enumerate(sample)}) for sample in samples]
    assert np.mean(covered) == pytest.approx(0.955, abs=0.02)


@pytest.mark.parametrize("value", [0, 0.5, 1])
def test_games_that_all_agree_still_give_an_interval(value):
    for estimate in (share_estimate({value: 500}), mean_estimate(*moments({value: 500}))):
        assert estimate.low < estimate.high and value in estimate


@pytest.mark.parametrize("expected", [0.2, 1, 2, 3, 5, 10, 100])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_mean_of_a_rare_count_covers_the_truth(expected, direction):
    """`expected` games in a thousand differ from the rest, a tenth of them by two."""
    rare = expected / 1000
    samples = np.random.default_rng(1).multinomial(1000, [1 - rare, 0.9 * rare, 0.1 * rare], 2000)
    estimates = [tally_estimate({3 + direction * k: int(n) for k, n in enumerate(sample)}) for sample in samples]
    assert np.mean([3 + direction * 1.1 * rare in estimate for estimate in estimates]) > 0.94


def test_an_even_spread_gets_students_interval():
    found, known = tally_estimate({1: 5, 2: 9, 3: 5}), stats.ttest_1samp([1] * 5 + [2] * 9 + [3] * 5, 0)
    assert (found.low, found.high) == pytest.approx(tuple(known.confidence_interval()))


def test_no_count_of_a_simulation_has_an_interval_below_0():
    runs = [station.simulate("classic", games=10, seed=seed) for seed in range(10)]
    means = [run.mean(column, per) for run in runs for column in run.columns for per in (None, "turns")]
    assert min(mean.low for mean in means) == 0 and all(mean.value in mean for mean in means)


@pytest.mark.parametrize("freedom", [1, 29, 30, 500])
def test_t_is_scipys(freedom):
    assert t_score(freedom, 0.99) == pytest.approx(stats.t.ppf(0.995, freedom), abs=0.001)


def test_an_estimate_shows_its_interval_and_n():
    assert repr(wilson(0, 20)) == "0% (0% to 16.1%, n = 20)"
    assert repr(wilson(10**6, 2 * 10**6)) == "50.00% (49.93% to 50.07%, n = 2,000,000)"
    assert repr(mean_estimate(1, 4, 0)) == "4.00 (no interval, n = 1)"
