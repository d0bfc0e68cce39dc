"""On this board a game between `search:10000` bots takes hours, so each test ends only if stopping works."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import pytest

import station
from station.analysis import batches, winning_chances
from station.circle.hexes import grid
from station.core import halting
from station.core.bots import ask, find_bot
from station.kernel import playouts
from station.kernel.cache import load_kernel

LEVEL = grid(5).draw(dict.fromkeys(grid(5).names, "2") | {grid(5).centre: "o"})  # No pawn can reach the spot.
ENDLESS = station.load("inner-circle").replace(levels=[LEVEL], patience=1000)
SLOW = "search:10000"
PATIENCE = 60


@pytest.fixture
def playing(monkeypatch):
    """The threads that have begun to play, on either engine."""
    threads, kernel = [], load_kernel("circle")

    def noted(work):
        return lambda *args: threads.append(threading.current_thread()) or work(*args)

    monkeypatch.setattr(batches, "load_kernel", lambda game: noted(kernel))
    monkeypatch.setattr("station.kernel.playouts._kernel_is_at_hand", lambda variant, budget: False)
    monkeypatch.setattr("station.core.search.play_on", noted(station.core.search.play_on))
    return threads


def cancel_once_playing(start, threads):
    async def cancel():
        task = asyncio.ensure_future(start())
        while not threads and not task.done():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()

    asyncio.run(cancel())
    for thread in set(threads):
        thread.join(PATIENCE)
        assert not thread.is_alive()


@pytest.mark.parametrize("engine", ["compiled", "readable"])
def test_cancelling_a_stream_stops_a_bot_in_mid_thought(playing, engine):
    cancel_once_playing(lambda: anext(station.stream(ENDLESS, bots=SLOW, engine=engine)), playing)


def test_cancelling_a_task_stops_the_work_in_its_thread(playing):
    state, bot = ENDLESS.start().play("turn 0"), find_bot(ENDLESS, SLOW)
    cancel_once_playing(lambda: halting.in_thread(ask, bot, state, 1), playing)
    playing.clear()
    cancel_once_playing(lambda: halting.in_thread(winning_chances, state, SLOW), playing)


def test_a_halted_batch_gives_no_results():
    halt = halting.Halt()
    halt.set()
    with pytest.raises(CancelledError):
        halt.run(batches.play_batch, station.analysis.plan.make_plan("classic", "random", 5, 1), 0, 5)
    assert station.simulate("classic", games=5).complete


def test_stop_is_heard_while_a_batch_is_being_played(monkeypatch):
    def first_game_only(plan, first, games):
        return play_batch(plan if first else quick, first, games)

    play_batch, quick = batches.play_batch, station.analysis.plan.make_plan(ENDLESS, "random", 1, 1)
    monkeypatch.setattr(batches, "play_batch", first_game_only)
    answers = iter([False, True])
    assert station.simulate(ENDLESS, bots=SLOW, stop=lambda: next(answers)).games == 1


def test_playouts_in_several_calls_add_up_as_in_one(monkeypatch):
    game = station.scenario("circle-moving")
    question = (game.state.view(0), find_bot(game.variant, "greedy"), game.state.legal_moves()[0], 20, 1)
    whole = playouts.playout_points(*question)
    monkeypatch.setattr(playouts, "MOST_PLAYOUTS", 7)
    assert playouts.playout_points(*question) == whole > 0


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
def test_ctrl_c_ends_the_command(tmp_path):
    ENDLESS.save(tmp_path / "endless.toml")
    code = (
        "import os, signal; from station.analysis import batches; from station.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); kernel = batches.load_kernel('circle');"
        "batches.load_kernel = lambda game: lambda *call: os.write(1, b'playing\\n') and kernel(*call); main()"
    )
    command = [sys.executable, "-c", code, "simulate", tmp_path / "endless.toml", "--bots", SLOW]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "playing\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130 and "Traceback" not in process.stderr.read()
        finally:
            process.kill()
