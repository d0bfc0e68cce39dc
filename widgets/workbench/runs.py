"""Simulations for a page: streamed, remembered, and stopped when the page has gone."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing
from typing import NamedTuple

from station.analysis import Results, stream
from station.analysis.runners import runner
from station.core.variant import Variant
from widgets.frame.host import host

REMEMBERED_GAMES = 1_000_000


def fill_seats(bots: Sequence[str], seats: int) -> tuple[str, ...]:
    """A bot for each of so many seats. The last one given takes any further seats."""
    return tuple(bots[min(seat, len(bots) - 1)] for seat in range(seats))


class Trial(NamedTuple):
    """All that decides a simulation's results."""

    variant: Variant
    bots: Sequence[str]
    games: int
    seed: int


class Runs:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._done: dict[Trial, Results] = {}  # Most recently used last.

    async def play(self, trial: Trial, show: Callable[[Results], object] = lambda results: None) -> Results:
        """The whole results. Those so far are shown as they come."""
        trial = trial._replace(bots=tuple(trial.bots))
        if results := self._done.pop(trial, None):
            show(results)
        else:
            results = await self._stream(trial, show)
        self._done[trial] = results
        while len(self._done) > 200 or sum(each.games for each in self._done) > REMEMBERED_GAMES + trial.games:
            del self._done[next(iter(self._done))]
        return results

    async def _stream(self, trial: Trial, show: Callable[[Results], object]) -> Results:
        await runner().ready(trial.variant, self._say)
        games = stream(trial.variant, bots=trial.bots, games=trial.games, seed=trial.seed, every=0.3)
        async with aclosing(games):
            async for results in games:
                if not host().is_open():
                    raise asyncio.CancelledError
                show(results)
        return results
