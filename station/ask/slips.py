"""What the usual mistakes would give, worked out for any question."""

from fractions import Fraction
from typing import NamedTuple

from station.ask.solving import Solution


class FoundSlip(NamedTuple):
    value: Fraction
    why: str
    kind: str


def slips_for(solution: Solution) -> list[FoundSlip]:
    if solution.question.ask != "chance" or solution.chance in (None, Fraction(1, 2)):
        return []
    return [
        FoundSlip(1 - (solution.chance or Fraction(0)), "That is the chance that it does not happen.", "complement")
    ]
