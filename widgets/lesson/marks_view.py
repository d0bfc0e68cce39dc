"""The gradebook on a page: one for each of the teacher's classes, kept in their browser."""

from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from station.course.catalogue import Catalogue
from station.course.definitions import lesson_and_title
from station.course.marking import Markbook
from station.course.marking.book_file import LONGEST_TITLE, books_in
from station.course.marking.screen.gradebook import SHEET, GradebookScreen
from station.course.marking.shelf import BookShelf
from station.course.sets import ProblemSet
from station.course.work import Work
from station.drawing import form
from station.errors import StationError, quote
from station.formats.files import FILE_LIMIT, MB
from station.pages import EDIT, SETS
from station.words import how_many
from widgets.frame.controls import ChosenFile, Controls
from widgets.frame.host import host
from widgets.frame.keeping.autosave import UNOPENED, Autosave
from widgets.frame.panel import Panel, Remark, row, styled
from widgets.frame.stack import Stack
from widgets.lesson.linked_work import design_url
from widgets.lesson.run_notebook import run_card

NOT_AN_EXAM = (
    "This is practice, not a secure exam. Marks are worked out afresh from the answers, but the keys are in the "
    "project's public code, and a student can start again or edit their answers."
)
KEPT = "It is kept in this browser alone. Download its file for a backup, and delete it from a shared computer."
NOT_KEPT = "Students can open this page, so nothing here is stored. Download the gradebook's file before you leave."


