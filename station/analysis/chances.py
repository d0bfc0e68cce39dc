"""The chances of winning from a position, if the given bots play on from it."""

from __future__ import annotations

from dataclasses import replace

from station.analysis.estimates import Estimate
from station.analysis.plan import Plan, make_plan
from station.analysis.results import Results
from station.analysis.simulation import run
from station.analysis.workers import worker_count
from station.bots import Bots
from station.errors import StationError, quote
from station.protocol import Move, Position, State, View

GAMES = 2_000


def winning_chances(
    view: View | State, bots: Bots = "random", games: int = GAMES, seed: int = 0, *, engine: str = "auto"
) -> tuple[Estimate, ...]:
    """Each seat's chance of winning. Equal views give equal numbers, whatever they hide.

    This waits for its games, so a page calls it with `await halting.in_thread(winning_chances, view, …)`.
    """
    results = _run_whole(_plan(view, bots, games, seed, engine))
    return tuple(results.rate(seat=seat) for seat in range(view.variant.players))


def move_chances(
    view: View | State, bots: Bots = "random", games: int = GAMES, seed: int = 0, *, engine: str = "auto"
) -> dict[Move, Estimate]:
    """The deciding seat's chance of winning after each legal move. Empty when no seat has a decision to make.

    Every move gets `games` games, on the same seeds, so that luck favours none of them.
    """
    plan = _plan(view, bots, games, seed, engine)
    if view.to_move is None:
        return {}
    return {move: _run_whole(replace(plan, first_move=move)).rate(seat=view.to_move) for move in view.legal_moves()}


def _plan(view: View | State, bots: Bots, games: int, seed: int, engine: str) -> Plan:
    if not isinstance(view, Position):
        raise StationError(f"{quote(view)} is not a position. Give a view, such as game.state.view(0).")
    return make_plan(view.variant, bots, games, seed, view, engine)


def _run_whole(plan: Plan) -> Results:
    results = run(plan, worker_count(None))
    if not results.complete:
        raise KeyboardInterrupt
    return results
