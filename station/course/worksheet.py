"""A lesson or a problem set on paper, and its answer key: one HTML file that needs nothing else."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from station.chance.item_pictures import pouch
from station.course.lesson_plan import LessonPlan
from station.course.questions import class_code
from station.errors import StationError

MOST_CODES = 100


def worksheet(course: LessonPlan, codes: Iterable[str] = (), *, key: bool = False) -> str:
    """A worksheet for each class code, each starting on a new page, or the key to them all."""
    versions = list(dict.fromkeys(map(class_code, codes))) or [class_code("")]
    if len(versions) > MOST_CODES:
        raise StationError(f"That is {len(versions):,} class codes. Print up to {MOST_CODES} at a time.")
    source = Path(__file__).with_name("worksheet.html.j2").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    questions = {code: course.questions(code) for code in versions}
    return template.render(plan=course, versions=questions, key=key, pouch=pouch)
