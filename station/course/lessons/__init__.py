"""The built-in lessons. Each has a module: its plan, its predictions, its practice and the sums behind them."""

from collections.abc import Mapping

from station.course.lesson_plan import LessonPlan
from station.course.lessons import bag, candy, claims, given, lifetimes, luck, pairs, pawns, samples
from station.errors import StationError, quote

PLANS = {each.PLAN.number: each.PLAN for each in (bag, pairs, given, lifetimes, samples, candy, pawns, claims, luck)}
LESSONS = range(1, len(PLANS) + 1)


def plan(lesson: int | str, among: Mapping[int, LessonPlan] = PLANS) -> LessonPlan:
    """A lesson's plan, from its number or its notebook's name."""
    name = str(lesson).strip().lower().removesuffix(".ipynb").removeprefix("lesson").lstrip("-_ ")
    if name not in map(str, among):
        own = "".join(f", or {number}" for number in among if number not in LESSONS)
        raise StationError(f"There is no lesson {quote(lesson)}. Give a number from 1 to {LESSONS[-1]}{own}.")
    return among[int(name)]
