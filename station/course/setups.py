"""Work belongs to what it answered. When a lesson's bag or a question changes, the old work waits for it to return."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from textwrap import shorten
from typing import Any

from station.course.lesson_plan import LessonPlan, Setup
from station.course.questions import Question
from station.course.stamps import shelved, stamp
from station.course.work import OWNER, SetupWork, Work
from station.words import listing

MOST_JUDGED = 5  # Other set-ups whose truths one page works out. Each may take a moment.


def fitted(work: Work, plan: LessonPlan) -> Work:
    """A copy of the work as this plan sees it. What was done with any other set-up is among its `others`.

    Work that names no set-up is taken to be of this one.
    """
    work = work.duplicate()
    if work.setup and work.setup != plan.full_setup:
        staying = {name: data for name, data in work.kept.items() if lasts(name, plan)}
        going = {name: data for name, data in work.kept.items() if name not in staying}
        coming = work.other(plan.full_setup)
        work.others.remove(coming)
        work.others.append(SetupWork(setup=work.setup, predictions=work.predictions, hands=work.hands, kept=going))
        work.predictions, work.hands, work.kept = coming.predictions, coming.hands, coming.kept | staying
    work.setup = plan.full_setup
    if work.lesson == plan.number:
        work.definition = plan.definition
    work.others = sorted((each for each in work.others if each.begun), key=lambda each: as_text(each.setup))
    fit_tries(work, plan)
    return work


def lasts(name: str, plan: LessonPlan) -> bool:
    """Does what is kept under this name hold whatever the set-up? "counts-test" goes with "counts"."""
    return name == OWNER or any(name == view or name.startswith((f"{view}-", shelved(view))) for view in plan.lasting)


def kept_with(work: Work, plan: LessonPlan, setup: Setup, name: str) -> dict[str, Any]:
    """The place in the work for what a view of this set-up keeps under this name."""
    return work.kept if setup == work.setup or lasts(name, plan) else work.other(setup).kept


def fit_tries(work: Work, plan: LessonPlan) -> None:
    """Stamp each question that has tries. Tries at a question that has since changed are shelved, and not marked."""
    if not plan.lesson_number:  # A problem set cannot change and keep its number.
        return
    for code, tries in work.answers.items():
        asked = work.asked.setdefault(code, {})
        with suppress(Exception):  # A question that cannot be made says so in its own step.
            for question in plan.questions(code):
                name, now = question.name, _stamp_of(question, plan)
                if name in tries and not _is_same(asked.get(name, now), now):
                    tries[shelved(name, asked.pop(name))] = tries.pop(name)
                for waiting in [key for key in tries if key.startswith(shelved(name))]:
                    if name not in tries and _is_same(waiting.removeprefix(shelved(name)), now):
                        tries[name] = tries.pop(waiting)
                if name in tries:
                    asked[name] = now


def _stamp_of(question: Question, plan: LessonPlan) -> str:
    """One half is for what is asked, and the other for the answer."""
    return _stamp(question.text, plan.setup_text, float(question.answer))


@lru_cache(4096)
def _stamp(text: str, setup: str, answer: float) -> str:
    return stamp(text, setup)[:4] + stamp(f"{answer:.6g}")[:4]


def _is_same(then: str, now: str) -> bool:
    """A question is still itself with new words, or with a mended answer, but not with both."""
    return then[:4] == now[:4] or then[4:] == now[4:]


def plan_with(setup: Setup, plan: LessonPlan) -> LessonPlan | None:
    """The lesson as it is with another set-up, or None if that cannot be worked out.

    The set-up comes from a student's file, so each part must be of the plan's own kind: never a text for a bag.
    """
    own = plan.full_setup
    if not plan.remake or setup.keys() != own.keys() or any(type(setup[key]) is not type(own[key]) for key in own):
        return None
    return _remade(plan.remake, json.dumps(setup))


def plans_of(done: Iterable[SetupWork], plan: LessonPlan) -> Iterator[LessonPlan | None]:
    """For each, the lesson as it was, or None if that cannot be worked out or there are too many."""
    for place, each in enumerate(done):
        yield plan_with(each.setup, plan) if place < MOST_JUDGED else None


@lru_cache(32)
def _remade(remake: Callable[..., LessonPlan], setup: str) -> LessonPlan | None:
    try:
        plan = remake(**json.loads(setup))
        return plan if plan.predictions else None
    except Exception:
        return None


def in_words(setup: Setup, plan: LessonPlan) -> str:
    """Where a set-up differs from the plan's, as in "bag: 9 red and 1 blue"."""
    differing = [key for key in setup if key != "truths" and setup[key] != plan.full_setup.get(key)]
    words = "; ".join(f"{key.replace('_', ' ')}: {_words(setup[key])}" for key in differing)
    return shorten(words, 160, placeholder=" …") or "another version of this lesson"


def _words(value: Any) -> str:
    if isinstance(value, Mapping) and all(type(count) is int for count in value.values()):
        return listing(f"{count} {name}" for name, count in value.items()) or "as usual"
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_words(each)}" for name, each in value.items())
    return listing(map(_words, value)) if isinstance(value, list) else str(value)


def guesses_in_words(done: SetupWork, plan: LessonPlan) -> str:
    """Predictions with no truth. A choice with a number in its words may have had another, so it stays an id."""
    said = {name: f"hands {', '.join(map(str, hands))}" for name, hands in done.hands.items()} | done.predictions
    told = []
    for number, prediction in enumerate(plan.predictions, start=1):
        if guess := said.pop(prediction.name, ""):
            words = prediction.words(guess)
            told.append(f"Prediction {number}: {guess if any(map(str.isdigit, words)) else words}")
    return "; ".join([*told, *(f"{name}: {guess}" for name, guess in said.items())])


def as_text(setup: Setup) -> str:
    """The same text for the same set-up."""
    return json.dumps(setup, sort_keys=True)
