"""The honest chance is the best play, and the totals are what the rule says."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.beat.scoring import JudgedGuess, calibration, deserved, points
from station.beat.totals import calls, leaders, sides, total, totals
from tests.beat.games import ROUNDS, play, started

GUESSES = range(101)


def test_the_points_are_those_that_the_lobby_promises():
    assert [points(guess, True) for guess in (100, 70, 50, 0)] == [100, 91, 75, 0]
    assert [points(guess, False) for guess in (100, 70, 50, 0)] == [0, 51, 75, 100]


def test_every_other_guess_deserves_less_than_the_true_chance():
    for truth in GUESSES:
        averages = [deserved(guess, Fraction(truth, 100)) for guess in GUESSES]
        assert [guess for guess in GUESSES if averages[guess] >= averages[truth]] == [truth]


@given(st.fractions(0, 1, max_denominator=5000))
def test_between_whole_percentages_the_nearest_is_best_and_costs_at_most_a_400th_of_a_point(chance):
    averages = {guess: deserved(guess, chance) for guess in GUESSES}
    best = max(averages.values())
    assert {each for each in GUESSES if averages[each] == best} == {
        each for each in GUESSES if abs(each - 100 * chance) <= Fraction(1, 2)
    }
    assert 0 <= deserved(100 * chance, chance) - best <= Fraction(1, 400)


@pytest.mark.parametrize("mode, mates", [("single", []), ("teams", []), ("teams", [0, 5]), ("teams", [100, 100, 90])])
@pytest.mark.parametrize("round", ROUNDS[::8], ids=lambda round: str(round.situation.chance)[:12])
def test_in_a_real_game_no_guess_and_no_silence_wins_more_on_average(mode, mates, round):
    """Whatever the rest of the team says. The average is taken over both draws, from the points won."""
    chance, game = round.situation.chance, started("abcdefgh", mode, rounds=[round])
    play(game, dict(zip("ceg", mates, strict=False)), True)

    def average(guess):
        game.players["a"].guesses = {} if guess is None else {0: guess}
        won = {}
        for game.draws[0].happened in (True, False):
            won[game.draws[0].happened] = total(game, sides(game)[0]).won
        mean = chance * won[True] + (1 - chance) * won[False]
        assert total(game, sides(game)[0]).deserved == mean
        return mean

    nearest = min(GUESSES, key=lambda guess: abs(guess - 100 * chance))
    assert max(map(average, [*GUESSES, None])) == average(nearest)


def test_totals_add_up_and_a_missed_round_counts_as_50():
    game = started("abc")
    play(game, {"a": 70, "b": 20}, True)
    game.join("late", "late")
    play(game, {"a": 70, "late": 0}, False)
    assert [(each.won, each.latest) for each in totals(game)] == [
        (91 + 51, 51),
        (36 + 75, 75),
        (150, 75),
        (75 + 100, 100),
    ]
    chance = game.rounds[0].situation.chance
    assert totals(game)[1].deserved == 36 * chance + 96 * (1 - chance) + 75
    assert all(round(each.deserved, 2) + each.luck == each.won for each in totals(game))


def test_a_team_gets_the_mean_points_of_those_who_guessed():
    game = play(started("abcdef", "teams"), {"a": 100, "c": 0, "b": 70}, True)
    assert [each.won for each in totals(game)] == [50, 91]


@pytest.mark.parametrize(
    "guesses, places",
    [
        ([90, 80, 70, 60, 50], [1, 2, 3]),
        ([90, 80, 70], [1]),
        ([90, 10], [1, 2]),
        ([90, 90, 10], [1, 1, 3]),
        ([90, 90, 80, 80, 70, 10], [1, 1, 3, 3]),
        ([90, 10, 10], [1]),
        ([50, 50], [1, 1]),
    ],
)
def test_the_leaders_share_places_and_never_leave_out_just_one(guesses, places):
    game = play(started("abcdef"[: len(guesses)]), dict(zip("abcdef", guesses, strict=False)), True)
    assert [each.place for each in leaders(game, "won", 3)] == places


def test_calibration_sets_each_band_of_guesses_beside_the_truth():
    half, tenth = Fraction(1, 2), Fraction(1, 10)
    made = [
        JudgedGuess(100, half, True),
        JudgedGuess(0, tenth, False),
        JudgedGuess(80, tenth, False),
        JudgedGuess(19, half, False),
    ]
    assert calibration([*made, JudgedGuess(20, half, True)]) == [
        (2, Fraction(19, 200), Fraction(3, 10), 0),
        (1, Fraction(1, 5), half, 1),
        (2, Fraction(9, 10), Fraction(3, 10), half),
    ]


def test_calibration_leaves_out_guesses_that_were_not_made():
    game = play(started("abc"), {"a": 70}, True)
    assert calls(game) == [(70, game.rounds[0].situation.chance, True)]
