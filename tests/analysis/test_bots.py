import random
from dataclasses import replace

import pytest

import station
from station import simulate, wilson
from station.core.bots import ask, built_in, find_bot
from station.kernel import cache


def own_rate(preset, bot, others, games):
    """One seat's own wins against fixed opponents, with the bot taking each seat in turn."""
    seats = range(station.load(preset).players)
    runs = [simulate(preset, bots=[bot if s == own else others for s in seats], games=games, seed=own) for own in seats]
    return wilson(sum(len(results.where(seat=own)) for own, results in enumerate(runs)), games * len(seats))


@pytest.mark.parametrize(
    ("preset", "stronger", "weaker", "games"),
    [
        ("classic", "loner", "random", 500),
        ("classic", "search:48", "loner", 300),
        ("inner-circle", "greedy", "random", 500),
        ("inner-circle", "search:48", "greedy", 300),
    ],
)
def test_the_stronger_bot_wins_more(preset, stronger, weaker, games):
    assert own_rate(preset, stronger, weaker, games).low > own_rate(preset, weaker, weaker, 20_000).high


@pytest.mark.parametrize("others", ["loner", "survivor"])
def test_survivor_beats_loner_by_nine_points(others):
    assert own_rate("classic", "survivor", others, 5000).low > own_rate("classic", "loner", "loner", 5000).high + 0.09


def test_a_helper_helps_and_a_saboteur_hinders():
    helped, alone, hindered = (own_rate("classic", "loner", bot, 2000) for bot in ("helper", "loner", "saboteur"))
    assert helped.low > alone.high and alone.low > hindered.high


@pytest.mark.parametrize("bot", ["loner", "helper", "saboteur", "survivor"])
def test_escape_bots_are_never_stranded(bot):
    for players in range(2, 6):
        results = simulate(station.load("classic").replace(players=players), bots=bot, games=5000, seed=1)
        assert results.rate("stranded").value == 0


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("dots", ["covered", "hidden"])
def test_greedy_hardly_ever_stalls(players, dots):
    variant = station.load("inner-circle").replace(players=players, dots=dots)
    assert simulate(variant, bots="greedy", games=5000, seed=1).mean("stalls").value < (
        0.015 if players == 4 else 0.005
    )


@pytest.mark.parametrize("name", ["greedy", "search:8"])
def test_no_bot_sees_the_true_turn(name):
    game, tried = station.Game("hidden-dots", 3), 0
    bot = find_bot(game.variant, name)
    while (state := game.state).outcome is None:
        if state.to_move is not None and len(state.possible) > 1:
            assert len({ask(bot, replace(state, turn=turn), 1) for turn in state.possible}) == 1
            tried += 1
        game.step("greedy")
    assert tried


def test_search_never_waits_for_the_compiler(monkeypatch):
    view = station.Game("classic", moves=["start B2"]).state.view(1)
    bot, started = find_bot(view.variant, "search:52"), []
    simulate("classic", games=1)
    with_kernel = bot(view, random.Random(1))
    monkeypatch.setattr(cache, "kernel_ready", lambda variant: False)
    monkeypatch.setattr(cache, "start_compiling", started.append)
    monkeypatch.setattr("station.kernel.cache.load_kernel", pytest.fail)
    assert bot(view, random.Random(1)) == with_kernel and started


@pytest.mark.parametrize("preset", ["classic", "hidden-dots"])
def test_search_at_the_table_is_the_same_with_and_without_the_kernel(preset, monkeypatch):
    games = [station.Game(station.load(preset).replace(players=2), 2) for _ in range(2)]
    for game, at_hand in zip(games, (True, False), strict=True):
        monkeypatch.setattr("station.kernel.playouts._kernel_is_at_hand", lambda *_, answer=at_hand: answer)
        game.finish(["search:8", "random" if preset == "classic" else "greedy"])
    assert games[0].moves == games[1].moves


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_every_bot_describes_itself_in_a_sentence(preset):
    assert all(bot.__doc__.splitlines()[0].endswith(".") for bot in built_in(station.load(preset)).values())
