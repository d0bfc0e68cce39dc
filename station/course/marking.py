"""Marks for a class, worked out afresh from what each student typed."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from station.course.answers import AnswerError
from station.course.catalogue import Catalogue
from station.course.lesson_plan import LessonPlan
from station.course.predictions import Prediction
from station.course.questions import TRIES, Feedback, Question
from station.course.rungs import rung_name
from station.course.setups import as_text, fitted, guesses_in_words, in_words
from station.course.stamps import shelved
from station.course.work import SetupWork, Work, read_work, split_work
from station.errors import StationError
from station.formats.files import MB
from station.formats.tables import BYTE_ORDER_MARK, Rows, as_xlsx, inert
from station.words import listing

NOT_AN_EXAM = (
    "This is practice, not a secure exam. Marks are worked out afresh from the answers, but the keys are in the "
    "project's public code, and a student can start again or edit their answers."
)
MOST_HELD = 2_000  # Pieces of work in one markbook.
MOST_UNPACKED = 20 * MB  # From one list of codes. A short code can unpack into megabytes.
MOST_CLASS_CODES = 50  # In one piece of work. Each has questions of its own to make and mark.


class Marked(NamedTuple):
    """The result under one class code. `work.code` is that code, whichever the student had typed last."""

    work: Work
    feedback: list[Feedback]  # One for each question.

    @property
    def code(self) -> str:
        return self.work.code

    @property
    def student(self) -> str:
        """The name, in one spelling."""
        return " ".join(self.work.name.split()).title()

    @property
    def others(self) -> "list[Marked]":
        """The results under the other class codes that have tries, for a built-in lesson."""
        return [each for each in results(self.work, Catalogue().plan(self.work.lesson)) if each.code != self.code]

    @property
    def score(self) -> int:
        """One mark for each question answered before its solution showed."""
        return sum(each.right for each in self.feedback)

    @property
    def first_time(self) -> int:
        return sum(each.right and each.tries == 1 for each in self.feedback)


def mark(work: Work, lesson: LessonPlan | None = None) -> Marked:
    """The best result among the class codes that have tries. The present code wins a tie."""
    lesson = lesson or Catalogue().plan(work.lesson)
    tried = results(work, lesson) or [_mark_under(fitted(work, lesson), work.code, lesson)]
    return max(tried, key=lambda marked: (marked.score, marked.code == work.code, marked.first_time))


def results(work: Work, lesson: LessonPlan) -> list[Marked]:
    """The result under each class code that has tries."""
    work, names = fitted(work, lesson), [maker.__name__ for maker in lesson.practice]
    return [_mark_under(work, code, lesson) for code, tries in work.answers.items() if any(map(tries.get, names))]


def _mark_under(work: Work, code: str, lesson: LessonPlan) -> Marked:
    work = work if code == work.code else work.model_copy(update={"code": code})
    return Marked(work, [_review(question, work) for question in lesson.questions(code)])


def _review(question: Question, work: Work) -> Feedback:
    if tries := work.tries(question.name):
        return question.review(tries)
    return Feedback(changed=any(name.startswith(shelved(question.name)) for name in work.answers.get(work.code, {})))


def exercises_passed(work: Work, lesson: LessonPlan) -> int:
    return sum(each.name in work.exercises for each in lesson.exercises)


def rungs_beaten(work: Work, lesson: LessonPlan) -> list[str]:
    return [bot for bot in lesson.ladder.rungs if rung_name(bot) in work.exercises] if lesson.ladder else []


def verdict(feedback: Feedback) -> str:
    """How a question went, in a few words."""
    if feedback.right:
        return "right" if feedback.tries == 1 else f"right on try {feedback.tries}"
    if feedback.changed:
        return "changed since it was tried"
    return "saw solution" if feedback.finished else "not yet" if feedback.tries else "not tried"


class Markbook:
    """All that has been handed in. The same work twice counts once; two versions of it both stay.

    The class's predictions and slips count each name once, by its best version. Work never makes a notebook run:
    if its lesson needs that, it waits for `run`.
    """

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self.catalogue = catalogue or Catalogue()
        self._marked: dict[str, Marked] = {}  # By the work as it was handed in.
        self._waiting: dict[str, Work] = {}

    def add(self, source: str, data: str | bytes) -> tuple[int, list[str]]:
        """Take a file or a list of codes. Returns how many were new, and a line for each reason to leave some out."""
        try:
            pieces = split_work(data)
        except StationError as error:
            return 0, [f"{source}: {error}"]
        if len(pieces) > MOST_HELD:
            return 0, [f"{source}: that is {len(pieces):,} codes, so none was read. The limit is {MOST_HELD:,}."]
        before, unpacked, left_out = self._held, 0, defaultdict[str, list[int]](list)
        for number, piece in enumerate(pieces, start=1):
            try:
                if unpacked > MOST_UNPACKED:
                    raise StationError(f"not read, as those before held over {MOST_UNPACKED // MB} MB. Paste fewer.")
                work = read_work(piece)
                unpacked += len(key := work.model_copy(update={"step": ""}).to_json())
                self._take(key, work)
            except StationError as error:
                left_out[str(error)].append(number)
        places = {why: f"{source}, {_codes(numbers)}" if pieces[1:] else source for why, numbers in left_out.items()}
        return self._held - before, [f"{place}: {why}" for why, place in places.items()]

    @property
    def _held(self) -> int:
        return len(self._marked) + len(self._waiting)

    def _take(self, key: str, work: Work) -> None:
        lesson = self.catalogue.lesson(work.lesson)
        if key in self._marked or key in self._waiting:
            raise StationError("this is here already, so it counts once.")
        if self._held >= MOST_HELD:
            raise StationError(f"the limit is {MOST_HELD:,} pieces of work. Download these marks, then clear them.")
        if len(work.answers) > MOST_CLASS_CODES:
            raise StationError(f"this has answers under more than {MOST_CLASS_CODES} class codes, which is the limit.")
        if lesson.is_safe:
            self._marked[key] = mark(work, lesson.plan)
        else:
            self._waiting[key] = work

    @property
    def waiting(self) -> Counter[int]:
        """How many pieces of work wait for each lesson's notebook to be run."""
        return Counter(sorted(work.lesson for work in self._waiting.values()))

    def run(self, lesson: int) -> list[str]:
        """Run this lesson's notebook, and mark what waits for it. Returns a line for each that was left out.

        If the notebook is broken this raises a `StationError`, and the work goes on waiting.
        """
        course, problems = self.catalogue.plan(lesson), []
        for key, work in list(self._waiting.items()):
            if work.lesson == lesson:
                try:
                    self._marked[key] = mark(work, course)
                except StationError as error:
                    problems.append(f"{work.filename}: {error}")
                del self._waiting[key]
        return problems

    def remove(self, rows: Iterable[Marked]) -> "Markbook":
        """Take these rows out. Returns them as a book of their own, for `put_back`."""
        gone, removed = set(map(id, rows)), Markbook(self.catalogue)
        for key, marked in list(self._marked.items()):
            if id(marked) in gone:
                removed._marked[key] = self._marked.pop(key)
        return removed

    def clear(self) -> "Markbook":
        """`remove` every row, and the work that waits."""
        removed = self.remove(self)
        removed._waiting, self._waiting = self._waiting, {}
        return removed

    def put_back(self, removed: "Markbook") -> None:
        self._marked |= removed._marked
        self._waiting |= {key: work for key, work in removed._waiting.items() if key not in self._marked}

    @property
    def names(self) -> list[str]:
        """The name on each piece of work, marked or waiting."""
        return [work.name for work in (*(marked.work for marked in self), *self._waiting.values())]

    def __iter__(self) -> Iterator[Marked]:
        return iter(self._marked.values())

    @property
    def lessons(self) -> list[int]:
        return sorted({marked.work.lesson for marked in self._marked.values()})

    def of(self, lesson: int) -> list[Marked]:
        found = [marked for marked in self._marked.values() if marked.work.lesson == lesson]
        return sorted(found, key=lambda marked: marked.work.name.casefold())

    def students(self, lesson: int) -> list[Marked]:
        """One row for each name: its best mark, and of those the one with most tries. Work with no name all counts."""
        best_last = sorted(self.of(lesson), key=lambda marked: (marked.score, sum(q.tries for q in marked.feedback)))
        return list({marked.student or id(marked): marked for marked in best_last}.values())

    def repeated_names(self, lesson: int) -> list[str]:
        names = Counter(marked.student for marked in self.of(lesson))
        return [name for name, count in names.items() if name and count > 1]

    def guesses(self, lesson: int, prediction: Prediction) -> list[Fraction | str]:
        """Those that were made for the catalogue's own set-up."""
        return guesses_at(prediction, [marked.work for marked in self.students(lesson)])

    def other_setups(self, lesson: int) -> list[list[SetupWork]]:
        """The predictions that were made for each other set-up, the commonest first."""
        found: dict[str, list[SetupWork]] = {}
        for marked in self.students(lesson):
            for each in marked.work.predicted_elsewhere:
                found.setdefault(as_text(each.setup), []).append(each)
        return sorted(found.values(), key=len, reverse=True)

    def slips(self, lesson: int) -> Counter[tuple[int, str]]:
        """How many students made each known slip, by question number and explanation."""
        course = self.catalogue.plan(lesson)
        return Counter(slip for work, _ in self.students(lesson) for slip in slips_made(work, course))

    def to_csv(self, lesson: int) -> str:
        """One row for each piece of work."""
        return marks_csv(self.catalogue.plan(lesson), self.of(lesson))

    def to_xlsx(self, lesson: int) -> bytes:
        return marks_xlsx(self.catalogue.plan(lesson), self.of(lesson))


