"""A page to print for each student. It says nothing of any other student, or of the class."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from station.course.marking.book import Book, Learner
from station.course.marking.by_idea import RULE, ByIdea
from station.course.marking.names import NO_NAME
from station.drawing.templates import templates_in

MOST_SLIPS = 5
LINES_AT_FULL_SIZE = 34  # A page with more is set smaller, so that it keeps to one sheet of A4 or Letter.
_TEMPLATES = templates_in(Path(__file__).parent)


class _Piece(NamedTuple):
    """A lesson or set that has been handed in."""

    title: str
    score: int
    out_of: int
    first_time: int
    writing: list[str]  # Such as "2 of 3", for each written answer.


def student_pages(book: Book, rows: Collection[str] | None = None) -> str:
    """A whole HTML file, for these rows or for everyone."""
    ideas = ByIdea(book)
    pages = [_page(book, ideas, each) for each in book.learners() if rows is None or each.id in rows]
    return _TEMPLATES.get_template("reports.html").render(title=book.title, pages=pages, rule=RULE)


def _page(book: Book, found: ByIdea, learner: Learner) -> dict[str, object]:
    row = learner.id
    pieces = [_piece(book, row, lesson) for lesson in book.lessons if book.has_work(row, lesson)]
    missing = list(dict.fromkeys(book.plan(lesson).heading for lesson in book.missing(row, book.lessons)))
    ideas = [(idea, evidence) for idea in found.ideas if (evidence := found.evidence(row, idea.id)).answers]
    slips = found.slips_of(row)[:MOST_SLIPS]
    lines = len(pieces) + (len(ideas) + 1) // 2 + sum(1 + len(title) // 80 for title, _ in slips)
    lines += sum(max(len(each.title) // 36, len(each.writing) - 1) for each in pieces) + sum(map(len, missing)) // 70
    return {
        "name": learner.name or NO_NAME,
        "pieces": pieces,
        "missing": missing,
        "ideas": ideas,
        "slips": slips,
        "size": round(min(1, LINES_AT_FULL_SIZE / (lines + 12)), 2),
    }


def _piece(book: Book, row: str, lesson: int) -> _Piece:
    plan, marked = book.plan(lesson), book.standing(row, lesson).marked
    writing = []
    for question, label in plan.written_questions.items():
        score = book.score_of(row, lesson, question)
        words = "not scored" if marked.work.writing(question) else "none written"
        words = words if score is None else f"{score} of {book.top_score(lesson, question)}"
        writing.append(f"{label}: {words}" if question else words)
    return _Piece(plan.heading, marked.score, plan.out_of, marked.first_time, writing)
