"""A question, changed as a mistake would change it, and solved again."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from station.ask.cases import Cases
from station.ask.conditions import Condition
from station.ask.number_tests import NumberTest
from station.ask.solving import Solution
from station.ask.stages import Hands
from station.errors import StationError

# A set is marked for many class codes, in a browser. So a large question has fewer slips, and takes no longer.
MOST_CASES, MOST_SOLVED = 250, 16
FEW_DRAWS = 4  # With more than these, nobody draws a tree.


def is_at_least_one(test: NumberTest) -> bool:
    """However it is put."""
    spellings = [("at least", 1, False), ("more than", 0, False), ("exactly", 0, True), ("less than", 1, True)]
    return (test.how, test.number, test.negated) in spellings


class Reworking:
    """What every finder of slips works from. An answer is None if its question is too large, or makes no sense."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.question, self.once = solution, solution.question, solution.once
        self.draws = self.question.scopes[0].most
        self.solved = 0
        event = self.question.event
        self.only = event[0] if len(event) == 1 else None
        # Is it about the chance of an event in one go, with nothing given?
        self.is_plain = self.question.ask in ("chance", "how_many") and not (
            self.question.given or self.question.repeat
        )

    def solve(self, **changes: Any) -> Solution | None:
        if self.solved == MOST_SOLVED:
            return None
        self.solved += 1
        try:
            changed = self.question.changed(**changes)
            cases = Cases(changed, MOST_CASES)
            return Solution(changed, cases) if cases.ways else None
        except StationError:
            return None

    def answer_if(self, **changes: Any) -> Fraction | None:
        solution = self.solve(**changes)
        return solution.answer if solution else None

    def answer_if_stage(self, place: int, **changes: Any) -> Fraction | None:
        stages = list(self.question.stages)
        stages[place] = stages[place].changed(**changes)
        return self.answer_if(stages=stages)

    def chance_of(self, *event: Condition) -> Fraction | None:
        """In one go, with nothing given."""
        return self.answer_if(event=list(event), given=[], repeat=None, ask="chance")

    def scaled(self, chance: Fraction | None) -> Fraction | None:
        """What someone who finds this chance will answer."""
        return chance * self.question.tries if chance and self.question.ask == "how_many" else chance

    def that_is(self, words: str) -> str:
        start = "That is how many times to expect" if self.question.ask == "how_many" else "That is the chance"
        return f"{start} that {words}."

    @cached_property
    def wins(self) -> dict[Hands, Fraction]:
        """The chance of each case in which the event happens, if the cases are listed and are few."""
        if self.once.method != "listed" or len(self.once.ways) > MOST_CASES:
            return {}
        happening = (hands for hands in self.once.ways if self.question.judge(hands).happens)
        return {hands: Fraction(self.once.ways[hands], self.once.total) for hands in happening}

    @cached_property
    def wants_at_least_one(self) -> bool:
        """Of several draws."""
        only = self.only
        return bool(
            only and only.test == "count" and is_at_least_one(only) and self.question.scopes[only.stage].most > 1
        )
