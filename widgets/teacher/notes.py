"""The notes, links and worksheets for each lesson, as it is or as the teacher has changed it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from station.course.catalogue import Catalogue
from station.course.lesson_plan import STANDARDS_NOTE, LessonPlan
from station.course.mine import ChangedLesson
from station.course.predictions import Prediction
from station.course.questions import DEFAULT_CODE, class_code
from station.course.units import in_order, units_of
from station.drawing import form
from station.errors import StationError
from station.pages import BEAT, SETS
from widgets.frame import markup
from widgets.frame.clickable import Clickable
from widgets.frame.copy_link import CopyLink
from widgets.frame.host import host
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.frame.stack import Stack
from widgets.lesson.run_notebook import run_card
from widgets.lesson.three_weeks import three_weeks_html
from widgets.live.assigning import AssignButton
from widgets.teacher.editor import LessonEditor
from widgets.teacher.handouts import handouts_html, students_link
from widgets.teacher.my_version import MyVersion

_STALE = "Your words were written for another bag, so check them before you share this."


class LessonNotes(Panel):
    """Pick a lesson and a class code, and get all that is needed to teach it."""

    def __init__(self) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/three_weeks", "teacher/teacher")
        styled(self, "sl-section", "sl-teacher")
        self.catalogue = Catalogue(Path.cwd())
        self._versions: dict[int, MyVersion] = {}
        self._is_editing, self._to_assign = False, ""
        self._build()
        with self.quietly(), suppress(StationError):  # A live class's view links here with its lesson and code.
            numbers = {str(number): number for number in self.catalogue.lessons}
            self.lesson.value = numbers.get(host().query("lesson") or "", self.lesson.value)
            self.codes.value = ", ".join(_codes_in(host().query("code") or ""))
        self._show()
        if code := host().query("mine"):
            try:
                self.open_version(ChangedLesson.from_code(code))
            except StationError as error:
                self._bad_link.say(f"The changed lesson in this link cannot be opened. {error}", "bad")

    @property
    def version(self) -> MyVersion:
        return self._version_of(self.lesson.value)

    @cached_property
    def editor(self) -> LessonEditor:
        """Most visits never need it."""
        self._bench.children = [editor := LessonEditor(self.open_version, partial(self._edit, False))]
        return editor

    def open_version(self, change: ChangedLesson) -> None:
        """Turn to a saved version's lesson. If it is refused, nothing changes."""
        if change.lesson not in self.catalogue.lessons:
            raise StationError(f"These changes are for lesson {change.lesson}, which is not here.")
        self._version_of(change.lesson).open(change)
        with self.quietly():
            self.lesson.value, self.use_mine.value = change.lesson, True
        self._show()

    def _build(self) -> None:
        lessons = self.catalogue.lessons
        titles = [(f"{n}. {lessons[n].title}", n) for n in in_order(lessons)]
        self.lesson = ipw.Dropdown(description="Lesson", options=titles)
        self.watch(self.lesson, self._turn)
        self.units = styled(Clickable(self, lambda number: setattr(self.lesson, "value", int(number))), "sl-units")
        self.codes = self.watch(ipw.Text(DEFAULT_CODE, description="Class code", continuous_update=False), self._turn)
        self._opener = self.button("Make this lesson mine", partial(self._edit, True))
        self.use_mine = self.tick_box("Use my version", self._show, on=True)
        self._bench = ipw.VBox()
        self.handouts, self.notes, self._keepers, self.copier = Stack(), Stack(), row(), CopyLink()
        self._assigning = ipw.Box([AssignButton(self, lambda: self._to_assign, on_class=self._follow_the_class)])
        self._sharing = row(self.copier, self._assigning)
        self._card = styled(ipw.VBox([self.handouts, self._sharing]), "sl-card", "sl-handouts")
        more = [
            ipw.HTML(f'<a class="sl-button" href="{escape(host().href(page))}">{words}</a>')
            for page, words in ((SETS, "Build a problem set"), (BEAT, "Beat the odds"))
            if host().offers(page)
        ]
        scroll = "document.getElementById('gradebook')?.scrollIntoView()"  # A link would open the site's page afresh.
        more.append(ipw.HTML(f'<button class="jupyter-button" onclick="{scroll}">Gradebook ↓</button>'))
        desk = styled(row(self.lesson, self.codes, self._opener, self.use_mine, self._keepers), "sl-desk")
        self._bad_link = Notice()
        weeks = ipw.HTML(three_weeks_html(self.catalogue))
        self.arrange(
            row(*more), self.units, weeks, desk, self._bad_link, self.notice, self._bench, self._card, self.notes
        )

    def _version_of(self, lesson: int) -> MyVersion:
        if lesson not in self._versions:
            self._versions[lesson] = MyVersion(self.catalogue.lesson(lesson), self.guard(self._show))
            self._versions[lesson].autosave.observe(self._remember_the_lesson, "settled")
            self._keepers.children += (self._versions[lesson].autosave,)
        return self._versions[lesson]

    def _remember_the_lesson(self, _: object = None) -> None:
        """In the page's address, for a reload. A version from the link must not come back over later edits."""
        code = None if self.codes.value == DEFAULT_CODE else self.codes.value
        self.copier.parameters = {"lesson": self.lesson.value, "code": code, "mine": None}

    def _follow_the_class(self, name: str) -> None:
        """The key should have the numbers that the running class has. A comma would make two codes of its name."""
        if self.codes.value == DEFAULT_CODE and "," not in name:
            with self.quietly():
                self.codes.value = name
            self._show()

    def _turn(self, _: object) -> None:
        self._bad_link.clear()
        self._remember_the_lesson()
        self._show()

    def _edit(self, is_editing: bool) -> None:
        self._is_editing = is_editing
        self._bad_link.clear()
        with self.quietly():
            self.use_mine.value = True
        self._show()
        if is_editing:
            self.editor.open_at_any_warning()
        self.editor.fields.wants_focus = is_editing

    def _show(self, _: object = None) -> None:
        """While a box is being typed in, the handouts would lag behind it. So they wait for “Done”."""
        self.notice.say("\n".join(self.catalogue.problems), "warn")
        self.units.html = _units_html(self.catalogue, self.lesson.value)
        self.notes.fill()
        self.handouts.fill()
        self.copier.link = self._to_assign = ""
        version = self.version if self.catalogue.lessons else None
        can_edit, is_changed = bool(version and version.base.is_safe), bool(version and not version.change.is_blank)
        is_editing = can_edit and self._is_editing
        self._opener.description = "Edit my version" if is_changed else "Make this lesson mine"
        show(self._opener, can_edit and not is_editing)
        show(self.use_mine, can_edit and is_changed and not is_editing)
        show(self._bench, is_editing)
        for each in self._versions.values():
            show(each.autosave, each is version)
        with self.reporting():
            if version and is_editing:
                self.editor.draw(version)
            elif version:
                self.handouts.fill(self._handouts(version))
        show(self._sharing, bool(self.copier.link or self._to_assign))
        show(self._assigning, bool(self._to_assign))
        show(self._card, bool(self.handouts.children))

    def _handouts(self, version: MyVersion) -> Iterator[Any]:
        """This also fills in the notes. Nothing is handed out while it would be false."""
        base, change = version.base, version.change
        mine = change if self.use_mine.value and not change.is_blank else None
        if not base.is_safe:
            need = "This lesson's notes, worksheet and key come from its notebook."
            yield run_card(self, base, need, partial(self._run, base.number))
        elif mine and (version.refusal or mine.is_stale(base.parts)):
            yield ipw.HTML(form.note(f"{version.refusal or _STALE} Press “Edit my version”."))
        else:
            plan = mine.listed(self.catalogue).plan if mine else base.plan
            self.notes.fill(_notes(plan))
            codes = _codes_in(self.codes.value)
            news = mine.misfit_news(version.plan_to_edit(), base.parts) if mine else ""
            yield ipw.HTML(form.note(news) + handouts_html(plan, codes, mine))
            self.copier.link, self._to_assign = students_link(plan, codes), plan.definition

    def _run(self, lesson: int) -> None:
        self.catalogue.plan(lesson)
        self._show()


