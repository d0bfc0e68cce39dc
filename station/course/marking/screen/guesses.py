"""What a class predicted in one lesson, as charts beside the truth."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from statistics import median
from typing import Any, NamedTuple

from station.course.lesson_plan import LessonPlan
from station.course.marking.book import Book
from station.course.marking.marks import guesses_at
from station.course.predictions import Prediction
from station.course.setups import in_words, plans_of
from station.course.work import SetupWork, Work
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.words import how_many, percent

CHART_SIZE = (440, 200)


class GuessChart(NamedTuple):
    prediction: Prediction
    told: str  # With no guesses, this and the picture are empty.
    svg: str
    hands: list[list[int]]  # Each show of hands.


class GuessGroup(NamedTuple):
    remark: str  # For any set-up but the lesson's own.
    charts: list[GuessChart]


def guess_groups(book: Book, lesson: int) -> Iterator[GuessGroup]:
    """The lesson's own set-up, and then each other that anyone predicted for."""
    plan, others = book.plan(lesson), book.other_setups(lesson)
    works = [each.work for each in book.students(lesson)]
    if not others or any(work.guessed for work in works):
        yield GuessGroup("", [_chart(each, works) for each in plan.predictions])
    for group, its_plan in zip(others, plans_of([group[0] for group in others], plan), strict=True):
        yield _other_group(group, plan, its_plan)


def _other_group(group: list[SetupWork], plan: LessonPlan, its_plan: LessonPlan | None) -> GuessGroup:
    remark = f"{how_many(len(group), 'student')} predicted for another set-up ({in_words(group[0].setup, plan)})."
    if its_plan:
        return GuessGroup(remark, [_chart(each, group) for each in its_plan.predictions])
    cure = "Those guesses are in the workbook. To see them beside their truth, change the lesson back."
    return GuessGroup(f"{remark} {cure}", [])


def _chart(prediction: Prediction, works: Sequence[Work | SetupWork]) -> GuessChart:
    hands = [shown for work in works if (shown := work.hands.get(prediction.name))]
    guesses: list[Any] = guesses_at(prediction, works)
    if not guesses:
        return GuessChart(prediction, "", "", hands)
    if prediction.choices:
        plot = choices_plot(prediction, guesses)
        said = "; ".join(f"{choice}: {guesses.count(choice)}" for choice in prediction.choices)
    else:
        plot, said = chances_plot(prediction, guesses), f"The middle guess was {percent(median(guesses))}"
    truth = prediction.why if prediction.truth is None else f"The truth: {prediction.key}"
    told = f"{said}. {truth}"
    return GuessChart(prediction, told, plot.scene(*CHART_SIZE).to_svg(told), hands)


def choices_plot(prediction: Prediction, guesses: list[Any]) -> Plot:
    plot = Plot.of_names("", prediction.choices, Axis("Students", 0, whole=True))
    for place, choice in enumerate(prediction.choices):
        count, true = guesses.count(choice), choice == prediction.truth
        plot.bars({place: count}, 0.7, pale=not true)
        plot.note(count, place, f"{count} ← true" if true else str(count), align="start")
    return plot


def chances_plot(prediction: Prediction, guesses: list[Any]) -> Plot:
    near = (list(pile) for _, pile in groupby(sorted(guesses), key=lambda guess: round(guess * 50)))
    piles = {float(median(pile)): len(pile) for pile in near}
    students = Axis("Students", 0.3, max(4, *piles.values()) + 0.7, whole=True)
    plot = Plot(Axis("", -0.03, 1.03, percent=True), students)
    if isinstance(prediction.truth, Fraction):
        plot.rule(f"the truth, {prediction.key}", x=float(prediction.truth), paint=palette.WARM)
    plot.dots(
        [(place, n + 1) for place, count in piles.items() for n in range(count)], palette.ACCENT, "a guess", radius=7
    )
    return plot
