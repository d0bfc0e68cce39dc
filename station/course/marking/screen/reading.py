"""Explanations and written answers, in piles for the teacher to read and score one after another."""

from collections.abc import Iterator
from typing import NamedTuple

from station.course.marking.book import Book, Learner
from station.course.questions import DEFAULT_CODE

PLAIN_RUBRIC = {2: "A full answer.", 1: "Part of an answer.", 0: "No answer to the question."}


class Writing(NamedTuple):
    learner: Learner
    text: str
    score: int | None


class WritingPile(NamedTuple):
    """The answers to one question. `question` is "" for a lesson's explanation."""

    lesson: int
    question: str
    title: str
    asks: str
    good_answer: str
    rubric: dict[int, str]  # From the top score down.
    writings: list[Writing]

    @property
    def unscored(self) -> int:
        return sum(each.score is None for each in self.writings)

    def place_of(self, row: str) -> int | None:
        return next((n for n, each in enumerate(self.writings) if each.learner.id == row), None)

    def next_unscored(self, after: int = -1) -> str:
        """That row's id, going round to the start if need be, or "" if all have a score."""
        onward = self.writings[after + 1 :] + self.writings[: after + 1]
        return next((each.learner.id for each in onward if each.score is None), "")


def piles_in(book: Book, learners: list[Learner], lessons: list[int]) -> list[WritingPile]:
    """Those that anyone has answered."""
    return [pile for lesson in lessons for pile in _piles(book, learners, lesson) if pile.writings]


def _piles(book: Book, learners: list[Learner], lesson: int) -> Iterator[WritingPile]:
    plan = book.plan(lesson)
    handed_in = [(each, book.standing(each.id, lesson)) for each in learners if book.has_work(each.id, lesson)]

    def pile(question: str, title: str, asks: str, good_answer: str, levels: list[str]) -> WritingPile:
        scores = range(book.top_score(lesson, question), -1, -1)
        rubric = dict(zip(scores, levels, strict=False)) or {each: PLAIN_RUBRIC.get(each, "") for each in scores}
        everyone = (
            Writing(each, standing.work.writing(question), book.score_of(each.id, lesson, question))
            for each, standing in handed_in
        )
        writings = [each for each in everyone if each.text or each.score is not None]
        return WritingPile(lesson, question, title, asks, good_answer, rubric, writings)

    yield pile("", plan.heading, plan.explain, "", list(plan.rubric))
    if plan.out_of < len(plan.practice):
        for number, each in enumerate(plan.questions(DEFAULT_CODE), start=1):
            if each.sort == "written":
                yield pile(each.name, f"{plan.heading}, Q{number}", each.text, each.working, [])
