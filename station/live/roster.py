"""Who is in a class, and by which devices."""

import hashlib
import secrets
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from station.course.marking.names import numbered, tidy_name
from station.errors import StationError, quote
from station.live.store import ClassFile

MOST_STUDENTS = 200
MOST_DEVICES = 5  # For one student. Another takes the place of the oldest.
LONGEST_NAME = 40
MOST_NAMES = 10  # Earlier ones that are remembered.
PASS_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # None looks like another, and they spell no word.
PASS_LENGTH = 6


class Student(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    number: int
    name: str  # No two in a class are alike.
    once_called: list[str] = []  # Work that is handed in under one of these is theirs too.
    pass_code: str = Field(default_factory=lambda: "".join(secrets.choice(PASS_LETTERS) for _ in range(PASS_LENGTH)))
    devices: list[str] = []  # Hashes of their secrets.
    removed: bool = False
    from_file: bool = False
    scores: dict[int, int] = {}  # The rubric's, by lesson.
    merged_into: str = ""  # The row that has taken this one's work and devices.
    once_in: list[str] = []  # Every row that its devices have worked in through a merge, even one that was undone.
    brought_by: str = ""  # The student who pasted this work. It waits for the teacher to say whose it is.
    apart: list[str] = []  # Rows that the teacher has said are other people's.
    edition: int = 0  # It goes up when the teacher changes their work, so that their page asks for it.

    @property
    def counts(self) -> bool:
        return not (self.removed or self.merged_into or self.brought_by)

    @property
    def has_joined(self) -> bool:
        return bool(self.devices) or not self.from_file

    def uses(self, device: str) -> bool:
        return hashed(device) in self.devices


class ClassRoster:
    def __init__(self, file: ClassFile, group: str) -> None:
        self._file, self._group = file, group
        self.everyone = file.read(group, "student", Student)

    def __iter__(self) -> Iterator[Student]:
        """The rows that count, in the order of joining."""
        return (each for each in self.everyone.values() if each.counts)

    def __getitem__(self, student: str) -> Student:
        if student not in self.everyone:
            raise StationError("That student is not in this class.")
        return self.everyone[student]

    def on_device(self, secret: str) -> Student | None:
        row = self._row_with(secret)
        return self.listed(row.id) if row else None

    def _row_with(self, secret: str) -> Student | None:
        device = hashed(secret)
        return next((each for each in self.everyone.values() if device in each.devices), None)

    def listed(self, id: str) -> Student | None:
        """The student in the class list to whom a row belongs, if there is one."""
        shown = self.shown_as(self.everyone[id]) if id in self.everyone else None
        return shown if shown and shown.counts else None

    def shown_as(self, row: Student) -> Student:
        """The row that this one has been merged into, or else itself."""
        return self.shown_as(self.everyone[row.merged_into]) if row.merged_into in self.everyone else row

    def rows_of(self, student: Student) -> list[Student]:
        """Their own row, and then those merged into it."""
        merged = [each for each in self.everyone.values() if each.merged_into == student.id]
        return [student, *(row for each in merged for row in self.rows_of(each))]

    def score_of(self, student: str, lesson: int) -> int | None:
        """The rubric's score for their explanation, from their own row or one that is merged into it."""
        return next((row.scores[lesson] for row in self.rows_of(self[student]) if lesson in row.scores), None)

    @property
    def joined(self) -> int:
        """How many are in the class in person, and not just by a file."""
        return len({row.id for each in self.everyone.values() if each.has_joined and (row := self.listed(each.id))})

    @property
    def next_number(self) -> int:
        return max((each.number for each in self.everyone.values()), default=0) + 1

    def called(self, name: str) -> Student | None:
        return next((each for each in self if each.name.casefold() == name.casefold()), None)

    def add(self, name: str, device: str) -> Student:
        """A row that came as a file gives up its name to the student who joins under it."""
        student, namesake = self.newcomer(name, device), self.called(name)
        if namesake and not namesake.has_joined:
            self.change(namesake.id, name=self.unlike(namesake.name))
            student.name = name
        return self.keep(student)

    def newcomer(self, name: str, device: str | None = None) -> Student:
        """One who is yet to be kept, and is "Ana (2)" if there is an Ana. With no device, they came as a file."""
        ever = sum(not each.brought_by for each in self.everyone.values())
        if sum(1 for _ in self) >= MOST_STUDENTS or ever >= 3 * MOST_STUDENTS:
            raise StationError(f"This class is full. It holds {MOST_STUDENTS} students.")
        devices = [] if device is None else [hashed(device)]
        return Student(number=self.next_number, name=self.unlike(name), devices=devices, from_file=device is None)

    def welcome_back(self, pass_code: str, device: str) -> Student:
        typed = "".join(filter(str.isalnum, pass_code.upper())).encode()
        for row in self.everyone.values():
            if secrets.compare_digest(row.pass_code.encode(), typed) and self.listed(row.id):
                self.sign_out(device)  # It may have been a removed student's.
                devices = [*self[row.id].devices, hashed(device)][-MOST_DEVICES:]
                return self.shown_as(self.change(row.id, devices=devices))
        raise StationError("Nobody in this class has that pass code. Your teacher can tell you yours.")

    def sign_out(self, device: str) -> None:
        if student := self._row_with(device):
            self.change(student.id, devices=[each for each in student.devices if each != hashed(device)])

    def rename(self, student: str, name: str) -> None:
        self.keep(self.renamed(student, name))

    def renamed(self, student: str, name: str) -> Student:
        """It is yet to be kept."""
        was, name = self[student], self.free_name(name, student)
        names = list(dict.fromkeys([*was.once_called, was.name]))[-MOST_NAMES:]
        return was if name == was.name else was.model_copy(update={"name": name, "once_called": names})

    def free_name(self, name: str, student: str = "") -> str:
        name = tidy_name(name, LONGEST_NAME)
        if (other := self.called(name)) and other.id != student:
            raise StationError(f"Another student is already {quote(other.name)}. Add a letter to tell them apart.")
        return name

    def remove(self, student: str, removed: bool = True) -> None:
        """Their work stays in the file, so they can be put back."""
        if (was := self[student]).removed != removed:
            self.change(student, removed=removed, name=was.name if removed or was.brought_by else self.unlike(was.name))

    def change(self, student: str, **changes: Any) -> Student:
        return self.keep(self[student].model_copy(update=changes))

    def keep(self, student: Student) -> Student:
        self._file.put(self._group, "student", student.id, student)
        self.everyone[student.id] = student
        return student

    def unlike(self, name: str) -> str:
        return numbered(name, self.called)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
