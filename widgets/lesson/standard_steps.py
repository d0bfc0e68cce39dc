"""The sections that follow a lesson's experiments: explain, practise, and looking back."""

from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.lesson_plan import LessonPlan
from station.course.marking import Marked, exercises_passed, mark, results, rungs_beaten, verdict
from station.course.mission_progress import has_met_mission, mission_line
from station.course.setups import guesses_in_words, in_words, plans_of
from station.course.work import SetupWork, Work
from station.words import listing
from widgets.frame import markup
from widgets.frame.host import host
from widgets.frame.panel import styled
from widgets.lesson.forms import writing_box
from widgets.lesson.practice import card_for
from widgets.lesson.predicting import guess_card
from widgets.lesson.section import OpenLesson, Section

# Explain


def explain(section: Section) -> Iterator[Any]:
    lesson = section.lesson

    def write(text: str) -> None:
        lesson.work.explanation = text
        lesson.save()

    asked = markup.literal(lesson.plan.explain) if lesson.plan.definition else lesson.plan.explain
    yield styled(ipw.HTML(lesson.plan.explained(markup.markdown(asked))), "sl-prose")
    yield writing_box(section, "Your explanation", lesson.work.explanation, "explanation", write, rows=6)


# Practise


def practise(section: Section) -> Iterator[Any]:
    lesson = section.lesson
    questions = lesson.plan.questions(lesson.work.code)
    sorts = {question.sort for question in questions}
    if sorts == {"number"}:
        yield "You have three tries at each. Type a fraction, a decimal or a percentage."
    elif sorts & {"number", "words"}:
        yield "You have three tries at each answer that you type and check."
    if any(question.varies for question in questions):
        about = f'These numbers are for the class code <b translate="no">{escape(lesson.work.code)}</b>.'
        yield styled(ipw.HTML(about), "sl-muted", "sl-detail")
    cards = [card_for(lesson, number, question) for number, question in enumerate(questions, start=1)]
    yield styled(ipw.Box(cards), "sl-across")


# Look back


def finish(section: Section) -> Iterator[Any]:
    lesson = section.lesson
    if not lesson.predicted:
        yield "Lock in your predictions, and they will show here beside the truth."
    elif lesson.plan.predictions:
        yield ipw.HTML(_beside_the_truth(lesson.plan, lesson.work))
    marked = mark(lesson.work, lesson.plan)
    if cards := [f'<div class="sl-card">{markup.markdown(line)}</div>' for line in _achieved(lesson, marked)]:
        yield ipw.HTML(f'<div class="sl-achieved">{"".join(cards)}</div>')
    tried = [other for other in results(lesson.work, lesson.plan) if other.code != marked.code]
    if tried or marked.code != lesson.work.code:
        others = "".join(f" With {other.code}: {score(other, lesson.plan)}." for other in tried)
        yield ipw.HTML(escape(f"That is with the class code {marked.code}. Your best result counts.{others}"))
    yield from _other_setups(lesson.plan, lesson.work.predicted_elsewhere)
    if lesson.is_sent:
        yield "There is nothing to hand in: your teacher gets your work as you do it. You can keep a copy."
    else:
        ways = "the link, the file or the code" if host().links_last else "the file or the code"
        yield f"To hand in, check your name. Then give your teacher {ways}."


def _achieved(lesson: OpenLesson, marked: Marked) -> Iterator[str]:
    each = "; ".join(f"{number}: {verdict(one)}" for number, one in enumerate(marked.feedback, start=1))
    if marked.feedback:
        asked = zip(lesson.plan.questions(marked.code), marked.feedback, strict=True)
        all_checked = all(one.finished or question.sort == "written" for question, one in asked)
        reminder = "" if all_checked else " An answer counts once you have pressed **Check**."
        total = f"**Practice: {score(marked, lesson.plan)}.** " if lesson.plan.out_of else ""
        yield f"{total}Question {each}.{reminder}"
    if has_met_mission(lesson.work) and (levels := mission_line(lesson.work, lesson.plan)):
        yield f"**Mission: {levels}.**"
    if (passed := exercises_passed(lesson.work, lesson.plan)) or (lesson.plan.exercises and host().shows_code):
        yield f"**Python exercises: {passed} out of {len(lesson.plan.exercises)}.**"
    if (ladder := lesson.plan.ladder) and ((beaten := rungs_beaten(lesson.work, lesson.plan)) or host().shows_code):
        yield f"**Bots beaten: {len(beaten)} out of {len(ladder.rungs)}.**" + (
            f" Your bot beat {listing(beaten)}." if beaten else ""
        )


def _other_setups(course: LessonPlan, others: list[SetupWork]) -> Iterator[ipw.HTML]:
    for other, its_plan in zip(others, plans_of(others, course), strict=True):
        said = _beside_the_truth(its_plan, other) if its_plan else f"<p>{escape(guesses_in_words(other, course))}</p>"
        title = f"Your predictions for another set-up ({escape(in_words(other.setup, course))})"
        yield ipw.HTML(f'<details class="sl-other-setup"><summary>{title}</summary>{said}</details>')


def _beside_the_truth(course: LessonPlan, work: Work | SetupWork) -> str:
    cards = "".join(guess_card(each, work, reveal=True) for each in course.predictions)
    return f'<div class="sl-across">{cards}</div>'


def score(marked: Marked, plan: LessonPlan) -> str:
    return f"{marked.score} out of {plan.out_of}"
