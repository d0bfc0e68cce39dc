"""The workings that suit a question."""

from station.ask.solving import Solution
from station.ask.trying import hits_among
from station.chance.showing import COUNTABLE


def ways_counted(solution: Solution) -> tuple[int, int] | None:
    """The chance as so many of so many equally likely ways. None if there are no such ways, or too many to count."""
    if not solution.is_exact or solution.question.repeat or not solution.once.equally_likely:
        return None
    top, bottom = hits_among(solution.tally)
    return (top, bottom) if bottom < COUNTABLE else None