def _codes(numbers: list[int]) -> str:
    """Their places in a list, as in "codes 2, 3 and 5"."""
    more = [f"{len(numbers) - 10:,} more"] if numbers[10:] else []
    return f"{'codes' if numbers[1:] else 'code'} {listing([*map(str, numbers[:10]), *more])}"


def guesses_at(prediction: Prediction, everyone: Iterable[Work | SetupWork]) -> list[Fraction | str]:
    found = []
    for work in everyone:
        with suppress(AnswerError):
            found.append(prediction.read(work.predictions.get(prediction.name, "")))
    return found


def slips_made(work: Work, lesson: LessonPlan) -> list[tuple[int, str]]:
    """Each known slip that the student was shown, once, as its question's number and its explanation."""
    made = []
    for number, question in enumerate(lesson.questions(work.code), start=1):
        tries = work.tries(question.name)[:TRIES]
        shown = dict.fromkeys(question.review(tries[: count + 1]).slip for count in range(len(tries)))
        made += [(number, slip) for slip in shown if slip]
    return made


def marks_csv(course: LessonPlan, everyone: Sequence[Marked], more: Mapping[str, Sequence[object]] = {}) -> str:
    """A row for each, ending with any `more` columns."""
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in _marks_table(course, everyone, more))
    return BYTE_ORDER_MARK + text.getvalue()


