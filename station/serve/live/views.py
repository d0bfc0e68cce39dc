"""The teacher's view and the projector's, as HTML. The templates escape all that they are given."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from station.beat.look import SHEET
from station.beat.nicknames import TEAMS
from station.course.marking import Standing, verdict
from station.course.marking.names import NO_NAME
from station.course.marking.screen import gradebook
from station.course.units import in_order
from station.drawing.templates import templates_in
from station.errors import StationError
from station.formats.files import FILE_LIMIT
from station.live import news, pooling, rows
from station.live.assigned import ready_sets
from station.live.gradebook import ClassGradebook
from station.live.live_class import LiveClass
from station.live.progress import is_finished
from station.live.roster import Student
from station.serve.live import charts
from station.serve.live.addresses import address_facts
from station.serve.live.screens import JOIN, progress_of, screens_of
from station.serve.live.switchboard import Switchboard
from station.serve.plain import LOOK

QUIET_SECONDS = 240  # With nothing new for so long, a student may be stuck.

TEMPLATES = templates_in(Path(__file__).with_name("templates"), LOOK)
TEMPLATES.globals |= {"game_sheet": SHEET, "book_sheet": gradebook.SHEET, "teams": TEAMS}
TEMPLATES.filters |= {
    "verdict": verdict,
    "day": lambda seconds: time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)),
}


class StudentRow(NamedTuple):
    student: Student
    standing: Standing | None
    online: bool
    step: str
    elsewhere: str  # The page that they have open in place of the class's.
    stuck: str


def draw(
    view: str, board: Switchboard, origin: str, url: Callable[[str], str], room: charts.Room = charts.USUAL_ROOM
) -> str:
    facts: dict[str, Any] = {}
    if view == "teacher":
        lessons = board.school.lessons
        facts["lessons"] = [(number, f"{number}. {lessons[number].title}") for number in in_order(lessons)]
    if group := board.school.running:
        screens = screens_of(group, board.has_tables)
        screen = screens.get(group.settings.screen) or screens[JOIN]
        steps = enumerate(group.lesson.steps.values() if group.lesson else [], start=1)
        facts["holds"] = [("", "no step")] + [(step.name, f"{number}. {step.title}") for number, step in steps]
        facts |= address_facts(board, group, origin) | {"screens": screens, "screen": screen}
        facts |= {"group": group, "settings": group.settings, "released": group.is_released(screen.answer)}
        facts["on_a_set"] = bool(group.lesson) and group.lessons.is_a_set(group.settings.lesson)
        facts["guesses_shown"] = facts["released"] or group.is_released(screen.guesses)
        if view == "teacher":
            facts |= _teachers(board, group) | {"lessons": facts["lessons"] + group.lessons.menu()}
        elif group.settings.playing:
            view, facts["on_the_projector"] = "beat", True
        else:
            facts |= {"shown": screen.gather(), "charts": charts, "room": room}
    elif view == "teacher":
        view = "start"
        try:
            facts |= {"classes": board.school.classes(), "problem": ""}
        except StationError as error:
            facts |= {"classes": {}, "problem": str(error)}
    else:
        view = "no_class"
    return TEMPLATES.get_template(f"{view}.html").render(board=board, url=url, **facts)


def _teachers(board: Switchboard, group: LiveClass) -> dict[str, Any]:
    pages: dict[str, list[str]] = {}
    for line in board.lines:
        pages.setdefault(line.student, []).append(line.page)
    everyone = group.roster.everyone.values()
    students = sorted(group.roster, key=lambda each: each.name.casefold())
    return {
        "rows": [_row(board, group, student, pages.get(student.id, [])) for student in students],
        "no_name": NO_NAME,
        "doubts": [(row, maybe[0], ClassGradebook(group).about(row.id)) for row, maybe in rows.doubtful(group)],
        "removed": [each for each in everyone if each.removed],
        "merged": [(each, into) for each in everyone if (into := group.roster.everyone.get(each.merged_into))],
        "tables": [news.summary(group, table, "", board.present) for table in group.tables.open],
        "counts_of": pooling.counts_of,
        "file_limit": FILE_LIMIT,
        "ready_sets": [(name, each.title) for name, each in ready_sets().items()],
        "progress": partial(progress_of, group),
    }


def _row(board: Switchboard, group: LiveClass, student: Student, pages: list[str]) -> StudentRow:
    wanted, lesson, settings = news.destination(group)[0].partition("?")[0], group.lesson, group.settings
    elsewhere = "" if wanted in pages or not pages else pages[-1].replace("-", " ")
    if lesson is None:
        return StudentRow(student, None, bool(pages), "", elsewhere, "")
    standing, names = group.standing(student, settings.lesson), list(lesson.steps)
    at = names.index(standing.work.step) if standing.work.step in names else 0
    here = lesson.steps[names[at]] if names else None
    waiting = settings.paused or settings.at_tables or settings.question or (here and here.name == settings.hold)
    waiting = waiting or group.in_a_game
    working = pages and not waiting and not (here.uses("lesson.finish") if here else is_finished(standing))
    quiet = board.quiet_for(student.id) if working else 0
    stuck = standing.trouble or (f"nothing new for {quiet // 60:.0f} min" if quiet >= QUIET_SECONDS else "")
    step = f"{at + 1}. {here.title}" if here and (standing.work.begun or student.devices) else ""
    if not names:
        done, out_of = sum(each.finished for each in standing.marked.feedback), len(standing.marked.feedback)
        step = "finished" if done == out_of else f"{done} of {out_of} done"
    if here and here.uses("lesson.predict") and standing.work.predictions:
        step += ": locked in"
    return StudentRow(student, standing, bool(pages), step, elsewhere, stuck if pages else "")
