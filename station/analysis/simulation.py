"""Playing many games: all at once, or a little at a time for a page that must stay alive."""

import sys
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, closing, contextmanager
from functools import cache
from typing import Any

from station.analysis.plan import Plan, make_plan
from station.analysis.results import Batch, Results
from station.analysis.runners import runner
from station.analysis.workers import worker_count
from station.core import halting
from station.core.bots import Bots
from station.kernel.cache import kernel_ready
from station.kernel.optional import SLOWER, SLOWER_IN_BROWSER

GAMES = 10_000
Progress = bool | Callable[[int, int], object] | None
Stop = Callable[[], object] | None


def simulate(
    variant: Any,
    *,
    bots: Bots = "random",
    games: int = GAMES,
    seed: int | None = None,
    workers: int | None = None,
    start: Any = None,
    engine: str = "auto",
    progress: Progress = None,
    stop: Stop = None,
) -> Results:
    """Play many games. The same seed gives the same games, whatever the engine and the workers.

    `bots` is one bot or a list by seat. `start` is a state, a view or a Game to play on from; from a view,
    each game guesses afresh what is hidden. `progress` is True for a bar, False for none, or a function of
    (games done, games planned); left out, a terminal gets a bar. Once `stop()` is true, or at an interrupt,
    the games so far are returned, marked as not complete.
    """
    plan = make_plan(variant, bots, games, seed, start, engine)
    count = worker_count(workers)
    announce_compile(plan)
    with reporter(progress, plan.games) as report:
        return run(plan, count, report, stop)


def run(plan: Plan, workers: int, report: Callable[[int], None] = lambda games: None, stop: Stop = None) -> Results:
    """Carry out a plan, reporting the size of each batch that comes in."""
    batches: list[Batch] = []
    with closing(runner().batches(plan, workers)) as coming:
        try:
            for batch in coming:
                halting.check()
                if batch:
                    batches.append(batch)
                    report(batch.games)
                if batches and stop and stop():
                    break
        except KeyboardInterrupt:
            if not batches:
                raise
    return Results(plan, batches)


async def stream(
    variant: Any,
    *,
    bots: Bots = "random",
    games: int = GAMES,
    seed: int | None = None,
    workers: int | None = None,
    start: Any = None,
    engine: str = "auto",
    every: float = 0.1,
) -> AsyncGenerator[Results, None]:
    """`simulate` for an asyncio task: yields the Results so far, and never blocks the loop.

        async for results in stream(variant, bots="loner", games=100_000, seed=1):
            show(results.rate("escaped"))

    The first Results come after a small batch, later ones at most once in `every` seconds, and the last are
    `complete` and equal to `simulate`'s. Cancel the task, or leave the loop, to stop the games.
    If `kernel_ready(variant)` is false the first Results wait for the compiler, so tell the user.
    """
    plan = await runner().call(make_plan, variant, bots, games, seed, start, engine)  # It may load Numba.
    count = worker_count(workers)
    batches: list[Batch] = []
    done, due = 0, 0.0
    async with aclosing(runner().stream(plan, count)) as coming:
        async for batch in coming:
            batches.append(batch)
            done += batch.games
            if done == plan.games or time.monotonic() >= due:
                yield Results(plan, batches)
                due = time.monotonic() + every


def announce_compile(plan: Plan) -> None:
    if plan.engine == "compiled" and not kernel_ready(plan.variant):
        print(f"Compiling the {plan.variant.TITLE} simulator. This happens only once.", file=sys.stderr, flush=True)
    elif plan.reason in (SLOWER, SLOWER_IN_BROWSER):
        _warn_once(plan.reason)


@cache
def _warn_once(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def reporter(progress: Progress, total: int) -> Iterator[Callable[[int], None]]:
    """A function to call with the number of games that have just come in."""
    if callable(progress) or not (sys.stderr.isatty() if progress is None else progress):
        done = 0

        def report(games: int) -> None:
            nonlocal done
            done += games
            if callable(progress):
                progress(done, total)

        yield report
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=" games", unit_scale=True, delay=0.3, leave=False) as bar:
        yield bar.update
