"""A game's stages, its players and its stored form."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.beat.contest import Contest
from station.beat.nicknames import new_nickname
from station.beat.player import player_html
from station.beat.show import ContestScreen
from station.beat.totals import totals
from station.errors import StationError
from tests.beat.games import ROUNDS, go_to, play, started

SAMPLE = (Path(__file__).parents[1] / "samples/beat-1.json").read_text(encoding="utf-8")


def test_a_game_goes_through_its_stages_and_a_second_click_skips_none():
    game, stages = started(rounds=ROUNDS[:2]), []
    while game.stage != "choosing":
        stages.append(game.stage)
        for moment in [game.moment] * 2:
            game.go_on(moment)
    round = ["guessing", "guesses", "draw", "chance"]
    assert stages == [*round, "leaders", *round, "podium", "luck", "calibration"]


def test_nothing_is_drawn_until_the_guesses_have_closed():
    game = started()
    moment = game.moment
    assert go_to(game, "guesses").draws == []
    with pytest.raises(StationError, match="closed"):
        game.guess("a", moment, 70)
    game.go_back(game.moment)
    game.guess("a", moment, 70)
    (draw,) = go_to(game, "draw").draws
    assert draw.happened == game.rounds[0].situation.draw(draw.seed).happened
    with pytest.raises(StationError, match="closed"):
        go_to(game, "guessing").guess("a", moment, 0)  # It was meant for the round before.


@pytest.mark.parametrize("guess", [-1, 101, 0.5, "70", True, None])
def test_a_guess_is_a_whole_percentage(guess):
    game = started()
    with pytest.raises(StationError, match="0 to 100"):
        game.guess("a", game.moment, guess)


@given(st.lists(st.sampled_from(["go_on"] * 4 + ["go_back", "go_back", "end"]), min_size=25, max_size=45))
def test_no_way_through_reopens_a_drawn_round_or_spoils_the_stored_game(steps):
    game, draws = started(rounds=ROUNDS[:2]), []
    game.guess("a", game.moment, 70)
    for step in steps:
        getattr(game, step)(game.moment)
        assert game.draws[: len(draws)] == draws
        draws = list(game.draws)
        assert game.stage != "guessing" or len(draws) == game.at
        assert Contest.from_text(game.to_text()).to_text() == game.to_text()
    assert ContestScreen(game).html() and player_html(game, "a")


@pytest.mark.parametrize("stage", ["guessing", "guesses", "leaders"])
def test_a_game_that_was_ended_early_can_be_taken_up_again(stage):
    game = go_to(play(started(), {"a": 70}, True), stage)
    before = game.to_text()
    game.end(game.moment)
    assert (game.stage, totals(game)[0].won) == ("podium", 91)
    go_to(game, "choosing")
    for _ in range(2):
        game.go_back(game.moment)
    assert game.to_text() == before


def test_a_round_that_has_been_drawn_counts_when_the_game_is_ended():
    game = started()
    game.guess("a", game.moment, 70)
    go_to(game, "draw").draws[0].happened = True
    game.end(game.moment)
    assert (game.stage, totals(game)[0].won, game.before) == ("podium", 91, "chance")


def test_a_latecomer_joins_the_smallest_team_and_a_returning_player_has_their_points():
    game = play(started("abc", "teams"), {"a": 70}, True)
    before = game.players["a"].model_copy(deep=True)
    game.join("d", "d")
    game.remove("a")
    assert totals(game) == []
    game.join("a", "a")
    assert (game.players["a"], game.players["d"].team, totals(game)[0].won) == (before, 1, 91)


def test_made_up_names_never_repeat():
    names = set()
    for _ in range(420):
        names.add(new_nickname(names))
    assert len(names) == 420


def test_a_stored_game_of_format_1_opens_with_its_points():
    game = Contest.from_text(SAMPLE)
    assert (game.stage, game.at, game.papers[0][2]) == ("guessing", 2, 15)
    assert [(each.badge.name, each.won) for each in totals(game)] == [
        ("Foxes", 91 + 96),
        ("Dolphins", 64 + 75),
        ("Turtles", 75 + 75),
    ]
    assert all(f'data-stage="{go_to(game, stage).stage}"' in ContestScreen(game).html() for stage in ("draw", "luck"))


@pytest.mark.parametrize("change", [{"format": 2}, {"draws": []}, {"at": 30}, {"papers": {"0": {"0": 101}}}])
def test_a_stored_game_that_is_newer_or_spoilt_is_refused(change):
    with pytest.raises(StationError):
        Contest.from_text(json.dumps(json.loads(SAMPLE) | change))
