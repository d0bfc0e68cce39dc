"""The truths behind the predictions, against known values and counts made another way."""

import random
from collections import Counter
from fractions import Fraction as F
from itertools import product
from statistics import mean

import pytest

import station
from station.chance.estimates import Estimate
from station.course.lessons import bag, candy, claims, luck
from station.course.swings import DRAWS, THEIRS, YOURS, Stretch, split, stretches
from tests.plans import LESSONS, plan, setup


def about(value, within):
    return pytest.approx(value, abs=within)


TRUTHS = {
    1: ["They are equally likely", F(1, 5)],
    2: [F(12, 16), F(10, 12)],
    3: [F(1), F(1, 11)],
    4: [about(0.065, 0.0005), "Fewer than 14 draws"],
    5: ["The sample of 12", about(0.0012, 0.00005)],
    6: [about(7.46e-5, 1e-7), about(0.368, 0.0005)],
    7: [F(1, 2), F(1, 3)],
    8: [about(0.368, 0.0005), None],
    9: ["C1", F(25, 36)],
    10: [F(671, 1296), F(65, 81)],
    11: [F(31031, 46656), "Draw 1"],
    12: ["Bag A", F(2, 5)],
    13: ["Blue", about(0.944, 0.0005)],
    14: ["Only that a crew can escape", None],
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_truths(lesson):
    course = plan(lesson)
    assert course.number == lesson
    assert [prediction.truth for prediction in course.predictions] == TRUTHS[lesson]


def test_averaging_own_rates_seems_to_confirm_the_fallacy():
    rates = []
    for drawn in product("rb", repeat=9):
        if after := [drawn[i] == "r" for i in range(2, 9) if drawn[i - 2 : i] == ("r", "r")]:
            rates.append(F(sum(after), len(after)))
    assert bag.average_own_rate(9, 2, setup(1)["bag"]) == mean(rates)
    assert bag.average_own_rate(100, 3, setup(1)["bag"]) == about(0.46, 0.001)


def test_piles_against_every_scoop():
    biggest = Counter(max(Counter(scoop).values()) for scoop in product(range(3), repeat=6))
    for most in range(1, 7):
        assert candy.none_above(most, 6, 3) == F(sum(n for pile, n in biggest.items() if pile <= most), 3**6)


@pytest.mark.parametrize("knows", [False, True])
def test_three_pawns_played_on_the_engine(knows):
    pawns, rng, wins = setup(7)["puzzle"], random.Random(1), []
    for _ in range(1500):
        turn, lifted = pawns.deal(rng, knows=knows)
        state = pawns.position(turn).play(f"lift {lifted}")
        if state.legal_moves() == ("pass",):
            assert state.showing[lifted] == 3  # So the dots tell no more than "stuck" does.
            wins.append(state.play("pass").play("lift b3").legal_moves() != ("pass",))
    assert float(pawns.yours_moves(knows=knows)) in station.wilson(sum(wins), len(wins), 0.999)
    assert (len(wins) == 1500) == knows
    assert len({pawns.position(turn).view(0) for turn in range(6)}) == 1


def test_the_gap_between_two_runs():
    gaps = Counter(abs(sum(games[:4]) - sum(games[4:])) for games in product((0, 1), repeat=8))
    assert claims.gap_between_runs(4) == station.Distribution(gaps)


def test_the_sums_for_the_rulebooks_claims():
    assert claims.enough_for({20: 98, 30: 1, 90: 1}, F(99, 100)) == 30
    assert claims.covered({20: 98, 30: 1, 90: 1}, 29) == 98
    run = station.simulate("tiny-bag", bots="saboteur", games=40, seed=1, engine="readable")
    assert claims.seat_gap(run).value == pytest.approx(100 * (run.rate(seat=0).value - run.rate(seat=1).value))
    small, large, unsure = Estimate(0, -2, 2, 9), Estimate(-5, -7, -3, 9), Estimate(0, -9, 9, 9)
    assert claims.nearer_zero(small, large)
    assert not claims.nearer_zero(large, small)
    assert not claims.nearer_zero(small, unsure)


def test_the_two_chambers_follow_the_bag():
    held = setup(9)["chambers"]
    assert [luck.risk(name, station.load("classic"), held) for name in luck.CHAMBERS] == [F(11, 36), F(2, 36)]
    assert [luck.risk(name, station.load("skittles"), held) for name in luck.CHAMBERS] == [F(9, 25), F(2, 25)]


def test_a_game_is_cut_where_the_cause_changes():
    moves = ["start A1", "start B1", "draw red", "draw red", "draw red", "draw red", "place red B1", "place red B1"]
    game = station.Game(station.load("classic").replace(players=2, layout="##", starting_counters=1), 1, moves)
    assert stretches(game) == [(YOURS, 1), (THEIRS, 2), (DRAWS, 6), (YOURS, 8)]


def test_swings_add_up_by_cause():
    parts = [Stretch(DRAWS, 2), Stretch(YOURS, 3), Stretch(DRAWS, 5)]
    chances = [Estimate(p, p - m, p + m, 100) for p, m in ((0.5, 0.03), (0.6, 0.03), (0.2, 0.04), (1, 0))]
    totals = split(parts, chances)
    assert [totals[cause].value for cause in (DRAWS, YOURS, THEIRS)] == pytest.approx([0.9, -0.4, 0])
    assert totals[YOURS].margin == pytest.approx(0.05)
