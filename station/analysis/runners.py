"""Who does the work: threads where there are any, and otherwise one thread that takes turns with the page.

Pages ask `runner()`, and never start a thread themselves. `asyncio` and NumPy are imported late, for a quick start.
"""

import threading
import time
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import aclosing, closing
from functools import cache
from typing import Any, TypeVar

from station.analysis.executors import Jobs
from station.analysis.plan import Plan, why_readable
from station.analysis.results import Batch, Results
from station.analysis.workers import LOOK_SECONDS, batch_size, batches_of, worker_count
from station.core import halting
from station.core.bots import Bot, ask
from station.core.playout import play_on
from station.core.protocol import Move, State
from station.core.registry import GAMES
from station.core.scoring import random_bot
from station.core.variant import Variant
from station.kernel.cache import kernel_ready, start_compiling
from station.kernel.optional import numba_loads

T = TypeVar("T")

COMPILING = "Getting the simulator ready. This happens once on each computer, and takes up to a minute."
PAUSE_SECONDS = 0.003  # For a shorter one Pyodide sets no timer, and then Chrome holds back clicks for seconds.
PATIENCE = 240  # Half-seconds. After this the simulation itself compiles, and reports whatever is wrong.
COMPILED_SPEED = 100_000  # Games a second. Measuring it would load Numba, and no page needs to plan fewer.
SIZES = [step * 10**power for power in range(1, 8) for step in (2, 5, 10)]  # The round numbers of games.


class Runner:
    """One thread. It works in slices, and between them a page can answer its clicks."""

    def batches(self, plan: Plan, workers: int) -> Generator[Batch | None, None, None]:
        """The plan's batches in order, with a None now and then while one is under way. Close it to stop the work."""
        from station.analysis.batches import batch_in_slices

        done, last = 0, None
        while done < plan.games:
            games = min(batch_size(plan, last), plan.games - done)
            for last in batch_in_slices(plan, done, games):
                yield last
            done += games

    def batches_of_all(self, plans: Sequence[Plan], workers: int) -> Generator[Batch | None, None, None]:
        """The same for many plans, which may each be too small to share out."""
        for plan in plans:
            yield from self.batches(plan, workers)

    async def stream(self, plan: Plan, workers: int) -> AsyncGenerator[Batch, None]:
        """One plan's batches, for an asyncio task."""
        if plan.engine == "compiled":
            await self.ready(plan.variant)
        for batch in self.batches(plan, workers):
            await _pause()
            if batch:
                yield batch

    async def call(self, work: Callable[..., T], *args: Any) -> T:
        """Do some work that takes a moment, once the page has had its turn."""
        await _pause()
        return work(*args)

    async def think(self, bot: Bot, state: State, seed: int) -> Move:
        return await self.call(ask, bot, state, seed)

    async def play(self, plan: Plan) -> Results:
        async with aclosing(self.stream(plan, worker_count(None))) as batches:
            return Results(plan, [batch async for batch in batches])

    async def ready(self, variant: Variant, say: Callable[[str], object] = lambda text: None) -> None:
        """Return once this variant can be simulated. If that means waiting, `say` is given a message first."""
        if await self.call(why_readable, variant, numba_loads) or kernel_ready(variant):
            return
        say(COMPILING)
        start_compiling(variant)
        for _ in range(PATIENCE):
            await _pause(0.5)
            if kernel_ready(variant):
                return

    def games_for(self, variant: Variant, wanted: int, seconds: float) -> int:
        """As many games as are wanted or, if those would take more than about so long, a round number that fits."""
        speed = _readable_speed(variant.game) if why_readable(variant) else COMPILED_SPEED
        most = speed * seconds
        return wanted if wanted <= most else min(wanted, max((n for n in SIZES if n <= most), default=SIZES[0]))


class ThreadRunner(Runner):
    """Games and bots run in threads, so even a slow one leaves a page free. Compiled games use every core."""

    def batches(self, plan: Plan, workers: int) -> Generator[Batch | None, None, None]:
        with closing(batches_of(plan, workers)) as futures:
            for future in futures:
                while not wait([future], LOOK_SECONDS).done:
                    yield None
                yield future.result()

    def batches_of_all(self, plans: Sequence[Plan], workers: int) -> Generator[Batch | None, None, None]:
        pool = ThreadPoolExecutor(workers if plans[0].engine == "compiled" else 1, "station-simulate")
        try:
            yield from Jobs(pool, plans).batches()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    async def stream(self, plan: Plan, workers: int) -> AsyncGenerator[Batch, None]:
        import asyncio

        with closing(batches_of(plan, workers)) as futures:
            for future in futures:
                yield await asyncio.wrap_future(future)

    async def call(self, work: Callable[..., T], *args: Any) -> T:
        return await halting.in_thread(work, *args)


def runner() -> Runner:
    """The best runner for this Python. In a browser, a thread cannot be started."""
    try:
        threading.Thread().start()
    except RuntimeError:
        return Runner()
    return ThreadRunner()


def slow_note(variant: Variant) -> str:
    """A sentence to put after others, or nothing if this variant is simulated as fast as usual."""
    return f" It runs on the readable engine. {reason}" if (reason := why_readable(variant)) else ""


async def _pause(seconds: float = PAUSE_SECONDS) -> None:
    import asyncio

    await asyncio.sleep(seconds)


@cache
def _readable_speed(game: str) -> float:
    """Games a second, timed on two random games by the usual rules."""
    start = GAMES[game].variant.build({}).start()
    began = time.perf_counter()
    for seed in range(2):
        list(play_on(start, [random_bot] * start.variant.players, seed))
    return 2 / max(time.perf_counter() - began, 1e-3)  # A browser's clock is coarse.
