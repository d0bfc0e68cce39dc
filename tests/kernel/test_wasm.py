"""The WebAssembly kernels against the native ones. Wasmtime stands in for the browser."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import wasmtime
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.circle.hexes import grid
from station.core.bots import built_in, seat_bots
from station.games import GAMES
from station.kernel import cache, to_wasm
from station.kernel.calling import arguments
from station.kernel.optional import SLOWER_IN_BROWSER
from station.kernel.playouts import MOST_COLUMNS
from station.kernel.records import HALT
from station.kernel.to_wasm import wasm_kernel
from station.kernel.wasm import WasmKernel
from station.kernel.wasm_object import as_module
from tests.analysis.test_without_numba import QUESTIONS, python
from tests.kernel.wasmtime_instance import WasmtimeInstance
from tests.random_variants import circle_variants, escape_variants, seeds

AS_IN_A_BROWSER = """
import asyncio, json, pathlib, subprocess, sys, threading
from tests.kernel.wasmtime_instance import WasmtimeInstance
from station.kernel import cache, optional

def refuse(*args, **settings):
    raise RuntimeError("not in a browser")

sys.modules.update(dict.fromkeys(["numba", "llvmlite", "filelock", "psutil"]))
threading.Thread.start = subprocess.Popen = cache.cache_folder = refuse
cache.PyodideInstance, optional.WASM_KERNELS = WasmtimeInstance, pathlib.Path(sys.argv[1])
sys.platform = "emscripten"

import station
from station.analysis.runners import runner, slow_note
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with each game's module."""
    folder = tmp_path_factory.mktemp("kernels")
    with ThreadPoolExecutor() as pool:
        for game, code in zip(GAMES, pool.map(wasm_kernel, GAMES), strict=True):
            (folder / f"{game}.wasm").write_bytes(code)
    return folder


@pytest.fixture(scope="module")
def kernels(site):
    return {game: WasmKernel(WasmtimeInstance((site / f"{game}.wasm").read_bytes())) for game in GAMES}


def call_for(start, bots="random", seed=1, first=0, move=None, games=20):
    table = np.zeros((MOST_COLUMNS, games), np.uint32)
    return arguments(start, seat_bots(start.variant, bots), seed, first, move, table)


def assert_same(kernels, start, *settings, playout=False, **more):
    native, wasm = (call_for(start, *settings, **more) for _ in range(2))
    native.games[0]["is_playout"] = wasm.games[0]["is_playout"] = playout
    cache.load_kernel(start.variant.game)(*native)
    kernels[start.variant.game](*wasm)
    np.testing.assert_array_equal(wasm.table, native.table)
    for field in ("heat", "fired", "trace"):
        np.testing.assert_array_equal(wasm.desks[field], native.desks[field])
    assert wasm.games.tobytes() == native.games.tobytes()


# The same games


