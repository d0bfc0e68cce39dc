"""A question's working in plain sentences, for feedback and for a printed key."""

from station.ask.solving import Solution


def working_in_words(solution: Solution) -> str:
    return f"Go through the {len(solution.once.ways)} cases."
