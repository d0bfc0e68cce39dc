import asyncio
import csv
import json
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import station
from station import BotError, HouseRuleError, StationError, move_chances, simulate, stream, winning_chances
from station.analysis.workers import usable_cores, worker_count
from station.core.rng import game_seed

REFERENCE = json.loads((Path(__file__).parent.parent / "samples" / "reference-counts.json").read_text())
PRESETS = {"escape": "classic", "circle": "inner-circle"}
CLASSIC = station.load("classic")


class Remark(station.HouseRule):
    def turn_ends(self, step, seat):
        step.say("Next!")


def hidden_position():
    """Two states that one player cannot tell apart."""
    game = station.Game("hidden-dots", 3)
    while not (game.state.level == 3 and len(game.state.possible) > 1):
        game.step("greedy")
    other = next(turn for turn in game.state.possible if turn != game.state.turn)
    return game.state, replace(game.state, turn=other)


@pytest.mark.parametrize("case", REFERENCE["random_play"], ids=lambda case: f"{case['game']}-{case['players']}")
def test_random_play_matches_the_reference(case):
    variant = station.load(PRESETS[case["game"]]).replace(players=case["players"])
    results, sure = simulate(variant, games=50_000, seed=1), 0.9999
    assert results.engine == "compiled"
    for word in results.outcomes:
        for seat, share in enumerate(case[word]):
            assert share in results.rate(word, seat, confidence=sure)
    assert case["steps_per_game"] in results.mean("steps", confidence=sure)
    assert case["turns_per_game"] in results.mean("turns", confidence=sure)


@pytest.mark.parametrize(("deadly", "chance"), [(50, 0.5), (1, 0.99)])
def test_intervals_cover_a_chance_that_is_known_exactly(deadly, chance):
    """Set-up has one draw to go. Red collapses the last player's chamber, and nothing else can harm anyone."""
    variant = CLASSIC.replace(
        players=2, layout="##", bag={"yellow": 1, "red": deadly, "brown": 99 - deadly}, collapse_hazards=2
    ).replace(replacement=True, capacity=30, max_rounds=1, draws=1)
    moves = ["start A1", "start B1", "draw brown", "draw brown", "draw yellow"]
    start = replace(station.Game(variant, moves=moves).state, turns=2)  # So that time is up after set-up.
    exact = sum(p for move, p in start.chances().items() if start.play(move).outcome[1] == "stranded")
    assert float(exact) == chance
    runs = [simulate(variant, start=start, games=1000, seed=seed, workers=1, progress=False) for seed in range(400)]
    assert np.mean([chance in results.rate("stranded", 1) for results in runs]) == pytest.approx(0.95, abs=0.03)
    assert np.mean([(1 + chance) / 2 in results.rate("stranded") for results in runs]) == pytest.approx(0.95, abs=0.03)


@pytest.mark.parametrize("preset", PRESETS.values())
def test_workers_and_run_length_change_no_game(preset):
    one, three = (simulate(preset, games=3000, seed=4, workers=workers) for workers in (1, 3))
    assert one.to_csv() == three.to_csv() and one.heat == three.heat
    assert one.to_csv().startswith(simulate(preset, games=700, seed=4).to_csv())
    assert one.to_csv() != simulate(preset, games=3000, seed=5).to_csv()


@pytest.mark.parametrize(("preset", "bots"), [("classic", ["helper", "search:8", "random"]), ("hidden-dots", "greedy")])
def test_any_game_can_be_opened(preset, bots):
    results = simulate(preset, bots=bots, games=300, seed=9)
    game, row = results.game(277), results.to_frame().iloc[277]
    assert game.state.outcome == tuple(row.filter(like="outcome_"))
    assert (game.cursor, game.state.turns, game.state.draws) == (row.steps, row.turns, row.draws)
    assert row.choices == sum(len(state.legal_moves()) for state in game.states if state.to_move is not None)
    at_the_table = station.Game(preset, game_seed(9, 277))
    at_the_table.finish(bots)
    assert at_the_table.moves == game.moves == station.Game.from_json(game.to_json()).moves
    assert results.game(results.where(seat=1)[0]).state.outcome[1] == results.win


