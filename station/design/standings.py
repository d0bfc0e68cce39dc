"""How the designs of a search stand: which meet the goals, which come near, and which deserve more games."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from station.analysis.figures import figures
from station.chance.estimates import Estimate
from station.core.variant import Variant
from station.design.goals import Goal
from station.design.space import Edits

SHORT_LIST = 4
LEADERS, RESERVE = 5, 200  # For each number of changes.
PRICE = 0.08  # Of one more change, as a shortfall.
LONGER = 1.25  # With no goal on the length, making games so much longer counts as one more change.
# Doubts, in margins of the 95% interval. The last is over 1, since whatever comes first in a search has been lucky.
HOPED, FEARED, WORST = -0.5, 0.8, 1.4


class Showing(NamedTuple):
    """By a design's longest run: its shortfall from the goals, from what may be hoped to the worst."""

    games: int
    changes: int
    hoped: float
    likely: float
    feared: float
    worst: float


def shortfall(goals: Iterable[Goal], estimates: Iterable[Estimate], doubt: float = 0) -> float:
    """Logarithms keep a goal that is out of reach from drowning the others."""
    return sum(math.log1p(goal.shortfall(estimate, doubt)) for goal, estimate in zip(goals, estimates, strict=True))


class Standings(dict[Edits, Showing]):
    def __init__(self, variant: Variant, goals: Sequence[Goal]) -> None:
        self._watches_length = all(goal.figure.key != "turns" for goal in goals)
        self.measured = [*goals, Goal(figures(variant)["turns"], goals[0].bots)] if self._watches_length else goals
        self.enough_games = 0  # With fewer, no design counts as meeting the goals.
        self.met: list[Edits] = []  # The short list of those that do, from the fewest and smallest changes.
        self._leaders: dict[int, list[Edits]] = {}  # By number of changes, the best of those that do not.
        self._reserve: list[Edits] = []
        self._start: Sequence[Estimate] = ()

    def note_start(self, games: int, estimates: Sequence[Estimate], is_sound: bool) -> None:
        self._start = estimates
        if is_sound:
            self.note(games, {(): estimates})

    def start_is_clear_at(self, games: int) -> bool:
        """Whether so few games would show that the variant, as it is, misses a goal."""
        return shortfall(self.measured, self._start, -math.sqrt(self._start[0].n / games)) > 0

    def note(self, games: int, found: Mapping[Edits, Sequence[Estimate]]) -> None:
        for design, estimates in found.items():
            if design not in self or games >= self[design].games:
                shortfalls = (shortfall(self.measured, estimates, doubt) for doubt in (HOPED, 0, FEARED, WORST))
                self[design] = Showing(games, len(design) + self._lengthening(estimates), *shortfalls)
        met = sorted(filter(self._meets, dict.fromkeys([*self.met, *found])), key=self._cost)
        self.met = [()] if () in met else distinct(met)
        self._choose_leaders(found)

    def doubt(self, outrun: Sequence[Edits]) -> None:
        """These looked promising, but so did better ones. One lucky seed flatters all that play on it."""
        for design in outrun:
            self[design] = self[design]._replace(likely=self[design].worst, feared=self[design].worst)
        self._choose_leaders(())

    def _choose_leaders(self, newcomers: Iterable[Edits]) -> None:
        """Those that were passed over stay in reserve, as more games may show that a leader was only lucky."""
        known = sorted(dict.fromkeys([*self._reserve, *newcomers]), key=lambda design: self[design].feared)
        self._leaders = {}
        for design in known:
            if not self._meets(design):
                self._leaders.setdefault(self[design].changes, []).append(design)
        self._reserve = [design for best in self._leaders.values() for design in best[:RESERVE]]

    def _lengthening(self, estimates: Sequence[Estimate]) -> int:
        ratio = estimates[-1].low / max(self._start[-1].value, 1) if self._watches_length else 1
        return int(math.log(max(ratio, 1), LONGER))

    def _meets(self, design: Edits) -> bool:
        return self[design].worst == 0 and self[design].games >= self.enough_games

    def _cost(self, design: Edits) -> tuple[int, float]:
        """Fewer changes come first, and then smaller ones."""
        return self[design].changes if design in self else len(design), sum(edit.size for edit in design)

    def merit(self, design: Edits) -> tuple[float, ...]:
        """Less is better."""
        return self[design].likely + PRICE * self[design].changes, *self._cost(design)

    def is_promising(self, design: Edits) -> bool:
        """Whether more games could show that it meets the goals, or comes nearer than any with so few changes."""
        if design not in self or self._meets(design):
            return False
        own = self[design]
        rivals = [self[best[0]].likely for changes, best in self._leaders.items() if changes <= own.changes]
        return own.hoped == 0 or (own.hoped < min(rivals) and own.worst > 1.6 * own.likely)

    def undecided(self) -> list[Edits]:
        return sorted(filter(self.is_promising, self), key=self.merit)

    def could_join(self, design: Edits) -> bool:
        """Whether it would be on the short list, if it met the goals."""
        if not self.met:
            return True
        limit = self._cost(self.met[-1]) if len(self.met) == SHORT_LIST else (math.inf, 0)
        cheaper = [met for met in self.met if self._cost(met) <= self._cost(design)]
        near_enough = len(design) <= self[self.met[0]].changes + 1
        return near_enough and self._cost(design) < limit and not any(_covers(design, met) for met in cheaper)

    def leaders(self) -> list[Edits]:
        """The best few for each number of changes, no two of them changing the same parts."""
        most = self[self.met[0]].changes if self.met else math.inf
        return [
            design for changes, best in self._leaders.items() if changes <= most for design in distinct(best, LEADERS)
        ]

    def best_singles(self) -> list[Edits]:
        return self._leaders.get(1, [])[: LEADERS + 1]

    def finalists(self) -> list[Edits]:
        """Those that meet the goals, and then the nearest."""
        nearest = sorted(self, key=lambda design: self[design].worst + PRICE * self[design].changes)
        return self.met if self.met == [()] else distinct([*self.met, *nearest])

    def trimmed(self, design: Edits) -> Edits:
        """The design without any change that seems to add nothing."""
        tested = [each for each in one_fewer(design) if each in self and self[each].games >= self.enough_games]
        as_good = [each for each in tested if self[each].likely <= self[design].likely + PRICE]
        return self.trimmed(min(as_good, key=self.merit)) if as_good else design


def one_fewer(design: Edits) -> list[Edits]:
    return [tuple(other for other in design if other != edit) for edit in design]


def _covers(design: Edits, other: Edits) -> bool:
    """Whether it changes every part that the other does."""
    return {edit.part for edit in design} >= {edit.part for edit in other}


def distinct(designs: Iterable[Edits], most: int = SHORT_LIST) -> list[Edits]:
    """The first few, without any that only adds to an earlier one or gives its parts other values."""
    chosen: list[Edits] = []
    for design in designs:
        if len(chosen) < most and design not in chosen and not any(_covers(design, e) for e in chosen if e):
            chosen.append(design)
    return chosen
