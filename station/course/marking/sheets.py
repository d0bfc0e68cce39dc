"""A lesson's marks as the rows of a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence

from station.course.lesson_plan import LessonPlan
from station.course.marking.marks import Marked, exercises_passed, guesses_at, rungs_beaten, verdict
from station.course.predictions import Prediction
from station.course.setups import guesses_in_words, in_words
from station.course.work import Work
from station.formats.tables import BYTE_ORDER_MARK, Rows, inert


def marks_table(plan: LessonPlan, everyone: Sequence[tuple[str, Marked]], more: Mapping[str, Sequence[object]]) -> Rows:
    """A row for each name and its marks, ending with any `more` columns."""
    elsewhere = [_other_guesses_cell(marked.work, plan) for _, marked in everyone]
    if any(elsewhere):
        more = {**more, "predictions for another set-up": elsewhere}
    if plan.ladder:
        more = {"bots beaten": [len(rungs_beaten(marked.work, plan)) for _, marked in everyone], **more}
    questions = [f"Q{number}" for number in range(1, len(plan.practice) + 1)]
    guesses = [f"prediction {number}" for number in range(1, len(plan.predictions) + 1)]
    head = ["name", "lesson", "class code", "mark", "out of", "right first time"]
    if plan.lesson_number:
        works = [marked.work for _, marked in everyone]
        passed = [exercises_passed(work, plan) for work in works]
        if plan.exercises or not plan.definition:
            more = {"Python exercises": passed, **more}
        if plan.explain or not plan.definition:
            more = {"explanation": [work.explanation for work in works], **more}
    lesson = f"{plan.heading} (version {plan.version})" if plan.definition else plan.number
    rows: list[list[object]] = [[*head, *questions, *guesses, *more]]
    for place, (name, marked) in enumerate(everyone):
        rows.append(
            [
                *(name, lesson, marked.code, marked.score, plan.out_of, marked.first_time),
                *(each.written or verdict(each) for each in marked.feedback),
                *(_guess_cell(prediction, marked.work) for prediction in plan.predictions),
                *(column[place] for column in more.values()),
            ]
        )
    return rows


def marks_csv(table: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in table)
    return BYTE_ORDER_MARK + text.getvalue()


def _other_guesses_cell(work: Work, plan: LessonPlan) -> str:
    return " ".join(
        f"({in_words(each.setup, plan)}) {guesses_in_words(each, plan)}" for each in work.predicted_elsewhere
    )


def _guess_cell(prediction: Prediction, work: Work) -> object:
    """A chance goes in as a decimal, since a spreadsheet takes 1/6 for a date."""
    [guess] = guesses_at(prediction, [work]) or [""]
    return guess if isinstance(guess, str) else round(float(guess), 6)
