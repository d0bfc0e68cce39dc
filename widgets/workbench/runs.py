"""Simulations for a page: streamed, remembered, and stopped when the page has gone."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from station.analysis import Estimate, Results, stream
from station.analysis.figures import Figure
from station.analysis.plan import Trial
from station.analysis.runners import runner
from widgets.frame.host import host

REMEMBERED_GAMES = 1_000_000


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

    async def figure(self, figure: Figure, trial: Trial) -> Estimate:
        """One figure, as the report of this trial has it."""
        return figure.read(*[await self.play(each) for each in figure.report_trials(trial)])

    async def _stream(self, trial: Trial, show: Callable[[Results], object]) -> Results:
        await runner().ready(trial.variant, self._say)
        games = stream(trial.variant, bots=trial.bots, games=trial.games, seed=trial.seed, every=0.3)
        async with aclosing(games):
            async for results in games:
                if not host().is_open():
                    raise asyncio.CancelledError
                show(results)
        return results
