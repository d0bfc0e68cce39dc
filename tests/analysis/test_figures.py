from types import SimpleNamespace

import numpy as np
import pytest

import station
from station import Estimate, wilson
from station.analysis.bot_panel import panel_trials, panel_warnings
from station.analysis.figures import PERCENT, POINTS, brief, figures
from station.analysis.plan import Trial
from station.analysis.playtest import compare_seat_gaps, seat_gap
from station.analysis.summary import summary
from station.core.bots import built_in

CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle")


def play(variant, bots, games=4_000, seed=1):
    return station.simulate(variant, bots=bots, games=games, seed=seed)


def test_the_seat_gap_is_the_best_seat_less_the_worst():
    results = play(CLASSIC.replace(players=4), "helper")
    rates = [results.rate(seat=seat).value for seat in range(4)]
    assert rates[1] > rates[0] and seat_gap(results).value == pytest.approx(max(rates) - min(rates))


@pytest.mark.parametrize(
    "chances", [(0.5, 0.5), (0.25, 0.25, 0.25, 0.25), (0.36, 0.33, 0.31), (0.3, 0.3, 0.2, 0.2), (0.5, 0.3, 0.2)]
)
def test_its_interval_holds_the_true_gap_also_among_level_seats(chances, monkeypatch):
    monkeypatch.setattr("station.analysis.playtest._wins", lambda results, seat: 1.0 * (results.winners == seat))
    rng, variant, covered = np.random.default_rng(1), SimpleNamespace(players=len(chances)), 0
    for _ in range(1_000):
        results = SimpleNamespace(variant=variant, games=1_000, winners=rng.choice(len(chances), 1_000, p=chances))
        covered += max(chances) - min(chances) in seat_gap(results)
    assert 930 <= covered <= 995


def test_seat_gaps_are_compared():
    unfair, fair = play(CLASSIC, "loner"), play(CLASSIC, "saboteur")
    assert compare_seat_gaps(unfair, fair, 10).verdict == "lower"
    assert compare_seat_gaps(unfair, play(CLASSIC, "loner", seed=2), 10).verdict == "too close to call"


def test_shares_of_games_agree_with_the_games_one_by_one():
    small = CLASSIC.replace(bag={"red": 10, "blue": 10, "brown": 10})
    results = play(small, "loner", 40)
    emptied = sum(not sum(results.game(n).state.bag.values()) for n in range(40))
    assert 0 < emptied < 40 and figures(small)["bag_emptied"].read(results) == wilson(emptied, 40)
    hasty = CIRCLE.replace(patience=8)
    results = play(hasty, "greedy", 40)
    ends = [results.game(n).state for n in range(40)]
    assert figures(hasty)["stalled"].read(results) == wilson(sum(end.stalls > 0 for end in ends), 40)
    assert figures(hasty)["level_4"].read(results) == wilson(sum(end.level == 3 for end in ends), 40)


@pytest.mark.parametrize(
    ("estimate", "unit", "text"),
    [
        (Estimate(0.836, 0.828, 0.843, 9), PERCENT, "84% (83 to 84)"),
        (Estimate(0.781, 0.777, 0.785, 9), PERCENT, "78.1% (77.7 to 78.5)"),
        (Estimate(0.9996, 0.9991, 0.9998, 9), PERCENT, "99.96% (99.91 to 99.98)"),
        (wilson(20, 20), PERCENT, "100% (84 to 100)"),
        (Estimate(-0.012, -0.031, 0.007, 9), POINTS, "−1.2 points (−3.1 to 0.7)"),
        (Estimate(14.28, 14.26, 14.31, 9, False), "", "14.28 (14.26 to 14.31)"),
        (Estimate(0.691, 0.672, 0.704, 9, False), "", "0.69 (0.67 to 0.70)"),
        (Estimate(7, 0, float("inf"), 1, False), "", "7.0 (no interval)"),
    ],
)
def test_few_digits(estimate, unit, text):
    assert brief(estimate, unit) == text


def test_the_summary_says_what_the_figures_do():
    results = play(CLASSIC, "loner")
    all_, first, last = (f"{results.rate(seat=seat).value:.0%}" for seat in (None, 0, 2))
    assert summary(results) == (
        f"With loner in every seat, {all_} of players escaped, and a game took about "
        f"{results.mean('turns').value:.0f} turns. Player 1 escaped most often ({first}) and Player 3 least ({last})."
    )
    assert summary(play(CIRCLE, "greedy", 100)).endswith(
        "No seat had a clear advantage, but more games might show one."
    )
    assert "Player 2 won more often than Player 1" in summary(play(CIRCLE, ["random", "greedy"]))
    drawn = play(CIRCLE.replace(patience=5), "random")
    assert f"{drawn.rate('drawn').value:.0%} of games had no winner" in summary(drawn)


def test_the_panel_warns_only_of_what_depends_on_the_bots():
    trials = panel_trials(Trial(CLASSIC, ("loner", "helper", "loner"), 2_000, 1))
    assert list(trials) == ["loner,helper,loner", *built_in(CLASSIC)]
    panel = {name: play(*trial) for name, trial in trials.items()}
    low, high = (f"{panel[name].rate().value:.0%}" for name in ("random", "search"))
    assert panel_warnings(panel)[0] == f"Players escaped: from {low} with random to {high} with search."
    assert panel_warnings({str(seed): play(CLASSIC, "loner", 200, seed) for seed in range(5)}) == []
    (only,) = panel_warnings({bot: play(CIRCLE, bot) for bot in ("random", "greedy")})
    assert only.startswith("Turns a game")
