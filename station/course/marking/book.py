"""The book of marks: for files, codes and links, and for a live class."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from station.course.catalogue import Catalogue
from station.course.lesson_plan import LessonPlan
from station.course.marking.marks import Marked, Standing, guesses_at
from station.course.marking.receipts import left_out, receive
from station.course.marking.sheets import marks_csv, marks_table
from station.course.patience import within
from station.course.predictions import Prediction
from station.course.setups import as_text
from station.course.work import SetupWork, Work
from station.errors import StationError
from station.formats.tables import Rows, as_xlsx

MOST_HELD = 2_000  # Pieces of work that `add` takes into one book.
MOST_CLASS_CODES = 50  # In one piece of work. Each has questions of its own to make and mark.
SECONDS_FOR_ONE, SECONDS_FOR_ALL = 30, 120  # To work out the problems that work carries.
HERE_ALREADY = "this is here already, so it counts once."
Place = tuple[str, int]  # A row's id and a lesson's number.


class MarkRow(NamedTuple):
    id: str
    name: str
    standing: Standing


class Book:
    """Rows, each with at most one piece of work for each lesson. It is marked once, when it is first asked for."""

    def __init__(self, plan: Callable[[int], LessonPlan]) -> None:
        self.plan = plan  # It may run a lesson's notebook.
        self.work: dict[Place, Work] = {}
        self._standings: dict[Place, Standing] = {}

    def put(self, row: str, work: Work) -> None:
        """It takes the place of any work that the row has on that lesson."""
        self.work[row, work.lesson] = work
        self._standings.pop((row, work.lesson), None)

    def remove(self, places: Iterable[Place]) -> dict[Place, Work]:
        """Returns what was there."""
        removed = {place: self.work[place] for place in places if place in self.work}
        for place in removed:
            del self.work[place]
            self._standings.pop(place, None)
        return removed

    def lessons_of(self, row: str) -> list[int]:
        return [lesson for each, lesson in self.work if each == row]

    def work_in(self, row: str, lesson: int) -> Work:
        return self.work[row, lesson]

    def standing(self, row: str, lesson: int) -> Standing:
        if (row, lesson) not in self._standings:
            self._standings[row, lesson] = Standing(self.work_in(row, lesson), self.plan(lesson))
        return self._standings[row, lesson]

    def names(self, lesson: int) -> dict[str, str]:
        """The rows to list for a lesson, and what each is called."""
        return {row: work.name for (row, number), work in self.work.items() if number == lesson}

    def rows(self, lesson: int) -> list[MarkRow]:
        """In the order of their names."""
        rows = (MarkRow(row, name, self.standing(row, lesson)) for row, name in self.names(lesson).items())
        return sorted(rows, key=lambda row: row.name.casefold())

    def of(self, lesson: int) -> list[Marked]:
        return [row.standing.marked for row in self.rows(lesson)]

    def students(self, lesson: int) -> list[Standing]:
        """Those that count in predictions and slips: each name's best mark, and of those the one with most tries.

        Work with no name all counts.
        """
        best_last = sorted(self.rows(lesson), key=lambda row: _merit(row.standing.marked))
        return list({_spelling(row.name) or row.id: row.standing for row in best_last}.values())

    def repeated_names(self, lesson: int) -> list[str]:
        names = Counter(_spelling(row.name) for row in self.rows(lesson))
        return [name for name, count in names.items() if name and count > 1]

    def guesses(self, lesson: int, prediction: Prediction) -> list[Fraction | str]:
        """Those that were made for the lesson's own set-up."""
        return guesses_at(prediction, [each.work for each in self.students(lesson)])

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

    def more_columns(self, lesson: int, rows: Sequence[MarkRow]) -> dict[str, list[object]]:
        """What the downloads hold after the usual columns."""
        return {}

    def to_csv(self, lesson: int) -> str:
        return marks_csv(self._table(lesson))

    def to_xlsx(self, lesson: int) -> bytes:
        number = self.plan(lesson).lesson_number
        return as_xlsx(self._table(lesson), f"Lesson {number}" if number else "Problem set")

    def _table(self, lesson: int) -> Rows:
        rows = self.rows(lesson)
        named = [(row.name, row.standing.marked) for row in rows]
        return marks_table(self.plan(lesson), named, self.more_columns(lesson, rows))


class Markbook(Book):
    """A book with no class list, in which every new piece of work gets a row of its own."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self.catalogue = catalogue or Catalogue()
        super().__init__(self.catalogue.plan)

    def put_back(self, removed: Mapping[Place, Work]) -> list[str]:
        """Returns a line for each piece that was waiting, and now turns out not to be markable."""
        for (row, _), work in removed.items():
            self.put(row, work)
        return [problem for lesson in self.lessons for problem in self.run(lesson)]

    def add(self, source: str, data: str | bytes) -> tuple[int, list[str]]:
        """Take a file or a list of codes. Returns how many were new, and a line for each reason to leave some out.

        Work never makes a notebook run: if its lesson needs that, it waits for `run`.
        """
        with within(SECONDS_FOR_ALL, "not read, as those before took too long to mark. Add these again."):
            receipts = receive(data, self._give_a_row, MOST_HELD)
        return sum(each.taken for each in receipts), left_out(source, receipts)

    @within(SECONDS_FOR_ONE, "its problems take too long to work out. Is it from a set of yours?")
    def _give_a_row(self, work: Work) -> str:
        from station.course.carried import lesson_of  # A lesson's own page starts sooner without Ask's engine.

        lesson = lesson_of(work, self.catalogue)
        row = sha256(work.model_copy(update={"step": ""}).to_json().encode()).hexdigest()
        if (row, work.lesson) in self.work:
            raise StationError(HERE_ALREADY)
        if len(self.work) >= MOST_HELD:
            raise StationError(f"the limit is {MOST_HELD:,} pieces of work. Download these marks, then clear them.")
        if len(work.answers) > MOST_CLASS_CODES:
            raise StationError(f"this has answers under more than {MOST_CLASS_CODES} class codes, which is the limit.")
        self.put(row, work)
        if lesson.is_safe:
            self._mark_or_remove(row, work.lesson)
        return row

    def _mark_or_remove(self, row: str, lesson: int) -> None:
        try:
            _ = self.standing(row, lesson).marked
        except Exception:
            self.remove([(row, lesson)])
            raise

    def run(self, lesson: int) -> list[str]:
        """Run this lesson's notebook, and mark what waits for it. Returns a line for each that was left out.

        If the notebook is broken this raises a `StationError`, and the work goes on waiting.
        """
        self.plan(lesson)
        problems = []
        for row in self.names(lesson):
            filename = self.work[row, lesson].filename
            try:
                self._mark_or_remove(row, lesson)
            except StationError as error:
                problems.append(f"{filename}: {error}")
        return problems

    @property
    def waiting(self) -> dict[int, int]:
        """How many pieces of work wait for each lesson's notebook to be run."""
        held = Counter(lesson for _, lesson in self.work)
        return {lesson: held[lesson] for lesson in sorted(held) if not self.catalogue.lesson(lesson).is_safe}

    @property
    def lessons(self) -> list[int]:
        """Those that have work, and can be marked."""
        return sorted({lesson for _, lesson in self.work} - set(self.waiting))

    def __iter__(self) -> Iterator[Marked]:
        return (marked for lesson in self.lessons for marked in self.of(lesson))


def _merit(marked: Marked) -> tuple[int, int]:
    return marked.score, sum(each.tries for each in marked.feedback)


def _spelling(name: str) -> str:
    return " ".join(name.split()).title()
