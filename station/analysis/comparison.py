"""Is B really different from A? The interval of the difference, and a verdict."""

from __future__ import annotations

import math
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from station.analysis.results import WON, Results
from station.analysis.simulation import simulate
from station.chance.estimates import CONFIDENCE, Estimate, array_estimate, mean_estimate
from station.chance.exact_numbers import check_whole
from station.core.game import read_seed
from station.errors import StationError
from station.words import how_many, percent, player

if TYPE_CHECKING:
    import numpy as np

TOO_CLOSE = "too close to call"


@dataclass(frozen=True, repr=False)
class Comparison:
    """`difference` is B less A. `verdict` is what B is: "higher", "lower" or "too close to call".

    The verdict is None until both runs have all their planned games, since looking early and often finds
    differences that are not there.
    """

    what: str
    a: Estimate
    b: Estimate
    difference: Estimate
    paired: bool
    confidence: float
    verdict: str | None

    def format(self, number: float) -> str:
        """A difference as text, in percentage points if it is between rates."""
        gap = self.difference
        scale = 100 if gap.is_rate else 1
        decimals = 1 if gap.margin * scale >= 0.5 else 2 if gap.margin * scale >= 0.05 else 3
        together = number, gap.value, gap.low, gap.high  # All get the same decimals.
        nearest = min((abs(each) * scale for each in together if each), default=1)
        while decimals < 4 and nearest < 0.5 / 10**decimals:  # An end just clear of 0 must look it.
            decimals += 1
        return f"{number * scale:+,.{decimals}f}".replace("-", "−")

    @property
    def sentence(self) -> str:
        if self.verdict is None:
            return "No verdict: not all the planned games are in."
        return "Too close to call." if self.verdict == TOO_CLOSE else f"B is {self.verdict}."

    def __repr__(self) -> str:
        gap = self.difference
        return (
            f"{self.what}\nA: {self.a}\nB: {self.b}\n"
            f"B − A: {self.format(gap.value)}{' points' if gap.is_rate else ''} "
            f"({percent(self.confidence).replace('.0%', '%')} interval {self.format(gap.low)} to "
            f"{self.format(gap.high)}, {how_many(gap.n, 'game')} on {'paired' if self.paired else 'independent'} seeds)"
            f"\n{self.sentence}"
        )

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{escape(repr(self))}</pre>'


def compare(
    a: Any,
    b: Any,
    outcome: str | None = None,
    seat: int | None = None,
    *,
    column: str | None = None,
    per: str | None = None,
    rows: int = 1,
    **settings: Any,
) -> Comparison:
    """Compare two Results, or two variants, on the rate of winning or of an outcome, or on the mean of a `column`.

    Variants are simulated with `settings` (bots, games, seed, …) on paired seeds. Results are paired when
    their seeds are the same. In a table of several comparisons, give its number of `rows`: the intervals widen
    so that the chance of any false verdict in the whole table stays within 5% (Bonferroni).
    """
    if column is None and per is not None:
        raise StationError('`per` goes with a column, as in column="choices", per="turns".')
    if column is not None and (outcome is not None or seat is not None):
        raise StationError("Compare either an outcome and a seat, or a column, not both.")
    confidence = 1 - (1 - CONFIDENCE) / check_whole(rows, "rows", 1, 10_000)
    a, b = _results(a, b, settings)

    def estimate(results: Results, level: float = CONFIDENCE) -> Estimate:
        return results.rate(outcome, seat, level) if column is None else results.mean(column, per, level)

    def by_game(results: Results) -> np.ndarray:
        if column is None:
            return results._shares(outcome, seat)
        return results.column(column) if per is None else results._ratios(column, per)

    each = estimate(a), estimate(b)
    if a.seed == b.seed:
        games = min(a.games, b.games)
        difference = paired_gap(by_game(b)[:games] - by_game(a)[:games], column is None, confidence)
    else:
        difference = independent_gap(estimate(a, confidence), estimate(b, confidence))
    if column is None:
        word = outcome or (a.win if a.win == b.win else WON)
        what = f"{str(word).capitalize()}, {'all seats' if seat is None else player(seat)}"
    else:
        what = f"Mean {column}{f' per {per}' if per else ''}".replace("_", " ")
    return Comparison(what, *each, difference, a.seed == b.seed, confidence, verdict_on(difference, a, b))


def verdict_on(difference: Estimate, a: Results, b: Results) -> str | None:
    if not (a.complete and b.complete):
        return None
    return TOO_CLOSE if 0 in difference else "higher" if difference.value > 0 else "lower"


def _results(a: Any, b: Any, settings: dict[str, Any]) -> tuple[Results, Results]:
    """Both sides as Results. A variant is played as the other side was, unless the settings say otherwise."""
    done = [side for side in (a, b) if isinstance(side, Results)]
    if len(done) == 2 and settings:
        raise StationError(f"These games are played already, so `{next(iter(settings))}` can change nothing.")
    if done:
        bots = done[0]._plan.bots
        settings = {"bots": bots if len(set(done[0].bots)) > 1 else bots[0], "games": done[0].planned} | settings
    if settings.get("seed") is None:
        settings = settings | {"seed": done[0].seed if done else read_seed(None)}
    a, b = (side if isinstance(side, Results) else simulate(side, **settings) for side in (a, b))
    return a, b


def paired_gap(gaps: np.ndarray, is_rate: bool, confidence: float) -> Estimate:
    """From the game-by-game differences. For rates, one made-up game at each extreme keeps it honest."""
    if not is_rate:
        return array_estimate(gaps, confidence)
    n, mean = len(gaps), float(gaps.mean())
    centre = mean * n / (n + 2)
    padded = mean_estimate(n + 2, centre, (float((gaps**2).sum()) + 2) / (n + 2) - centre**2, confidence)
    return Estimate(mean, max(min(padded.low, mean), -1.0), min(max(padded.high, mean), 1.0), n)


def independent_gap(a: Estimate, b: Estimate) -> Estimate:
    """Newcombe's interval, which joins the two sides' own."""
    gap = b.value - a.value
    below, above = math.hypot(b.value - b.low, a.high - a.value), math.hypot(b.high - b.value, a.value - a.low)
    return Estimate(gap, gap - below, gap + above, min(a.n, b.n), a.is_rate)
