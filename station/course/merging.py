"""Joining two copies of a student's work, so that neither loses anything and no used try comes back."""

from collections import Counter
from typing import Any

from station.course.lesson_plan import LessonPlan
from station.course.work import LONGEST_EXPLANATION, OWNER, SetupWork, Work


def merged(kept: Work, before: Work, now: Work) -> Work:
    """`kept`, with what a browser has changed from `before` to `now`. Doing it twice changes nothing more.

    Locked predictions and used tries stay, so starting again earns no second go. All three are fitted to one plan.
    """
    undone = without(before, now)
    if undone.answers or undone.guessed or not now.answered:  # The browser has gone back, which is no edit.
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
    written = {
        name: _explanation(*(each.written.get(name, "") for each in (kept, before, now)))
        for name in before.written | now.written
    }
    changes = _joined(kept, before, now) | {
        "others": others,
        "answers": answers,
        "asked": kept.asked | {code: kept.asked.get(code, {}) | stamps for code, stamps in now.asked.items()},
        "explanation": _explanation(kept.explanation, before.explanation, now.explanation),
        "written": kept.written | {name: text for name, text in written.items() if text or name in kept.written},
        "definition": kept.definition or now.definition,
        "opened": kept.opened + _besides(now.opened, kept.opened),
        "exercises": kept.exercises + _besides(now.exercises, kept.exercises),
        "step": kept.step if now.step == before.step else now.step,
        "pasted": kept.pasted or now.pasted,
        "bag": kept.bag if now.bag == before.bag else now.bag,
    }
    return kept.model_copy(update=changes)


def topped_up(work: Work, other: Work, plan: LessonPlan) -> Work:
    """`work`, with what a file or a code adds. Nothing says which tallies are newer, so it adds only missing ones."""
    blank = Work(lesson=work.lesson)
    lacking = other.model_copy(deep=True, update={"step": "" if work.step else other.step, "bag": ""})
    lacking.kept = {name: data for name, data in other.kept.items() if name != OWNER} | work.kept
    for each in lacking.others:
        each.kept |= (_among(work.others, each) or blank).kept
    joined = wrong_tries_first(merged(work, blank, lacking), work, plan)
    return joined.model_copy(update={"merges": work.merges + _besides(other.merges, work.merges)})


def wrong_tries_first(joined: Work, before: Work, plan: LessonPlan) -> Work:
    """Where a join has added tries, the right ones go last.

    No page takes a try after a right one, so these are from two copies. The wrong ones may have shown the solution.
    """
    joined = joined.model_copy(deep=True)
    for code, tries in joined.answers.items():
        if tries != before.answers.get(code):
            for question in plan.questions(code):
                made = tries.get(question.name, [])
                if made[1:] and made != before.answers.get(code, {}).get(question.name):
                    right = [text for text in made if question.review([text]).right]
                    tries[question.name] = _besides(made, right) + right
    return joined


def without(work: Work, part: Work) -> Work:
    """`work`, less all that `part` has too. Both are fitted to one plan."""
    answers = {}
    for code, questions in work.answers.items():
        left = {name: _besides(tries, part.answers.get(code, {}).get(name, [])) for name, tries in questions.items()}
        if any(left.values()):
            answers[code] = {name: tries for name, tries in left.items() if tries}
    others = [each.model_copy(update=_parted(each, _among(part.others, each))) for each in work.others]
    written = {name: _text_without(text, part.written.get(name, "")) for name, text in work.written.items()}
    changes = _parted(work, part) | {
        "others": [each for each in others if each.begun],
        "answers": answers,
        "asked": {
            code: {name: stamp for name, stamp in work.asked.get(code, {}).items() if name in questions}
            for code, questions in answers.items()
        },
        "explanation": _text_without(work.explanation, part.explanation),
        "written": {name: text for name, text in written.items() if text},
        "opened": _besides(work.opened, part.opened),
        "exercises": _besides(work.exercises, part.exercises),
        "step": "" if work.step == part.step else work.step,
        "pasted": work.pasted and not part.pasted,
        "merges": _besides(work.merges, part.merges),
    }
    return work.model_copy(update=changes)


def is_own(work: Work, student: str, name: str) -> bool:
    """Could this be the work of this student of a class? What they did in it stays theirs if they are renamed."""
    return work.kept[OWNER] == student if OWNER in work.kept else has_name(work, name)


def has_name(work: Work, name: str) -> bool:
    """Work with no name passes."""
    return work.name.casefold().split() in ([], name.casefold().split())


def carries_on(before: Work, work: Work) -> bool:
    """Could one be a later copy of the other?"""
    return has_all_of(before, work) or has_all_of(work, before)


def has_all_of(work: Work, other: Work) -> bool:
    """Has it all the other's predictions, tries and words?"""
    left = without(other, work)
    return (
        not (left.answers or left.guessed or left.exercises)
        and other.explanation.strip() in work.explanation
        and all(text.strip() in work.written.get(name, "") for name, text in other.written.items())
    )


def _parted(work: Work | SetupWork, part: Work | SetupWork | None) -> dict[str, Any]:
    return {
        field: {name: value for name, value in getattr(work, field).items() if getattr(part, field).get(name) != value}
        for field in (("predictions", "hands", "kept") if part else ())
    }


def _text_without(text: str, part: str) -> str:
    part = part.strip()
    for piece in (f"\n\n{part}", f"{part}\n\n", part) if part else ():
        if piece in text:
            return text.replace(piece, "", 1).lstrip()
    return text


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
