"""The page on which a teacher writes problem sets, hands them out and marks them."""

from html import escape
from pathlib import Path
from typing import Any

from station.course.sets import ProblemSet, new_id
from station.course.sets.drafts import ProblemDraft, SetDraft
from station.course.sets.problems import blaming
from station.course.sets.shelf import Shelf
from station.drawing import form
from station.errors import StationError, quote
from station.formats.files import decode
from station.pages import EDIT, SETS, TEACHER
from station.words import how_many
from widgets.frame.controls import Controls
from widgets.frame.files import Upload, download_link
from widgets.frame.host import host
from widgets.frame.keeping.autosave import Autosave
from widgets.frame.panel import Panel, row, show, styled
from widgets.lesson.marks_view import Marks
from widgets.live.line import ClassLine, News
from widgets.sets.handing_out import HandOut
from widgets.sets.kept import KeptSets
from widgets.sets.lists import ready_sets, sets_html, writing_html
from widgets.sets.problem_form import edited

TABS = {"sets": "All sets", "write": "Write", "hand": "Hand out", "marks": "Marks"}
MOST_UNDOS = 100
UNFINISHED = "unfinished-sets.json"
NEW_VERSION = "You have changed a set that students may have. This is a new version, with a new link."


class SetBuilder(Panel):
    """It shows the answers of this browser's own sets, and those of a ready set only where keys are on offer."""

    def __init__(self) -> None:
        super().__init__("sets/sets")
        styled(self, "sl-sets")
        self.shelf, self.tab = Shelf(), "sets"
        self._blank = SetDraft()  # It stands in while there is no set.
        self._open = ""  # The key of the problem that is being written.
        self._sealed: ProblemSet | None = None  # A ready set that is shown without its answers.
        self._past: list[tuple[list[SetDraft], str]] = []
        self._typing = ""  # The action of the last change, if more of it is the same step to undo.
        self._has_keys = host().has_server and host().offers(TEACHER)
        self._link = host().query(EDIT) or host().query("set")
        self.tabs, self.body = styled(Controls(self, self.act), "sl-set-tabs"), Controls(self, self.act)
        self.undo = self.button("Undo", self._undo)
        self.upload = Upload(self, "Open a set's file", self._open_file, accept=".toml,.json,.txt")
        self.hand_out, self.marks, self.kept = HandOut(self, self._keep_code), Marks(sets_only=True), KeptSets()
        self.line = ClassLine(self, self._hear)
        self.autosave = Autosave(SETS, self._restore, filename=UNFINISHED, on_return=self._bring_back)
        self.autosave.observe(self.guard(lambda _: self._take_in()), "answers")
        self.kept.observe(self.guard(lambda _: self._take_in()), "found")
        bar = styled(row(self.tabs, self.undo, self.upload, self.autosave), "sl-set-bar")
        self.arrange(
            bar, self.notice, styled(self.body, "sl-set-body"), self.hand_out, self.marks, self.kept, self.line
        )
        self._draw()

    @property
    def draft(self) -> SetDraft:
        """The set in hand."""
        return self.shelf.sets[0] if self.shelf.sets else self._blank

    def act(self, action: str, value: Any = None) -> None:
        what, key, which = action.split(":", 2)
        self.notice.clear()
        named = next((each for each in self.shelf.sets if each.key == key), None)
        if what == "tab":
            self.tab, self._sealed = which, None
        elif what == "new":
            self._write(self.shelf.in_hand(SetDraft()))
        elif what == "ready":
            self._start_from(ProblemSet.from_toml(ready_sets()[which]))
        elif what == "add":
            problem = ProblemDraft.model_validate({"sort": which})
            self._write(self.shelf.in_hand(self.draft.holding(problem)), problem.key)
        elif what in ("title", "intro"):
            self._change(self.shelf.in_hand((named or self.draft).changed(**{what: value})), action)
        elif what == "open" and named:
            self.shelf, self.tab = self.shelf.in_hand(named), "write"
        elif what == "remove-set" and named:
            self._set_aside(named, "Before a set was removed")
            self._change(self.shelf.without(key))
            self._blank = SetDraft()
            self.notice.say(f"Removed “{named.title}”. Undo brings it back.")
        elif found := self.shelf.find(key):
            self._act_on_a_problem(*found, action, value)
        self._keep()
        self.body.wants_focus = self.tab == "write" and what in ("add", "open", "ready", "show")

    def _act_on_a_problem(self, draft: SetDraft, place: int, action: str, value: Any) -> None:
        what, key, which = action.split(":", 2)
        problem, is_typed = draft.problems[place], False
        if what == "show":
            self._open = key
            return
        if what == "move":
            draft = draft.without(key).holding(problem, max(place + int(which), 0))
        elif what == "duplicate":
            copy = problem.changed(key=new_id())
            draft, key = draft.holding(copy, place + 1), copy.key
        elif what == "remove":
            self._set_aside(draft, "Before a problem was removed")
            draft = draft.without(key)
            key = draft.problems[min(place, len(draft.problems) - 1)].key if draft.problems else ""
            self.notice.say(f"Removed problem {place + 1}. Undo brings it back.")
        else:
            draft, key = draft.holding(edited(problem, what, which, value)), self._open
            is_typed = isinstance(value, str)
        self._change(self.shelf.in_hand(draft), action if is_typed else "")
        self._open = key

    def _change(self, shelf: Shelf, typing: str = "") -> None:
        if shelf.to_json() != self.shelf.to_json():
            if not typing or typing != self._typing:
                self._past = [*self._past[-MOST_UNDOS:], (self.shelf.sets, self._open)]
            self.shelf, self._typing = shelf, typing

    def _write(self, shelf: Shelf, problem: str = "") -> None:
        self._change(shelf)
        self.tab, self._open, self._sealed = "write", problem, None

    def _undo(self) -> None:
        if self._past:
            sets, self._open = self._past.pop()
            self.shelf, self._typing = self.shelf.changed(sets=sets), ""
            self._keep()

    def _set_aside(self, draft: SetDraft, why: str) -> None:
        """Undo does not outlast the page, and this does."""
        about = f"{draft.title}, {how_many(len(draft.problems), 'problem')}" if draft.problems else ""
        self.autosave.set_aside(why, Shelf(sets=[draft]).to_json(), about)

    def _start_from(self, ready: ProblemSet) -> None:
        if self._has_keys:
            self._write(self.shelf.opening(SetDraft.of(ready).changed(id=new_id())))
        else:
            self.tab, self._sealed = "hand", ready

    def _hear(self, news: News) -> None:
        if news["kind"] == "absent":
            in_lite = host().shows_code and not host().has_server  # It offers every page, but holds only the site's.
            self._has_keys = Path(f"{TEACHER}.ipynb").is_file() if in_lite else host().offers(TEACHER)
        elif news["kind"] == "status":
            self._has_keys = bool(news.get("teacher"))

    def _open_file(self, name: str, data: bytes) -> None:
        with blaming(f"{quote(name)} could not be opened"):
            text = decode(data)
            if text.lstrip().startswith("{"):
                return self._bring_back(text)
            self._open_set(ProblemSet.from_toml(text))

    def _open_set(self, problem_set: ProblemSet) -> None:
        draft = SetDraft.of(problem_set)
        self._write(self.shelf.opening(draft).handing_out(draft))
        self._keep()

    def _bring_back(self, text: str) -> None:
        shelf = self.shelf
        for draft in reversed(Shelf.from_json(text).sets):
            draft.check_questions()
            shelf = shelf.opening(draft)
        self._write(shelf)
        self._keep()

    def _restore(self, text: str) -> None:
        self.shelf, self._past = Shelf.from_json(text), []
        if self.shelf.sets and self.tab == "sets":
            self.tab = "write"
        self._keep()

    def _take_in(self) -> None:
        """What comes from Ask or in a link waits until the browser has said what it keeps."""
        if not self.autosave.settled:
            return
        if new := [each for each in self.kept.waiting if each.key not in self.shelf.taken]:
            shelf = self.shelf.taking(self.kept.waiting)
            self._write(shelf, new[-1].key if shelf.find(new[-1].key) else new[-1].replaces)
            self._keep()
        if code := self._link:
            self._link = None
            with blaming("The set in this link could not be opened"):
                self._open_set(ProblemSet.from_code(code, editable=True))
            self.hand_out.teachers.parameters = {EDIT: None}  # Or a reload would open it again, over later edits.

    def _keep_code(self, set_id: str, code: str) -> None:
        self.shelf = self.shelf.changed(class_codes=self.shelf.class_codes | {set_id: code})
        self._keep()

    def _keep(self) -> None:
        if self.tab == "hand" and not self._sealed:
            self.shelf = self.shelf.handing_out(self.draft)
        self.autosave.save(self.shelf.to_json(), how_many(len(self.shelf.sets), "set") if self.shelf.sets else "")
        self._draw()

    def _draw(self) -> None:
        draft, html, finished = self.draft, "", self._sealed
        handed_out = self.shelf.handed_out.get(draft.id, [])
        code = self.shelf.class_codes.get((finished or draft).id, "")
        if self.tab == "sets":
            html = f'<div data-key="sets">{sets_html(self.shelf)}</div>'
        elif self.tab == "write":
            html = form.note(NEW_VERSION if handed_out and draft.version not in handed_out else "", "info")
            html += f'<div class="sl-set-writing">{writing_html(draft, draft.place_of(self._open) or 0)}</div>'
        elif self.tab == "hand" and finished:
            self.hand_out.follow(finished, code, with_key=False)
        elif self.tab == "hand":
            try:
                finished = draft.finished()
            except StationError as error:
                html = _unfinished(draft, str(error))
            else:
                self.hand_out.follow(finished, code, [each for each in handed_out if each != finished.version])
        self.tabs.html = "".join(
            f'<button class="jupyter-button" data-action="tab::{tab}" aria-pressed="{str(tab == self.tab).lower()}">'
            f"{name}</button>"
            for tab, name in TABS.items()
        )
        self.body.html = html
        self.undo.disabled = not self._past
        show(self.hand_out, self.tab == "hand" and finished is not None)
        show(self.marks, self.tab == "marks")
        for control in (self.undo, self.upload):  # The marks have their own.
            show(control, self.tab != "marks")


def _unfinished(draft: SetDraft, fault: str) -> str:
    file = download_link("Download it as it is", UNFINISHED, Shelf(sets=[draft]).to_json()) if draft.problems else ""
    mend = form.button("tab::write", "Mend it")
    return (
        f'<h2>{escape(draft.title)} is not ready yet</h2>{form.note(fault)}<div class="sl-set-line">{mend}{file}</div>'
    )
