"""The gradebook by idea: what to teach next, the commonest slips, and each student's evidence."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from station.course.ideas import Idea
from station.course.marking.book import Book
from station.course.marking.by_idea import RULE, VERDICTS, ByIdea, ClassSlip
from station.course.marking.marks import verdict
from station.course.marking.mending import mending_set
from station.course.marking.names import NO_NAME
from station.course.sets import ProblemSet
from station.drawing.templates import templates_in
from station.errors import StationError

_TEMPLATES = templates_in(Path(__file__).parent)
_TEMPLATES.globals |= {"rule": RULE, "verdicts": VERDICTS, "no_name": NO_NAME}
_TEMPLATES.filters |= {"verdict": verdict}


class IdeasTab:
    """Its actions begin "idea-". A name sends the gradebook's own "student/ROW"."""

    def __init__(self, book: Book, shows_keys: bool = True) -> None:
        self.book, self.shows_keys = book, shows_keys
        self.idea, self.row = "", ""  # What is open in place of the grid.
        self.made: tuple[Idea | ClassSlip, ProblemSet] | None = None

    def html(self, offer_set: Callable[[ProblemSet], str] = lambda _: "") -> str:
        """`offer_set` gives the HTML with which a set is handed out."""
        found = ByIdea(self.book)
        return _TEMPLATES.get_template("ideas.html").render(
            found=found,
            idea=next((each for each in found.ideas if each.id == self.idea), None),
            learner=next((each for each in found.learners if each.id == self.row), None),
            made=self.made,
            shows_keys=self.shows_keys,
            offer_set=offer_set,
        )

    def act(self, action: str, value: Any = None) -> None:
        match action.split("/", 2):
            case ["idea-open", idea, *row]:
                self.idea, self.row, self.made = idea, "".join(row), None
            case ["idea-mend", kind, wanted] if self.shows_keys:
                self._mend(kind, wanted)
            case ["idea-back"]:
                self.idea, self.row, self.made = "", "", None
            case _:
                raise StationError("The gradebook has no such button. Reload the page.")

    def _mend(self, kind: str, wanted: str) -> None:
        found = ByIdea(self.book)
        targets: list[Idea | ClassSlip] = [*found.commonest] if kind == "slip" else [*found.ideas]
        if not (target := next((each for each in targets if each.id == wanted), None)):
            raise StationError("The work that showed this is no longer in the gradebook.")
        self.made = target, mending_set(found, target)
