"""One class: what the teacher has set, who has joined, and their work."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from station.course.catalogue import ListedLesson
from station.course.counts.fit import CLAIMS
from station.course.lesson_plan import LAST_NUMBER, LessonPlan
from station.course.marking import Standing
from station.course.marking.names import tidy_name
from station.course.mine import ChangedLesson
from station.course.predictions import read_guess
from station.course.questions import class_code
from station.course.sets import ProblemSet
from station.course.work import Work
from station.errors import StationError, quote
from station.live import asking, recovery
from station.live.assigned import ClassLessons
from station.live.beat import ClassContest
from station.live.book import ClassBook
from station.live.book_notes import BookNotes
from station.live.roster import LONGEST_NAME, ClassRoster, Student
from station.live.sheets import MOST_CODES, WorkSheet
from station.live.store import BOOK, ClassFile, Entry
from station.live.tables import ClassTables


def first_hold(lesson: ListedLesson) -> str:
    """The step at which a lesson starts held: its predictions, or else its first."""
    _ = lesson.plan  # A broken lesson is refused.
    predicting = [name for name, step in lesson.steps.items() if step.uses("lesson.predict")]
    return predicting[-1] if predicting else next(iter(lesson.steps), "")


class LiveClass:
    """Each change goes to the file before it is made here, so nobody is told of one that a crash could undo."""

    def __init__(self, file: ClassFile, id: str, lessons: dict[int, ListedLesson]) -> None:
        self.id, self.lessons, self.file = id, ClassLessons(file, id, lessons), file
        self.settings = recovery.read_settings(file, id)
        self.roster = ClassRoster(file, id)
        self.tables = ClassTables(file, id)
        self._guesses = file.read(id, "guess", asking.LatestGuess, lambda guess: Fraction(guess.chance))
        self.notes = file.read(id, BOOK, BookNotes).get("") or BookNotes()
        self.book = ClassBook(self.lessons, self.roster, self.code_of)
        for name, sheet in file.read(id, "work", WorkSheet).items():
            self.book.take(name, sheet)
        recovery.restore_students(self.roster, self.book.sheets)
        self.beat = ClassContest(file, id, self.roster)
        self._codes_sent: defaultdict[str, set[str]] = defaultdict(set)  # By each student, on sets and changed lessons.
        self.lesson_problem = ""  # Why the lesson cannot be marked, if its notebook has broken since it was chosen.
        try:
            if self.lesson:
                self.plan(self.settings.lesson)
        except StationError as error:
            self.lesson_problem = str(error)

    @property
    def code(self) -> str:
        return class_code(self.settings.name)

    @property
    def lesson(self) -> ListedLesson | None:
        return None if self.lesson_problem else self.lessons.get(self.settings.lesson)

    @property
    def paced(self) -> int:
        """The lesson that the hold is for."""
        return self.settings.left or self.settings.lesson

    @property
    def in_a_game(self) -> bool:
        """Does Beat the odds cover the students' pages?"""
        return self.settings.playing and self.beat.contest.stage != "choosing"

    @property
    def damage(self) -> list[str]:
        return recovery.damage_in_words(self.file, self.id, self.roster, self.lessons)

    @property
    def worked_on(self) -> frozenset[int]:
        """The lessons and sets that someone has begun."""
        return frozenset(lesson for (_, lesson), work in self.book.work.items() if work.begun)

    def has_opened(self, lesson: int) -> bool:
        """No notebook is run on a student's word alone."""
        return self.lessons[lesson].is_safe or (
            lesson in (self.settings.lesson, self.paced) and not self.lesson_problem
        )

    def plan(self, lesson: int) -> LessonPlan:
        if lesson not in self.lessons and lesson > LAST_NUMBER:
            raise StationError("Your teacher has not set this in class, so this work is not sent. Hand in its file.")
        if lesson not in self.lessons:
            raise StationError(f"The teacher's computer has no lesson {lesson}, so this work is not sent there.")
        if not self.has_opened(lesson):
            number = self.lessons.base_of(lesson)
            raise StationError(f"Your teacher has not opened lesson {number} yet. This work is sent when they have.")
        return self.lessons[lesson].plan

    def admit(self, student: Student, work: Work) -> LessonPlan:
        """The plan for work that a student sends. A set can be slow to work out for each new class code."""
        plan = self.plan(work.lesson)
        if plan.definition:
            codes = (self._codes_sent[student.id] | {work.code, *work.answers}) - {self.code_of(student)}
            if len(codes) > MOST_CODES:
                raise StationError("This work has too many class codes. Download it, and hand in the file.")
            self._codes_sent[student.id] = codes
        return plan

    def code_of(self, student: Student) -> str:
        """The class code that fixes this student's practice questions."""
        return f"{self.code} {student.number}" if self.settings.own_numbers else self.code

    def set(self, **changes: Any) -> None:
        for name, known in (("lesson", self.lessons), ("claim", CLAIMS)):
            if name in changes and changes[name] not in known:
                raise StationError(f"{quote(changes[name])} is not one of the choices.")
        if (lesson := changes.get("lesson", self.settings.lesson)) != self.settings.lesson:
            changes |= self._moving_to(lesson) | {"at_tables": False, "question": ""}
        if any(changes.get(name) for name in ("lesson", "at_tables", "question", "screen")):
            changes["playing"] = False
        if changes.get("playing"):
            changes["paused"] = False
        if changes.get("at_tables"):
            changes["question"] = ""
        if changes.get("question") == "":
            changes.setdefault("screen", self._unasked_screen)
        settings = self.settings.model_copy(update=changes)
        self.file.put(self.id, "settings", "", settings)
        if settings.lesson != self.settings.lesson:
            self.lesson_problem = ""
        self.settings = settings

    def _moving_to(self, lesson: int) -> dict[str, Any]:
        """A set interrupts the lesson, which is as it was when the class comes back."""
        hold = first_hold(self.lessons[lesson])
        screen = self.settings.left_screen if self.settings.left else self._unasked_screen
        if self.lessons.is_a_set(lesson):
            left = 0 if self.lessons.is_a_set(self.paced) else self.paced
            return {"left": left, "left_screen": screen, "screen": "progress"}
        return {"left": 0, "screen": screen} if lesson == self.paced else {"left": 0, "screen": "join", "hold": hold}

    @property
    def _unasked_screen(self) -> str:
        return self.settings.unasked_screen if self.settings.screen == asking.SCREEN else self.settings.screen

    def assign(self, definition: ProblemSet | ChangedLesson) -> None:
        """Send everyone to a problem set or a changed lesson."""
        self.lessons.add(definition, self.code)
        self.set(lesson=definition.number, at_tables=False, question="")

    def is_released(self, answer: str, lesson: int = 0) -> bool:
        return f"{lesson or self.settings.lesson}/{answer}" in self.settings.released

    def release(self, answer: str, released: bool) -> None:
        name = f"{self.settings.lesson}/{answer}"
        others = [each for each in self.settings.released if each != name]
        self.set(released=[*others, name] if released else others)

    @property
    def asked_answer(self) -> str:
        """What the answer to the teacher's question is released under."""
        return f"asked/{self.settings.asked}"

    def put_question(self, question: str) -> None:
        """Send everyone to the question with this code. With "", send them back."""
        if not question:
            self.set(question="")
        elif question != self.settings.question:
            asking.solution_of(question)
            screens = {"screen": asking.SCREEN, "unasked_screen": self._unasked_screen}
            self.set(question=question, asked=self.settings.asked + 1, **screens)

    def take_guess(self, student: Student, number: int, typed: str) -> None:
        if not self.settings.question or number != self.settings.asked or self.is_released(self.asked_answer):
            raise StationError("That guess came too late.")
        if self.guess_of(student) is None:
            guess = asking.LatestGuess(number=number, chance=str(read_guess(typed)), time=time.time())
            self.file.put(self.id, "guess", student.id, guess)
            self._guesses[student.id] = guess

    def guess_of(self, student: Student) -> Fraction | None:
        """Of the guesses in a student's several rows, the first stands."""
        latest = (self._guesses.get(row.id) for row in self.roster.rows_of(student))
        made = [guess for guess in latest if guess and guess.number == self.settings.asked]
        return Fraction(min(made, key=lambda guess: guess.time).chance) if made else None

    def all_guesses(self) -> list[Fraction]:
        made = map(self.guess_of, self.roster)
        return [guess for guess in made if guess is not None]

    def join(self, name: str, device: str) -> Student:
        if student := self.roster.on_device(device):  # A second click.
            return student
        self.check_open()
        self.roster.sign_out(device)
        return self.roster.add(tidy_name(name, LONGEST_NAME), device)

    def check_open(self) -> None:
        if self.settings.closed:
            raise StationError("This class is closed to newcomers. If you are in it, use your pass code.")

    def store(self, students: Sequence[Student], sheets: Mapping[str, WorkSheet | None]) -> None:
        """All of these changes, or none. A sheet that is None is erased."""
        entries: list[Entry] = [("student", each.id, each) for each in students]
        self.file.write(self.id, entries + [("work", name, sheet) for name, sheet in sheets.items()])
        self.roster.everyone |= {each.id: each for each in students}
        for name, sheet in sheets.items():
            if sheet:
                self.book.take(name, sheet)
            else:
                self.book.forget(name)

    def note(self, notes: BookNotes) -> None:
        if notes != self.notes:
            self.file.put(self.id, BOOK, "", notes)
            self.notes = notes

    def standing(self, student: Student, lesson: int) -> Standing:
        return self.book.standing(student.id, lesson)

    def score(self, student: str, lesson: int, score: int | None = None) -> None:
        """Set or clear the rubric's score for an explanation."""
        if lesson not in self.lessons or score not in (None, *range(self.lessons[lesson].plan.top_score + 1)):
            raise StationError("The lesson's rubric has no such score.")
        if score is not None:
            self.roster.change(student, scores=self.roster[student].scores | {lesson: score})
            return
        for row in self.roster.rows_of(self.roster[student]):
            self.roster.change(row.id, scores={number: each for number, each in row.scores.items() if number != lesson})
