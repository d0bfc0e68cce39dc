"""Playing many designs' games within a budget, in slices, so that one thread can serve a page as well."""

import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import chain
from typing import TypeVar

from station.analysis.executors import Jobs, check_executor
from station.analysis.plan import Trial, make_plan
from station.analysis.results import Results
from station.analysis.runners import runner
from station.analysis.workers import worker_count
from station.chance.estimates import Estimate
from station.chance.exact_numbers import check_whole, is_number
from station.core import halting
from station.core.variant import Variant
from station.design.goals import Goal
from station.errors import StationError, quote

T = TypeVar("T")
Work = Generator[None, None, T]  # It pauses every moment or so, and ends with a T.

SECONDS, MOST_SECONDS = 40, 86_400
FEWEST_GAMES, MOST_GAMES = 1_000, 10**12


class CutShortError(Exception):
    """The games were no longer wanted."""


class Budget:
    """So many seconds or else, to get the same result on any computer, so many games."""

    def __init__(self, seconds: float | None = None, games: int | None = None) -> None:
        if seconds is not None and games is not None:
            raise StationError("Give either the seconds or the games to spend, not both.")
        if seconds is not None and not (is_number(seconds) and 0 < seconds <= MOST_SECONDS):
            raise StationError(f"seconds: {quote(seconds)} is not allowed. Write more than 0, up to {MOST_SECONDS:,}.")
        self._seconds = seconds or SECONDS
        self._games = None if games is None else check_whole(games, "games", FEWEST_GAMES, MOST_GAMES)
        self.begin()

    def begin(self) -> None:
        self._began, self.played, self.busy = time.monotonic(), 0, 0.0  # `busy` is the seconds spent inside games.

    def share(self, games: int, seconds: float) -> float:
        """Of the budget, for so many games that take so long."""
        return games / self._games if self._games else seconds / self._seconds

    @property
    def used(self) -> float:
        """From 0 to 1, and beyond."""
        return self.share(self.played, time.monotonic() - self._began)


class Measurer:
    """Plays on the local cores, or on an executor for as long as there is one."""

    def __init__(self, budget: Budget, workers: int | None, executor: Executor | None) -> None:
        self.budget, self.workers, self.executor = budget, worker_count(workers), check_executor(executor)

    def measure(
        self, variants: Sequence[Variant], goals: Sequence[Goal], games: int, seed: int, until: Callable[[], bool]
    ) -> Work[list[list[Estimate]]]:
        """Each variant's estimate for each goal, all on the same seed. Once `until()` is true, CutShortError."""
        asked = [[goal.asked_of(variant, games, seed) for goal in goals] for variant in variants]
        needed = [each for figure, trial in chain.from_iterable(asked) for each in figure.trials(trial)]
        played = yield from self._play(list(dict.fromkeys(needed)), until)
        found = []
        for figures in asked:
            found.append([figure.of(trial, played) for figure, trial in figures])
            yield
        return found

    def _play(self, trials: list[Trial], until: Callable[[], bool]) -> Work[dict[Trial, Results]]:
        if until():
            raise CutShortError
        plans = [make_plan(*trial) for trial in trials]
        played: dict[Trial, Results] = {}
        batches = []
        coming = Jobs(self.executor, plans).batches() if self.executor else runner().batches_of_all(plans, self.workers)
        with closing(coming):
            for batch in coming:
                halting.check()
                if batch:
                    batches.append(batch)
                    self.budget.busy += batch.seconds
                    if sum(each.games for each in batches) == plans[len(played)].games:
                        played[trials[len(played)]], batches = Results(plans[len(played)], batches), []
                if len(played) < len(plans) and until():
                    raise CutShortError
                yield
        self.budget.played += sum(plan.games for plan in plans)  # Not by the batch, as batches vary with the computer.
        return played
