"""The chances of winning from a position, if the given bots play on from it."""

from dataclasses import replace

from station.analysis.plan import Plan, make_plan
from station.analysis.results import Results
from station.analysis.runners import runner
from station.analysis.simulation import run
from station.analysis.workers import worker_count
from station.chance.estimates import Estimate
from station.core.bots import Bots
from station.core.protocol import Move, Position, State, View
from station.errors import StationError, quote

GAMES = 2_000


def winning_chances(
    view: View | State, bots: Bots = "random", games: int = GAMES, seed: int = 0, *, engine: str = "auto"
) -> tuple[Estimate, ...]:
    """Each seat's chance of winning. Equal views give equal numbers, whatever they hide.

    This waits for its games, so a page awaits `winning_chances_async` instead.
    """
    return _by_seat(_run_whole(_plan(view, bots, games, seed, engine)))


def move_chances(
    view: View | State, bots: Bots = "random", games: int = GAMES, seed: int = 0, *, engine: str = "auto"
) -> dict[Move, Estimate]:
    """The deciding seat's chance of winning after each legal move. Empty when no seat has a decision to make.

    Every move gets `games` games, on the same seeds, so that luck favours none of them.
    """
    plans = _by_move(_plan(view, bots, games, seed, engine))
    return {move: _run_whole(plan).rate(seat=view.to_move) for move, plan in plans.items()}


async def winning_chances_async(view: View | State, bots: Bots, games: int) -> tuple[Estimate, ...]:
    return _by_seat(await runner().play(await runner().call(_plan, view, bots, games, 0, "auto")))


async def move_chances_async(view: View | State, bots: Bots, games: int) -> dict[Move, Estimate]:
    plans = _by_move(await runner().call(_plan, view, bots, games, 0, "auto"))
    return {move: (await runner().play(plan)).rate(seat=view.to_move) for move, plan in plans.items()}


def _by_seat(results: Results) -> tuple[Estimate, ...]:
    return tuple(results.rate(seat=seat) for seat in range(results.variant.players))


def _by_move(plan: Plan) -> dict[Move, Plan]:
    moves = () if plan.start.to_move is None else plan.start.legal_moves()
    return {move: replace(plan, first_move=move) for move in moves}


def _plan(view: View | State, bots: Bots, games: int, seed: int, engine: str) -> Plan:
    if not isinstance(view, Position):
        raise StationError(f"{quote(view)} is not a position. Give a view, such as game.state.view(0).")
    return make_plan(view.variant, bots, games, seed, view, engine)


def _run_whole(plan: Plan) -> Results:
    results = run(plan, worker_count(None))
    if not results.complete:
        raise KeyboardInterrupt
    return results
