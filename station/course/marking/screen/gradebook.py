"""The gradebook's one screen. It holds what is open and what is being typed, and the book holds all the rest."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from station.course.marking import exercises_passed, rungs_beaten, verdict
from station.course.marking.book import Book, Learner, NameDoubt
from station.course.marking.class_list import read_class_list
from station.course.marking.names import same_name, unnumbered
from station.course.marking.screen import columns
from station.course.marking.screen.guesses import guess_groups
from station.course.marking.screen.ideas import IdeasTab
from station.course.marking.screen.reading import WritingPile, piles_in
from station.course.marking.screen.reports import student_pages
from station.course.marking.sheets import full_title, gradebook_csv, workbook
from station.course.mission_progress import mission_line
from station.course.sets import ProblemSet
from station.course.work import LONGEST_NAME, split_work
from station.drawing.templates import templates_in
from station.errors import StationError
from station.formats.files import FILE_LIMIT
from station.words import how_many

_HERE = Path(__file__).parent
SHEET = "".join((_HERE / name).read_text(encoding="utf-8") for name in ("gradebook.css", "ideas.css"))
TABS = {"marks": "Marks", "ideas": "Ideas", "reading": "Explanations"}
DRAWERS = {"work": "Add work", "list": "Class list", "downloads": "Download"}
_NO_WORK = "no work can be read from this sort of file. Paste any codes or links that it holds under “Add work”."
WRONG_FILES = dict.fromkeys((".docx", ".pdf", ".png", ".jpg", ".jpeg", ".zip"), _NO_WORK)
WRONG_FILES |= dict.fromkeys(
    (".csv", ".xlsx"), f"if this is a class list, press “Class list” first. Otherwise, {_NO_WORK}"
)
MOST_TOLD = 30  # Lines on what was left out.


def action_of(*parts: object) -> str:
    return "/".join(quote(str(part), safe="") for part in parts)


_TEMPLATES = templates_in(_HERE)
_TEMPLATES.globals |= {"to": action_of, "total_of": columns.total_of, "guess_groups": guess_groups}
_TEMPLATES.globals |= {"exercises_passed": exercises_passed, "rungs_beaten": rungs_beaten, "file_limit": FILE_LIMIT}
_TEMPLATES.globals |= {"mission_line": mission_line}
_TEMPLATES.filters |= {"verdict": verdict, "name": columns.name_of, "full_title": full_title}


class GradebookScreen:
    """Shows any `Book`. Its host passes on actions to `act`, and the files of its file inputs to `take`.

    `offer_set` gives the HTML with which the host hands out a problem set. `download_url` gives the address of each
    download. Without it they are buttons, and the host answers the action "download/WHAT" with `download(WHAT)`.
    """

    def __init__(
        self,
        book: Book,
        *,
        offer_set: Callable[[ProblemSet], str] = lambda _: "",
        download_url: Callable[[str], str] | None = None,
        design_url: Callable[[str], str] | None = None,
        longest_paste: int = FILE_LIMIT,
        shows_keys: bool = True,
    ) -> None:
        self.book, self.ideas, self.shows_keys = book, IdeasTab(book, shows_keys), shows_keys
        self.offer_set, self.download_url, self.longest_paste = offer_set, download_url, longest_paste
        self.design_url = design_url  # From the code of a student's design, to where it opens.
        self.tab, self.drawer = "marks", ""
        self.student, self.lesson = "", 0  # What is open in place of the grid.
        self.pile, self.reading = (0, ""), ""  # The lesson and question that are being read, and whose answer.
        self.scored = ""  # Whose was scored just now: Back goes there.
        self._scores: list[tuple[tuple[int, str], str]] = []  # The pile and the row of each that Undo can take back.
        self.typed: dict[str, str] = {}  # For each box, what is in it and not yet entered.
        self.said, self.taken = "", 0
        self.left_out: list[str] = []

    def html(self) -> str:
        learners, lessons = self.book.learners(), self.book.lessons
        piles = piles_in(self.book, learners, lessons)
        return _TEMPLATES.get_template("gradebook.html").render(
            screen=self,
            book=self.book,
            learners=learners,
            lessons=lessons,
            lines=columns.grid(self.book, learners, lessons),
            piles=piles,
            pile=self._pile_among(piles),
            tabs=TABS,
            drawers=DRAWERS,
            most_told=MOST_TOLD,
            longest_name=LONGEST_NAME,
        )

    def same_names(self, doubts: list[NameDoubt]) -> list[NameDoubt]:
        """As when a class joins, after its homework has come as files."""
        if len(doubts) < 2:
            return []
        book, lessons, rows = self.book, self.book.lessons, {each.id for each in self.book.learners()}

        def is_plain(row: Learner, maybe: list[Learner]) -> bool:
            same = [each for each in maybe if same_name(unnumbered(row.name), unnumbered(each.name))]
            if not same or same != maybe[:1]:
                return False
            return not any(book.has_work(row.id, n) and book.has_work(same[0].id, n) for n in lessons)

        plain = [each for each in doubts if each.row.id in rows and is_plain(each.row, each.maybe)]
        wanted = Counter(each.maybe[0] for each in plain)
        return [each for each in plain if wanted[each.maybe[0]] == 1]

    @staticmethod
    def owing(lines: list[columns.GridLine], lesson: int) -> list[Learner]:
        return [line.learner for line in lines if lesson in line.missing]

    def act(self, action: str, value: Any = None) -> None:
        what, *parts = map(unquote, action.split("/"))
        if what in ("typed", "pick"):
            self.typed["/".join(parts)] = str(value or "")
        elif what.startswith("idea-"):
            self.ideas.act(action, value)
        elif not (self._go(what, parts, value) or self._change(what, parts)):
            raise StationError("The gradebook has no such button. Reload the page.")

    def _go(self, what: str, parts: list[str], value: Any) -> bool:
        """Whether this is an action that only opens or closes something."""
        match what, *parts:
            case "tab", tab if tab in TABS:
                self._open(tab)
            case "student", row:
                self._open("marks", student=row)
            case "lesson", lesson if lesson.isdecimal():
                self._open("marks", lesson=int(lesson))
            case "drawer", drawer:
                self.drawer = drawer
            case "read", lesson, question, row if lesson.isdecimal():
                self._open("reading")
                self.pile, self.reading = (int(lesson), question), row
            case ("choose",):  # A menu whose entries are actions.
                if value:
                    self.act(str(value))
            case ("dismiss",):
                self._say("")
            case _:
                return False
        return True

    def _open(self, tab: str, student: str = "", lesson: int = 0) -> None:
        self.tab, self.student, self.lesson, self.drawer, self.reading = tab, student, lesson, "", ""
        self.said = self.scored = ""
        self.ideas.act("idea-back")

    def _change(self, what: str, parts: list[str]) -> bool:
        """Whether this is an action that changes the book."""
        match what, *parts:
            case "paste", box if box in ("work", "list"):
                self._paste(box)
            case "merge", row, into:
                self.book.merge(row, into)
                self.student = into if self.student else ""
            case ("merge-same",):
                for doubt in self.same_names(self.book.doubts()):
                    self.book.merge(doubt.row.id, doubt.maybe[0].id)
            case "apart", row:
                self.book.keep_apart(row)
            case "split", row, part:
                self.book.split(row, part)
            case "rename", row:
                if (box := f"name/{row}") in self.typed:
                    self.book.rename(row, self.typed[box])
                    del self.typed[box]
            case "remove", row:
                self.book.remove_row(row)
            case "score", row, lesson, question, score if lesson.isdecimal():
                self._score(row, int(lesson), question, int(score) if score.isdecimal() else None)
            case "undo", change:
                if change == self.book.last_change:  # Or else it has been pressed twice.
                    self.book.undo()
                    self._say(f"Undone: {change}.")
                    if change.startswith("score ") and self._scores:  # The next score is for them again.
                        (self.pile, self.reading), self.scored = self._scores.pop(), ""
            case _:
                return False
        return True

    def _score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        if score != self.book.score_of(row, lesson, question):
            self.book.score(row, lesson, question, score)
            self._scores.append(((lesson, question), row))
        self.pile, self.reading = (lesson, question), row
        pile = self._pile_among(piles_in(self.book, self.book.learners(), [lesson]))
        if pile and score is not None:
            self.scored, self.reading = row, pile.next_unscored(pile.place_of(row) or 0)

    def _pile_among(self, piles: list[WritingPile]) -> WritingPile | None:
        """The one that was chosen, or else the first with anything to score."""
        chosen = [each for each in piles if (each.lesson, each.question) == self.pile]
        return next(iter(chosen or [each for each in piles if each.unscored] or piles), None)

    def _paste(self, box: str) -> None:
        text = self.typed.get(box, "")
        if len(text) > self.longest_paste:
            raise StationError("That is too much to paste at once. Save it as a text file, and choose the file.")
        if text.strip():
            self.take(box, "Pasted", text)
            if box == "list" or not self.left_out:
                del self.typed[box]

    def take(self, kind: str, source: str, data: str | bytes, *, first: bool = True) -> None:
        """Take a class list, if `kind` is "list", or else work. Files that come together get one report."""
        if kind == "list":
            names = read_class_list(data)
            self.book.take_list(names)
            self._open("marks")
            shown = names if len(names) < 5 else [*names[:3], "…", names[-1]]
            return self._say(f"Read {how_many(len(names), 'name')}: {'; '.join(shown)}. If that is wrong, press Undo.")
        if first:
            self._say("")
        taken, left_out = self.book.add(source, data, more=self.taken > 0)
        if not taken and (hint := WRONG_FILES.get(Path(source).suffix.lower())) and not _has_codes(data):
            left_out = [f"{source}: {hint}"]
        self.taken, self.left_out = self.taken + taken, self.left_out + left_out
        if self.taken:
            self.said, self.drawer = f"Added {how_many(self.taken, 'piece')} of work.", ""

    def _say(self, words: str) -> None:
        self.said, self.taken, self.left_out = words, 0, []

    def download(self, what: str) -> tuple[str, str | bytes]:
        """The name and content of "workbook", "csv", "file", "pages" or "page/ROW"."""
        book = self.book
        match what.split("/"):
            case ["workbook"]:
                return _filename(book.title, "gradebook.xlsx"), workbook(book)
            case ["csv"]:
                return _filename(book.title, "gradebook.csv"), gradebook_csv(book)
            case ["file"]:
                return _filename(book.title, "gradebook.json"), book.to_file()
            case ["pages"]:
                return _filename(book.title, "pages.html"), student_pages(book)
            case ["page", row] if learner := self._learner(unquote(row)):
                return _filename(learner.name, "page.html"), student_pages(book, [learner.id])
        raise StationError("There is no such download. That student may have been merged or removed.")

    def _learner(self, row: str) -> Learner | None:
        return next((each for each in self.book.learners() if each.id == row), None)


def _has_codes(data: str | bytes) -> bool:
    with suppress(StationError):
        return bool(split_work(data))
    return False


def _filename(whose: str, ending: str) -> str:
    return "-".join([*re.findall(r"[^\W_]+", whose.lower()), ending])
