"""Bots against each other, seated so that no bot has an advantage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from html import escape
from itertools import combinations, permutations
from math import comb, factorial
from typing import TYPE_CHECKING, Any

from station.analysis.plan import MOST_GAMES, Plan, built_in_name, make_plan
from station.analysis.results import Batch, Results, count_values
from station.analysis.runners import runner
from station.analysis.simulation import Progress, announce_compile, reporter
from station.analysis.workers import worker_count
from station.chance.estimates import CONFIDENCE, Estimate, share_estimate, wilson
from station.chance.exact_numbers import check_whole
from station.core.bots import Bot, bot_name, find_bot
from station.core.game import read_seed
from station.core.loading import load
from station.core.rng import game_seed
from station.errors import BotError, StationError, quote, suggest
from station.formats import tables
from station.words import how_many

if TYPE_CHECKING:
    import pandas as pd

FEW_SEATINGS = 1_000  # With more, each gets a game only if so many games were asked for.
Seating = tuple[str, ...]  # The bots' names, by seat.


class Tournament:
    """`results` has the games of each seating. A name that repeats is numbered, as in "loner 2"."""

    def __init__(self, entrants: Mapping[str, Bot], results: dict[Seating, Results], seed: int) -> None:
        self.bots, self.results, self.seed = tuple(entrants), results, seed
        self._entrants = entrants
        self.variant = next(iter(results.values())).variant
        self.games = sum(each.games for each in results.values())

    def rate(self, bot: str | Bot, confidence: float = CONFIDENCE) -> Estimate:
        """How often a bot won, in the games that it played. Where it had several seats, the share of them that won."""
        import numpy as np

        name = next((name for name, entrant in self._entrants.items() if entrant == bot), bot_name(bot))
        if name not in self.bots:
            with suppress(BotError):  # A built-in bot has other spellings, as "search:48" is "search".
                name = built_in_name(self.variant, find_bot(self.variant, bot)) or name
        if name not in self.bots:
            raise BotError(f"No bot called {quote(name)} played. {suggest(name, self.bots)}")
        shares: Counter[float] = Counter()
        for seating, results in self.results.items():
            if seats := [seat for seat, sitter in enumerate(seating) if sitter == name]:
                winners = np.concatenate([results.where(seat=seat) for seat in seats])
                tally = count_values([np.bincount(winners, minlength=results.games)])
                shares.update({wins / len(seats): games for wins, games in tally.items()})
        if len(self.bots) >= self.variant.players:
            return wilson(shares[1], shares.total(), confidence)
        return share_estimate(dict(shares.items()), confidence)

    def to_frame(self) -> pd.DataFrame:
        """One row a bot: the games that it played, its win rate, and the ends of that rate's 95% interval."""
        import pandas as pd

        rates = {bot: self.rate(bot) for bot in self.bots}
        rows = [(bot, rate.n, rate.value, rate.low, rate.high) for bot, rate in rates.items()]
        return pd.DataFrame(rows, columns=["bot", "games", "rate", "low", "high"])

    def _heading(self) -> str:
        games, seatings = how_many(self.games, "game"), how_many(len(self.results), "seating")
        return f"{self.variant.title}: {games} in {seatings}, seed {self.seed}."

    def _table(self) -> tables.Rows:
        rates = {bot: self.rate(bot) for bot in self.bots}
        return [("bot", "games", "won (95% interval)"), *((bot, f"{r.n:,}", r.brief) for bot, r in rates.items())]

    def __repr__(self) -> str:
        return f"{self._heading()}\n{tables.as_text(self._table())}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self._heading())}</p>{tables.as_html(self._table())}"


def tournament(
    variant: Any,
    bots: Sequence[str | Bot],
    *,
    games: int = 300,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Tournament:
    """Play every seating of these bots equally often, so each has every seat and the same company.

    `games` is for the whole tournament, and is rounded up to share it equally. With more bots than seats, they take
    turns to sit out. With fewer, they take turns to have the spare seats. Each seating has its own seed.
    """
    variant = load(variant)
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < 2:
        raise BotError('A tournament needs a list of at least two bots, such as [my_bot, "random"].')
    found = [find_bot(variant, bot) for bot in bots]
    entrants = dict(zip(_told_apart([built_in_name(variant, b) or bot_name(b) for b in found]), found, strict=True))
    games, seed, count = check_whole(games, "games", 1, MOST_GAMES), read_seed(seed), worker_count(workers)
    if (ways := _count_seatings(len(entrants), variant.players)) > max(games, FEW_SEATINGS):
        raise StationError(
            f"{len(entrants)} bots can take {variant.players} seats in {ways:,} ways, and each way needs a game. "
            "Ask for that many games, or enter fewer bots."
        )
    each, results = -(-games // ways), {}
    with reporter(progress, each * ways) as report:
        for number, seating in enumerate(_seatings(list(entrants), variant.players)):
            plan = make_plan(variant, [entrants[name] for name in seating], each, game_seed(seed, number))
            announce_compile(plan)
            results[seating] = Results(plan, _all_batches(plan, count, report))
    return Tournament(entrants, results, seed)


def _all_batches(plan: Plan, workers: int, report: Callable[[int], None]) -> Iterator[Batch]:
    """An interrupt is not caught, as it is in `simulate`: a part of a tournament would favour some bots."""
    with closing(runner().batches(plan, workers)) as coming:
        for batch in filter(None, coming):
            report(batch.games)
            yield batch


def _told_apart(names: list[str]) -> list[str]:
    apart: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in range(2, 2 * len(names)))
        apart.append(next(each for each in numbered if each not in names + apart) if name in apart else name)
    return apart


def _seatings(names: list[str], seats: int) -> Iterator[Seating]:
    """Every way to fill the seats in which no bot has two seats more than another."""
    each, spare = divmod(seats, len(names))
    for extra in combinations(names, spare):
        yield from dict.fromkeys(permutations([*names * each, *extra]))


def _count_seatings(bots: int, seats: int) -> int:
    each, spare = divmod(seats, bots)
    return comb(bots, spare) * factorial(seats) // (factorial(each) ** bots * (each + 1) ** spare)
