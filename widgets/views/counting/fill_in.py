"""A view that can open blank, for the student to fill in."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ipw
import traitlets

from station.course.filling.task import FillFeedback, FillTask, FillWork, read_filled
from station.course.stamps import stamp
from widgets.frame.assets import script
from widgets.frame.keeping.drafts import Drafting
from widgets.frame.keeping.saved_view import SavedView, checked
from widgets.frame.panel import show
from widgets.views.chance_view import ChanceView
from widgets.views.counting.blanks import Boxes

SOLVED = "✓ All right. You worked this out."
SHOWN = "This was filled in for you."


class FillForm(Drafting):
    """The buttons, the picture with its boxes, and the feedback. Every message to the kernel brings the entries.

    The browser keeps what is in the boxes until `page["edition"]` changes, so a slow answer never undoes typing.
    Its draft has the entries that the kernel has yet to send back.
    """

    _esm = script("frame/keeping/drafts", "views/counting/fill_in")
    page = traitlets.Dict().tag(sync=True)


class FillInView(ChanceView, SavedView):
    """With `fill_in=True` the student does the counting, and no answer is sent to the page until `done`.

    `filled` is the work as plain data. Save it when it changes, and assign it to bring the work back; {} is blank.
    """

    done = traitlets.Bool(True, read_only=True)
    filled = traitlets.TraitType[Any, Any]()  # Unlike Any, it has None checked too.

    def __init__(self, variant: Any, revealed: bool, fill_in: bool) -> None:
        sheets = ["views/counting/fill_in", "frame/charts/words"] if fill_in else []
        super().__init__(variant, revealed, *sheets)
        self._task: FillTask | None = None
        self._work = FillWork(done=not fill_in)
        self._feedback: FillFeedback | None = None
        self._settings: dict[Any, Any] = {}  # Each control, and its value in the task.
        self._edition, self._new_variant, self._from_form = 0, False, False
        self.filled = {}
        self.form = FillForm() if fill_in else None
        if self.form:
            self.add_class("sl-fill-in")
            self.form.on_msg(self.guard(lambda _widget, message, _buffers: self._receive(**message)))
            self.observe(self._expect_new_task, "variant")
            self.observe(self._follow_filled, "filled")
            self.observe(lambda _: self.keeper.store(self.filled), "filled")

    def restore(self, data: Any) -> None:
        self.filled = {} if data is None else checked(dict, data)

    def show_me(self) -> None:
        """Complete the picture. What the student had entered is kept for `try_myself`."""
        self._receive("show")

    def try_myself(self) -> None:
        """After `show_me`, take the answer away and go back to the student's own work."""
        self._receive("try")

    def _make_task(self) -> FillTask:
        """The task for what was last worked out."""
        raise NotImplementedError

    def _blank(self, boxes: Boxes) -> str:
        """The picture with boxes in place of its answers, as HTML."""
        raise NotImplementedError

    def _show_answer(self) -> None:
        raise NotImplementedError

    def _hide_answer(self) -> None:
        raise NotImplementedError

    def _control(self, control: Any, fresh: bool = True) -> Any:
        self._settings[control] = control.value
        return super()._control(control, fresh)

    def _begin(self, controls: Sequence[ipw.Widget], body: Sequence[ipw.Widget]) -> None:
        if self.form:
            self._when_done = [ipw.VBox(controls), ipw.VBox(body)]
            controls, body = [self.form, self._when_done[0]], self._when_done[1:]
        super()._begin(controls, body)

    def _show(self) -> None:
        if self.form and (self._new_variant or not self._work.done):
            self._set_task(self._make_task())
        if self._work.done:
            self._show_answer()
        else:
            self._hide_answer()
        if self.form:
            for part in self._when_done:
                show(part, self._work.done)
            self._draw_form()

    def _update(self, fresh: bool = False) -> None:
        try:
            super()._update(fresh)
        finally:
            if self.form and not self._quiet:
                failed = self._body.layout.display == "none"
                show(self.form, not (self._new_variant or (failed and not self._work.done)))  # No answer, no task.
                self.filled = self._work.to_data()
                self.set_trait("done", self._work.done)

    def _set_task(self, task: FillTask) -> None:
        before, self._task, self._new_variant = self._task, task, False
        self.stamps = task.stamps
        self._settings = {control: control.value for control in self._settings}
        if before is None or before.stamp != task.stamp:
            self._work, self._feedback = task.adopt(self._work), None
            self._edition += 1

    def _stop_exploring(self) -> None:
        with self.quietly():
            for control, value in self._settings.items():
                control.value = value

    def _expect_new_task(self, _: object) -> None:
        self._new_variant = True
        self._stop_exploring()

    @traitlets.validate("filled")
    def _validate_filled(self, proposal: Any) -> dict[str, Any]:
        work = read_filled(proposal.value)
        return self._task.adopt(work).to_data() if self._task else {}

    def _follow_filled(self, _: object) -> None:
        if self._task is None or self.filled == self._work.to_data():
            return
        before, self._work = self._work, self._task.adopt(read_filled(self.filled))
        if self._from_form and (before.passed, before.done) == (self._work.passed, self._work.done):
            return
        self._edition, self._feedback = self._edition + 1, None
        if self._work.done and not before.done:
            with self.quietly():
                self.reveal()
        self._stop_exploring()
        with self.reporting():
            self._update(fresh=True)

    def _receive(self, action: str, entries: dict[str, str] | None = None, edition: int | None = None) -> None:
        """Take the entries, and do what was pressed. Entries from a picture that has since gone are left out."""
        task, work = self._task, self._work
        if task is None or self._new_variant:
            return
        if edition == self._edition:
            work = task.enter(work, entries or {})
            if action == "check":
                work, self._feedback = task.check(work)
        if action in ("show", "try"):
            work = task.changed(work, shown=action == "show")
        self._from_form = True
        try:
            self.filled = work.to_data()
        finally:
            self._from_form = False
        if self._body.layout.display != "none":
            self._draw_form()

    def _draw_form(self) -> None:
        task, work = self._task, self._work
        if not (self.form and task):
            return
        page: dict[str, Any] = {"edition": self._edition, "done": work.done, "shown": work.shown}
        if work.done:
            self.form.page = page | {"step": "", "prompt": SHOWN if work.shown else SOLVED, "html": ""}
            return
        so_far = f"Step {work.passed} was right. Press Check when you have done this one." if work.passed else ""
        marks, summary, notes = self._feedback or FillFeedback({}, so_far, [])
        page |= {
            "step": f"Step {work.passed + 1} of {len(task.steps)}" if len(task.steps) > 1 else "",
            "prompt": task.steps[work.passed].prompt,
            "html": self._blank(Boxes(task, work)),
            "entries": work.entries,
            "checked": self._feedback is not None,
            "marks": marks,
            "summary": summary,
            "notes": notes,
        }
        with self.form.hold_sync():
            self.form.draft, self.form.page = stamp(task.stamp, work.passed), page
