"""Tournaments, and the table of a simulation's moves."""

import random
import subprocess
import sys
from collections import Counter

import pytest

import station
from station.analysis import tournaments
from station.escape.bots import loner

PRESETS = ["classic", "inner-circle"]


def last_move(view, rng):
    return view.legal_moves()[-1]


def any_move(view, rng):
    return rng.choice(view.legal_moves())


@pytest.mark.parametrize("bots", ["random", any_move])
@pytest.mark.parametrize("preset", [*PRESETS, "hidden-dots"])
def test_the_moves_replay_to_the_games_that_were_counted(preset, bots):
    results = station.simulate(preset, bots=bots, games=4, seed=3)
    moves, counted = results.moves(), results.to_frame()
    assert list(moves.columns) == ["game", "step", "turn", "seat", "move"]
    assert list(moves.game.unique()) == [0, 1, 2, 3]
    for number, rows in moves.groupby("game"):
        state, row = results.variant.start(), counted.iloc[number]
        assert list(rows.step) == list(range(row.steps))
        for turn, seat, move in zip(rows.turn, rows.seat.fillna(-1), rows.move, strict=True):
            assert (turn, seat) == (state.turns, -1 if state.is_chance else state.to_move)
            state = state.play(move)
        assert list(state.outcome) == [row[f"outcome_{seat}"] for seat in range(results.variant.players)]
        assert (state.turns, rows.seat.isna().sum(), rows.seat.count()) == (row.turns, row.draws, row.decisions)


def test_moves_stop_at_the_games_asked_for_and_begin_after_a_start():
    start = station.scenario("escape-danger")
    results = station.simulate(start.variant, games=50, seed=1, start=start)
    moves = results.moves(games=3)
    assert moves.groupby("game").step.min().tolist() == [len(start.moves)] * 3
    assert moves.groupby("game").size().tolist() == results.column("steps")[:3].tolist()


def test_moves_refuse_a_bot_whose_games_cannot_be_played_again():
    own = random.Random(1)
    results = station.simulate("classic", bots=lambda view, rng: own.choice(view.legal_moves()), games=3, seed=1)
    with pytest.raises(station.StationError, match="went another way"):
        results.moves()
    with pytest.raises(station.StationError, match="games"):
        results.moves(games=0)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("bots", [2, 3, 4, 6])
def test_every_bot_has_each_seat_and_each_neighbour_equally_often(bots, seats):
    names = list("abcdef"[:bots])
    seatings = list(tournaments._seatings(names, seats))
    assert len(set(seatings)) == len(seatings) == tournaments._count_seatings(bots, seats)
    sat = Counter(place for seating in seatings for place in enumerate(seating))
    assert len(sat) == bots * seats and len(set(sat.values())) == 1
    beside = Counter(seating[:2] for seating in seatings if seating[0] != seating[1])
    assert len(beside) == bots * (bots - 1) and len(set(beside.values())) == 1


@pytest.mark.parametrize(("preset", "named"), [("classic", "loner"), ("inner-circle", "greedy")])
def test_each_row_is_that_bots_own_wins(preset, named):
    found = station.tournament(preset, [last_move, named, "random"], games=10, seed=1)
    table = found.to_frame().set_index("bot")
    assert found.games == 12 and list(table.index) == ["last_move", named, "random"]
    for bot, row in table.iterrows():
        won = [
            seating.index(bot) in results.game(number).state.winners
            for seating, results in found.results.items()
            if bot in seating and results.bots == seating
            for number in range(results.games)
        ]
        wanted = station.wilson(sum(won), len(won))
        assert list(row) == [len(won), wanted.value, wanted.low, wanted.high]
    assert repr(found) == repr(station.tournament(preset, [last_move, named, "random"], games=10, seed=1))
    assert len({results.seed for results in found.results.values()}) == 6


def test_equal_bots_score_alike_where_the_seats_do_not():
    rules = station.load("classic").replace(win="first", roles={"quick": {"player": 1, "actions": 3}})
    plain = station.simulate(rules, bots="loner", games=6_000, seed=1)
    assert plain.rate(seat=0).low > plain.rate(seat=2).high + 0.2
    for entries in (2, 3, 4):
        found = station.tournament(rules, ["loner"] * entries, games=6_000, seed=1)
        assert found.bots == ("loner", "loner 2", "loner 3", "loner 4")[:entries]
        assert all(plain.rate().value in found.rate(bot, 0.9999) for bot in found.bots)


def test_a_numbered_name_never_takes_anothers():
    assert tournaments._told_apart(["a", "a", "a 2", "a"]) == ["a", "a 3", "a 2", "a 4"]


@pytest.mark.parametrize(
    ("bots", "more", "said"),
    [
        ("loner", {}, "at least two bots"),
        (["loner"], {}, "at least two bots"),
        (last_move, {}, "at least two bots"),
        (["loner", "greedy"], {}, "no bot called"),
        (["loner", None], {}, "no bot called"),
        (["loner", lambda view, rng: "fly"], {}, "illegal move"),
        (["loner", "random"], {"games": 0}, "games"),
        (["loner", "random"], {"seed": "x"}, "seed"),
        (["loner"] * 12, {}, "1,320 ways"),
    ],
)
def test_bad_input_is_explained(bots, more, said):
    with pytest.raises(station.StationError, match=said):
        station.tournament("classic", bots, **more)


def test_an_interrupt_gives_no_lopsided_tournament():
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        station.tournament("classic", ["loner", "random"], games=6, progress=interrupt)


def test_a_tournament_needs_no_pandas():
    code = "import station, sys; print(station.tournament('classic', ['loner', 'random'])); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "300 games in 6 seatings" in said and "pandas" not in said.split()


def test_a_bot_is_found_by_the_name_that_entered_it():
    played = station.tournament("inner-circle", ["search:48", "random"], games=2, seed=1, progress=False)
    assert played.rate("search:48") == played.rate("search") and played.rate("search").n == 2


def test_two_functions_of_one_name_each_get_their_own_rate():
    def playing_as(bot):
        return lambda view, rng: bot(view, rng)

    poor, good = playing_as(any_move), playing_as(loner)
    played = station.tournament("classic", [poor, good, "random"], games=18, seed=1)
    assert [played.rate(poor), played.rate(good)] == [played.rate("<lambda>"), played.rate("<lambda> 2")]
    assert played.rate(poor).value < played.rate(good).value
