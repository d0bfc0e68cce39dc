"""A question's working in plain sentences, for feedback and for a printed key."""

from station.ask.solving import Solution
from station.ask.working.offered import workings
from station.ask.working.parts import WorkedStep

SIMULATED = "There are too many cases to count, so try it many times and see what happens."


def working_in_words(solution: Solution) -> str:
    """The steps of the working that suits it best."""
    best = next(workings(solution), None)
    return " ".join(str(line) for line in best.lines if isinstance(line, WorkedStep)) if best else SIMULATED
