"""A problem as a student will see it, with its key and a few of its versions."""

from html import escape

from station.course.questions import DEFAULT_CODE, Numbers, Question
from station.course.sets.drafts import ProblemDraft
from station.drawing import form
from widgets.frame import markup

SAMPLE_CODES = "ABCDEFGH"
SAMPLES = 3
FEW = "Many codes get the same numbers. For more versions, tick another number, or try another range or a smaller step."


def preview(problem: ProblemDraft, number: int) -> str:
    if problem.fault:
        return f"<h3>To mend</h3>{form.note(problem.fault)}"
    question = _question(problem, number, DEFAULT_CODE)
    box = "" if question.choices else f'<div class="sl-set-blank sl-{question.sort}-blank">Your answer</div>'
    seen = f'<h3>What a student sees</h3><div class="sl-card sl-set-seen">{_asked(question)}{box}</div>'
    slips = "".join(f"<li><b>{escape(question.said(value))}</b> {escape(why)}</li>" for value, why, _ in question.slips)
    key = {
        "Answer": question.key and f"<b>{escape(question.key)}</b>",
        "Notes" if question.sort == "written" else "Working": escape(question.working),
        "Hint": escape(question.hint),
        "Slips": slips and f"<ul>{slips}</ul>",
    }
    told = "".join(f"<dt>{name}</dt><dd>{html}</dd>" for name, html in key.items() if html)
    return seen + (told and f"<h3>For you</h3><dl>{told}</dl>")


def versions(problem: ProblemDraft, number: int) -> str:
    """A few that differ. Nothing, unless it varies."""
    if problem.fault or not problem.vary:
        return ""
    cards: dict[str, str] = {}
    for code in SAMPLE_CODES:
        question = _question(problem, number, code)
        asked = _asked(question)
        cards.setdefault(asked, f'<div class="sl-card"><h3>Code {code}<b>{escape(question.key)}</b></h3>{asked}</div>')
        if len(cards) == SAMPLES:
            return "".join(cards.values())
    return "".join(cards.values()) + f'<p class="sl-muted">{FEW}</p>'


def _question(problem: ProblemDraft, number: int, code: str) -> Question:
    return problem.finished().question_for(Numbers(code, f"q{number}"))


def _asked(question: Question) -> str:
    tables = [markup.table(map(escape, head), [map(escape, row) for row in rows]) for head, *rows in question.tables]
    scrolling = "".join(f'<div class="sl-set-table" tabindex="0">{each}</div>' for each in tables)
    choices = "".join(f"<li>{escape(choice)}</li>" for choice in question.choices)
    return f"<p>{escape(question.text)}</p>{scrolling}{choices and f'<ol type=A>{choices}</ol>'}"
