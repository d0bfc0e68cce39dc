"""Playing a run of consecutive games on either engine, and keeping a few bytes of each."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import pairwise
from threading import Event
from typing import NamedTuple

import numpy as np

from station.analysis.plan import Plan
from station.core import halting
from station.core.playout import play_on
from station.core.protocol import State
from station.kernel.cache import load_kernel
from station.kernel.calling import arguments

SLICE_SECONDS = 0.025


class Batch(NamedTuple):
    games: int
    columns: dict[str, np.ndarray]  # Each in the smallest type that holds it. An outcome is its place in OUTCOMES.
    heat: np.ndarray
    seconds: float


def play_batch(plan: Plan, first: int, games: int, halt: Event | None = None) -> Batch:
    """Play the plan's games from number `first` on."""
    if halt is not None:
        return halting.Halt(halt).run(play_batch, plan, first, games)
    return next(filter(None, batch_in_slices(plan, first, games)))


def batch_in_slices(plan: Plan, first: int, games: int) -> Iterator[Batch | None]:
    """The same, with a None whenever the readable engine has worked for a slice of time. The last is the batch."""
    kernel = load_kernel(plan.variant.game) if plan.engine == "compiled" else None
    began = time.perf_counter()
    names = plan.seat_columns + plan.number_columns
    table = np.empty((len(names), games), np.uint32)
    layers, places = plan.measures.heat_axes(plan.variant)
    heat = np.zeros((len(layers), len(places)), np.int64)
    if kernel is None:
        yield from _play_readable(plan, first, table, heat)
    else:
        call = arguments(plan.start, plan.bots, plan.seed, first, plan.first_move, table)
        kernel(*call)
        halting.check()  # A kernel that is halted leaves the table unfinished.
        heat += call.desks[0]["heat"][: len(layers), : len(places)]
    columns = {name: row.astype(np.min_scalar_type(row.max())) for name, row in zip(names, table, strict=True)}
    yield Batch(games, columns, heat, time.perf_counter() - began)


def _play_readable(plan: Plan, first: int, table: np.ndarray, heat: np.ndarray) -> Iterator[None]:
    _, places = plan.measures.heat_axes(plan.variant)
    due = time.perf_counter() + SLICE_SECONDS
    for column in range(table.shape[1]):
        start, seed = plan.opening(first + column)
        states = [start] if plan.first_move else []
        for state in play_on(start.play(plan.first_move) if plan.first_move else start, plan.bots, seed):
            states.append(state)
            if time.perf_counter() > due:
                yield None
                due = time.perf_counter() + SLICE_SECONDS
        table[:, column] = (*_common_measures(states), *plan.measures.measure(states))
        for layer, place in plan.measures.heat(states):
            heat[layer, places.index(place)] += 1


def _common_measures(states: list[State]) -> tuple[int, ...]:
    start, end = states[0], states[-1]
    offers = [len(before.legal_moves()) for before, _ in pairwise(states) if before.to_move is not None]
    outcomes = [end.OUTCOMES.index(word) for word in end.outcome or ()]
    return *outcomes, end.turns - start.turns, len(states) - 1, end.draws - start.draws, len(offers), sum(offers)
