"""The figures of a playtest that take more than one look at a Results."""

from itertools import combinations, pairwise
from typing import Any

from station.analysis.comparison import Comparison, independent_gap, paired_gap, verdict_on
from station.analysis.plan import Trial
from station.analysis.results import Results
from station.chance.estimates import CONFIDENCE, Estimate
from station.core.registry import entry_of


def _wins(results: Results, seat: int | None = None) -> Any:
    return results._shares(None, seat)


def first_seat_advantage(results: Results) -> Estimate:
    """How much more often Player 1 wins than the average other seat, taken game by game."""
    first, players = _wins(results, 0), results.variant.players
    others = (_wins(results) * players - first) / (players - 1)
    return paired_gap(first - others, True, CONFIDENCE)


def seat_gap(results: Results, confidence: float = CONFIDENCE) -> Estimate:
    """The best seat's win rate less the worst's: the widest of the gaps between two seats, taken game by game.

    Among seats that are level, luck alone makes one pair the widest. So the interval's low end allows for as many
    pairs as could be the widest (Bonferroni). The high end need not: it is too low only if the truly widest pair's is.
    """
    wins = [_wins(results, seat) for seat in range(results.variant.players)]
    gaps = [a - b if a.sum() >= b.sum() else b - a for a, b in combinations(wins, 2)]
    pairs = [paired_gap(each, True, confidence) for each in gaps]
    widest = max(pairs, key=float)
    rivals = [each for each, pair in zip(gaps, pairs, strict=True) if pair.high >= widest.low]
    low = max(paired_gap(each, True, 1 - (1 - confidence) / len(rivals)).low for each in rivals)
    return Estimate(widest.value, max(low, 0.0), max(pair.high for pair in pairs), results.games)


def compare_seat_gaps(a: Results, b: Results, rows: int) -> Comparison:
    """A seat gap has no value in a single game, so the two are compared as if their seeds were not paired."""
    confidence = 1 - (1 - CONFIDENCE) / rows
    gap = independent_gap(seat_gap(a, confidence), seat_gap(b, confidence))
    return Comparison("Seat gap", seat_gap(a), seat_gap(b), gap, False, confidence, verdict_on(gap, a, b))


def skill_trials(trial: Trial) -> list[Trial]:
    """For each seat in turn: random bots in all, and then the game's skilled bot in that one."""
    variant, seats = trial.variant, range(trial.variant.players)
    games = max(trial.games // variant.players, 1)
    return [
        Trial(variant, tuple(bot if each == seat else "random" for each in seats), games, trial.seed + seat)
        for seat in seats
        for bot in ("random", entry_of(variant).skilled_bot)
    ]


def skill_edge(*runs: Results) -> Estimate:
    """From the results of `skill_trials`: how much more often a seat wins when the skilled bot has it."""
    import numpy as np

    pairs = enumerate(zip(runs[::2], runs[1::2], strict=True))
    gaps = [_wins(strong, seat) - _wins(weak, seat) for seat, (weak, strong) in pairs]
    return paired_gap(np.concatenate(gaps), True, CONFIDENCE)


def quantile(tally: dict[int, int], share: float) -> int:
    """The smallest value that covers this share of the games in a tally."""
    left = share * sum(tally.values())
    for value, games in sorted(tally.items()):
        left -= games
        if left <= 0:
            return value
    return max(tally)


def bins(tally: dict[int, int], most: int = 14) -> dict[range, int]:
    """A tally in bins of one width. The last bin also takes the longest hundredth of the games."""
    low, high = min(tally), quantile(tally, 0.99)
    width = -(-(high - low + 1) // most)
    edges = [*range(low, high + 1, width), max(tally) + 1]
    return {range(a, b): sum(n for value, n in tally.items() if a <= value < b) for a, b in pairwise(edges)}
