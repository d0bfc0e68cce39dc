"""Problem sets: a teacher's own problems as data, which is done, handed in, marked and printed as a lesson is."""

from station.course.sets.ask_problem import AskProblem
from station.course.sets.problem_set import Problem, ProblemSet, new_id, shipped_sets
from station.course.sets.problems import ChoiceProblem, OwnSlip, TypedProblem, WrittenProblem

__all__ = [
    "AskProblem",
    "ChoiceProblem",
    "OwnSlip",
    "Problem",
    "ProblemSet",
    "TypedProblem",
    "WrittenProblem",
    "new_id",
    "shipped_sets",
]
