"""What a teacher hands out for a lesson: its link, its worksheet and its key."""

from collections.abc import Iterator
from html import escape

from station.course.lesson_plan import LessonPlan
from station.course.mine import ChangedLesson
from station.course.mine.bags import bag_in_words
from station.course.questions import DEFAULT_CODE
from station.course.worksheet import worksheet
from station.errors import StationError
from station.pages import page_of
from station.words import how_many
from widgets.frame.copy_link import reach_of
from widgets.frame.files import download_link
from widgets.frame.host import host

_CODES = (
    "Any word will do as a class code: it fixes the numbers in the practice questions. "
    "For numbers of their own, students add their name to it. Codes with commas between them make one worksheet each."
)
_VERSIONS = "Each edit makes a new version, with its own link and its own marks. So finish editing before you share."


def students_link(plan: LessonPlan, codes: list[str]) -> str:
    """It is "" if it would be too long to work here."""
    page, query = page_of(plan.definition, plan.number)
    try:
        return host().share_link(page, **query, code=_linked(codes))
    except StationError:
        return ""


def handouts_html(plan: LessonPlan, codes: list[str], change: ChangedLesson | None) -> str:
    page, query = page_of(plan.definition, plan.number)
    address, stem = escape(host().href(page, **query, code=_linked(codes))), plan.file_stem
    stem += f"-{plan.version}" if change else ""
    buttons = [
        f'<a class="sl-button" target="_blank" href="{address}">Open the lesson</a>',
        download_link("Worksheet", f"{stem}-worksheet.html", worksheet(plan, codes)),
        download_link("Answer key", f"{stem}-key.html", worksheet(plan, codes, key=True)),
        *([download_link("Download my version", f"{stem}.toml", change.to_toml())] if change else []),
    ]
    summary = f"<p><b>Your version, {plan.version}:</b> {escape('; '.join(_changes(change)))}.</p>" if change else ""
    advice = _VERSIONS if change else _CODES
    link = _link_html(students_link(plan, codes))
    return f'{summary}<p>{" ".join(buttons)}</p><p class="sl-muted">{advice}</p><p>{link}</p>'


def _linked(codes: list[str]) -> str | None:
    return None if codes[0] == DEFAULT_CODE else codes[0]


def _link_html(link: str) -> str:
    if not link:
        return "This version is too long for a link here. Reword less, or use a shorter set."
    reach = reach_of(link) and f"<br>{reach_of(link)}"
    return f'Link for students: <code class="sl-link" translate="no">{escape(link)}</code>{reach}'


def _changes(change: ChangedLesson) -> Iterator[str]:
    if change.title:
        yield f"called “{change.title}”"
    if change.bag:
        yield f"a bag of {bag_in_words(change.bag)}"
    if change.words:
        yield f"{how_many(len(change.words), 'step')} reworded"
    if change.hidden:
        yield f"{how_many(len(change.hidden), 'step')} hidden"
    if change.practice:
        yield f"practice from “{change.practice.title}”"
