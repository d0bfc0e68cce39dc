import pytest

import station
from station.analysis.figures import compared_figures
from station.analysis.plan import Trial
from station.analysis.playtest import bins, first_seat_advantage, quantile, skill_edge, skill_trials

CLASSIC = station.load("classic")


def test_random_players_escape_about_twice_as_often_with_neutrals_set_aside():
    a, b = (station.simulate(each, games=10_000, seed=1) for each in (CLASSIC, CLASSIC.replace(neutrals="set_aside")))
    rows = compared_figures(a, b)
    found = rows[0].compare(a, b, rows=len(rows))
    assert found.verdict == "higher" and 1.7 < found.b.value / found.a.value < 2.3
    assert found.confidence == pytest.approx(1 - 0.05 / len(rows))


def test_first_seat_advantage_covers_the_reference_value():
    results = station.simulate(CLASSIC, games=200_000, seed=1)
    gap, rates = first_seat_advantage(results), [results.rate(seat=seat).value for seat in range(3)]
    assert gap.value == pytest.approx(rates[0] - (rates[1] + rates[2]) / 2)
    assert 0.155311 - (0.151294 + 0.145898) / 2 in gap and 0 not in gap


@pytest.mark.parametrize(("strong", "edge"), [("random", False), ("loner", True)])
def test_skill_has_an_edge_only_when_there_is_skill(strong, edge):
    trials = skill_trials(Trial(CLASSIC, (), 600, 1))
    assert [trial.bots[n // 2] for n, trial in enumerate(trials)] == ["random", "loner"] * 3
    lineups = [[bot.replace("loner", strong) for bot in trial.bots] for trial in trials]
    runs = [station.simulate(CLASSIC, bots=b, games=t.games, seed=t.seed) for b, t in zip(lineups, trials, strict=True)]
    found = skill_edge(*runs)
    assert (found.low > 0, found.n) == (edge, 600)


def test_bins_and_quantiles():
    tally = dict.fromkeys(range(1, 200), 1) | {5000: 1}
    assert (quantile(tally, 0.5), quantile(tally, 1)) == (100, 5000)
    assert sum(bins(tally).values()) == 200 and len(bins(tally)) <= 14 and bins({7: 3}) == {range(7, 8): 3}
