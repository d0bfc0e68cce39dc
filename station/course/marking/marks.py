"""The marks of one piece of work, worked out afresh from what the student typed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from station.ask.answers import AnswerError
from station.course.lesson_plan import LessonPlan
from station.course.merging import merged
from station.course.pooled import tallies_in
from station.course.predictions import Prediction
from station.course.questions import DEFAULT_CODE, STUCK, TRIES, Feedback, Question
from station.course.rungs import rung_name
from station.course.setups import fitted, in_words
from station.course.stamps import shelved
from station.course.work import SetupWork, Work

if TYPE_CHECKING:
    from station.course.invention import HandedDesign


class Marked(NamedTuple):
    """The result under one class code. `work.code` is that code, whichever the student had typed last."""

    work: Work
    feedback: list[Feedback]  # One for each question.

    @property
    def code(self) -> str:
        return self.work.code

    @property
    def score(self) -> int:
        """One mark for each question answered before its solution showed."""
        return sum(each.right for each in self.feedback)

    @property
    def first_time(self) -> int:
        return sum(each.right and each.tries == 1 for each in self.feedback)


def mark(work: Work, plan: LessonPlan) -> Marked:
    """The best result among the class codes that have tries. The present code wins a tie."""
    return _best(fitted(work, plan), plan)


def _best(work: Work, plan: LessonPlan) -> Marked:
    tried = _results(work, plan) or [_mark_under(work, work.code, plan)]
    return max(tried, key=lambda marked: (marked.score, marked.code == work.code, marked.first_time))


def results(work: Work, plan: LessonPlan) -> list[Marked]:
    """The result under each class code that has tries."""
    return _results(fitted(work, plan), plan)


def _results(work: Work, plan: LessonPlan) -> list[Marked]:
    names = [maker.__name__ for maker in plan.practice]
    return [_mark_under(work, code, plan) for code, tries in work.answers.items() if any(map(tries.get, names))]


def _mark_under(work: Work, code: str, plan: LessonPlan) -> Marked:
    work = work if code == work.code else work.model_copy(update={"code": code})
    return Marked(work, [_review(question, work) for question in _questions_for(work, plan)])


def _questions_for(work: Work, plan: LessonPlan) -> list[Question]:
    """With no tries, any numbers will do. So a class in which each has their own need not be worked out at once."""
    return plan.questions(work.code if work.answers.get(work.code) else DEFAULT_CODE)


def _review(question: Question, work: Work) -> Feedback:
    if question.sort == "written":
        text = work.written.get(question.name, "").strip()
        return Feedback(tries=1 if text else 0, written=text)
    if tries := work.tries(question.name):
        return question.review(tries)
    return Feedback(changed=any(name.startswith(shelved(question.name)) for name in work.answers.get(work.code, {})))


def exercises_passed(work: Work, plan: LessonPlan) -> int:
    return sum(each.name in work.exercises for each in plan.exercises)


def rungs_beaten(work: Work, plan: LessonPlan) -> list[str]:
    return [bot for bot in plan.ladder.rungs if rung_name(bot) in work.exercises] if plan.ladder else []


def guesses_at(prediction: Prediction, everyone: Iterable[Work | SetupWork]) -> list[Fraction | str]:
    found = []
    for work in everyone:
        with suppress(AnswerError):
            found.append(prediction.read(work.predictions.get(prediction.name, "")))
    return found


def verdict(feedback: Feedback) -> str:
    """How a question went, in a few words."""
    if feedback.right:
        return "right" if feedback.tries == 1 else f"right on try {feedback.tries}"
    if feedback.written:
        return "written"
    if feedback.changed:
        return "changed since it was tried"
    if feedback.finished and feedback.tries == 1:  # Only a multiple choice ends so soon.
        return "wrong"
    return "saw solution" if feedback.finished else "not yet" if feedback.tries else "not tried"


class Standing:
    """What a teacher needs of a piece of work. Each part is worked out once, when it is first asked for."""

    def __init__(self, work: Work, plan: LessonPlan) -> None:
        self.work, self.plan = fitted(work, plan), plan
        self._tallies: dict[str, dict[str, Counter[str]]] = {}

    @cached_property
    def marked(self) -> Marked:
        return _best(self.work, self.plan)

    @cached_property
    def design(self) -> "HandedDesign | None":
        return self.plan.design(self.work.kept)

    @cached_property
    def asked(self) -> list[tuple[Question, list[str]]]:
        """Each question that was marked, with what was typed for it."""
        return [(each, self.marked.work.tries(each.name)) for each in _questions_for(self.marked.work, self.plan)]

    @cached_property
    def slips(self) -> list[tuple[int, str]]:
        """Each known slip that the student was shown, once, as its question's number and its explanation."""
        made = []
        for number, (question, tries) in enumerate(self.asked, start=1):
            shown = dict.fromkeys(question.review(tries[: count + 1]).slip for count in range(len(tries[:TRIES])))
            made += [(number, slip) for slip in shown if slip]
        return made

    @cached_property
    def wrong_tries(self) -> list[list[tuple[str, str]]]:
        """For each question, each wrong answer that counted, with the explanation of its slip if that is known."""
        return [
            [(text, question.review([text]).slip) for text in tries[: each.tries - each.right] if text != STUCK]
            for each, (question, tries) in zip(self.marked.feedback, self.asked, strict=True)
        ]

    @cached_property
    def answered(self) -> list[bool]:
        """For each question, whether they have given an answer, and not just asked for help."""
        pairs = zip(self.marked.feedback, self.asked, strict=True)
        return [bool(feedback.written or set(tries) - {STUCK}) for feedback, (_, tries) in pairs]

    @cached_property
    def trouble(self) -> str:
        """What says that they are stuck at a question that is still open, if anything does."""
        if self.work.predicted_elsewhere and not self.work.guessed:
            return f"predicted for another set-up ({in_words(self.work.predicted_elsewhere[0].setup, self.plan)})"
        for number, (feedback, (_, tries)) in enumerate(zip(self.marked.feedback, self.asked, strict=True), start=1):
            if not feedback.finished and STUCK in tries:
                return f"asked for help at Q{number}"
            if not feedback.finished and feedback.tries > 1:
                return f"wrong twice at Q{number}"
        return ""

    def tallies(self, view: str) -> dict[str, Counter[str]]:
        if view not in self._tallies:
            self._tallies[view] = tallies_in(self.work.kept, view)
        return self._tallies[view]


def counted(standings: Sequence[Standing]) -> Work:
    """Of one student's several pieces on a lesson, the best, with the words of them all, in any order."""

    def merit(standing: Standing) -> tuple[int, int, int, str]:
        marked, text = standing.marked, standing.work.to_json()
        return marked.score, sum(each.tries for each in marked.feedback), len(text), text

    work, *others = (each.work for each in sorted(standings, key=merit, reverse=True))
    for other in others:
        words = Work(lesson=work.lesson, explanation=other.explanation, written=other.written)
        work = merged(work, Work(lesson=work.lesson), words)
    return work
