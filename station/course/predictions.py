"""A prediction: a guess that is locked in before its answer shows. It is compared, and never marked."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from station.course.answers import AnswerError, read_answer
from station.course.questions import written


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """Either one of some `choices`, or a chance. With no `truth`, a run on the page decides it."""

    name: str
    text: str
    truth: Fraction | str | None
    why: str
    choices: tuple[str, ...] = ()
    edges: tuple[int, ...] = (15, 40, 60, 80)  # Percentages that cut a chance into bands for a show of hands.

    @property
    def bands(self) -> tuple[str, ...]:
        """What hands go up for."""
        middle = (f"{low}% to under {high}%" for low, high in pairwise(self.edges))
        return self.choices or (f"Under {self.edges[0]}%", *middle, f"{self.edges[-1]}% or more")

    def read(self, guess: str) -> Fraction | str:
        """The choice or the chance in a guess, or an AnswerError."""
        if not self.choices:
            return read_answer(guess).value
        if guess not in self.choices:
            raise AnswerError("Pick one of the choices first.")
        return guess

    def band_of(self, value: Fraction | str) -> int:
        return self.choices.index(value) if isinstance(value, str) else bisect_right(self.edges, value * 100)

    @property
    def key(self) -> str:
        if self.truth is None:
            return "The run on your screen decides."
        return self.truth if isinstance(self.truth, str) else written(self.truth)