def test_a_game_played_on_from_a_view_opens_from_its_beginning():
    state, _ = hidden_position()
    results = simulate(state.variant, start=state.view(0), games=12, seed=1)
    games = [results.game(index) for index in range(12)]
    joined = [game.states[len(state.history)] for game in games]
    assert all(each.view(0) == state.view(0) for each in joined) and len({each.turn for each in joined}) > 1
    assert [game.cursor - len(state.history) for game in games] == results.column("steps").tolist()


def test_the_heat_maps_add_up():
    escape = simulate("classic", games=500, seed=1)
    collapses = escape.column("collapses_by_capacity") + escape.column("collapses_by_hazards")
    assert sum(escape.heat["collapses"].values()) == collapses.sum() > 0
    assert sum(escape.heat["jettisons"].values()) == escape.column("jettisons").sum() > 0
    circle = simulate("inner-circle", bots="greedy", games=500, seed=1)
    assert circle.tally("stalls") == {0: 500}
    for level, (printed, *_) in enumerate(circle.variant.sheets):
        heat, reached = circle.heat[f"level {level + 1}"], (circle.column("level") > level).sum()
        assert {heat[spot] for spot in printed.spots} == {reached}
        assert {name for name, count in heat.items() if count} <= printed.present


def test_a_ratio_of_totals():
    results = simulate("classic", games=2000, seed=1)
    ratio = results.mean("choices", per="turns")
    assert ratio.value == pytest.approx(results.column("choices").sum() / results.column("turns").sum())
    others = [simulate("classic", games=2000, seed=seed).mean("choices", per="turns").value for seed in range(60)]
    assert ratio.margin == pytest.approx(1.96 * np.std(others), rel=0.3)


def test_a_python_bot_and_a_house_rule_run_on_the_readable_engine_and_say_so():
    def dice(view, rng):
        return station.core.rng.pick(rng, view.legal_moves())

    usual = simulate(CLASSIC, games=5, seed=1).to_frame()
    for variant, bots, culprit in ((CLASSIC, dice, "dice"), (CLASSIC.replace(house_rule=Remark), "random", "Remark")):
        results = simulate(variant, bots=bots, games=5, seed=1)
        assert results.engine == "readable" and culprit in results.engine_reason and culprit in repr(results)
        assert results.to_frame().equals(usual)
    with pytest.raises(HouseRuleError, match="Remark"):
        simulate(CLASSIC.replace(house_rule=Remark), engine="compiled")


@pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: "fly away"])
def test_a_faulty_bot_is_named_with_the_position_and_the_seed(answer):
    def clumsy(view, rng):
        return answer()

    with pytest.raises(BotError) as caught:
        simulate("classic", bots=clumsy, games=50, seed=1)
    assert all(part in str(caught.value) for part in ("clumsy", str(game_seed(1, 0)), str(CLASSIC.start())))


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda: simulate("classic", games=0), "games: 0"),
        (lambda: simulate("classic", games=10**12), "100,000,000"),
        (lambda: simulate("classic", seed=-1), "seed"),
        (lambda: simulate("classic", workers=0), "workers"),
        (lambda: simulate("classic", bots="lonr"), '"loner"'),
        (lambda: simulate("classic", bots="search:0"), "search:200"),
        (lambda: simulate("classic", bots=["loner"] * 2), "3 players"),
        (lambda: simulate("classic", engine="fast"), "compiled"),
        (lambda: simulate("classic", start="B2"), "not a position"),
        (lambda: simulate("cramped", start=CLASSIC.start()), "another variant"),
        (lambda: simulate("classic", games=9).rate("drawn"), "escaped"),
        (lambda: simulate("classic", games=9).rate(seat=3), "0 to 2"),
        (lambda: simulate("classic", games=9).mean("turn"), '"turns"'),
        (lambda: simulate("classic", games=9).game(9), "0 to 8"),
        (lambda: winning_chances(CLASSIC), "not a position"),
    ],
)
def test_bad_input_names_the_cure(mistake, cure):
    with pytest.raises(StationError, match=cure):
        mistake()


