"""A question from the Ask page that the teacher has put to everyone, and their guesses."""

import random
import time
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from statistics import median_low
from typing import Any

from pydantic import BaseModel

from station.ask.guesses import read_guess
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials
from station.chance.estimates import Estimate
from station.errors import StationError
from station.live.store import ClassFile

SCREEN = "prediction/?"  # The projector shows its guesses as it does a prediction's.
TRIALS = 5_000  # For the projector, if a question is too large to count.


class StudentGuess(BaseModel):
    number: int  # Of the question.
    chance: str
    time: float = 0


class ClassGuesses:
    """Each student's guess at the latest question that they have tried."""

    def __init__(self, file: ClassFile, group: str) -> None:
        self._file, self._group = file, group
        self._latest = file.read(group, "guess", StudentGuess, lambda guess: Fraction(guess.chance))

    def first(self, rows: Iterable[str], number: int) -> Fraction | None:
        """The guess that stands for a student who may have had several rows."""
        made = [guess for row in rows if (guess := self._latest.get(row)) and guess.number == number]
        return Fraction(min(made, key=lambda guess: guess.time).chance) if made else None

    def add(self, student: str, number: int, typed: str) -> None:
        guess = StudentGuess(number=number, chance=str(read_guess(typed)), time=time.time())
        self._file.put(self._group, "guess", student, guess)
        self._latest[student] = guess


@lru_cache(maxsize=4)
def solution_of(code: str) -> Solution:
    try:
        return Solution(ChanceQuestion.from_code(code))
    except StationError as error:
        raise StationError(f"That question cannot be put. {error}") from None


@lru_cache(maxsize=4)
def simulated_from(code: str) -> Estimate | None:
    trials = QuestionTrials(solution_of(code).question, random.Random(code))
    trials.run(TRIALS)
    return trials.estimate


def summary(guesses: list[Fraction], students: int, released: bool) -> dict[str, Any]:
    """What the teacher's own Ask page shows of the guesses."""
    middle = str(median_low(guesses)) if guesses and released else None
    return {"guessed": len(guesses), "of": students, "middle": middle}
