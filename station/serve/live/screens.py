"""What the projector can show for a class's lesson, in the lesson's order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from station.core.loading import load
from station.course.catalogue import ListedLesson
from station.course.counts.fit import CLAIMS, EQUAL
from station.course.marking import Standing
from station.course.marking.marks import guesses_at
from station.course.pooled import Pooled
from station.course.predictions import Prediction
from station.drawing.axis import Axis, Scale
from station.errors import StationError
from station.live import asking, pooling
from station.live.live_class import LiveClass
from station.live.progress import is_finished, progress
from station.words import percent

JOIN, GAMES = "join", "games"  # They hold nothing back.
PILE = 5  # A guess joins the pile of the nearest 5%.
CLAIM_NAMES = {claim: "Equal shares" if claim == EQUAL else load(claim).name for claim in CLAIMS}


class Screen(NamedTuple):
    id: str
    title: str
    gather: Callable[[], dict[str, Any]] = dict  # What its template shows.
    question: str = ""  # What its answer is released under, if that is not just its id.

    @property
    def template(self) -> str:
        return "intervals" if self.id == pooling.INTERVALS else self.id.partition("/")[0]

    @property
    def answer(self) -> str:
        return "" if self.id in (JOIN, GAMES) else self.question or self.id

    @property
    def guesses(self) -> str:
        """What the students' guesses are released under, if it shows any."""
        return f"guesses/{self.answer}" if self.id.startswith("prediction/") else ""


def screens_of(group: LiveClass, has_tables: bool) -> dict[str, Screen]:
    screens = [Screen(JOIN, "How to join")]
    if group.settings.question:
        screens.append(Screen(asking.SCREEN, "Your question", partial(_asked, group), group.asked_answer))
    if lesson := group.lesson:
        screens += _for_a_lesson(group, lesson, group.book.students(group.settings.lesson))
    if has_tables:
        screens.append(Screen(GAMES, "Games at the tables", lambda: {"results": group.tables.results()}))
    return {screen.id: screen for screen in screens}


def _for_a_lesson(group: LiveClass, lesson: ListedLesson, standings: list[Standing]) -> Iterator[Screen]:
    if group.lessons.is_a_set(lesson.number):
        yield Screen("progress", "How it is going", partial(progress_of, group))
    for number, prediction in enumerate(lesson.plan.predictions, start=1):
        yield Screen(f"prediction/{prediction.name}", f"Prediction {number}", partial(_guesses, group, prediction))
    views: dict[str, list[Pooled]] = {}
    for figure in pooling.figures(lesson, standings):
        views.setdefault(figure.view, []).append(figure)
    for view, figures in views.items():
        for first in range(0, len(figures), 2):
            id, step = f"trials/{view}/{first}", lesson.step_with(view)
            title = f"{step.title if step else view}: pooled"
            if len(figures) > 2:
                title += f" ({first // 2 + 1})"
            yield Screen(id, title, partial(_trials, figures[first : first + 2], standings, group.is_released(id)))
    if lesson.step_with(pooling.MYSTERY):
        yield Screen(pooling.INTERVALS, "The mystery bag", lambda: {"intervals": pooling.intervals(standings)})
    if lesson.step_with(pooling.COUNTS):
        yield Screen("bag", "The class's bag", partial(_bag, standings, group.settings.claim))
    if lesson.plan.practice:
        slip = pooling.commonest_slip(standings)  # If it comes to be in another question, that answer stays back.
        yield Screen("slip", "The commonest slip", lambda: {"slip": slip}, f"slip/{slip.number if slip else 0}")


def progress_of(group: LiveClass) -> dict[str, Any]:
    standings = group.book.students(group.settings.lesson)
    problems = progress(group.plan(group.settings.lesson).questions(group.code), standings)
    return {"problems": problems, "finished": sum(map(is_finished, standings)), "students": len(standings)}


def _guesses(group: LiveClass, prediction: Prediction) -> dict[str, Any]:
    guesses = guesses_at(prediction, [each.work for each in group.book.students(group.settings.lesson)])
    return _piled(prediction, guesses) | {"key": prediction.key, "students": len(list(group.roster))}


def _asked(group: LiveClass) -> dict[str, Any]:
    solution = asking.solution_of(group.settings.question)
    truth, why = solution.chance, "This is the exact chance."
    if truth is None and group.is_released(group.asked_answer):
        rate = asking.simulated_from(group.settings.question)
        truth = Fraction(rate.value) if rate else None
        why = f"It is too large to count. Simulated: {rate or 'no trial fitted what is given'}."
    question = solution.question
    text = f"{question.full_action} {question.asking}"
    prediction = Prediction(name="asked", text=text, truth=truth, why=why)
    return _piled(prediction, group.all_guesses()) | {"key": percent(truth or 0), "students": group.roster.joined}


def _piled(prediction: Prediction, guesses: Sequence[Fraction | str]) -> dict[str, Any]:
    piles = Counter(
        each if isinstance(each, str) else PILE * int(each * 100 / PILE + Fraction(1, 2)) for each in guesses
    )
    places = prediction.choices or range(0, 101, PILE)
    return {"prediction": prediction, "count": len(guesses), "piles": {place: piles[place] for place in places}}


def _trials(figures: list[Pooled], standings: Sequence[Standing], released: bool) -> dict[str, Any]:
    """Two rates share a scale, so that they can be compared."""
    panels, values = [], {True: list[float](), False: list[float]()}
    for figure in figures:
        pool, exact = pooling.pool(figure, standings), figure.exact if released else None
        values[figure.is_rate] += [each.value for each in pool.own]
        values[figure.is_rate] += [end for last in pool.so_far[-1:] for end in (last.low, last.high)]
        if exact is not None:
            values[figure.is_rate].append(float(exact))
        panels.append((figure, pool, exact))
    scales = {is_rate: Scale(Axis(), each) for is_rate, each in values.items()}
    up = {is_rate: Axis("", each.low, each.high, percent=is_rate) for is_rate, each in scales.items()}
    return {"panels": [(figure, pool, exact, up[figure.is_rate]) for figure, pool, exact in panels]}


def _bag(standings: Sequence[Standing], claim: str) -> dict[str, Any]:
    shown: dict[str, Any] = {"bag": pooling.bag(standings), "claims": CLAIM_NAMES, "bags": pooling.BAGS, "test": None}
    try:
        return shown | {"test": shown["bag"] and pooling.judge_bag(tuple(shown["bag"].counts.colours.items()), claim)}
    except StationError as error:
        return shown | {"problem": str(error)}