def marks_xlsx(course: LessonPlan, everyone: Sequence[Marked], more: Mapping[str, Sequence[object]] = {}) -> bytes:
    """The rows of `marks_csv`, as an Excel workbook."""
    return as_xlsx(_marks_table(course, everyone, more), f"Lesson {course.number}")


def _marks_table(course: LessonPlan, everyone: Sequence[Marked], more: Mapping[str, Sequence[object]]) -> Rows:
    elsewhere = [_other_guesses_cell(marked.work, course) for marked in everyone]
    if any(elsewhere):
        more = {**more, "predictions for another set-up": elsewhere}
    questions = [f"Q{number}" for number in range(1, len(course.practice) + 1)]
    guesses = [f"prediction {number}" for number in range(1, len(course.predictions) + 1)]
    head = ["name", "lesson", "class code", "mark", "out of", "right first time"]
    ladder = ["bots beaten"] if course.ladder else []
    rows: list[list[object]] = [[*head, *questions, *guesses, "explanation", "Python exercises", *ladder, *more]]
    for place, marked in enumerate(everyone):
        work = marked.work
        rows.append(
            [
                *(work.name, course.number, work.code, marked.score, len(questions), marked.first_time),
                *map(verdict, marked.feedback),
                *(_guess_cell(prediction, work) for prediction in course.predictions),
                work.explanation,
                exercises_passed(work, course),
                *([len(rungs_beaten(work, course))] if ladder else []),
                *(column[place] for column in more.values()),
            ]
        )
    return rows


def _other_guesses_cell(work: Work, course: LessonPlan) -> str:
    return " ".join(
        f"({in_words(each.setup, course)}) {guesses_in_words(each, course)}" for each in work.predicted_elsewhere
    )


def _guess_cell(prediction: Prediction, work: Work) -> object:
    """A chance goes in as a decimal, since a spreadsheet takes 1/6 for a date."""
    try:
        guess = prediction.read(work.predictions.get(prediction.name, ""))
    except AnswerError:
        return ""
    return guess if isinstance(guess, str) else round(float(guess), 6)
