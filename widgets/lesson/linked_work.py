"""The card that a hand-in link opens: whose work it holds, and how it went. It shows no answer."""

from collections.abc import Callable, Iterator
from html import escape

import ipywidgets as ipw

from station.course.lesson_plan import LessonPlan
from station.course.marking import Marked, mark, verdict
from station.course.marking.book import SECONDS_FOR_ONE
from station.course.mission_progress import has_met_mission, mission_line
from station.course.patience import within
from station.course.predictions import Prediction
from station.course.setups import guesses_in_words, in_words, plans_of
from station.course.work import NoCodeError, SetupWork, Work, read_work_of
from station.errors import StationError
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, show, styled
from widgets.lesson.standard_steps import score

CUT_SHORT = "It is cut short or changed: a whole one ends in -END. Ask for the link again, or for the file."
TOO_SLOW = "Its problems take too long to work out."
_NOTHING = '<span class="sl-muted">Nothing yet</span>'


class LinkedWork(ipw.VBox):
    """Shows the work in a resume code. Nothing changes until its button calls `resume(code)`."""

    def __init__(self, panel: Panel, plan: LessonPlan, code: str, resume: Callable[[str], None]) -> None:
        super().__init__()
        styled(self, "sl-card", "sl-linked")

        def take_up() -> None:
            resume(code)
            show(self, False)

        close = panel.button("Close", lambda: show(self, False))
        try:
            with within(SECONDS_FOR_ONE, TOO_SLOW):
                marked = mark(read_work_of(plan.number, code), plan)
        except StationError as error:
            why = CUT_SHORT if isinstance(error, NoCodeError) else str(error)
            note = f'<div role="alert" class="sl-note sl-bad">This hand-in link cannot be opened. {escape(why)}</div>'
            self.children = [row(ipw.HTML(note), close)]
        else:
            head = row(ipw.HTML(_heading(marked, plan)), panel.button("Carry on with this work", take_up), close)
            self.children = [head, ipw.HTML(_summary(marked, plan))]


def _heading(marked: Marked, plan: LessonPlan) -> str:
    whose = f"Work from <bdi>{escape(marked.work.name)}</bdi>" if marked.work.name else "Work with no name"
    result = f"<b>Practice: {score(marked, plan)}.</b> " if plan.out_of else ""
    if has_met_mission(marked.work) and (levels := mission_line(marked.work, plan)):
        result += f"Mission: {levels}. "
    return f"<h2>{whose}</h2><p>{result}Class code {escape(marked.code)}.</p>"


def _summary(marked: Marked, plan: LessonPlan) -> str:
    work = marked.work
    verdicts = []
    for number, (each, typed) in enumerate(zip(marked.feedback, _last_wrong(marked, plan), strict=True), start=1):
        look = "sl-earned" if each.right else ""
        words = f'<p class="sl-written">{escape(each.written)}</p>' if each.written else typed
        verdicts.append(f'<li class="{look}">Question {number}: <b>{verdict(each)}</b>{words}</li>')
    others = work.predicted_elsewhere
    guesses = _guesses(plan, work) if work.guessed or not others else []
    for other, its_plan in zip(others, plans_of(others, plan), strict=True):
        guesses.append(f"<li><i>With another set-up ({escape(in_words(other.setup, plan))}):</i></li>")
        guesses += _guesses(its_plan, other) if its_plan else [f"<li>{escape(guesses_in_words(other, plan))}</li>"]
    has_explanation = plan.explain or work.explanation
    columns = {
        "Questions": verdicts and f"<ul>{''.join(verdicts)}</ul>",
        "Predictions": guesses and f"<ul>{''.join(guesses)}</ul>",
        "Design": _design(plan, work),
        "Explanation": has_explanation and f'<p class="sl-written">{escape(work.explanation) or _NOTHING}</p>',
    }
    shown = "".join(
        f'<div class="sl-linked-{title.lower()}"><h3>{title}</h3>{html}</div>'
        for title, html in columns.items()
        if html
    )
    return f'<div class="sl-linked-parts">{shown}</div>'


def design_url(code: str) -> str:
    return host().href("workbench", variant=code)


def _design(plan: LessonPlan, work: Work) -> str:
    if not (made := plan.design(work.kept)):
        return ""
    link = made.code and f' <a target="_blank" href="{escape(design_url(made.code))}">Open the design</a>'
    return f"<p><bdi>{escape(made.words)}</bdi>{link}</p>"


def _last_wrong(marked: Marked, plan: LessonPlan) -> Iterator[str]:
    """A right answer would give the key away."""
    for question, feedback in zip(plan.questions(marked.code), marked.feedback, strict=True):
        tries = marked.work.tries(question.name)
        yield f" (last try: <bdi>{escape(tries[-1][:30])}</bdi>)" if tries and not feedback.finished else ""


def _guesses(plan: LessonPlan, work: Work | SetupWork) -> list[str]:
    return [f"<li>{escape(each.text)} {_guess(each, work)}</li>" for each in plan.predictions]


def _guess(prediction: Prediction, work: Work | SetupWork) -> str:
    said = [prediction.words(work.predictions.get(prediction.name, ""))]
    if hands := work.hands.get(prediction.name):
        counts = (f"{band}: {count}" for band, count in zip(prediction.bands, hands, strict=False) if count)
        said.append(f"A show of hands: {'; '.join(counts)}")
    return "<br>".join(f"<b>{escape(each)}</b>" for each in said if each) or _NOTHING
