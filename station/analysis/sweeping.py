"""One simulation for each combination of some options, all on the same seeds."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from html import escape
from itertools import islice, product
from typing import TYPE_CHECKING, Any, NamedTuple

from station.analysis.executors import ExecutorError, Jobs, check_executor
from station.analysis.plan import MOST_GAMES, Plan, make_plan
from station.analysis.results import WON, Results
from station.analysis.simulation import GAMES, Progress, Stop, announce_compile, reporter, run
from station.analysis.workers import worker_count
from station.chance.estimates import Estimate
from station.core.bots import Bots
from station.core.loading import load
from station.core.variant import Variant
from station.errors import StationError, VariantError, quote
from station.formats import tables
from station.words import how_many

if TYPE_CHECKING:
    import pandas as pd

MOST_POINTS = 2_000


class Point(NamedTuple):
    settings: dict[str, Any]
    results: Results


class Sweep(list[Point]):
    """The points of a sweep, in order: `for settings, results in sweep`."""

    def __init__(self, points: Iterable[Point], planned: int, problem: str = "") -> None:
        super().__init__(points)
        self.planned = planned
        self.problem = problem  # What cut it short, if its executor failed.

    @property
    def complete(self) -> bool:
        return len(self) == self.planned and self[-1].results.complete

    @property
    def win(self) -> str:
        """The word for winning that is true of every point."""
        words = {results.win for _, results in self}
        return words.pop() if len(words) == 1 else WON

    def rows(self) -> list[dict[str, Any]]:
        """One row for each point and measure: each rate by seat and for "all", then each column's mean."""
        rows, win = [], self.win
        for settings, results in self:
            seats = [*range(results.variant.players), None]
            words = dict.fromkeys((win, *results.outcomes))
            rates = [(w, "all" if s is None else s, results.rate(w, s)) for w in words for s in seats]
            means = [(column, "all", results.mean(column)) for column in results.columns]
            rows += [row_of(settings, *each) for each in rates + means]
        return rows

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows())

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str | None:
        """The rows, written to a file or else returned as text."""
        return rows_as_csv(self.rows(), path)

    def _heading(self) -> str:
        results = self[0].results
        stopped = "" if self.complete else f" Stopped at point {len(self)} of {self.planned}."
        why = f" {results.engine_reason}" if results.engine == "readable" else ""
        return (
            f"{results.variant.title}: {how_many(results.planned, 'game')} a point, seed {results.seed}, "
            f"bots {', '.join(dict.fromkeys(results.bots))}, on the {results.engine} engine.{why}{stopped}"
        )

    def _table(self) -> tables.Rows:
        rows = [(*self[0].settings, f"{self.win}, all seats", f"{self.win}, Player 1", "turns", "games")]
        for settings, results in self:
            estimates = results.rate(), results.rate(seat=0), results.mean("turns")
            rows.append((*settings.values(), *(each.brief for each in estimates), f"{results.games:,}"))
        return rows

    def __repr__(self) -> str:
        return f"{self._heading()}\n{tables.as_text(self._table())}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self._heading())}</p>{tables.as_html(self._table())}"


def row_of(settings: dict[str, Any], name: str, seat: object, e: Estimate) -> dict[str, Any]:
    return settings | {"measure": name, "seat": seat, "value": e.value, "low": e.low, "high": e.high, "n": e.n}


def rows_as_csv(rows: list[dict[str, Any]], path: str | os.PathLike[str] | None = None) -> str | None:
    return tables.as_csv((map(tables.inert, row) for row in [rows[0], *map(dict.values, rows)]), path)


def sweep(
    variant: Any,
    vary: Mapping[str, Iterable[Any]],
    *,
    bots: Bots = "random",
    games: int = GAMES,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    engine: str = "auto",
    progress: Progress = None,
    stop: Stop = None,
) -> Sweep:
    """Simulate every combination in `vary`, such as {"capacity": [6, 8, 10], "bag.red": [42, 84]}.

    Every point is checked before any is played. The games run on local cores, or on any `concurrent.futures`
    executor, such as a Dask client's `get_executor()`, with the same results. The rest is as in `simulate`.
    """
    points = variants_of(variant, vary)
    plans: list[Plan] = []
    for _, changed in points:
        plans.append(make_plan(changed, bots, games, plans[0].seed if plans else seed, engine=engine))
    total = len(plans) * plans[0].games
    if total > MOST_GAMES:
        raise StationError(f"That is {total:,} games in all. Keep to {MOST_GAMES:,}, with fewer games or points.")
    check_executor(executor)
    count = worker_count(workers)
    done: dict[int, Results] = {}
    problem = ""
    if executor is None:
        announce_compile(plans[0])
        with reporter(progress, total) as report, suppress(KeyboardInterrupt):
            for number, plan in enumerate(plans):
                done[number] = run(plan, count, report, stop)
                if not done[number].complete or (stop and stop()):
                    break
    else:
        jobs = Jobs(executor, plans)
        try:
            with reporter(progress, total) as report, suppress(KeyboardInterrupt):
                jobs.run(report, stop)
        except ExecutorError as error:
            if not (done := jobs.finished()):
                raise
            problem = f"{error} The sweep ends with {len(done)} of its {len(plans)} points."
            print(f"Error: {problem}", file=sys.stderr, flush=True)
        else:
            done = jobs.finished()
    if not done:
        raise KeyboardInterrupt
    return Sweep((Point(points[number][0], results) for number, results in done.items()), len(plans), problem)


def variants_of(variant: Any, vary: Mapping[str, Iterable[Any]]) -> list[tuple[dict[str, Any], Variant]]:
    """The settings and the variant at each point of a sweep. The last key changes fastest."""
    variant = load(variant)
    if not isinstance(vary, Mapping) or not vary:
        raise StationError('Say what to vary, such as {"capacity": [6, 8, 10]}.')
    choices = {}
    for key, values in vary.items():
        is_list = isinstance(values, Iterable) and not isinstance(values, str)
        values = list(islice(values, MOST_POINTS + 1)) if is_list else []
        if not values:
            raise StationError(f"{quote(key)} needs a list of one or more values to try, such as [6, 8, 10].")
        choices[str(key).strip().lower()] = values
    if (size := math.prod(map(len, choices.values()))) > MOST_POINTS:
        raise StationError(f"That sweep has at least {size:,} points. Keep to {MOST_POINTS:,}.")
    points = []
    for values in product(*choices.values()):
        settings = dict(zip(choices, values, strict=True))
        try:
            changed = variant.replace(**settings)
        except VariantError as error:
            place = ", ".join(f"{quote(key)[1:-1]} = {quote(value)}" for key, value in settings.items())
            raise VariantError(f"With {place}: {error}") from None
        points.append(({key: _as_read(changed, key, value) for key, value in settings.items()}, changed))
    return points


def _as_read(variant: Variant, key: str, given: Any) -> Any:
    """A setting as the variant understood it: 8 for "8"."""
    read = variant.option(key)
    return read if isinstance(read, int | str) else variant.model_dump().get(key, given)
