"""A guess at a question's answer."""

from fractions import Fraction

from station.course.predictions import Prediction

_ANY_CHANCE = Prediction(name="guess", text="", truth=None, why="")


def read_guess(typed: str) -> Fraction:
    """It may be typed in any way that a lesson's prediction may."""
    return Fraction(_ANY_CHANCE.read(typed))