def _units_html(catalogue: Catalogue, chosen: int) -> str:
    def button(number: int) -> str:
        pressed = str(number == chosen).lower()
        title = f"<small>{number}</small> {escape(catalogue.lessons[number].title)}"
        return f'<button class="jupyter-button" data-action="{number}" aria-pressed="{pressed}">{title}</button>'

    return "".join(
        f"<p><b>{unit.title}</b> {unit.ages and f'Ages {unit.ages}'}</p><div>{''.join(map(button, unit.lessons))}</div>"
        for unit in units_of(catalogue.lessons)
    )


def _codes_in(text: str) -> list[str]:
    return [class_code(code) for code in text.split(",") if code.strip()] or [DEFAULT_CODE]


def _notes(course: LessonPlan) -> Iterator[Any]:
    said = markup.literal if course.definition else str  # A teacher's words stay text.

    def bullets(title: str, items: Any) -> str:
        listed = "".join(f"- {item}\n" for item in items if item)
        return listed and f"### {title}\n{listed}"

    level = [course.ages and f"**Ages {course.ages}.**", course.standards and f"{course.standards}."]
    if "AP" in course.standards:
        level.append(STANDARDS_NOTE)
    columns = [
        bullets("Goals", course.goals) + "\n" + " ".join(level),
        bullets("Timing", _timing(course, said)),
        bullets("Misconceptions", course.misconceptions),
        bullets("To discuss", course.discussion),
        bullets("With no devices", [course.by_hand, course.count]),
        bullets("Predictions", (f"{said(each.text)} **{_answer(each)}**" for each in course.predictions)),
        bullets(
            f"The written explanation\n*{said(course.explain)}*\n",
            (f"**{len(course.rubric) - place}:** {words}" for place, words in enumerate(course.rubric, start=1)),
        ),
        bullets(f"The mission: {mission.title}\n{mission.about} One way to win each level:\n", mission.answers())
        if (mission := course.mission)
        else "",
        bullets("Python exercises, in JupyterLab", (f"`{each.name}`" for each in course.exercises)),
    ]
    stack = Stack()
    stack.fill(filter(str.strip, columns))
    yield styled(stack, "sl-columns")


def _answer(prediction: Prediction) -> str:
    return prediction.why if prediction.truth is None else prediction.key


def _timing(course: LessonPlan, said: Callable[[str], str]) -> Iterator[str]:
    short = sum(minutes for minutes, what in course.timing if what not in course.cut)
    starts = accumulate((minutes for minutes, _ in course.timing), initial=0)
    for at, (minutes, what) in zip(starts, course.timing, strict=False):
        aside = f" *(cut for {short} minutes)*" if what in course.cut else ""
        yield f"**{at}–{at + minutes} min** {said(what)}{aside}"
    yield course.extension and f"**Extension:** {course.extension}"
