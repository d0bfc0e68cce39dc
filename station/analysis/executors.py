"""Playing plans on someone else's executor, such as a Dask cluster's, which may fail at any moment."""

import math
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate, chain
from typing import Any

from station.analysis.plan import Plan
from station.analysis.results import Batch, Results
from station.analysis.workers import LARGEST_BATCH, LOOK_SECONDS
from station.core.halting import Halt
from station.errors import StationError, quote

QUIET_SECONDS = 2  # After so long without a result, a Dask scheduler is asked whether it has workers.
ANSWER_SECONDS = 30  # If it takes longer than this to answer, it counts as lost.
LOST = "The Dask scheduler has stopped, or can no longer be reached."
NO_WORKERS = "The Dask scheduler has no workers. Start one to go on, or press Ctrl+C to keep what there is so far."


class ExecutorError(StationError):
    """An executor can play no more games."""


def check_executor(executor: Any) -> Executor | None:
    if executor is not None and not isinstance(executor, Executor):
        raise StationError("executor: give a concurrent.futures executor. For Dask that is client.get_executor().")
    return executor


class Jobs:
    """Plans that are handed to an executor. Whatever ends the work, `finished()` has those that were played."""

    def __init__(self, executor: Executor, plans: Sequence[Plan]) -> None:
        self._executor, self._plans = executor, plans
        self._dask: Any = getattr(executor, "_client", None)  # Dask's executor has no public way to its client.
        self._futures: list[list[Future[Batch]]] = []  # By plan.
        self._idle = False  # Has the lack of workers been told?

    def run(self, report: Callable[[int], None], stop: Callable[[], object] | None) -> None:
        """Play them all, or up to the end of the plan at which `stop()` is true."""
        done, ends = 0, set(accumulate(plan.games for plan in self._plans))
        with closing(self.batches()) as batches:
            for batch in filter(None, batches):
                report(batch.games)
                done += batch.games
                if done in ends and stop and stop():
                    break

    def batches(self) -> Generator[Batch | None, None, None]:
        """Every plan's batches in order, with a None now and then while one is under way. Close it to stop the work."""
        halt = Halt()
        try:
            with self._explained():
                self._submit(halt)
                for future in chain.from_iterable(self._futures):
                    yield from self._wait_for(future)
                    yield future.result()
        finally:
            halt.set()
            for future in chain.from_iterable(self._futures):
                future.cancel()

    def finished(self) -> dict[int, Results]:
        """The results of each plan that has all its games, by its number."""
        return {
            number: Results(plan, (future.result() for future in futures))
            for number, (plan, futures) in enumerate(zip(self._plans, self._futures, strict=False))
            if all(future.done() and not future.cancelled() and not future.exception() for future in futures)
        }

    def _submit(self, halt: Halt) -> None:
        from station.analysis.batches import play_batch

        play: Any = partial(halt.run, play_batch) if isinstance(self._executor, ThreadPoolExecutor) else play_batch
        for plan in self._plans:
            size = min(math.ceil(plan.games * len(self._plans) / 32), LARGEST_BATCH)  # Enough jobs to share out.
            firsts = range(0, plan.games, size)
            self._futures.append([self._executor.submit(play, plan, i, min(size, plan.games - i)) for i in firsts])

    def _wait_for(self, future: Future[Batch]) -> Iterator[None]:
        due = time.monotonic() + QUIET_SECONDS
        while not future.done():
            wait([future], LOOK_SECONDS)
            yield None
            if self._dask and time.monotonic() > due:
                self._look_for_workers()
                due = time.monotonic() + QUIET_SECONDS

    def _look_for_workers(self) -> None:
        """Say so if there are none, but wait: a cluster may be starting some."""
        if self._dask.status != "running":
            raise ExecutorError(LOST)
        try:
            workers = self._dask.sync(self._dask.scheduler.ncores, callback_timeout=ANSWER_SECONDS)
        except OSError:
            raise ExecutorError(LOST) from None
        if not workers and not self._idle:
            print(NO_WORKERS, file=sys.stderr, flush=True)
        self._idle = not workers

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Each kind of executor fails with errors of its own."""
        try:
            yield
        except StationError:
            raise
        except Exception as error:
            if self._dask and (isinstance(error, CancelledError) or self._dask.status != "running"):
                raise ExecutorError(LOST) from error
            reason = f"{type(error).__name__}: {quote(str(error), 300)}"
            raise ExecutorError(f"The workers could not play the games ({reason}).") from error
