"""The gradebook and each of its lessons as the rows of a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence

from station.course.lesson_plan import LessonPlan
from station.course.marking.book import Book
from station.course.marking.marks import Marked, exercises_passed, guesses_at, rungs_beaten, verdict
from station.course.marking.names import NO_NAME
from station.course.predictions import Prediction
from station.course.setups import guesses_in_words, in_words
from station.course.work import Work
from station.formats.tables import BYTE_ORDER_MARK, Rows, as_xlsx, inert


def workbook(book: Book) -> bytes:
    """The marks, the ideas, and then each lesson in full."""
    lessons = [(_sheet_title(book.plan(lesson)), lesson_table(book, lesson)) for lesson in book.lessons]
    return as_xlsx([("Marks", gradebook_table(book)), *_idea_sheets(book), *lessons])


def gradebook_csv(book: Book) -> str:
    """The workbook's first sheet."""
    return marks_csv(gradebook_table(book))


def gradebook_table(book: Book) -> Rows:
    """A row for each student. Work that is not handed in is a blank, and counts in neither total."""
    ids, plans = [each.id for each in book.learners()], {lesson: book.plan(lesson) for lesson in book.lessons}
    scored = [
        (lesson, question, f"{full_title(plan)}, {label} (out of {book.top_score(lesson, question)})")
        for lesson, plan in plans.items()
        for question, label in plan.written_questions.items()
        if any(book.score_of(row, lesson, question) is not None for row in ids)
    ]
    titles = [full_title(plan) + (f" (out of {plan.out_of})" if plan.out_of else "") for plan in plans.values()]
    rows: list[list[object]] = [["name", *titles, "total", "out of", "missing", *(title for *_, title in scored)]]
    for row, name, *_ in book.learners():
        marks = {lesson: book.standing(row, lesson).marked.score for lesson in plans if book.has_work(row, lesson)}
        cells = [marks.get(n) if plan.out_of or n not in marks else "handed in" for n, plan in plans.items()]
        totals = [sum(marks.values()), sum(plans[lesson].out_of for lesson in marks)] if marks else [None, None]
        scores = [book.score_of(row, lesson, question) for lesson, question, _ in scored]
        rows.append([name or NO_NAME, *cells, *totals, len(book.missing(row, plans)), *scores])
    return rows


def lesson_table(book: Book, lesson: int) -> Rows:
    """A row for each student who has handed it in."""
    plan, learners = book.plan(lesson), [each for each in book.learners() if book.has_work(each.id, lesson)]
    scores = {
        f"{label} score": [book.score_of(each.id, lesson, question) for each in learners]
        for question, label in plan.written_questions.items()
    }
    return marks_table(plan, [(each.name, book.standing(each.id, lesson).marked) for each in learners], scores)


def full_title(plan: LessonPlan) -> str:
    return f"{plan.heading} (version {plan.version})" if plan.version else plan.heading


def _sheet_title(plan: LessonPlan) -> str:
    title = f"Lesson {plan.lesson_number}" if plan.lesson_number else plan.title[:22]
    return f"{title} ({plan.version})" if plan.version else title


def _idea_sheets(book: Book) -> list[tuple[str, Rows]]:
    from station.course.marking.by_idea import ByIdea

    found = ByIdea(book)
    head = ["name", "idea", "verdict", "answers", "right first time", "right later", "slips"]
    verdicts: list[list[object]] = [["name", *(idea.name for idea in found.ideas)]]
    counts: list[list[object]] = [[*head]]
    for row, name, *_ in found.learners:
        shown = [(idea, found.evidence(row, idea.id)) for idea in found.ideas]
        verdicts.append([name or NO_NAME, *(each.count and f"{each.words} ({each.count})" for _, each in shown)])
        counts += [
            [name or NO_NAME, idea.name, each.words, each.answers, each.first_time, each.later, "; ".join(each.slips)]
            for idea, each in shown
            if each.answers
        ]
    return [("Ideas", verdicts), ("Ideas in numbers", counts)]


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
        if any(designs := [plan.design(work.kept) for work in works]):
            more = {"design": [each.words if each else "" for each in designs], **more}
        if plan.exercises or not plan.definition:
            more = {"Python exercises": passed, **more}
        if plan.explain or not plan.definition:
            more = {"explanation": [work.explanation for work in works], **more}
    lesson = full_title(plan) if plan.definition else plan.number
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