@st.composite
def large_circle_variants(draw):
    """The two largest grids, one for each width of set."""
    usual, table = draw(circle_variants()), grid(draw(st.sampled_from([5, 4])))
    rng, inner = draw(st.randoms(use_true_random=True)), [name for name in table.names if name not in table.rim]
    levels = [
        table.draw({name: rng.choice("1234") for name in table.names} | dict.fromkeys(rng.sample(inner, spots), "o"))
        for spots in (12, 4, 1)
    ]
    return usual.replace(levels=levels, pawns=draw(st.integers(1, len(table.rim) // usual.players)))


def any_bots(variant):
    names = st.sampled_from([name for name in built_in(variant) if name != "search"] + ["search:3", "search:12"])
    return st.lists(names, min_size=variant.players, max_size=variant.players)


@pytest.mark.parametrize(
    ("kind", "examples"),
    [(escape_variants(), 150), (circle_variants(), 100), (large_circle_variants(), 20)],
    ids=["escape", "circle", "large circle"],
)
def test_random_variants_give_the_same_games_from_any_position(kernels, kind, examples):
    @settings(max_examples=examples)
    @given(variant=kind, data=st.data(), seed=seeds, first=st.integers(0, 10**8))
    def check(variant, data, seed, first):
        bots, game = data.draw(any_bots(variant)), station.Game(variant, seed)
        game.finish()
        state = data.draw(st.sampled_from(game.states))
        for start in (variant.start(), state, state.view(0)):
            assert_same(kernels, start, bots, seed, first, games=5)
        if state.to_move is not None:
            view, move = state.view(state.to_move), data.draw(st.sampled_from(state.legal_moves()))
            assert_same(kernels, view, list(built_in(variant))[1], seed, first, move, playout=True)

    check()


@pytest.mark.parametrize("preset", station.presets())
def test_every_bot_gives_the_same_games_on_every_preset(kernels, preset):
    variant = station.load(preset)
    for bot in built_in(variant):
        assert_same(kernels, variant.start(), bot, 2**64 - 1, games=2 if bot == "search" else 300)


def test_the_largest_station_gives_the_same_games(kernels):
    huge = station.load("classic").replace(players=5, layout=["#" * 8] * 8, adjacency="sides_and_corners", draws=6)
    assert_same(kernels, huge.start(), ["random", "loner", "helper", "saboteur", "search:4"])


def test_the_memory_grows_for_a_large_batch_and_serves_a_small_one_after(kernels):
    for games in (1, 50_000, 3):
        assert_same(kernels, station.load("classic").start(), games=games)


def test_a_call_that_is_halted_already_plays_nothing(kernels):
    call = call_for(station.load("classic").start())
    kernels["escape"](*call._replace(halts=np.ones(1, HALT)))
    assert not call.table.any()


def test_a_module_for_other_records_is_not_run(kernels):
    with pytest.raises(station.StationError, match="another version"):
        kernels["circle"](*call_for(station.load("classic").start()))


# In the engine


@pytest.mark.parametrize("bundled", [True, False])
def test_a_browser_gives_the_same_answers_with_or_without_the_modules(site, tmp_path, bundled):
    usual = {}
    exec(QUESTIONS, usual)
    report = """
async def streamed():
    await runner().ready(tiny, refuse)
    return [results async for results in station.stream(tiny, games=3, seed=1)][-1]

last, planned = asyncio.run(streamed()), runner().games_for(tiny, 50_000, 1)
print(json.dumps([answers, last.to_csv(), last.engine, slow_note(tiny), planned == 50_000, sorted(cache._kernels)]))
"""
    done = python("-c", AS_IN_A_BROWSER + QUESTIONS + report, str(site if bundled else tmp_path))
    answers, streamed, *how = json.loads(done.stdout)
    assert answers == usual["answers"] and streamed == answers[0][0]
    if bundled:
        assert (how, done.stderr) == (["compiled", "", True, sorted(GAMES)], "")
    else:
        assert how == ["readable", f" It runs on the readable engine. {SLOWER_IN_BROWSER}", False, []]
        assert done.stderr == SLOWER_IN_BROWSER + "\n"


@pytest.mark.parametrize(
    ("before", "bot", "used"), [("", "search:8", False), ("import numpy", "search:8", True), ("", "search:52", True)]
)
def test_search_in_a_browser_loads_numpy_only_for_a_large_budget(site, before, bot, used):
    game = station.Game("classic", 1, moves=["start B2"])
    game.step(bot)
    step = f"game = station.Game('classic', 1, moves=['start B2']); game.step({bot!r})"
    report = "print(game.moves[-1], cache.is_loaded('escape'), 'numpy' in sys.modules)"
    done = python("-c", "\n".join([AS_IN_A_BROWSER, before, step, report]), str(site))
    assert done.stdout == f"{game.moves[-1]} {used} {used}\n"


# Building


@pytest.mark.parametrize(
    ("needs", "complaint"),
    [
        ('"env" "memcpy" (func)', "env.memcpy"),
        ('"GOT.mem" "__stack_pointer" (global i32)', "GOT.mem"),
        ('"env" "__linear_memory" (memory 2)', "constants"),
        ('"env" "__indirect_function_table" (table 1 funcref)', "table"),
    ],
)
def test_a_module_that_needs_a_linker_is_refused(needs, complaint):
    usual = """
        (import "env" "__linear_memory" (memory 1 300))
        (import "env" "__stack_pointer" (global (mut i32)))
        (import "env" "__indirect_function_table" (table 0 funcref))
    """
    with pytest.raises(station.StationError, match=complaint):
        as_module(bytes(wasmtime.wat2wasm(f"(module {usual} (import {needs}))")))


@pytest.fixture
def compiles(monkeypatch, tmp_path):
    """An empty cache, and a list of the games that are compiled. No compiler really runs."""
    games = []

    def stand_in(game):
        games.append(game)
        time.sleep(0.2)  # Long enough for another build to come by.
        return b"module"

    monkeypatch.setenv("STATION_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(to_wasm, "_compile", stand_in)
    return games


def test_builds_at_once_compile_once_and_leave_the_native_kernel_alone(compiles):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(wasm_kernel, ["escape"] * 3)) == [b"module"] * 3
    assert compiles == ["escape"] and cache.read_code(cache.cache_folder("escape")) is None


def test_a_damaged_module_is_compiled_again(compiles):
    wasm_kernel("escape")
    file = cache.cache_folder("escape") / to_wasm.CODE
    file.write_bytes(file.read_bytes()[:-1])
    assert [wasm_kernel("escape") for _ in range(2)] == [b"module"] * 2 and len(compiles) == 2


def test_a_cache_that_cannot_be_written_is_done_without(compiles, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert wasm_kernel("escape") == b"module"


def test_a_compiler_that_fails_is_quoted(monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('This library is blocked')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("STATION_CACHE", str(tmp_path))
    with pytest.raises(station.StationError, match=r"(?s)cannot be compiled for the browser.*library is blocked"):
        wasm_kernel("escape")