class Marks(Panel):
    """Drop in the class's files, codes or links, and get a gradebook.

    A page that students can open asks for `sets_only`. It then keeps nothing, shows no key and marks no lesson.
    """

    def __init__(self, *, sets_only: bool = False) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/marks")
        styled(self, "sl-section", "sl-marks")
        self.shelf = BookShelf(Catalogue(Path.cwd()), _only_sets if sets_only else lambda _: None)
        self._sets_only, self._deleting = sets_only, False
        self.screen = self._new_screen()
        self.classes, self.controls, self.waiting = Controls(self, self.act), Controls(self, self.act), Stack()
        self.autosave = None if sets_only else Autosave("gradebooks", self._restore, filename="gradebooks.json")
        look = styled(ipw.HTML(f"<style>{SHEET}</style>"), "sl-gone")
        keeper = [row(self.autosave)] if self.autosave else []
        note = Remark(f"{NOT_KEPT if sets_only else KEPT} {NOT_AN_EXAM}")
        self.arrange(look, self.classes, *keeper, self.notice, self.waiting, self.controls, note)
        self._show()

    @property
    def book(self) -> Markbook | None:
        """That of the class that is open."""
        return self.shelf.book

    def add(self, source: str, data: str | bytes) -> None:
        self.act("work", ChosenFile(source, data.encode() if isinstance(data, str) else data))

    def act(self, action: str, value: Any = None) -> None:
        is_file = isinstance(value, ChosenFile)
        if not (action.startswith("typed/") or (is_file and not value.first)):
            self.notice.clear()
        try:
            if is_file:
                self._take(action, value)
            elif action.startswith("class-"):
                self._manage(action, value)
            elif self.screen and action.startswith("download/"):
                self.controls.download(*self.screen.download(action.removeprefix("download/")))
            elif self.screen:
                self.screen.act(action, value)
                self.controls.wants_focus = action.startswith(("student/", "lesson/"))
        finally:
            if not action.startswith("typed/") and (not is_file or value.last):
                self._show()
                self._keep()

    def _take(self, box: str, file: ChosenFile) -> None:
        if file.size > FILE_LIMIT:
            raise StationError(f"{quote(file.name)} is larger than the limit of {FILE_LIMIT // MB} MB.")
        if self.autosave and (books := books_in(file.data)):
            new = self.shelf.take(books)
            self.screen = self._new_screen()
            self.notice.say(f"Opened {file.name}, with {how_many(new, 'new piece')} of work.", "good")
        elif self.screen:
            self.screen.take(box, file.name, file.data, first=file.first)
        else:
            raise StationError("Open the class first, and then drop its files again.")

    def _manage(self, action: str, value: Any) -> None:
        was, deleting, self._deleting = self.book, self._deleting, False
        match action.split("/"):
            case ["class-open", place]:
                self.shelf.open(int(place))
            case ["class-new"]:
                self.shelf.begin()
            case ["class-close"]:
                self.shelf.close()
            case ["class-name"]:
                self.shelf.name(str(value))
            case ["class-delete"]:
                self._deleting = True
            case ["class-delete", "sure"] if deleting and self.autosave:
                self.shelf.delete()
                earlier = self.autosave.versions  # One that never opened is no copy of this class.
                self.autosave.earlier = earlier.without(*(v for v in earlier.versions if v.why != UNOPENED)).to_json()
                self.notice.say("That gradebook is deleted from this browser.", "good")
        if self.book is not was:
            self.screen = self._new_screen()

    def _new_screen(self) -> GradebookScreen | None:
        if not self.book:
            return None
        return GradebookScreen(self.book, offer_set=_offer, design_url=design_url, shows_keys=not self._sets_only)

    def _restore(self, text: str) -> None:
        """Nothing shows until the teacher asks, since this page may be on the projector."""
        if (books := books_in(text)) is None:
            raise StationError("It is not a gradebook.")
        self.shelf.restore(books)
        self.screen = self._new_screen()
        self._show()

    def _keep(self) -> None:
        if self.autosave:
            self.autosave.save(self.shelf.to_text(), "Gradebooks")

    def _run(self, lesson: int) -> None:
        try:
            if self.book:
                self.book.run(lesson)
        finally:
            self._show()

    def _show(self) -> None:
        book, cards = self.book, []
        for lesson, count in book.waiting.items() if book else ():
            listed = self.shelf.catalogue.lesson(lesson)
            number = listed.notebook.stem.removeprefix("lesson-")
            need = f"Lesson {number}: {count:,} handed in. The key to mark by is in its notebook."
            cards.append(run_card(self, listed, need, partial(self._run, lesson)))
        self.waiting.fill(cards)
        self.classes.html = (
            f'<div id="gradebook" class="sl-book-line sl-classes">{self._classes()}</div>' if self.autosave else ""
        )
        self.controls.html = self.screen.html() if self.screen else ""

    def _classes(self) -> str:
        book, saved = self.book, self.shelf.saved
        if book and self._deleting:
            ask = (
                f"Delete {book.title or 'this gradebook'}, with {how_many(len(book.learners()), 'student')}, for good?"
            )
            keep = form.button("class-keep", "Keep it", look="mod-primary")
            return f"<b>{escape(ask)}</b>{form.button('class-delete/sure', 'Yes, delete it')}{keep}"
        others = "".join(
            form.button(
                f"class-open/{place}", f"Open {each.title or 'the gradebook'}", look="" if book else "mod-primary"
            )
            for place, each in saved.items()
            if place != self.shelf.place
        )
        new = form.button("class-new", "New class") if saved else ""
        if book is None:
            return others + new + '<input type="file" name="work" multiple hidden>'
        name = form.text_box("class-name", "Class", book.title, LONGEST_TITLE, "such as 7B")
        ending = form.button("class-close", "Hide") + form.button("class-delete", "Delete…")
        return f"<label>Class {name}</label>{others}{new}<span></span>{ending if self.shelf.place in saved else ''}"


def _only_sets(work: Work) -> None:
    if not work.definition or lesson_and_title(work.definition)[0]:
        raise StationError("this is work on a lesson. Mark it on the page For teachers.")


def _offer(problem_set: ProblemSet) -> str:
    """The page for sets has the students' link, the worksheet and the key."""
    link = escape(host().href(SETS, **{EDIT: problem_set.to_code(editable=True)}))
    return f'<a class="sl-button mod-primary" target="_blank" href="{link}">Open it, to change or hand out</a>'
