import os
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack

import pytest

from station import StationError, sweep

VARY, SETTINGS = {"capacity": [4, 5, 6]}, {"games": 8, "seed": 1}
PATIENCE = 60


class Breaks(Executor):
    """Plays each job at once, but for those of some capacities."""

    def __init__(self, *capacities):
        self.capacities = capacities

    def submit(self, play, plan, *batch):
        future = Future()
        if plan.variant.rules.capacity in self.capacities:
            future.set_exception(BrokenExecutor("a process was killed"))
        else:
            future.set_result(play(plan, *batch))
        return future


def test_a_failing_executor_leaves_every_finished_point(capsys):
    kept = sweep("classic", VARY, executor=Breaks(5), **SETTINGS)
    assert kept.to_csv() == sweep("classic", {"capacity": [4, 6]}, **SETTINGS).to_csv() and not kept.complete
    assert "a process was killed" in kept.problem and capsys.readouterr().err == f"Error: {kept.problem}\n"
    with pytest.raises(StationError, match="a process was killed"):
        sweep("classic", VARY, executor=Breaks(4, 5, 6), **SETTINGS)


# A scheduler and a worker on loopback. Once the first point is played the worker leaves, and the rest never are.
CLUSTER = """
import asyncio, threading, distributed
from station.analysis import batches

def play_batch(plan, first, games, play=batches.play_batch):
    return play(plan, first, games) if plan.variant.rules.capacity == 4 else threading.Event().wait()

async def main():
    batches.play_batch, local = play_batch, {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    async with distributed.Scheduler(port=0, dashboard=False, **local) as scheduler:
        worker = await distributed.Worker(scheduler.address, nthreads=24, dashboard=False, **local)
        print(scheduler.address, flush=True)
        await asyncio.to_thread(input)
        await worker.close(executor_wait=False)
        await asyncio.Event().wait()

asyncio.run(main())
"""
# `station`, which prints a line when the first point's eight games are in.
COMMAND = """
import signal
from contextlib import nullcontext
from station.analysis import sweeping
from station.cli import main

games = []
sweeping.reporter = lambda *_: nullcontext(lambda n: games.append(n) or sum(games) != 8 or print("one", flush=True))
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.parametrize("loss", ["scheduler", "workers"])
def test_a_dask_cluster_that_is_lost_is_named_and_the_points_so_far_are_written(loss, tmp_path):
    pytest.importorskip("distributed")

    def start(code, *words, stderr=subprocess.PIPE):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        process = stack.enter_context(subprocess.Popen([sys.executable, "-c", code, *words], text=True, **pipes))
        stack.callback(process.kill)
        return process

    expected = sweep("classic", {"capacity": [4]}, **SETTINGS).to_csv()
    with ExitStack() as stack:
        cluster = start(CLUSTER, stderr=subprocess.DEVNULL)
        words = f"sweep classic --vary capacity=4..6 --games 8 --seed 1 --scheduler {cluster.stdout.readline()}"
        command = start(COMMAND, *words.split(), "--csv", tmp_path / "points.csv")
        assert command.stdout.readline() == "one\n"
        if loss == "scheduler":
            cluster.kill()
            assert "scheduler has stopped" in command.stderr.readline()
        else:
            print(file=cluster.stdin, flush=True)
            assert "has no workers" in command.stderr.readline()
            command.send_signal(signal.SIGINT)
        assert command.wait(PATIENCE) == (2 if loss == "scheduler" else 130)
        assert "Stopped at point 1 of 3" in command.stdout.read()
        (note,) = command.stderr.read().splitlines()
        assert "is written as a new file, but the run" in note
    assert (tmp_path / "points.csv").read_text() == expected
