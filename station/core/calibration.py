"""How well calibrated guesses were: of the things given about 70%, do about 70% happen?"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from station.core.quiz import QuizGuess

BANDS = (range(34), range(34, 67), range(67, 101))  # Of guesses, in percent.
CLOSE, FAIR = Fraction(5, 100), Fraction(15, 100)  # Misses up to these are "well" and "fairly well" calibrated.
FEWEST = 3  # Guesses, for a verdict.


class GuessBand(NamedTuple):
    """The guesses that lay in one range, with their average, and the average of their exact chances."""

    percents: range
    guesses: int
    said: Fraction
    exact: Fraction
    happened: int


def bands(guesses: Sequence[QuizGuess]) -> list[GuessBand]:
    """The low, the middling and the high guesses, where there are any."""
    groups = {percents: [guess for guess in guesses if guess.percent in percents] for percents in BANDS}
    return [
        GuessBand(
            percents,
            len(group),
            _mean(guess.said for guess in group),
            _mean(guess.exact for guess in group),
            sum(guess.happened for guess in group),
        )
        for percents, group in groups.items()
        if group
    ]


def miss(guesses: Sequence[QuizGuess]) -> Fraction:
    """How far a guess lay from its exact chance, on average. One too high does not cancel one too low.

    A game has too few draws to count how often things happen, so the exact chances say it, and luck plays no part.
    """
    return _mean(abs(guess.said - guess.exact) for guess in guesses)


def leaning(guesses: Sequence[QuizGuess]) -> str:
    """The strongest habit: "too high", "too low", "too sure" or "too cautious". It is "" if none is plain."""
    high = _mean(guess.said - guess.exact for guess in guesses)
    outward = _mean(
        (guess.said - guess.exact) * (1 if guess.percent > 50 else -1) for guess in guesses if guess.percent != 50
    )
    habits = {"too high": high, "too low": -high, "too sure": outward, "too cautious": -outward}
    strongest = max(habits, key=habits.__getitem__)
    return strongest if habits[strongest] > CLOSE else ""


def verdict(guesses: Sequence[QuizGuess]) -> str:
    if len(guesses) < FEWEST:
        return "Too few guesses to judge"
    if (gap := miss(guesses)) <= CLOSE:
        return "Well calibrated"
    habit = leaning(guesses)
    if gap <= FAIR:
        return "Fairly well calibrated" + (f", but a little {habit}" if habit else "")
    return "Not yet calibrated" + (f": {habit}" if habit else "")


def _mean(numbers: Iterable[Fraction]) -> Fraction:
    listed = list(numbers)
    return sum(listed, Fraction()) / max(len(listed), 1)
