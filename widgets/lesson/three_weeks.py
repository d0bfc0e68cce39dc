"""The plan of the unit for ages 11 to 13, as the home page and the teacher's page show it."""

from html import escape

from station.course.catalogue import Catalogue
from station.course.units import THREE_WEEKS, UNITS, Period
from widgets.frame.host import host


def three_weeks_html(catalogue: Catalogue) -> str:
    """Nothing, if any of the unit's lessons is missing here, or a teacher's own has its number."""
    here = {(f"lesson-{number}", each.title) for number, each in catalogue.lessons.items()}
    if any((each.page, each.title) not in here for week in THREE_WEEKS for each in week if _is_lesson(each)):
        return ""
    weeks = "".join(
        f"<section><h3>Week {number}</h3><ol>{''.join(_period(each) for each in periods)}</ol></section>"
        for number, periods in enumerate(THREE_WEEKS, start=1)
    )
    return (
        f'<details class="sl-weeks"><summary>A three-week plan for ages {UNITS[0].ages}</summary>'
        f"<p>Each week has three periods of about 45 minutes.</p><div>{weeks}</div></details>"
    )


def _is_lesson(period: Period) -> bool:
    return period.page.startswith("lesson-")


def _period(period: Period) -> str:
    page, title = period.page, period.title
    if _is_lesson(period):
        title = f"Lesson {page.removeprefix('lesson-')}: {title}"
    link = f'<a href="{escape(host().href(page))}">{title}</a>' if host().offers(page) else title
    return f"<li><b>{link}</b> {period.words}</li>"
