"""The sections that every lesson has: predict, explain, practise, and looking back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.ask.answers import AnswerError
from station.chance.exact_numbers import check_whole
from station.course.lesson_plan import LessonPlan
from station.course.marking import Marked, exercises_passed, mark, results, rungs_beaten, verdict
from station.course.predictions import Prediction
from station.course.setups import guesses_in_words, in_words, plans_of
from station.course.stamps import stamp
from station.course.work import MOST_HANDS, SetupWork, Work
from station.words import how_many, listing
from widgets.frame import markup
from widgets.frame.host import host
from widgets.frame.panel import styled
from widgets.lesson.forms import CHANCE_FORMS, Form, answer_box, submit_button, writing_box
from widgets.lesson.practice import card_for
from widgets.lesson.section import OpenLesson, Section

# Predict


def predict(section: Section) -> Iterator[Any]:
    lesson = section.lesson
    predictions = lesson.plan.predictions
    if lesson.predicted:
        yield ipw.HTML("".join(_guess_card(each, lesson.work) for each in predictions))
        yield "Locked in. You will see them beside the truth at the end."
        return
    yield "Go with your gut. A prediction is never marked, but you cannot change it later."
    fields = "".join(_asking(each, number) for number, each in _still_open(lesson))
    html, draft = fields + submit_button("Lock in my predictions"), stamp(lesson.plan.full_setup, fields)
    form: Form = Form(section, html, lambda given: _lock_in(lesson, form, given), draft)
    yield form


def _still_open(lesson: OpenLesson) -> list[tuple[int, Prediction]]:
    """With their numbers. A prediction that is added to a lesson gives no second go at the others."""
    made = {*lesson.work.predictions, *lesson.work.hands}
    return [(number, each) for number, each in enumerate(lesson.plan.predictions, start=1) if each.name not in made]


def _asking(prediction: Prediction, number: int) -> str:
    name = escape(prediction.name)
    choices = "".join(
        f'<label class="sl-choice"><input type="radio" name="{name}" value="{escape(key)}"> {escape(choice)}</label>'
        for key, choice in zip(prediction.ids, prediction.choices, strict=True)
    )
    hands = "".join(
        f'<label>{escape(band)} <input type="number" min="0" name="{name}/{index}" placeholder="0"></label>'
        for index, band in enumerate(prediction.bands)
    )
    return (
        f'<fieldset class="sl-card"><legend><b>{number}.</b> {escape(prediction.text)}</legend>'
        f"<div>{choices or answer_box(name, f'Prediction {number}', CHANCE_FORMS)}</div>"
        f'<details class="sl-hands"><summary>Take a show of hands</summary><div>{hands}</div></details></fieldset>'
    )


def _lock_in(lesson: OpenLesson, form: Form, given: dict[str, str]) -> None:
    if lesson.predicted:
        return
    guesses, tallies = dict(lesson.work.predictions), dict(lesson.work.hands)
    for number, prediction in _still_open(lesson):
        name = prediction.name
        try:
            typed = [given.get(f"{name}/{index}") or 0 for index in range(len(prediction.bands))]
            hands = [check_whole(text, "Hands", 0, MOST_HANDS, AnswerError) for text in typed]
            if any(hands):
                tallies[name] = hands
            if (guess := given.get(name, "").strip()) or not any(hands):
                prediction.read(guess)
                guesses[name] = prediction.saved(guess)
        except AnswerError as error:
            raise AnswerError(f"Prediction {number}: {error}") from None
    form.accept()
    lesson.work.predictions, lesson.work.hands = guesses, tallies
    lesson.save()
    lesson.refresh(*lesson.sections)


def hands_html(prediction: Prediction, counts: Sequence[int], *, reveal: bool) -> str:
    """A bar for each band, with the true one named if it may show."""
    true = prediction.band_of(prediction.truth) if reveal and prediction.truth is not None else None
    rows = []
    for index, (band, count) in enumerate(zip(prediction.bands, counts, strict=False)):
        pointer = " <b>← the truth</b>" if index == true else ""
        rows.append((band, markup.bar(count / (sum(counts) or 1), wide=True), how_many(count, "hand") + pointer))
    return _lines(rows)


def _lines(rows: list[tuple[str, str, str]]) -> str:
    """Rows of a label, a picture and a figure. The label is text; the others are HTML."""
    cells = "".join(
        f"<div><b>{escape(label)}</b>{picture}<span>{figure}</span></div>" for label, picture, figure in rows
    )
    return f'<div class="sl-lines">{cells}</div>'


def _guess_card(prediction: Prediction, work: Work | SetupWork, *, reveal: bool = False) -> str:
    guess, hands = prediction.words(work.predictions.get(prediction.name, "")), work.hands.get(prediction.name)
    said = f"<p>You said: <b>{escape(guess)}</b></p>" if guess else ""
    if reveal and prediction.truth is None:
        found = work.kept.get(prediction.name)
        said += f"<p>Your run says: <b>{escape(str(found))}</b></p>" if found else f"<p>{escape(prediction.why)}</p>"
    elif reveal:
        said += f"<p>The truth: <b>{escape(prediction.key)}</b></p>"
        if isinstance(prediction.truth, Fraction):
            with suppress(AnswerError):
                mine = ("You said", markup.bar(Fraction(prediction.read(guess)), wide=True), escape(guess))
                truth = ("The truth", markup.bar(prediction.truth, wide=True), f"<b>{prediction.key}</b>")
                said = _lines([mine, truth])
        said += f"<p>{escape(prediction.why)}</p>"
    tally = hands_html(prediction, hands, reveal=reveal) if hands else ""
    return f'<div class="sl-card sl-guess"><p>{escape(prediction.text)}</p>{said}{tally}</div>'


# Explain


def explain(section: Section) -> Iterator[Any]:
    lesson = section.lesson

    def write(text: str) -> None:
        lesson.work.explanation = text
        lesson.save()

    yield markup.literal(lesson.plan.explain) if lesson.plan.definition else lesson.plan.explain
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
        yield styled(ipw.HTML(f"These numbers are for the class code <b>{escape(lesson.work.code)}</b>."), "sl-muted")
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
    each = "; ".join(f"{number}: {verdict(one)}" for number, one in enumerate(marked.feedback, start=1))
    if marked.feedback:
        asked = zip(lesson.plan.questions(marked.code), marked.feedback, strict=True)
        all_checked = all(one.finished or question.sort == "written" for question, one in asked)
        reminder = "" if all_checked else " An answer counts once you have pressed **Check**."
        total = f"**Practice: {score(marked, lesson.plan)}.** " if lesson.plan.out_of else ""
        yield f"{total}Question {each}.{reminder}"
    if (passed := exercises_passed(lesson.work, lesson.plan)) or (lesson.plan.exercises and host().shows_code):
        yield f"**Python exercises: {passed} out of {len(lesson.plan.exercises)}.**"
    if (ladder := lesson.plan.ladder) and ((beaten := rungs_beaten(lesson.work, lesson.plan)) or host().shows_code):
        yield f"**Bots beaten: {len(beaten)} out of {len(ladder.rungs)}.**" + (
            f" Your bot beat {listing(beaten)}." if beaten else ""
        )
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


def _other_setups(course: LessonPlan, others: list[SetupWork]) -> Iterator[ipw.HTML]:
    for other, its_plan in zip(others, plans_of(others, course), strict=True):
        said = _beside_the_truth(its_plan, other) if its_plan else f"<p>{escape(guesses_in_words(other, course))}</p>"
        title = f"Your predictions for another set-up ({escape(in_words(other.setup, course))})"
        yield ipw.HTML(f'<details class="sl-other-setup"><summary>{title}</summary>{said}</details>')


def _beside_the_truth(course: LessonPlan, work: Work | SetupWork) -> str:
    return (
        f'<div class="sl-across">{"".join(_guess_card(each, work, reveal=True) for each in course.predictions)}</div>'
    )


def score(marked: Marked, plan: LessonPlan) -> str:
    return f"{marked.score} out of {plan.out_of}"
