"""A prediction: a guess that is locked in before its answer shows. It is compared, and never marked."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from station.ask.answers import AnswerError, read_answer
from station.chance.exact_numbers import as_fraction
from station.course.questions import written
from station.errors import StationError, quote


def read_guess(typed: str) -> Fraction:
    """A guess at a chance. As a guess, 50/50 means evens."""
    return Fraction(1, 2) if typed.replace(" ", "") == "50/50" else read_answer(typed).value


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """Either one of some `choices`, or a chance. With no `truth`, a run on the page decides it.

    Give the choices as a dict from id to words, and the truth as an id. Saved work holds only the id.
    """

    name: str
    text: str
    truth: Fraction | str | None
    why: str
    choices: Any = ()  # Once made, a tuple of the words.
    ids: tuple[str, ...] = ()
    edges: tuple[int, ...] = (15, 40, 60, 80)  # Percentages that cut a chance into bands for a show of hands.

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        settle("ids", self.ids or tuple(self.choices))
        settle("choices", tuple(self.choices.values() if isinstance(self.choices, Mapping) else self.choices))
        if self.truth is None:
            return
        settle("truth", self.words(str(self.truth)) if self.choices else as_fraction(self.truth))
        if self.truth not in self.choices if self.choices else not 0 <= Fraction(self.truth) <= 1:
            raise StationError(f"The truth of {quote(self.name)} must be one of its choices, or a chance from 0 to 1.")

    def words(self, guess: str) -> str:
        """A saved guess as the student saw it."""
        return self.choices[self.ids.index(guess)] if guess in self.ids else guess

    def saved(self, guess: str) -> str:
        """A guess as saved work holds it."""
        return self.ids[self.choices.index(self.words(guess))] if self.words(guess) in self.choices else guess

    @property
    def bands(self) -> tuple[str, ...]:
        """What hands go up for."""
        middle = (f"{low}% to under {high}%" for low, high in pairwise(self.edges))
        return self.choices or (f"Under {self.edges[0]}%", *middle, f"{self.edges[-1]}% or more")

    def read(self, guess: str) -> Fraction | str:
        """The choice or the chance in a guess, or an AnswerError."""
        if not self.choices:
            return read_guess(guess)
        if self.words(guess) not in self.choices:
            raise AnswerError("Pick one of the choices first.")
        return self.words(guess)

    def band_of(self, value: Fraction | str) -> int:
        return self.choices.index(value) if isinstance(value, str) else bisect_right(self.edges, value * 100)

    @property
    def key(self) -> str:
        if self.truth is None:
            return "The run on your screen decides."
        return self.truth if isinstance(self.truth, str) else written(self.truth)
