import pytest
from scipy import stats

from station.chance.curves import chi_square_beyond, t_within
from station.chance.estimates import t_score

FREEDOMS = [*range(1, 32), 64, 101, 1000]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_chi_square_is_scipys_down_to_the_tiniest_p_values(freedom):
    for p in (1 - 1e-12, 0.999, 0.9, 0.5, 0.05, 1e-3, 1e-8, 1e-17, 1e-60, 1e-290):
        statistic = stats.chi2.isf(p, freedom)
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_square_beyond(statistic, freedom) == pytest.approx(expected, rel=1e-10, abs=0)
    assert [chi_square_beyond(statistic, freedom) for statistic in (0, 1e-300, 1e15)] == [1, 1, 0]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_the_area_under_t_is_scipys(freedom):
    for t in (0, 0.01, 0.5, 1, 2, 5, 30, 1e4):
        assert t_within(t, freedom) == pytest.approx(1 - 2 * stats.t.sf(t, freedom), abs=1e-12)


@pytest.mark.parametrize("confidence", [0.01, 0.5, 0.8, 0.95, 0.99, 0.999, 1 - 1e-5, 1 - 1e-9])
def test_a_t_score_for_a_small_sample_is_scipys_far_into_the_tail(confidence):
    for freedom in range(1, 30):
        expected = stats.t.isf((1 - confidence) / 2, freedom)
        assert t_score(freedom, confidence) == pytest.approx(expected, rel=1e-12 + 1e-14 / (1 - confidence))
