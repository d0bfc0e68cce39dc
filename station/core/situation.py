"""Something that may or may not happen, told so that a class can guess its chance and then watch it."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple


class DrawFrame(NamedTuple):
    picture: str
    words: str


class PlayedOut(NamedTuple):
    """One real go. A frame shows nothing of those that follow it."""

    frames: list[DrawFrame]
    happened: bool


class Situation(NamedTuple):
    """Pictures are SVG, and all else is plain text. Only the first three fields may be shown before the guesses."""

    story: str
    question: str
    picture: str
    chance: Fraction
    counted: list[str]  # How the chance is counted, in a few lines.
    draw: Callable[[int], PlayedOut]  # From a seed.
    count_picture: str = ""
    why: str = ""  # What intuition tends to miss.
