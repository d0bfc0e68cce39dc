"""The points for a guess: 100, less the square of its miss. So the true chance is the best guess to make."""

from collections.abc import Iterable
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

EVENS = 50  # A guess is a whole percentage. This one stands in for a guess that was not made.
DECIMALS = 2  # Points are shown with no more. Those that one guess wins never have more.
BAND = 20  # Guesses are set beside what happened in bands of this width.


def points(guess: Fraction | int, happened: bool) -> Fraction:
    """A guess of 70 misses by 30 if it happens, and 3 × 3 points are lost. If it does not, 7 × 7 are."""
    miss = 100 - guess if happened else guess
    return 100 - Fraction(miss, 10) ** 2


def deserved(guess: Fraction | int, chance: Fraction) -> Fraction:
    """The points that a guess wins on average."""
    return chance * points(guess, True) + (1 - chance) * points(guess, False)


class JudgedGuess(NamedTuple):
    """One guess, with the truth about its round."""

    guess: int
    chance: Fraction
    happened: bool


class CalibrationBand(NamedTuple):
    """Guesses of about the same size. Each figure is their mean, from 0 to 1."""

    guesses: int
    said: Fraction
    chance: Fraction
    happened: Fraction


def calibration(calls: Iterable[JudgedGuess]) -> list[CalibrationBand]:
    """From the lowest guesses to the highest. A band with no guess in it is left out."""
    bands: dict[int, list[JudgedGuess]] = {}
    for call in sorted(calls):
        bands.setdefault(min(call.guess, 99) // BAND, []).append(call)
    return [
        CalibrationBand(
            guesses=len(band),
            said=mean(Fraction(each.guess, 100) for each in band),
            chance=mean(each.chance for each in band),
            happened=mean(Fraction(each.happened) for each in band),
        )
        for band in bands.values()
    ]
