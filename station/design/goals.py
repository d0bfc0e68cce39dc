"""What a designer wants: a range for a figure of the report, when certain bots play."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from station.analysis.figures import PERCENT, Figure, find_figure, lineup
from station.analysis.plan import Trial, built_in_name, fill_seats
from station.chance.estimates import Estimate
from station.core.bots import Bots, bot_name, seat_bots
from station.core.variant import Variant
from station.errors import StationError, quote

MET, NOT_MET, UNSURE = "met", "not met", "too close to call"
MOST_GOALS = 30
LARGEST = 1e9
POINTS_STEP, RATIO_STEP = 0.05, 0.15  # What a designer would notice in a share, and in an average.


class Goal(NamedTuple):
    """With both ends open it asks for nothing, and only has its figure measured."""

    figure: Figure
    bots: tuple[Any, ...]  # By seat.
    low: float = -math.inf
    high: float = math.inf

    def asked_of(self, variant: Variant, games: int, seed: int) -> tuple[Figure, Trial]:
        """This figure, and the games that would measure it for a design."""
        return self.figure, Trial(variant, fill_seats(self.bots, variant.players), games, seed)

    def applies_to(self, variant: Variant) -> bool:
        """A design with fewer players may lack the seat that this is about."""
        return self.figure.suits(variant)

    def verdict(self, estimate: Estimate) -> str:
        """It is met only if the whole interval is in the range."""
        if not self.low <= estimate.value <= self.high:
            return NOT_MET
        return MET if self.low <= estimate.low and estimate.high <= self.high else UNSURE

    def shortfall(self, estimate: Estimate, doubt: float = 0) -> float:
        """How far the figure is from the range, in steps that a designer would notice. It is 0 inside.

        A `doubt` of 1 takes the worse end of the interval, and -1 the better.
        """
        reach = abs(doubt) * (estimate.value - estimate.low), abs(doubt) * (estimate.high - estimate.value)
        ends = estimate.value - reach[0], estimate.value + reach[1]
        bottom, top = ends if doubt >= 0 else ends[::-1]
        gap, end, value = max((self.low - bottom, self.low, bottom), (top - self.high, self.high, top))
        if gap <= 0 or self.figure.unit:
            return max(gap, 0) / min(POINTS_STEP, (self.high - self.low) / 2)
        end, value = (min(max(each, 0), LARGEST) + 0.3 for each in (end, value))  # So that 0 has a ratio too.
        return max(abs(math.log(value / end)), 1e-9) / min(RATIO_STEP, (self.high - self.low) / 2 / end)

    @property
    def is_set(self) -> bool:
        return math.isfinite(self.low) or math.isfinite(self.high)

    @property
    def lineup(self) -> str:
        return lineup([bot_name(bot) for bot in self.bots])

    @property
    def wish(self) -> str:
        """The range in words: "45% to 55%", "at most 5 points"."""
        unit = self.figure.unit
        low, high = (f"{end * (100 if unit else 1):,.6g}".replace("-", "−") for end in (self.low, self.high))
        if self.low == -math.inf:
            return f"at most {high}{unit}" if self.is_set else ""
        if self.high == math.inf:
            return f"at least {low}{unit}"
        return f"{low}% to {high}%" if unit == PERCENT else f"{low} to {high}{unit}"


def read_lineup(variant: Variant, bots: Bots) -> tuple[Any, ...]:
    """A bot for each seat: built-in ones by name. Text may have commas between the seats."""
    seated = seat_bots(variant, bots.split(",") if isinstance(bots, str) and "," in bots else bots)
    return tuple(built_in_name(variant, bot) or bot for bot in seated)


def read_goals(
    variant: Variant, wishes: Mapping[str, Any], lineups: Sequence[tuple[Any, ...]], others: Sequence[Variant] = ()
) -> list[Goal]:
    """From {"wins": (0.45, 0.55)}. Each applies to all the line-ups, unless it names its own: "wins@helper".

    `others` are games that the variant may be turned into.
    """
    if not isinstance(wishes, Mapping) or not wishes:
        raise StationError('Give at least one goal, such as {"wins": (0.45, 0.55)}.')
    goals: dict[tuple[str, tuple[Any, ...]], Goal] = {}
    for name, ends in wishes.items():
        key, at, own = str(name).partition("@")
        figure = find_figure(variant, key, *others)
        for bots in [read_lineup(variant, own)] if at else dict.fromkeys(lineups):
            goal = Goal(figure, bots, *_read_range(figure, ends))
            if goals.setdefault((figure.key, bots), goal) is not goal:
                raise StationError(f"{figure.title} has two goals for {goal.lineup}. Give it one range.")
    if len(goals) > MOST_GOALS:
        raise StationError(f"That is {len(goals)} goals, over all the line-ups. Keep to {MOST_GOALS}.")
    return list(goals.values())


def _read_range(figure: Figure, ends: Any) -> tuple[float, float]:
    name = f"The goal for “{figure.title}”"
    if isinstance(ends, str) or not isinstance(ends, Sequence) or len(ends) != 2:
        raise StationError(f"{name} needs a lowest and a highest value, not {quote(ends)}. Either may be None.")
    low, high = (_read_end(figure, end, usual) for end, usual in zip(ends, (-math.inf, math.inf), strict=True))
    if (low, high) == (-math.inf, math.inf):
        raise StationError(f"{name} needs a lowest value, a highest or both.")
    if low >= high:
        cure = "No estimate is exact, so leave it some room." if low == high else "Put the lower value first."
        raise StationError(f"{name} goes from {quote(ends[0])} to {quote(ends[1])}. {cure}")
    return low, high


def _read_end(figure: Figure, end: Any, usual: float) -> float:
    """A number, or text such as "0.45" or "45%"."""
    text = "" if end is None or end == usual else str(end).strip().replace("−", "-")
    if not text:
        return usual
    name, in_percent = f"The goal for “{figure.title}”", text.endswith("%")
    try:
        number = float(text.removesuffix("%")) if isinstance(end, str | bool) else float(end)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not abs(number) < LARGEST:
        raise StationError(f"{name}: {quote(end)} is not a usable number. Write one such as 15 or 0.45.")
    if in_percent and not figure.unit:
        raise StationError(f"{name}: this is a count, so leave the % out of {quote(end)}.")
    if figure.unit and abs(number) > (100 if in_percent else 1):
        cure = "Keep within 100%." if in_percent or abs(number) > 100 else f"Write {number / 100:g} or {number:g}%."
        raise StationError(f"{name}: this is a share of the games, so {quote(end)} is too much. {cure}")
    return number / 100 if in_percent else number
