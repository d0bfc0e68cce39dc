"""A hint for any question, which gives no figure away."""

from station.ask.solving import Solution


def hint_for(solution: Solution) -> str:
    return f"List what can happen. {solution.question.action}"
