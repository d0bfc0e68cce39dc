"""A lesson's notebook as an app: one step at a time, each run only when it is reached."""

import ast
from collections.abc import Collection
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course import mine
from station.course.work import read_work
from station.errors import StationError
from station.formats.cells import run_cell
from station.formats.notebook import read_parts, steps_in
from widgets.frame.clickable import Clickable
from widgets.frame.host import host
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.lesson.lesson import Lesson
from widgets.lesson.rail import StepTitle, rail_html
from widgets.lesson.step_view import StepView


class LessonPlayer(Panel):
    """Takes a notebook's JSON. What comes before its first `##` heading makes `lesson`, and each heading is a step.

    If the page's link holds a teacher's changes, `steps` are those that are left. The hidden ones still run.
    """

    def __init__(self, notebook: str | bytes) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/player")
        self.add_class("sl-player")
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.views: dict[str, StepView] = {}
        self.at = 0
        self._brought_from = 0  # Where a hold found the student, until they turn a page themselves.
        self.arrange()
        with self.reporting():
            self._parts = read_parts(notebook)
            self.steps = self._every_step = steps_in(self._parts)
            if not self.steps:
                raise StationError("This lesson has no steps. Start each with a heading such as: ## Predict")
            self._change, self._misfits = _linked_change(), Notice()
            if self._change:
                self._open_with(self._change)
            else:
                for cell in self._parts[0].cells:
                    if cell.is_code:
                        run_cell(cell.source, self.names)
            self.lesson: Lesson = self.names["lesson"]
            self._build()
            self.lesson.pacer = self
            self.redo()

    def _open_with(self, change: "mine.ChangedLesson") -> None:
        """The opening runs with the teacher's bag, and `Lesson(plan)` is given the changed plan."""
        with change.judging_the_bag():
            planning = change.opening(self._parts).statements
            run_cell(ast.unparse(ast.Module(planning, [])), self.names)
        own, rest = self.names["plan"], ast.parse(self._parts[0].code).body[len(planning) :]
        self.names["plan"] = change.plan_over(own, self._parts)
        run_cell(ast.unparse(ast.Module(rest, [])), self.names)
        self.names["plan"] = own  # A step's code may use a part that the change leaves out.
        self.steps = change.shown(self._parts)
        self._misfits.say(change.misfit_news(own, self._parts), "warn")

    @property
    def reach(self) -> int:
        """The furthest step that can be opened: one past any so far, but none past missing predictions or a hold."""
        asking = self._last_with("lesson.predict")
        if asking is not None and not self.lesson.predicted:
            return min(asking, self._hold)
        seen = [index for index, step in enumerate(self.steps) if step.name in self.lesson.work.opened]
        return min(max([0, asking or 0, *seen]) + 1, self._hold)

    @property
    def _hold(self) -> int:
        """The step at which a teacher holds the class, or else the last. If it is hidden, the one before it."""
        names = [step.name for step in self._every_step]
        allowed = names[: names.index(self.lesson.held_at) + 1] if self.lesson.held_at in names else names
        return max((n for n, step in enumerate(self.steps) if step.name in allowed), default=0)

    def go(self, index: int) -> None:
        """Turn to a step, if it is within reach."""
        if index == self.at or not 0 <= index <= self.reach:
            return
        work, name = self.lesson.work, self.steps[index].name
        self.at, work.step, self._brought_from = index, name, 0
        if name not in work.opened:
            work.opened.append(name)
        self.lesson.tidy()
        self._show()
        self.lesson.save()
        self._heading.turns += 1

    def redo(self, steps: Collection[str] = ()) -> None:
        """Run these steps again when they are next needed. With none, start over from the lesson's work."""
        stale = [self.views.pop(name) for name in list(self.views) if name in steps or not steps]
        self._shelf.children = [view for view in self._shelf.children if view not in stale]
        for view in stale:
            view.discard()
        if not steps:
            names, work = [step.name for step in self.steps], self.lesson.work
            known = [name for name in (*work.opened, work.step) if name in names]
            self.at = min(names.index(known[-1]), self.reach) if known else 0
        self._show()

    def follow_bag(self) -> None:
        if following := [step.name for step in self._every_step if step.uses("lesson.variant")]:
            self.redo(following)

    def follow_hold(self) -> None:
        wanted = max(self.at, self._brought_from)
        self.go(min(wanted, self.reach))
        self._brought_from = wanted if wanted > self.at else 0
        self.show_progress()

    def show_progress(self) -> None:
        last = self._last_with("lesson.finish")
        core = len(self.steps) if last is None else last + 1
        waiting = self.at == self.reach and not self.lesson.predicted
        opened = [self.steps[0].name, *self.lesson.work.opened]
        held = self.at == self._hold and any(step.name == self.lesson.held_at for step in self._every_step)
        why_not = "Lock in your predictions to go on." if waiting else ""
        self.rail.html = rail_html(self.steps, self.at, self.reach, opened, core, why_not, held)

    def _last_with(self, call: str) -> int | None:
        return max((index for index, step in enumerate(self.steps) if step.uses(call)), default=None)

    def _show(self) -> None:
        step = self.steps[self.at]
        for each in self._every_step:  # A step may use any name that those before it made.
            if each.name not in self.views:
                words = self._change.words_in(each.name, self._parts) if self._change else None
                self.views[each.name] = StepView(each, self.names, words)
            if each.name == step.name:
                break
        here = self.views[step.name]
        if here not in self._shelf.children:
            self._shelf.children = [*self._shelf.children, here]
        for view in self._shelf.children:  # Hidden and not removed, so that what is half typed is still there.
            show(view, view is here)
        self._heading.text = step.title
        show(self.lesson.bag_chooser, step.uses("lesson.variant"))
        self._show_python(False)
        self.show_progress()

    def _show_python(self, shown: bool) -> None:
        self.views[self.steps[self.at].name].show_python(shown)
        self._python_shown = shown
        self.python.description = "Hide the Python" if shown else "Show the Python"

    def _show_details(self, shown: bool) -> None:
        (self.remove_class if shown else self.add_class)("sl-young")
        self._details_shown = shown
        self.details.description = "Hide the details" if shown else "Show the details"

    def _build(self) -> None:
        self.details = styled(self.button("", lambda: self._show_details(not self._details_shown)), "sl-details")
        self._show_details(not self.lesson.plan.is_for_the_young)
        show(self.details, self.lesson.plan.is_for_the_young)
        self._heading = styled(StepTitle(), "sl-step-title")
        self.python = self.button("Show the Python", lambda: self._show_python(not self._python_shown))
        self._shelf: Any = ipw.VBox()
        self.rail = styled(Clickable(self, lambda action: self.go(int(action.split()[-1]))), "sl-rail")
        title = styled(ipw.HTML(f"<h1>{escape(self.lesson.plan.title)}</h1>"), "sl-unseen")
        head = styled(row(self._heading, self.lesson.bag_chooser, self.details, self.python), "sl-step-head")
        self.arrange(title, self.lesson, self._misfits, head, self.notice, self._shelf, self.rail)


def _linked_change() -> "mine.ChangedLesson | None":
    """The changes in the page's link, or in the work that a hand-in link holds."""
    code = host().query("mine")
    with suppress(StationError):  # The hand-in's own card says what is wrong with it.
        code = code or read_work(host().linked_work or "").definition
    try:
        return mine.ChangedLesson.from_code(code) if code else None
    except StationError as error:
        raise StationError(f"The changed lesson in this link cannot be opened. {error}") from None
