"""Who is in a class, and by which devices."""

import hashlib
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from pydantic import BaseModel, Field

from station.errors import StationError, quote

MOST_STUDENTS = 200
MOST_DEVICES = 5  # For one student. Another takes the place of the oldest.
LONGEST_NAME = 40
PASS_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # None looks like another, and they spell no word.
PASS_LENGTH = 6
_JOINERS = "\u200c\u200d"  # They do not print, but some scripts spell names with them.


class Student(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    number: int
    name: str  # No two in a class are alike.
    pass_code: str = Field(default_factory=lambda: "".join(secrets.choice(PASS_LETTERS) for _ in range(PASS_LENGTH)))
    devices: list[str] = []  # Hashes of their secrets.
    removed: bool = False
    from_file: bool = False
    scores: dict[int, int] = {}  # The rubric's, by lesson.


def tidy_name(text: str, longest: int = LONGEST_NAME) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS).strip(f" {_JOINERS}")
    if not name:
        raise StationError("Type a name first.")
    if len(name) > longest:
        raise StationError(f"{quote(name)} is too long. Keep to {longest} letters.")
    return name


class ClassRoster:
    """`write(student)` stores a change, and raises if it cannot."""

    def __init__(self, students: dict[str, Student], write: Callable[[Student], object]) -> None:
        self.everyone, self._write = students, write
        self._by_device = {device: each.id for each in students.values() for device in each.devices}

    def __iter__(self) -> Iterator[Student]:
        """Those who have not been removed, in the order of joining."""
        return (each for each in self.everyone.values() if not each.removed)

    def __getitem__(self, student: str) -> Student:
        if student not in self.everyone:
            raise StationError("That student is not in this class.")
        return self.everyone[student]

    def on_device(self, secret: str) -> Student | None:
        student = self.everyone.get(self._by_device.get(_hashed(secret), ""))
        return None if student is None or student.removed else student

    def called(self, name: str) -> Student | None:
        return next((each for each in self if each.name.casefold() == name.casefold()), None)

    def add(self, name: str, device: str | None = None) -> Student:
        """A new student, who is "Ana (2)" if there is an Ana. With no device, their work has come as a file."""
        if sum(1 for _ in self) >= MOST_STUDENTS or len(self.everyone) >= 3 * MOST_STUDENTS:
            raise StationError(f"This class is full. It holds {MOST_STUDENTS} students.")
        devices = [] if device is None else [_hashed(device)]
        number = len(self.everyone) + 1
        return self._keep(Student(number=number, name=self._unlike(name), devices=devices, from_file=device is None))

    def welcome_back(self, pass_code: str, device: str) -> Student:
        typed = "".join(filter(str.isalnum, pass_code.upper())).encode()
        for student in self:
            if secrets.compare_digest(student.pass_code.encode(), typed):
                self.sign_out(device)  # It may have been a removed student's.
                return self.change(student.id, devices=[*student.devices, _hashed(device)][-MOST_DEVICES:])
        raise StationError("Nobody in this class has that pass code. Your teacher can tell you yours.")

    def sign_out(self, device: str) -> None:
        if student := self.everyone.get(self._by_device.get(_hashed(device), "")):
            self.change(student.id, devices=[each for each in student.devices if each != _hashed(device)])

    def rename(self, student: str, text: str) -> None:
        name = tidy_name(text)
        if (other := self.called(name)) and other.id != student:
            raise StationError(f"Another student is already {quote(other.name)}. Add a letter to tell them apart.")
        self.change(student, name=name)

    def remove(self, student: str, removed: bool = True) -> None:
        """Their work stays in the file, so they can be put back."""
        if (was := self[student]).removed != removed:
            self.change(student, removed=removed, name=was.name if removed else self._unlike(was.name))

    def change(self, student: str, **changes: Any) -> Student:
        return self._keep(self[student].model_copy(update=changes))

    def _keep(self, student: Student) -> Student:
        self._write(student)
        for device in self.everyone.get(student.id, student).devices:
            self._by_device.pop(device, None)
        self._by_device |= dict.fromkeys(student.devices, student.id)
        self.everyone[student.id] = student
        return student

    def _unlike(self, name: str) -> str:
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        return next(each for each in names if not self.called(each))


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
