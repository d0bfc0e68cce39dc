"""What every gradebook can do, whether it is on the teacher's page or in a live class."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from station.course.definitions import unpacked
from station.course.lesson_plan import PLAIN_TOP_SCORE, LessonPlan
from station.course.marking.book_file import SavedBook, SavedRow, as_file
from station.course.marking.marks import Standing
from station.course.marking.names import spelling
from station.course.setups import as_text
from station.course.work import SetupWork
from station.errors import StationError

SECONDS_FOR_ONE, SECONDS_FOR_ALL = 30, 120  # To work out the problems that work carries.
TOO_SLOW = "its problems take too long to work out. Is it from a set of yours?"
OUT_OF_TIME = "not read, as those before took too long to mark. Add these again."
HERE_ALREADY = "this is here already, so it counts once."
GONE = "That student has been merged or removed."
MOST_UNDOS = 50
MENDING = "mend-"  # How the id of a set that the gradebook has made begins.


class Learner(NamedTuple):
    id: str
    name: str
    listed: bool = False  # Are they on the class list?


class NameDoubt(NamedTuple):
    """A row that may be another student's."""

    row: Learner
    maybe: list[Learner]  # The likeliest first.
    about: str


class Book(ABC):
    """A row for each student, and a column for each lesson and problem set. Each change can be undone."""

    def __init__(self, title: str, plan: Callable[[int], LessonPlan]) -> None:
        self.title, self.plan = title, plan
        self._undos: list[tuple[str, Callable[[], object]]] = []

    @abstractmethod
    def learners(self) -> list[Learner]:
        """In the order of their names."""

    @property
    @abstractmethod
    def lessons(self) -> list[int]:
        """Those that have work and can be marked, in the order of `in_order`."""

    @property
    @abstractmethod
    def unmarked(self) -> list[str]:
        """Some lines on any work that is kept, but cannot be marked here."""

    @abstractmethod
    def has_work(self, row: str, lesson: int) -> bool: ...

    @abstractmethod
    def standing(self, row: str, lesson: int) -> Standing: ...

    @abstractmethod
    def score_of(self, row: str, lesson: int, question: str = "") -> int | None:
        """The teacher's score for a written question or, with none named, for the lesson's explanation."""

    @abstractmethod
    def doubts(self) -> list[NameDoubt]: ...

    @abstractmethod
    def parts(self, row: str) -> list[tuple[str, str]]:
        """What can be split off this row: each one's id, and some words for it."""

    @abstractmethod
    def add(self, source: str, data: str | bytes, *, more: bool = False) -> tuple[int, list[str]]:
        """Take a file, or a text with codes. Returns how many were new, and a line for each reason to leave any out.

        With `more`, it came together with the last, and one Undo is for both.
        """

    @abstractmethod
    def take_list(self, names: Sequence[str]) -> None:
        """Add these to the class list. A name that is given twice is two students."""

    @abstractmethod
    def merge(self, row: str, into: str) -> None: ...

    @abstractmethod
    def keep_apart(self, row: str) -> None:
        """Answer a doubt: this row is a student of its own."""

    @abstractmethod
    def split(self, row: str, part: str) -> None: ...

    @abstractmethod
    def rename(self, row: str, name: str) -> None: ...

    @abstractmethod
    def remove_row(self, row: str) -> None: ...

    @abstractmethod
    def score(self, row: str, lesson: int, question: str, score: int | None) -> None: ...

    @abstractmethod
    def saved_rows(self) -> list[SavedRow]: ...

    def to_file(self) -> str:
        return as_file([SavedBook.of(self.title, self.saved_rows())])

    @property
    def last_change(self) -> str:
        """What Undo would take back."""
        return self._undos[-1][0] if self._undos else ""

    def undo(self) -> None:
        if self._undos:
            self._undos.pop()[1]()

    def forget_undos(self) -> None:
        self._undos = []

    def _undone_by(self, change: str, undo: Callable[[], object]) -> None:
        self._undos = [*self._undos[1 - MOST_UNDOS :], (change, undo)]

    def top_score(self, lesson: int, question: str = "") -> int:
        return PLAIN_TOP_SCORE if question else self.plan(lesson).top_score

    def _check_score(self, row: str, lesson: int, question: str, score: int | None) -> None:
        if not self.has_work(row, lesson):
            raise StationError(GONE)
        written = self.plan(lesson).written_questions
        if question not in ("", *written) or score not in (None, *range(self.top_score(lesson, question) + 1)):
            raise StationError("That question has no such score.")

    def in_order(self, lessons: Iterable[int]) -> list[int]:
        """Each lesson with its changed versions, and then the sets."""

        def place(lesson: int) -> tuple[bool, int, bool, str, int]:
            plan = self.plan(lesson)
            return plan.lesson_number is None, plan.lesson_number or 0, bool(plan.definition), plan.title, lesson

        return sorted(lessons, key=place)

    def missing(self, row: str, lessons: Iterable[int]) -> list[int]:
        """Those of these that they owe. Any version will do, and a set made to mend an idea is only for some."""
        families = {each: _family(each, self.plan(each).definition) for each in lessons}
        done = {family for each, family in families.items() if self.has_work(row, each)}
        return [each for each, family in families.items() if family not in done and not family.startswith(MENDING)]

    def students(self, lesson: int) -> list[Standing]:
        return [self.standing(each.id, lesson) for each in self.learners() if self.has_work(each.id, lesson)]

    def other_setups(self, lesson: int) -> list[list[SetupWork]]:
        """The predictions that were made for each other set-up, the commonest first."""
        found: dict[str, list[SetupWork]] = {}
        for student in self.students(lesson):
            for each in student.work.predicted_elsewhere:
                found.setdefault(as_text(each.setup), []).append(each)
        return sorted(found.values(), key=len, reverse=True)

    def slips(self, lesson: int) -> Counter[tuple[int, str]]:
        """How many students made each known slip, by question number and explanation."""
        return Counter(slip for each in self.students(lesson) for slip in each.slips)


@lru_cache(256)
def _family(number: int, definition: str) -> str:
    """The same for each version of one lesson or set."""
    data = unpacked(definition) if definition else {}
    return str(data.get("id") or data.get("lesson") or number)


def by_name(learners: Iterable[Learner]) -> list[Learner]:
    """Work with no name comes last."""
    return sorted(
        learners, key=lambda each: (not spelling(each.name), spelling(each.name.replace(",", " ")), each.name)
    )


def in_a_few_words(standing: Standing) -> str:
    """Enough to tell one piece of work from another."""
    plan, marked = standing.plan, standing.marked
    mark = f", {marked.score}/{plan.out_of}" if plan.out_of else ""
    return f"{f'Lesson {plan.lesson_number}' if plan.lesson_number else plan.title}{mark}, class code {marked.code}"
