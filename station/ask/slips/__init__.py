"""What the usual mistakes would give, worked out for any question."""

from contextlib import suppress
from fractions import Fraction

from station.ask.answers import are_apart
from station.ask.question import ChanceQuestion
from station.ask.slips.averages import average_slips
from station.ask.slips.combining import combining_slips
from station.ask.slips.drawing import drawing_slips
from station.ask.slips.events import event_slips
from station.ask.slips.given import given_slips
from station.ask.slips.kinds import ADDING, KINDS, FoundSlip
from station.ask.slips.repeating import repeating_slips
from station.ask.slips.reworking import Reworking
from station.ask.solving import Solution
from station.errors import StationError

__all__ = ["KINDS", "FoundSlip", "slips_for"]

MOST_SLIPS = 6
FINDERS = (given_slips, drawing_slips, combining_slips, repeating_slips, event_slips, average_slips)


def slips_for(solution: Solution) -> list[FoundSlip]:
    """The most telling slips that a marker can tell from the answer, and from each other."""
    if solution.answer is None:
        return []
    kept: list[FoundSlip] = []
    for slip in every_slip(solution):
        taken = [solution.answer, *(each.value for each in kept)]
        if len(kept) < MOST_SLIPS and all(are_apart(slip.value, value) for value in taken):
            kept.append(slip)
    return kept


def every_slip(solution: Solution) -> list[FoundSlip]:
    """In the order of the `KINDS`, however near to each other they are."""
    work, order = Reworking(solution), list(KINDS)
    found = []
    for finder in FINDERS:
        with suppress(StationError):  # A changed part may pass a limit, as two huge bags do when they are made one.
            for kind, value, why in finder(work):
                if value is not None:
                    found.append(FoundSlip(value, why, kind))
    believable = [slip for slip in found if _is_believable(slip, solution.question)]
    return sorted(believable, key=lambda slip: order.index(slip.kind))


def _is_believable(slip: FoundSlip, question: ChanceQuestion) -> bool:
    """Would anyone hand it in?"""
    if question.ask not in ("chance", "how_many"):
        return question.ask == "mean" or slip.value > 0
    certain = Fraction(question.tries if question.ask == "how_many" else 1)
    return slip.value > 0 and (slip.value < certain or slip.kind in ADDING)
