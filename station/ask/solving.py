"""A question's exact answer."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import isqrt
from random import Random

from station.ask.cases import MOST_EFFORT, Cases, effort_of
from station.ask.conditions import Condition, all_hold
from station.ask.number_tests import Number
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.repeats import MOST_TIMES, Judged, Repeat, endless_ways, ways_in_times, ways_to_wait
from station.ask.trying import hits_among, one_go, piles_of
from station.chance.draws import LONGEST_TOTAL
from station.errors import StationError

MOST_TRIES, MOST_DRAWN = 10_000, 1_000_000  # In looking for something that cannot be counted.
UNSEEN = Fraction(1, 1_000)  # An endless distribution is listed until less than this is left.


class Solution:
    """`once` has the cases of one go. `tally` has the ways of a whole trial, and is empty if they are too many.

    In an endless wait, the last piles of the tally also hold the ways of all longer waits.
    """

    def __init__(self, question: ChanceQuestion, once: Cases | None = None) -> None:
        self.question, self.once = question, once or Cases(question)
        if question.given:
            self._check_possible(question.given, "Change what is given.")
        self.tally = self._repeated(question.repeat) if question.repeat else self.once.tally

    @property
    def is_exact(self) -> bool:
        """If not, only a simulation can give an answer."""
        return bool(self.tally)

    @property
    def is_endless(self) -> bool:
        return bool(self.question.repeat and self.question.repeat.is_endless)

    @cached_property
    def chance_once(self) -> Fraction | None:
        """The event's chance in one go, before any repeat."""
        return Fraction(*hits_among(self.once.tally)) if self.once.tally else None

    @cached_property
    def chance(self) -> Fraction | None:
        return Fraction(*hits_among(self.tally)) if self.tally else None

    @cached_property
    def distribution(self) -> dict[Number, Fraction]:
        """The chance of each pile, from the lowest, given what is given. An endless one stops short."""
        piles, (_, fitting) = piles_of(self.tally), hits_among(self.tally)
        repeat, p = self.question.repeat, self.chance_once
        if not (repeat and repeat.is_endless and piles and p):
            return {pile: Fraction(ways, fitting) for pile, ways in piles.items()}
        chances, left, given = dict[Number, Fraction](), Fraction(1), Fraction(fitting, self.tally.total())
        for tries in range(1, min(MOST_TIMES, LONGEST_TOTAL // p.denominator.bit_length()) + 1):
            if repeat.judge(tries).counts:
                chances[tries] = left * p / given
            if (left := left * (1 - p)) < UNSEEN * given:
                break
        return chances

    @cached_property
    def mean(self) -> Fraction:
        """Of the piles, in one trial of an exact question."""
        return 1 / self.chance_once if self.is_endless and self.chance_once else self._average(1)

    @cached_property
    def variance(self) -> Fraction:
        return self.mean * (self.mean - 1) if self.is_endless else self._average(2) - self.mean**2

    @cached_property
    def answer(self) -> Fraction | None:
        """The one number that is asked for. None if it is too large to count, or if a whole distribution is wanted."""
        ask, tries = self.question.ask, self.question.tries
        if self.chance is None or ask == "distribution":
            return None
        if ask in ("chance", "how_many"):
            return self.chance * (tries if ask == "how_many" else 1)
        return self.mean * tries if ask == "mean" else self.variance if ask == "variance" else root(self.variance)

    def _average(self, power: int) -> Fraction:
        piles = piles_of(self.tally)
        return Fraction(sum(pile**power * ways for pile, ways in piles.items())) / sum(piles.values())

    def _repeated(self, repeat: Repeat) -> Counter[Judged]:
        question, p = self.question, self.chance_once
        if repeat.until:
            self._check_possible(question.event, "Wait for something else.")
        if p is None:
            return Counter()
        if repeat.keep_out:
            size = question.stages[0].source.size
            ways = ways_to_wait(int(p * size), size)
        elif repeat.until:
            ways = endless_ways(p, [] if question.ask in SUMMARIES else [*filter(None, (repeat.test, repeat.given))])
        else:
            ways = ways_in_times(p, repeat.times)
        tally = Counter({repeat.judge(number): each for number, each in (ways or {}).items() if each})
        if tally and not any(judged.counts for judged in tally):
            raise StationError(f"It cannot be that {question.given_words}. Change what is given.")
        return tally

    def _check_possible(self, conditions: list[Condition], cure: str) -> None:
        """Refuse what cannot happen. If even it alone is too large to count, some trial must fit it."""
        question = self.question
        words, cases = question.words(conditions), self.once
        if not cases.ways:
            cases = Cases(question.changed(event=conditions, given=[], repeat=None, ask="chance"))
        rng = Random(0)  # So the same question always has the same verdict.
        tries = min(MOST_TRIES, MOST_DRAWN // question.scopes[0].most, MOST_EFFORT // effort_of(cases.question))
        goes = cases.ways or (one_go(question, rng) for _ in range(tries))
        if any(all_hold(conditions, hands, question.scopes) for hands in goes):
            return
        if cases.ways:
            raise StationError(f"It cannot be that {words}. {cure}")
        raise StationError(
            f"In {tries:,} trials it never happened that {words}. It cannot happen, or it is too rare to "
            f"simulate. {cure}"
        )


def root(square: Fraction) -> Fraction:
    """A square root: exact if it can be, and else right to 30 decimal places."""
    top, bottom = map(isqrt, square.as_integer_ratio())
    if Fraction(top, bottom) ** 2 == square:
        return Fraction(top, bottom)
    return Fraction(isqrt(int(square * 10**60)), 10**30)