def test_progress_and_stop():
    heard = []
    results = simulate("classic", games=10**7, seed=1, progress=lambda *n: heard.append(n), stop=lambda: len(heard) > 2)
    assert heard[-1] == (results.games, 10**7) and not results.complete and "of 10,000,000" in repr(results)
    assert results.to_csv() == simulate("classic", games=results.games, seed=1).to_csv()


def test_an_interrupt_keeps_the_games_so_far():
    def press_stop(done, total):
        raise KeyboardInterrupt

    assert 0 < simulate("classic", games=10**7, progress=press_stop).games < 10**7


def test_a_stream_starts_small_and_ends_as_simulate_does():
    async def watch():
        return [results async for results in stream("classic", games=20_000, seed=2, every=0)]

    seen = asyncio.run(watch())
    assert seen[0].games <= 500 and [results.complete for results in seen] == [False] * (len(seen) - 1) + [True]
    assert seen[-1].to_csv() == simulate("classic", games=20_000, seed=2).to_csv()


def test_a_stream_leaves_the_loop_free_and_stops_when_cancelled():
    asked, release, threads = threading.Event(), threading.Event(), []

    def slow(view, rng):
        threads.append(threading.current_thread())
        asked.set()
        release.wait(60)
        return view.legal_moves()[0]

    async def cancel_midway():
        task = asyncio.ensure_future(anext(stream("classic", bots=slow)))
        while not asked.is_set():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel_midway())
    release.set()
    threads[0].join(60)
    assert len(threads) == 1 and not threads[0].is_alive()


def test_users_text_stays_text(tmp_path):
    results = simulate(CLASSIC.replace(name='=SUM(1,2) <b>"hi"'), games=3, seed=1)
    results.to_csv(tmp_path / "games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text("utf-8").splitlines()))
    assert [row["variant"] for row in rows] == ['\'=SUM(1,2) <b>"hi"'] * 3
    assert "<b>" not in results._repr_html_()


def test_a_game_takes_a_few_bytes():
    results = simulate("classic", games=5000, seed=1)
    assert sum(column.nbytes for batch in results._batches for column in batch.columns.values()) <= 16 * 5000


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_a_containers_quota_limits_the_cores(files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores


def test_a_rooms_limit_holds_whatever_is_asked_for(monkeypatch):
    monkeypatch.setenv("STATION_WORKERS", "1")
    assert worker_count(None) == worker_count(8) == 1


def test_equal_views_give_equal_chances():
    one, other = hidden_position()
    for chances in (winning_chances, move_chances):
        assert chances(one.view(0), "greedy") == chances(other.view(0), "greedy")
        assert chances(one.view(0), "greedy", 9) == chances(one.view(0), "greedy", 9, engine="readable")
    each_turn = [winning_chances(replace(one, turn=turn), "greedy", 20_000)[0].value for turn in one.possible]
    assert winning_chances(one.view(0), "greedy", 20_000)[0].value == pytest.approx(np.mean(each_turn), abs=0.015)


def test_a_hint_knows_a_certain_win():
    variant = CLASSIC.replace(players=2, starting_counters=0, draws=1)
    game = station.Game(variant, moves=["start A1", "start B2", "draw brown", "place brown B2"])
    hints = move_chances(game.state.view(0))
    assert tuple(hints) == game.state.legal_moves()
    assert hints["jettison A1"].value == 1 > hints["done"].value
    end = game.finish()
    assert [chance.value for chance in winning_chances(end.view(0))] == [seat in end.winners for seat in range(2)]
    assert move_chances(end.view(0)) == {}
