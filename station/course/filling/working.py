"""A few figures for the student to work out, where no grid, tree or table fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from station.ask.answers import AnswerError
from station.course.filling.task import FillStep, FillTask, Gap, Mark
from station.course.questions import Question


@dataclass(frozen=True, kw_only=True)
class QuestionGap(Gap):
    """A gap that is judged as a practice question is, with its slack, its slips and its hint."""

    question: Question

    def judge(self, text: str) -> tuple[Mark, str]:
        try:
            self.question.admit(text)
        except AnswerError as error:
            return "unreadable", str(error)
        feedback = self.question.review([text])
        return ("right", "") if feedback.right else ("wrong", feedback.slip or feedback.hint)


def as_question(label: str, value: Question | Fraction | float) -> Question:
    """A Fraction from 0 to 1 is a chance. Any other number is just a number."""
    if isinstance(value, Question):
        return value
    is_chance = isinstance(value, Fraction) and 0 <= value <= 1
    return Question(text=label, answer=Fraction(value), hint="", working="", kind="chance" if is_chance else "number")


def working_task(questions: Mapping[str, Question], prompt: str) -> FillTask:
    gaps = [
        QuestionGap(f"w{place}", label, question.answer, question.kind, question=question)
        for place, (label, question) in enumerate(questions.items())
    ]
    return FillTask([FillStep(prompt, gaps)])
