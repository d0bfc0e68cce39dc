"""Joining what one browser has done to what the class already has, so that neither loses anything."""

from collections import Counter
from typing import Any

from station.course.work import LONGEST_EXPLANATION, SetupWork, Work


def merged(kept: Work, before: Work, now: Work) -> Work:
    """`kept`, with what a browser has changed from `before` to `now`. Doing it twice changes nothing more.

    Locked predictions and used tries stay, so starting again earns no second go. All three are fitted to one plan.
    """
    if not now.answered:
        before = Work(lesson=now.lesson)
    answers = {code: dict(questions) for code, questions in kept.answers.items()}
    for code, questions in now.answers.items():
        for question, tries in questions.items():
            known = answers.setdefault(code, {}).get(question, [])
            answers[code][question] = known + _besides(tries, known)
    others = [each for each in kept.others if _among(now.others, each) is None]
    for each in now.others:
        blank = SetupWork(setup=each.setup)
        joined = _joined(_among(kept.others, each) or blank, _among(before.others, each) or blank, each)
        others.append(blank.model_copy(update=joined))
    changes = _joined(kept, before, now) | {
        "others": others,
        "answers": answers,
        "asked": kept.asked | {code: kept.asked.get(code, {}) | stamps for code, stamps in now.asked.items()},
        "explanation": _explanation(kept.explanation, before.explanation, now.explanation),
        "opened": kept.opened + _besides(now.opened, kept.opened),
        "exercises": kept.exercises + _besides(now.exercises, kept.exercises),
        "step": kept.step if now.step == before.step else now.step,
        "bag": kept.bag if now.bag == before.bag else now.bag,
    }
    return kept.model_copy(update=changes)


def _joined(kept: Work | SetupWork, before: Work | SetupWork, now: Work | SetupWork) -> dict[str, Any]:
    """The parts that belong to one set-up."""
    return {
        "predictions": now.predictions | kept.predictions,
        "hands": now.hands | kept.hands,
        "kept": kept.kept | {name: data for name, data in now.kept.items() if data != before.kept.get(name)},
    }


def _among(others: list[SetupWork], like: SetupWork) -> SetupWork | None:
    return next((each for each in others if each.setup == like.setup), None)


def _besides(items: list[str], known: list[str]) -> list[str]:
    """In order, the items that are left when each known one is struck out once."""
    left, others = Counter(known), []
    for item in items:
        left[item] -= 1
        if left[item] < 0:
            others.append(item)
    return others


def _explanation(kept: str, before: str, now: str) -> str:
    """If two browsers have each written something, both texts stay."""
    if kept == before or (kept in now and now != before):
        return now
    if now == before or (now in kept and not before):
        return kept
    both = kept.replace(before, now, 1) if before and before in kept else f"{kept}\n\n{now}".strip()
    return both[:LONGEST_EXPLANATION]
