"""A question tried for real: items are drawn from the whole source, and nothing is counted together."""

import random
from collections import Counter, deque

from station.ask.question import ChanceQuestion, Judged
from station.ask.solving import Items, hits_among
from station.chance.draws import draw_hand
from station.chance.estimates import Estimate, wilson

RECENT = 4


class QuestionTrials:
    """`tally` counts the trials by what the question made of them, and `recent` has the last few, newest first."""

    def __init__(self, question: ChanceQuestion, rng: random.Random) -> None:
        self.question, self._rng = question, rng
        self.tally: Counter[Judged] = Counter()
        self.recent: deque[tuple[Items, Judged]] = deque(maxlen=RECENT)

    def run(self, trials: int = 1) -> None:
        question = self.question
        for _ in range(trials):
            hand = draw_hand(question.source.counts, question.draws, question.put_back, self._rng)
            judged = question.judge(hand)
            self.tally[judged] += 1
            self.recent.appendleft((hand, judged))

    @property
    def estimate(self) -> Estimate | None:
        """None until a trial has fitted what is given."""
        hits, fitting = hits_among(self.tally)
        return wilson(hits, fitting) if fitting else None
