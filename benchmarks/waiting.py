"""What a user waits for, and the memory it takes: compiling, loading, a first estimate, a bot's move, a long run.

    python -m benchmarks.waiting

Each group is measured in a new process. The compile is into an empty cache, which the later groups then use.
"""

import asyncio
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import station
from station.kernel.cache import compile_to_disk

HEURISTIC = {"classic": "loner", "inner-circle": "greedy"}


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def peak_memory():
    return (
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB"
    )


def decisions(variant):
    game, times = station.Game(variant, 1), []
    while game.state.outcome is None:
        deciding = game.state.to_move is not None
        seconds = timed(lambda: game.step("search"))
        times += [1000 * seconds] * deciding
    return f"{statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


async def slider(variant, bots):
    began = time.perf_counter()
    times = [time.perf_counter() - began async for _ in station.stream(variant, bots=bots, games=10_000)]
    return times[0], times[-1]


def cold(variant, bots):
    yield "cold compile", f"{timed(lambda: compile_to_disk(variant.game)):.1f} s", "under 30 s"


def warm(variant, bots):
    yield "a search move, kernel not loaded", decisions(variant), ""
    yield "memory so far", peak_memory(), ""
    yield "loading the kernel from disk", f"{timed(lambda: station.simulate(variant, games=1)):.2f} s", ""
    yield "memory so far", peak_memory(), ""
    yield "a search move, kernel loaded", decisions(variant), ""
    key = "capacity" if variant.game == "escape" else "patience"
    first, last = zip(*(asyncio.run(slider(variant.replace(**{key: n}), bots)) for n in range(11, 18)), strict=True)
    yield f"new rule to first estimate, {bots}", f"{1000 * statistics.median(first):.0f} ms", "under 300 ms"
    yield f"new rule to 10,000 games, {bots}", f"{1000 * statistics.median(last):.0f} ms", "under 1 s"


def long_run(variant, bots):
    seconds = timed(lambda: repr(station.simulate(variant, bots=bots, games=10_000_000, progress=False)))
    yield f"ten million games, {bots}", f"{seconds:.0f} s, {peak_memory()}", "under 500 MiB"


if __name__ == "__main__" and sys.argv[1:]:
    preset, group = sys.argv[1:]
    for what, figure, goal in globals()[group](station.load(preset), HEURISTIC[preset]):
        print(f"{preset:<14}{what:<38}{figure:<26}{goal}".rstrip(), flush=True)
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for preset in HEURISTIC:
            for group in ("cold", "warm", "long_run"):
                command = [sys.executable, "-m", "benchmarks.waiting", preset, group]
                subprocess.run(command, env=os.environ | {"STATION_CACHE": folder}, check=True)
