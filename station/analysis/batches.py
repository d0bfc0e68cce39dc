"""Playing a run of consecutive games on either engine, and keeping a few bytes of each."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from station.analysis.plan import Plan
from station.analysis.results import Batch
from station.core import halting
from station.core.playout import play_on
from station.kernel.cache import load_kernel
from station.kernel.calling import arguments

SLICE_SECONDS = 0.025


def play_batch(plan: Plan, first: int, games: int) -> Batch:
    """Play the plan's games from number `first` on."""
    return next(filter(None, batch_in_slices(plan, first, games)))


def batch_in_slices(plan: Plan, first: int, games: int) -> Iterator[Batch | None]:
    """The same, with a None whenever the readable engine has worked for a slice of time. The last is the batch."""
    kernel = load_kernel(plan.variant.game) if plan.engine == "compiled" else None
    began = time.perf_counter()
    names = plan.seat_columns + plan.number_columns
    table = np.empty((len(names), games), np.uint32)
    layers, places = plan.measures.heat_axes(plan.variant)
    heat = np.zeros((len(layers), len(places)), np.int64)
    fired = np.zeros((len(plan.variant.rules_in_force()), 3), np.int64)
    if kernel is None:
        yield from _play_readable(plan, first, table, heat, fired)
    else:
        call = arguments(plan.start, plan.bots, plan.seed, first, plan.first_move, table)
        kernel(*call)
        halting.check()  # A kernel that is halted leaves the table unfinished.
        heat += call.desks[0]["heat"][: len(layers), : len(places)]
        fired += call.desks[0]["fired"][: len(fired)]
    columns = {name: row.astype(np.min_scalar_type(row.max())) for name, row in zip(names, table, strict=True)}
    yield Batch(games, columns, heat, fired, time.perf_counter() - began)


def _play_readable(plan: Plan, first: int, table: np.ndarray, heat: np.ndarray, fired: np.ndarray) -> Iterator[None]:
    """Each state is counted and let go: keeping a whole game's states makes it a quarter slower."""
    measures, places = plan.measures, plan.measures.heat_axes(plan.variant)[1]
    due = time.perf_counter() + SLICE_SECONDS
    for column in range(table.shape[1]):
        start, seed = plan.opening(first + column)
        states = play_on(start.play(plan.first_move) if plan.first_move else start, plan.bots, seed)
        end, steps, offers = start, 0, []
        firings: Counter[str] = Counter()
        for before, end in pairwise(chain([start] if plan.first_move else [], states)):
            steps += 1
            if end.fired:
                firings.update(end.fired)
            if before.to_move is not None:
                offers.append(len(before.legal_moves()))
            for layer, place in measures.heat(before, end):
                heat[layer, places.index(place)] += 1
            if time.perf_counter() > due:
                yield None
                due = time.perf_counter() + SLICE_SECONDS
        outcomes = [end.OUTCOMES.index(word) for word in end.outcome or ()]
        common = end.turns - start.turns, steps, end.draws - start.draws, len(offers), sum(offers)
        table[:, column] = (*outcomes, *common, *measures.measure(start, end))
        for row, rule in enumerate(plan.variant.rules_in_force()):
            if firings[rule]:
                times, games, example = fired[row]
                fired[row] = times + firings[rule], games + 1, example if games else first + column
