"""The notes, links and worksheets for each lesson."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ipywidgets as ipw

from station.course.catalogue import Catalogue
from station.course.lesson_plan import STANDARDS_NOTE, LessonPlan
from station.course.questions import DEFAULT_CODE, class_code
from station.course.worksheet import worksheet
from station.errors import StationError
from station.formats.links import is_loopback
from widgets.frame.files import download_link
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, styled
from widgets.frame.stack import Stack
from widgets.lesson.run_notebook import run_card


class LessonNotes(Panel):
    """Pick a lesson and a class code, and get all that is needed to teach it."""

    def __init__(self) -> None:
        super().__init__("frame/stack", "lesson/lesson", "teacher/teacher")
        styled(self, "sl-section", "sl-teacher")
        self.catalogue = Catalogue(Path.cwd())
        titles = [(f"{number}. {each.title}", number) for number, each in self.catalogue.lessons.items()]
        self.lesson = self.watch(ipw.Dropdown(description="Lesson", options=titles), self._show)
        self.codes = self.watch(ipw.Text(DEFAULT_CODE, description="Class code", continuous_update=False), self._show)
        with self.quietly(), suppress(StationError):  # A live class's view links here with its lesson and code.
            self.lesson.value = {str(n): n for _, n in titles}.get(host().query("lesson") or "", self.lesson.value)
            self.codes.value = class_code(host().query("code") or DEFAULT_CODE)
        self.handouts, self.notes = Stack(), Stack()
        self.arrange(styled(row(self.lesson, self.codes), "sl-desk"), self.notice, self.handouts, self.notes)
        self._show()

    def _show(self, _: object = None) -> None:
        self.notice.say("\n".join(self.catalogue.problems), "warn")
        self.handouts.fill()
        self.notes.fill()
        if not self.catalogue.lessons:
            return
        lesson = self.catalogue.lesson(self.lesson.value)
        if lesson.is_safe:
            self.notes.fill(self._notes())
            self.handouts.fill(self._handouts())
        else:
            need = "This lesson's notes, worksheet and key come from its notebook."
            self.handouts.fill([run_card(self, lesson, need, partial(self._run, lesson.number))])

    def _run(self, lesson: int) -> None:
        self.catalogue.plan(lesson)
        self._show()

    def _handouts(self) -> Iterator[Any]:
        course, page = self.catalogue.plan(self.lesson.value), f"lesson-{self.lesson.value}"
        codes = [class_code(code) for code in self.codes.value.split(",") if code.strip()] or [DEFAULT_CODE]
        code = codes[0] if codes[0] != DEFAULT_CODE else None
        opener = (
            f'<a class="sl-button" target="_blank" href="{escape(host().href(page, code=code))}">Open the lesson</a>'
        )
        sheet = download_link("Worksheet", f"{page}-worksheet.html", worksheet(course, codes))
        key = download_link("Answer key", f"{page}-key.html", worksheet(course, codes, key=True))
        link = host().share_link(page, code=code)
        local = is_loopback(urlsplit(link).hostname or "")
        cure = "use <b>python run.py app --host</b>" if host().has_server else "put this site on a web server"
        reach = f"<br>It works on this computer only. For a room, {cure}." if local else ""
        yield styled(
            ipw.HTML(
                f"<p>{opener} {sheet} {key}</p>"
                f'<p>Link for students: <code class="sl-link">{escape(link)}</code>{reach}</p>'
                '<p class="sl-muted">Any word will do as a class code: it fixes the numbers in the practice questions. '
                "For numbers of their own, students add their name to it. "
                "Codes with commas between them make one worksheet each.</p>"
            ),
            "sl-card",
        )

    def _notes(self) -> Iterator[Any]:
        course = self.catalogue.plan(self.lesson.value)

        def bullets(title: str, items: Any) -> str:
            listed = "".join(f"- {item}\n" for item in items if item)
            return listed and f"### {title}\n{listed}"

        level = [course.ages and f"**Ages {course.ages}.**", course.standards and f"{course.standards}."]
        if "AP" in course.standards:
            level.append(STANDARDS_NOTE)
        columns = [
            bullets("Goals", course.goals) + "\n" + " ".join(level),
            bullets("Timing", _timing(course)),
            bullets("Misconceptions", course.misconceptions),
            bullets("To discuss", course.discussion),
            bullets("With no devices", [course.by_hand, course.count]),
            bullets("Predictions", (f"{each.text} **{each.key}**" for each in course.predictions)),
            bullets(
                f"The written explanation\n*{course.explain}*\n",
                (f"**{len(course.rubric) - place}:** {words}" for place, words in enumerate(course.rubric, start=1)),
            ),
            bullets("Python exercises, in JupyterLab", (f"`{each.name}`" for each in course.exercises)),
        ]
        stack = Stack()
        stack.fill(filter(str.strip, columns))
        yield styled(stack, "sl-columns")


def _timing(course: LessonPlan) -> Iterator[str]:
    short = sum(minutes for minutes, what in course.timing if what not in course.cut)
    starts = accumulate((minutes for minutes, _ in course.timing), initial=0)
    for at, (minutes, what) in zip(starts, course.timing, strict=False):
        aside = f" *(cut for {short} minutes)*" if what in course.cut else ""
        yield f"**{at}–{at + minutes} min** {what}{aside}"
    yield course.extension and f"**Extension:** {course.extension}"
