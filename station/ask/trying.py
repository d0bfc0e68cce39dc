"""A question tried for real: items are drawn from the whole source, and nothing is counted together."""

import random
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from station.ask.number_tests import Number
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.repeats import Judged
from station.ask.stages import Hands, draw_after
from station.chance.draws import draw_hand
from station.chance.estimates import Estimate, tally_estimate, wilson
from station.errors import TooLargeError

RECENT = 4
LONGEST_WAIT = 20_000


class TrialRun(NamedTuple):
    """Each go of the stages in one trial, with whether the event happened in it, and the verdict on them all."""

    goes: list[tuple[Hands, bool]]
    judged: Judged


class QuestionTrials:
    """`tally` counts the trials by what the question made of them, and `recent` has the last few, newest first."""

    def __init__(self, question: ChanceQuestion, rng: random.Random) -> None:
        self.question, self._rng = question, rng
        self.tally: Counter[Judged] = Counter()
        self.recent: deque[TrialRun] = deque(maxlen=RECENT)
        self.drawn = 0  # Items so far, which says how much work the trials have been.
        self._steps = self._trials()

    def run(self, trials: int = 1) -> None:
        for _ in range(trials):
            while not self.step():
                pass

    def step(self) -> bool:
        """One go of the stages, so that a page can pause in a long trial. True if that finishes a trial.

        Once a wait has been too long there are no more trials, for they would be only those that are short.
        """
        trial = next(self._steps, False)
        if trial is False:
            raise TooLargeError(f"It had not happened after {LONGEST_WAIT:,} tries, so it is too rare to simulate.")
        if isinstance(trial, TrialRun):
            self.tally[trial.judged] += 1
            self.recent.appendleft(trial)
        return trial is not None

    @property
    def estimate(self) -> Estimate | None:
        """Of what is asked; for a whole distribution, of its mean. None until enough trials fit what is given."""
        ask, (hits, fitting) = self.question.ask, hits_among(self.tally)
        if fitting < (2 if ask in SUMMARIES else 1):
            return None
        if ask in ("chance", "how_many"):
            rate = wilson(hits, fitting)
            return rate if ask == "chance" else _scaled(rate, self.question.tries)
        piles = Counter[float]()
        for pile, times in piles_of(self.tally).items():
            piles[float(pile)] += times
        mean = tally_estimate(piles)
        if ask in ("mean", "distribution"):
            return _scaled(mean, self.question.tries if ask == "mean" else 1)
        squares = Counter[float]()
        for value, times in piles.items():
            squares[(value - mean.value) ** 2] += times
        spread = _scaled(tally_estimate(squares), fitting / (fitting - 1))
        power = 1 if ask == "variance" else 0.5
        value, low, high = (max(0, each) ** power for each in (spread.value, spread.low, spread.high))
        return replace(spread, value=value, low=low, high=high)

    def _trials(self) -> Iterator[TrialRun | None]:
        """For each go, the trial that it finishes, or None. It ends if a wait is too long."""
        question, repeat = self.question, self.question.repeat
        while True:
            goes = []
            for hands in self._goes():
                self.drawn += sum(map(len, hands))
                judged = question.judge(hands)
                goes.append((hands, judged.happens))
                if not repeat or (judged.happens if repeat.until else len(goes) == repeat.times):
                    break
                if len(goes) == LONGEST_WAIT:
                    return
                yield None
            if repeat:
                judged = repeat.judge(len(goes) if repeat.until else sum(happens for _, happens in goes))
            yield TrialRun(goes, judged)

    def _goes(self) -> Iterator[Hands]:
        keep_out = self.question.repeat and self.question.repeat.keep_out
        left = dict(self.question.stages[0].source.counts) if keep_out else {}
        while True:
            if keep_out:
                hand = draw_hand(left, 1, True, self._rng)
                left[hand[0]] -= 1
                yield (hand,)
            else:
                yield one_go(self.question, self._rng)


def one_go(question: ChanceQuestion, rng: random.Random) -> Hands:
    hands: Hands = ()
    for _ in question.stages:
        draw = draw_after(question.scopes, hands)
        hands += (draw_hand(draw.source.counts, draw.draws, draw.put_back, rng) if draw else (),)
    return hands


def hits_among(tally: Counter[Judged]) -> tuple[int, int]:
    """Of the ways or the trials that fit what is given: those in which the event happens, and all of them."""
    fitting = {judged: number for judged, number in tally.items() if judged.counts}
    return sum(number for judged, number in fitting.items() if judged.happens), sum(fitting.values())


def piles_of(tally: Counter[Judged]) -> dict[Number, int]:
    """The ways or the trials that fit what is given, by their piles, from the lowest."""
    piles = Counter[Number]()
    for judged, number in tally.items():
        if judged.counts:
            piles[judged.pile] += number
    return dict(sorted(piles.items()))


def _scaled(estimate: Estimate, times: float) -> Estimate:
    return Estimate(estimate.value * times, estimate.low * times, estimate.high * times, estimate.n, is_rate=False)
