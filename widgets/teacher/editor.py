"""Make a lesson mine: reword its steps, hide some, change its bag and choose its practice."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import ipywidgets as ipw

from station.course.carried import definition_from
from station.course.mine import ChangedLesson
from station.course.mine.bags import bag_in
from station.course.mine.changed_lesson import MOST_OF_A_COLOUR, must_stay
from station.course.mine.wordings import Wording, wordings
from station.course.opening import Opening
from station.course.sets import ProblemSet, shipped_sets
from station.drawing import form
from station.errors import StationError
from station.formats.files import VARIANT_LIMIT
from station.formats.notebook import Part, steps_in
from station.words import one_line
from widgets.frame.controls import Controls
from widgets.frame.files import Upload
from widgets.frame.panel import Panel, row, show, styled
from widgets.lesson.forms import Form, submit_button
from widgets.sets.kept import KeptSets
from widgets.teacher import editor_forms as forms
from widgets.teacher.my_version import MyVersion

_PASTE = (
    '<div class="sl-answer"><input type="text" name="link" aria-label="Link" placeholder="Or paste its link" '
    f'maxlength="{VARIANT_LIMIT}">{submit_button("Open the link", primary=False)}</div>'
)
_shipped_sets = cache(shipped_sets)


class LessonEditor(Panel):
    """Shows the version that is given to `draw`. A saved one that the teacher opens goes to `on_open`."""

    version: MyVersion

    def __init__(self, on_open: Callable[[ChangedLesson], object], on_done: Callable[[], object]) -> None:
        super().__init__("teacher/editor")
        styled(self, "sl-mine")
        self._on_open, self.at = on_open, forms.WHOLE
        self._emptied: dict[str, int] = {}  # Colours keep their boxes at 0, so that none moves under the pointer.
        self.steps = styled(Controls(self, self._act), "sl-mine-steps")
        self.fields = styled(Controls(self, self._act), "sl-mine-fields")
        self.kept_sets = KeptSets()
        self.kept_sets.observe(self.guard(lambda _: self.draw(self.version)), "found")
        self.upload = Upload(self, "Open a file", lambda _, data: self._open(data), limit=VARIANT_LIMIT)
        self.paste = Form(self, _PASTE, lambda fields: self._open(fields.get("link", "")))
        self._ways_in = row(self.upload, self.paste)
        self._undo = self.button("Undo", lambda: self.version.undo(), repeatable=True)
        self._starter = self.button("Start again", lambda: self.version.start_again())
        title = ipw.HTML("<h2>Make this lesson mine</h2>")
        top = styled(row(title, self._undo, self._starter, self.button("Done", on_done, primary=True)), "sl-mine-top")
        right = styled(ipw.VBox([self.notice, self.fields, self._ways_in]), "sl-mine-right")
        self.arrange(top, styled(ipw.Box([self.steps, right]), "sl-mine-columns"), self.kept_sets)

    def draw(self, version: MyVersion) -> None:
        if version is not getattr(self, "version", None):
            self.version, self.at, self._emptied = version, forms.WHOLE, {}
            self.notice.clear()
        change, step = version.change, self._step(self.at)
        self._undo.disabled, self._starter.disabled = not version.earlier, change.is_blank
        self.steps.html = forms.step_list(change, steps_in(version.base.parts), self.at, bool(self._own_bag))
        is_practice = bool(step and step.uses("lesson.practise"))
        other_sets = forms.aside("For a set that is not in the menu, use its file or its link.") if is_practice else ""
        self.fields.html = "".join([*self._form(step), *self._warnings(), other_sets])
        show(self._ways_in, self.at == forms.OPENING or is_practice)

    def open_at_any_warning(self) -> None:
        """Under a long step's boxes it would be out of sight."""
        if any(self._warnings()):
            self.at = forms.WHOLE
            self.draw(self.version)

    def _form(self, step: Part | None) -> Iterator[str]:
        change, own = self.version.change, self.version.plan_to_edit()
        if step:
            yield forms.heading(step.title)
            yield from forms.step_form(step, change, self._wordings(step))
            if step.uses("lesson.practise"):
                yield from forms.practice_form(change, len(own.practice), self._sets_on_offer())
        elif self.at == forms.OPENING:
            yield forms.heading("Open a saved version")
            yield forms.aside("Use its file, or the link that you gave to students. Undo brings back the one here.")
        else:
            yield from forms.title_form(change, own.title)
            if self._own_bag:
                yield from forms.bag_form(change, self._bag)

    def _warnings(self) -> Iterator[str]:
        version = self.version
        change, parts, own = version.change, version.base.parts, version.plan_to_edit()
        if version.refusal:
            yield form.note(version.refusal, "bad")
        elif change.is_stale(parts):
            yield form.note(
                f"You wrote your own words for a bag of {change.worded_for}. "
                "Check the numbers and colours in each step that is marked “changed”."
            )
            yield f"<p>{form.button('checked', 'My words fit this bag')}</p>"
        elif news := change.misfit_news(own, parts):
            yield form.note(news)
            yield from forms.unplaced_form([change.words[name][key] for name, key in change.unplaced(own, parts)])

    def _step(self, name: str) -> Part | None:
        return self.version.base.steps.get(name)

    def _wordings(self, step: Part) -> list[Wording]:
        return wordings(step, steps_in(self.version.base.parts), self.version.plan_to_edit())

    @property
    def _own_bag(self) -> dict[str, int]:
        return bag_in(Opening.of(self.version.base.parts[0]))

    @property
    def _bag(self) -> dict[str, int]:
        return dict.fromkeys([*self._own_bag, *self._emptied], 0) | (self.version.change.bag or self._own_bag)

    def _sets_on_offer(self) -> dict[str, tuple[str, ProblemSet]]:
        offered = {}
        for draft in self.kept_sets.shelf.sets:
            with suppress(StationError):  # The builder says what an unfinished one lacks.
                offered[f"kept {draft.key}"] = "yours", draft.finished()
        return offered | {f"shipped {name}": ("ready-made", each) for name, each in _shipped_sets().items()}

    # What the controls do

    def _act(self, action: str, value: Any) -> None:
        self.notice.clear()
        version, change = self.version, self.version.change
        match action.split(" ", 2):
            case ["go", name]:
                self.at = name
                self.draw(version)
                self.fields.wants_focus = True
            case ["show", name]:
                version.edit(hidden=list(set(change.hidden) - {name} if value else {*change.hidden, name}))
            case ["title"]:
                version.edit(action, title="" if one_line(value) == version.base.plan.title else value)
            case ["count", *_] if value != "":
                self._count(action.removeprefix("count "), min(max(int(value), 0), MOST_OF_A_COLOUR))
            case ["colour"] if value:
                self._count(value, 1)
            case ["own-bag"]:
                self._emptied = {}
                version.edit(bag={})
            case ["word", name, key]:
                self._reword(name, key, value)
            case ["own-words", name, key]:
                self._reword(name, key, None)
            case ["set"] if value in (offered := self._sets_on_offer()):
                version.edit(practice=offered[value][1])
            case ["set"] if not value:
                version.edit(practice=None, own_practice=True)
            case ["own-practice"]:
                version.edit(own_practice=value)
            case ["checked"]:
                version.edit(worded_for="")
            case ["drop"]:
                self._drop_misfits()

    def _count(self, colour: str, count: int) -> None:
        bag = self._emptied = self._bag | {colour: count}
        is_own = {name: each for name, each in bag.items() if each} == self._own_bag
        self.version.edit(f"count {colour}", bag={} if is_own else bag)

    def _reword(self, name: str, key: str, text: str | None) -> None:
        """Words that are the lesson's own are no change, and so keep their bold type."""
        step, words = self._step(name), self.version.change.words
        if not step or not (own := next((each for each in self._wordings(step) if each.key == key), None)):
            return
        texts = {other: each for other, each in words.get(name, {}).items() if other != key}
        if text is not None and text.split() != own.text.split() and (text.strip() or own.may_be_empty):
            texts[key] = text
        self.version.edit("" if text is None else f"{name} {key}", words=words | {name: texts})

    def _drop_misfits(self) -> None:
        change, steps = self.version.change, self.version.base.steps
        lost = change.unplaced(self.version.plan_to_edit(), self.version.base.parts)
        words = {
            name: {key: text for key, text in texts.items() if (name, key) not in lost}
            for name, texts in change.words.items()
        }
        hidden = [name for name in change.hidden if name in steps and not must_stay(steps[name])]
        has_place = any(step.uses("lesson.practise") for step in steps.values())
        self.version.edit(words=words, hidden=hidden, **({} if has_place else {"practice": None, "own_practice": True}))

    def _open(self, data: str | bytes) -> None:
        if not data.strip():
            raise StationError("There is nothing in that. Choose a file, or paste a link.")
        opened = definition_from(data)
        if isinstance(opened, ChangedLesson):
            self.at = forms.WHOLE
            self._on_open(opened)
        else:
            steps = self.version.base.steps.values()
            self.at = next((step.name for step in steps if step.uses("lesson.practise")), self.at)
            self.version.edit(practice=opened)
            self.draw(self.version)
