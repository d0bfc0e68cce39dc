import numpy as np
import pytest

import station
from station import StationError, compare, simulate

CLASSIC = station.load("classic")
SET_ASIDE = CLASSIC.replace(neutrals="set_aside")


def test_a_real_difference_is_found_in_either_direction():
    found = compare("classic", SET_ASIDE, games=4000, seed=1)
    assert found.paired and found.verdict == "higher" and 1.7 < found.b.value / found.a.value < 2.4
    assert found.difference.value == pytest.approx(found.b.value - found.a.value)
    assert compare(SET_ASIDE, "classic", "escaped", 0, games=4000, seed=1).verdict == "lower"
    assert compare(CLASSIC, CLASSIC.replace(capacity=4), column="turns", games=500, seed=1).verdict == "lower"
    assert "B is higher." in repr(found)


@pytest.fixture(scope="module")
def runs():
    return [simulate(CLASSIC, games=600, seed=seed, workers=1, progress=False) for seed in range(1200)]


@pytest.mark.parametrize("what", [{}, {"seat": 0}, {"column": "turns"}, {"column": "choices", "per": "turns"}], ids=str)
def test_equal_rules_on_independent_seeds_get_a_false_verdict_about_5_times_in_100(runs, what):
    found = [compare(a, b, **what) for a, b in zip(runs[::2], runs[1::2], strict=True)]
    assert not any(each.paired for each in found)
    assert np.mean([each.verdict != "too close to call" for each in found]) == pytest.approx(0.05, abs=0.025)


def test_paired_intervals_cover_the_true_difference_and_are_narrower(runs):
    other = CLASSIC.replace(capacity=9)
    truth = compare(CLASSIC, other, games=200_000, seed=10**6).difference.value
    paired = [compare(a, other, workers=1, progress=False).difference for a in runs[:300]]
    assert np.mean([truth in each for each in paired]) == pytest.approx(0.955, abs=0.03)
    assert paired[0].margin < 0.8 * compare(runs[0], other, seed=1).difference.margin


def test_the_same_games_are_too_close_to_call_but_not_certainly_equal(runs):
    found = compare(runs[0], runs[0])
    assert found.verdict == "too close to call" and found.difference.low < 0 < found.difference.high


def test_there_is_no_verdict_before_the_planned_games_are_in():
    stopped = simulate(SET_ASIDE, games=10**6, seed=1, stop=lambda: True)
    found = compare(simulate("classic", games=2000, seed=1), stopped)
    assert found.difference.low > 0 and found.verdict is None and "No verdict" in repr(found)


def test_more_rows_widen_the_interval(runs):
    one, ten = (compare(runs[0], runs[1], column="turns", rows=rows).difference.margin for rows in (1, 10))
    assert ten / one == pytest.approx(2.807 / 1.960, rel=0.01)


@pytest.mark.parametrize("mistake", [{"games": 5}, {"rows": 0}, {"per": "turns"}, {"seat": 0, "column": "turns"}])
def test_a_question_that_makes_no_sense_is_refused(runs, mistake):
    with pytest.raises(StationError, match=next(iter(mistake))):
        compare(runs[0], runs[1], **mistake)


@pytest.mark.parametrize(("end", "text"), [(-0.0003, "−0.03"), (0.000004, "+0.0004"), (0, "+0.0"), (-0.06, "−6.0")])
def test_an_end_just_clear_of_zero_is_not_written_as_zero(end, text):
    a, b = (simulate("classic", games=200, seed=seed) for seed in (1, 2))
    assert compare(a, b, "escaped", seat=0).format(end) == text
