"""Sharing a plan's games among threads, in batches that come back in order."""

import math
import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from station.analysis.plan import Plan
from station.analysis.results import Batch
from station.chance.exact_numbers import check_whole
from station.core.halting import Halt
from station.core.search import Search

MOST_WORKERS = 256
BATCH_SECONDS = 0.05  # Batches grow until each takes about this long, so that Stop answers soon.
LARGEST_BATCH = 100_000
LOOK_SECONDS = 0.1  # No wait is longer, because on Windows Ctrl+C does not end one.


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may use. In a container that is its quota, not all that the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # No such file, or "max" for no quota.
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in files).split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


def worker_count(wish: int | None) -> int:
    """As many as were asked for, or else every usable core. STATION_WORKERS is a limit on both."""
    count = usable_cores() if wish is None else check_whole(wish, "workers", 1, MOST_WORKERS)
    if limit := os.environ.get("STATION_WORKERS"):
        return min(count, check_whole(limit, "STATION_WORKERS", 1, MOST_WORKERS))
    return count


def batch_size(plan: Plan, last: Batch | None = None) -> int:
    if last is None:
        return 1 if plan.engine == "readable" or any(isinstance(bot, Search) for bot in plan.bots) else 256
    return max(1, min(int(last.games * BATCH_SECONDS / max(last.seconds, 1e-6)), 8 * last.games, LARGEST_BATCH))


def batches_of(plan: Plan, workers: int) -> Generator[Future[Batch], None, None]:
    """The plan's batches. Wait for each before asking for the next, and close this to stop the work."""
    from station.analysis.batches import play_batch

    if plan.engine == "readable":
        workers = 1  # Python code runs on one core at a time.
    pool, halt = ThreadPoolExecutor(workers, "station-simulate"), Halt()
    pending: deque[Future[Batch]] = deque()
    handed_out, size = 0, batch_size(plan)
    try:
        while pending or handed_out < plan.games:
            while handed_out < plan.games and len(pending) < 2 * workers:
                games = min(size, plan.games - handed_out)
                pending.append(pool.submit(halt.run, play_batch, plan, handed_out, games))
                handed_out += games
            yield pending[0]
            size = batch_size(plan, pending.popleft().result())
    finally:
        halt.set()
        pool.shutdown(wait=False, cancel_futures=True)
