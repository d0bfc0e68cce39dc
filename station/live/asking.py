"""A question from the Ask page that the teacher has put to everyone, and their guesses."""

import random
from functools import lru_cache

from pydantic import BaseModel

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.trying import QuestionTrials
from station.chance.estimates import Estimate
from station.errors import StationError, TooLargeError

SCREEN = "prediction/?"  # The projector shows its guesses as it does a prediction's.
TRIALS = 5_000  # For the projector, if a question is too large to count.
MOST_DRAWN = 100_000  # Long trials stop short, since the whole class waits for the server meanwhile.


class LatestGuess(BaseModel):
    number: int  # Of the question.
    chance: str
    time: float = 0


@lru_cache(maxsize=4)
def solution_of(code: str) -> Solution:
    try:
        question = ChanceQuestion.from_code(code)
        if question.ask != "chance":
            raise StationError("A class can only guess at a chance.")
        return Solution(question)
    except StationError as error:
        raise StationError(f"That question cannot be put. {error}") from None


@lru_cache(maxsize=4)
def simulated_from(code: str) -> Estimate | None:
    trials = QuestionTrials(solution_of(code).question, random.Random(code))
    done = 0
    try:
        while done < TRIALS and trials.drawn < MOST_DRAWN:
            done += trials.step()
    except TooLargeError:  # The waits that did end were the short ones, and would mislead.
        return None
    return trials.estimate
