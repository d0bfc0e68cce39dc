"""The predictions: asking for them, locking them in, and showing them beside the truth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from station.ask.answers import AnswerError
from station.chance.exact_numbers import check_whole
from station.course.predictions import Prediction
from station.course.stamps import stamp
from station.course.work import MOST_HANDS, SetupWork, Work
from station.words import how_many, percent
from widgets.frame import markup
from widgets.frame.panel import styled
from widgets.lesson.forms import CHANCE_FORMS, Form, answer_box, submit_button
from widgets.lesson.section import OpenLesson, Section

LONGEST_BOTTOM = 100  # A fraction with a larger one is among the details.
_LANDMARKS = '<div class="sl-landmarks"><span>Impossible</span><span>Even chance</span><span>Certain</span></div>'


def predict(section: Section) -> Iterator[Any]:
    lesson = section.lesson
    predictions = lesson.plan.predictions
    if lesson.predicted:
        yield ipw.HTML("".join(guess_card(each, lesson.work) for each in predictions))
        yield "Locked in. You will see them beside the truth at the end."
        return
    yield "Make your best guess. It is never marked, but you cannot change it later."
    slides = lesson.plan.is_for_the_young
    fields = lesson.plan.explained("".join(_asking(each, number, slides) for number, each in _still_open(lesson)))
    html, draft = fields + submit_button("Lock in my predictions"), stamp(lesson.plan.full_setup, fields)
    form: Form = Form(section, html, lambda given: _lock_in(lesson, form, given), draft)
    yield styled(form, "sl-predictions")  # The site shows it before Python is ready.


def _still_open(lesson: OpenLesson) -> list[tuple[int, Prediction]]:
    """With their numbers. A prediction that is added to a lesson gives no second go at the others."""
    made = {*lesson.work.predictions, *lesson.work.hands}
    return [(number, each) for number, each in enumerate(lesson.plan.predictions, start=1) if each.name not in made]


def _asking(prediction: Prediction, number: int, slides: bool) -> str:
    name, label = escape(prediction.name), f"Prediction {number}"
    choices = "".join(
        f'<label class="sl-choice"><input type="radio" name="{name}" value="{escape(key)}"> {escape(choice)}</label>'
        for key, choice in zip(prediction.ids, prediction.choices, strict=True)
    )
    chance = chance_slider(name, number, label) if slides else answer_box(name, label, CHANCE_FORMS)
    hands = "".join(
        f'<label>{escape(band)} <input type="number" min="0" name="{name}/{index}" placeholder="0"></label>'
        for index, band in enumerate(prediction.bands)
    )
    return (
        f'<fieldset class="sl-card"><legend><b>{number}.</b> {escape(prediction.text)}</legend>'
        f"<div>{choices or chance}</div>"
        f'<details class="sl-hands"><summary>Take a show of hands</summary><div>{hands}</div></details></fieldset>'
    )


def chance_slider(name: str, number: int, label: str) -> str:
    """It fills in the box, through chance_slider.js. Until it is touched, it is no answer."""
    about = f"Slide guess {number} from impossible to certain"
    return (
        f'<div class="sl-slide"><div><input type="range" name="{name}/slid" aria-label="{about}">{_LANDMARKS}</div>'
        f"<label>Slide, or type{answer_box(name, label, '2/7 or 29%')}</label></div>"
    )


def entered(given: dict[str, str], name: str) -> str:
    """What a form holds for a guess. A slider that has not been touched is refused."""
    if not (guess := given.get(name, "").strip()) and f"{name}/slid" in given:
        raise AnswerError("Slide along the line first, or type a chance.")
    return guess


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
            if given.get(name, "").strip() or not any(hands):
                prediction.read(guess := entered(given, name))
                guesses[name] = prediction.saved(guess)
        except AnswerError as error:
            raise AnswerError(f"Prediction {number}: {error}") from None
    form.accept()
    lesson.work.predictions, lesson.work.hands = guesses, tallies
    lesson.save()
    lesson.refresh(*lesson.sections)


def guess_card(prediction: Prediction, work: Work | SetupWork, *, reveal: bool = False) -> str:
    guess, hands = prediction.words(work.predictions.get(prediction.name, "")), work.hands.get(prediction.name)
    pins, said = [], f"<p>You said: <b>{escape(guess)}</b></p>" if guess else ""
    if not prediction.choices:
        with suppress(AnswerError):
            pins, said = [_pin(Fraction(prediction.read(guess)), f"You said: <b>{escape(guess)}</b>")], ""
    if reveal and isinstance(truth := prediction.truth, Fraction):
        is_long = truth.denominator > LONGEST_BOTTOM and truth >= Fraction(1, 100)
        key = markup.detail(prediction.key, percent(truth)) if is_long else prediction.key
        pins.append(_pin(truth, f"The truth: <b>{key}</b>", "sl-truth"))
    elif reveal and prediction.truth is not None:
        said += f"<p>The truth: <b>{escape(prediction.key)}</b></p>"
    if pins:
        said += f'<div class="sl-guess-line"><div class="sl-track">{"".join(pins)}</div>{_LANDMARKS}</div>'
    if reveal:
        found = prediction.truth is None and work.kept.get(prediction.name)
        said += f"<p>Your run says: <b>{escape(str(found))}</b></p>" if found else f"<p>{escape(prediction.why)}</p>"
    tally = _hands(prediction, hands, reveal=reveal) if hands else ""
    return f'<div class="sl-card sl-guess"><p>{escape(prediction.text)}</p>{said}{tally}</div>'


def _pin(chance: Fraction, label: str, kind: str = "") -> str:
    """A mark on the line. Its label leans towards the middle, so that it stays in the card."""
    place = f"{float(chance):.1%}"
    return (
        f'<i class="{kind}" style="left:{place}"></i>'
        f'<span class="{kind}" style="left:{place};translate:-{place}">{label}</span>'
    )


def _hands(prediction: Prediction, counts: Sequence[int], *, reveal: bool) -> str:
    """A bar for each band, with the true one named if it may show."""
    true = prediction.band_of(prediction.truth) if reveal and prediction.truth is not None else None
    rows = []
    for index, (band, count) in enumerate(zip(prediction.bands, counts, strict=False)):
        bar = markup.bar(count / (sum(counts) or 1), wide=True)
        pointer = " <b>← the truth</b>" if index == true else ""
        rows.append(f"<div><b>{escape(band)}</b>{bar}<span>{how_many(count, 'hand')}{pointer}</span></div>")
    return f'<div class="sl-lines">{"".join(rows)}</div>'
