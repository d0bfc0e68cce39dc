"""Where Numba is missing or will not load, the readable engine gives the same answers."""

import asyncio
import json
import subprocess
import sys

import pytest

import station
from station.analysis import runners
from station.analysis.runners import runner, slow_note
from station.kernel.optional import SLOWER
from tests.browser.servers import wait_until
from widgets import Rulings, Workbench
from widgets.course.study import Study, Swings

CLASSIC = station.load("classic")
QUESTIONS = """
import station
from station.analysis import kernel_ready, move_chances, start_compiling, winning_chances
from station.core.bots import find_bot
from station.core.rng import hidden_rng

tiny = station.load("classic").replace(players=2)
game = station.scenario("escape-jettison")
view = game.state.view(game.state.to_move)
start_compiling(tiny)
runs = [station.simulate(tiny, games=3, seed=1), station.simulate("inner-circle", bots="greedy", games=3, seed=1)]
answers = [
    [run.to_csv() for run in runs],
    station.compare(tiny, tiny.replace(capacity=6), "escaped", games=3, seed=1).sentence,
    station.sweep(tiny, {"capacity": [6, 8]}, games=2, seed=1).to_csv(),
    str(winning_chances(view, "loner", 3)),
    str(move_chances(view, "loner", 1)),
    str(find_bot(view.variant, "search:52")(view, hidden_rng(1))),
    kernel_ready(tiny),
]
"""
MISSING = """
import importlib.metadata, sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
importlib.metadata.version = lambda name, usual=importlib.metadata.version: usual(name.replace("numba", "no-numba"))
"""


def python(*words):
    result = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


@pytest.mark.parametrize("fault", ["missing", "blocked"])
def test_every_answer_is_the_same_and_the_slowness_is_told_once(fault, tmp_path):
    usual = {}
    exec(QUESTIONS, usual)
    assert usual["runs"][0].engine == "compiled"
    (tmp_path / "numba.py").write_text("raise OSError('This library is blocked')")
    start = MISSING if fault == "missing" else f"import sys; sys.path.insert(0, {str(tmp_path)!r})"
    result = python("-c", f"{start}\n{QUESTIONS}\nimport json; print(json.dumps([runs[0].engine, answers]))")
    assert json.loads(result.stdout) == ["readable", usual["answers"]]
    assert result.stderr == SLOWER + "\n"


def test_the_commands_say_so():
    as_program = MISSING + "import runpy; runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    assert SLOWER in python("-c", as_program, "station", "simulate", "classic", "--games=2").stdout
    assert SLOWER in python("-c", as_program, "station.analysis.warm").stdout


def test_asking_for_the_compiled_engine_is_refused_plainly(no_numba):
    with pytest.raises(station.StationError, match="Numba does not run"):
        station.simulate("classic", engine="compiled")


def test_a_page_waits_for_no_compiler_and_plans_small_runs(no_numba, monkeypatch, tmp_path):
    monkeypatch.setenv("STATION_CACHE", str(tmp_path))
    asyncio.run(runner().ready(CLASSIC, pytest.fail))
    assert list(tmp_path.iterdir()) == []
    assert SLOWER in slow_note(CLASSIC)


@pytest.mark.parametrize(("speed", "planned"), [(1, 20), (80, 500), (160, 1_000), (5_000, 10_000)])
def test_a_run_is_sized_from_the_runners_speed(no_numba, monkeypatch, speed, planned):
    monkeypatch.setattr(runners, "_readable_speed", lambda game: speed)
    assert runner().games_for(CLASSIC, 10_000, seconds=8) == planned


def test_with_numba_a_page_plans_as_usual():
    assert (runner().games_for(CLASSIC, 10_000, seconds=1), slow_note(CLASSIC)) == (10_000, "")


def test_the_pages_plan_few_games_and_say_why(no_numba, monkeypatch):
    monkeypatch.setattr(runners, "_readable_speed", lambda game: 50)

    async def visit():
        bench = Workbench()
        await asyncio.to_thread(wait_until, lambda: SLOWER in bench.progress.value)
        bench.close()
        return bench.games.value

    assert asyncio.run(visit()) == 200
    assert Study({"Classic": (CLASSIC, "loner")}, list, usual=5_000).games.value == 500


def test_the_rulings_plan_few_games_where_numba_is_installed_but_blocked(monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('This library is blocked')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "numba", None)  # So that whatever is there now is put back.
    del sys.modules["numba"]
    monkeypatch.setattr(runners, "_readable_speed", lambda game: 1)
    said = Rulings(games=200).progress.value
    assert "the same 20 seeds" in said and SLOWER in said


def test_a_game_is_split_with_enough_playouts_to_see_a_blunder(no_numba, monkeypatch):
    planned = set()

    async def play(self, variant, part, parts, **settings):
        planned.add(settings["games"])
        return station.simulate(variant, **settings | {"games": 1})

    monkeypatch.setattr(runners, "_readable_speed", lambda game: 1)
    monkeypatch.setattr(Swings, "play", play)
    swings = Swings({"Split": lambda: station.scenario("lesson-9-game")}, "loner")
    swings._press(lambda: station.scenario("lesson-9-game"))
    assert planned == {200} and SLOWER in swings.found.children[-1].value


def test_the_workbench_does_not_pass_off_old_numbers_as_the_games_so_far(no_numba, monkeypatch):
    monkeypatch.setattr(runners, "_readable_speed", lambda game: 1)
    bench = Workbench()
    assert bench.progress.value.startswith("20 games")

    async def change_and_stop():
        bench.designer.change(capacity=6)
        assert bench.progress.value.startswith("Playing…")
        bench.sweep.status.say("Playing point 1 of 7…")
        bench.halt.click()

    asyncio.run(change_and_stop())
    assert (bench.progress.value, bench.sweep.status.text) == ("Stopped. No game had ended.", "")
