"""A teacher's version of one lesson, while it is edited. The browser keeps it as the text of its file."""

from collections.abc import Callable
from typing import Any

from station.course.catalogue import ListedLesson
from station.course.lesson_plan import LessonPlan
from station.course.mine import ChangedLesson
from station.errors import StationError
from widgets.frame.keeping.autosave import Autosave

KEY = "my-lesson-"


class MyVersion:
    """Calls `on_change()` whenever `change` is new. Its bag may be one that the lesson refuses, until it is mended."""

    def __init__(self, base: ListedLesson, on_change: Callable[[], object]) -> None:
        self.base, self._on_change = base, on_change
        self.change = self._blank = ChangedLesson(lesson=base.number)
        self.earlier: list[ChangedLesson] = []
        self._last_edit = ""
        self._plans: dict[str, tuple[LessonPlan, str]] = {}  # For each bag that has been tried.
        self._waiting: ChangedLesson | None = None
        self.autosave = Autosave(f"{KEY}{base.number}", self._restore, filename=f"my-lesson-{base.number}.toml")
        self.autosave.observe(self._take_what_waits, "settled")

    def plan_to_edit(self) -> LessonPlan:
        """The lesson's own plan for the teacher's bag, or for its own while that one is refused."""
        return self._judged()[0]

    @property
    def refusal(self) -> str:
        return self._judged()[1]

    def _judged(self) -> tuple[LessonPlan, str]:
        if (bag := str(self.change.bag)) not in self._plans:
            try:
                self._plans[bag] = self.change.plan_under(self.base), ""
            except StationError as error:
                self._plans[bag] = self.base.plan, str(error)
        return self._plans[bag]

    def edit(self, what: str = "", /, **changes: Any) -> None:
        """Edits in a row with the same `what`, such as typing in one box, are undone together."""
        change = self.change.changed(**changes)
        if not change.words:
            change = change.changed(worded_for="")
        elif not change.worded_for:
            change = change.changed(worded_for=change.bag_of(self.base.parts))
        change.shown(self.base.parts)  # It refuses to hide every step.
        if change != self.change:
            if not what or what != self._last_edit:
                self.earlier.append(self.change)
            self._take(change, what)

    def undo(self) -> None:
        if self.earlier:
            self._take(self.earlier.pop())

    def start_again(self) -> None:
        self._replace(self._blank, "Before Start again")

    def open(self, change: ChangedLesson) -> None:
        """It is judged at once, unless that would run a notebook which the teacher has not asked for."""
        if self.base.is_safe:
            change.plan_over(change.plan_under(self.base), self.base.parts)
        self._waiting = None if self.autosave.settled else change
        self._replace(change, "Before another version was opened")

    def _take_what_waits(self, _: object) -> None:
        """What the browser had has only now come, and goes to the earlier work."""
        if self._waiting:
            self.open(self._waiting)

    def _replace(self, change: ChangedLesson, why: str) -> None:
        if change != self.change:
            self.autosave.set_aside(why)
            self.earlier.append(self.change)
            self._take(change)

    def _restore(self, text: str) -> None:
        if (change := ChangedLesson.from_toml(text)).lesson != self.base.number:
            raise StationError(f"It is for lesson {change.lesson}.")
        self._take(change)

    def _take(self, change: ChangedLesson, what: str = "") -> None:
        self.change, self._last_edit = change, what
        about = f"{change.title or f'Lesson {change.lesson}'}, version {change.version}"
        self.autosave.save("" if change.is_blank else change.to_toml(), about)
        self._on_change()
