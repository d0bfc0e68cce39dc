"""What can be asked of a number: is it at least 3, even, prime, between 2 and 5?"""

import operator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import isqrt
from typing import Annotated, Literal

from pydantic import Field

from station.ask.parts import QuestionPart
from station.chance.exact_numbers import as_fraction
from station.errors import StationError
from station.words import listing

COMPARISONS = {
    "exactly": operator.eq,
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
}
OPPOSITES = {"at least": "under", "at most": "over", "more than": "at most", "less than": "at least"}
PROPERTIES = {"even": "even", "odd": "odd", "prime": "prime", "square": "a square number"}
LARGEST_NUMBER, MOST_LISTED = 10**8, 30
LARGEST_PRIME = 10**10  # No total is larger, and no item, even without its decimal point.

Number = int | Fraction
Figure = Annotated[int | float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
How = Literal[
    "exactly", "at least", "at most", "more than", "less than",
    "between", "one of", "even", "odd", "prime", "square", "multiple", "factor",
]  # fmt: skip


class NumberTest(QuestionPart):
    """A comparison, "multiple" and "factor" use `number`. "between" and "one of" use `numbers`, with both ends in."""

    how: How = "exactly"
    number: Figure = 1
    numbers: list[Figure] = Field(default=[], max_length=MOST_LISTED)
    negated: bool = Field(default=False, strict=True)

    @cached_property
    def figures(self) -> list[Number]:
        """The numbers that it uses, exactly."""
        used = [] if self.how in PROPERTIES else self.numbers if self.how in ("between", "one of") else [self.number]
        return [simplest(as_fraction(each)) for each in used]

    def check_figures(self) -> None:
        figures = self.figures
        if self.how == "between" and (len(figures) != 2 or figures[0] > figures[1]):
            raise StationError("A range needs two numbers, with the smaller one first.")
        if self.how == "one of" and not figures:
            raise StationError("The list is empty. Type its numbers, as in 2, 3, 12.")
        if self.how in ("multiple", "factor") and (figures[0] < 1 or figures[0].denominator > 1):
            raise StationError(f"A {self.how} must be of a whole number, 1 or more.")

    def passes(self, value: Number) -> bool:
        return self._plainly(value) != self.negated

    def _plainly(self, value: Number) -> bool:
        how, figures = self.how, self.figures
        if how in COMPARISONS:
            return bool(COMPARISONS[how](value, figures[0]))
        if how == "between":
            return figures[0] <= value <= figures[1]
        if how == "one of":
            return value in figures
        if value.denominator > 1:
            return False
        if how == "prime":
            return is_prime(int(value))
        if how == "square":
            return is_square(int(value))
        if how == "factor":
            return value > 0 and figures[0] % value == 0
        return value % figures[0] == 0 if how == "multiple" else value % 2 == (how == "odd")

    @property
    def phrase(self) -> str:
        """What follows "the total is"."""
        how, figures, no = self.how, list(map(plainly, self.figures)), "not " if self.negated else ""
        if how in OPPOSITES:
            return f"{OPPOSITES[how] if self.negated else how} {figures[0]}"
        if how in PROPERTIES:
            return no + PROPERTIES[how]
        if how == "between":
            return f"{no}from {figures[0]} to {figures[1]}"
        if how in ("multiple", "factor"):
            return f"{no}a {how} of {figures[0]}"
        return no + listing(figures, "or")


def is_prime(number: int) -> bool:
    """A product of draws may be huge, but then it is no prime. Fermat's test rules out most others at once."""
    if not 1 < number < LARGEST_PRIME or pow(2, number, number) != 2 % number:
        return False
    return all(number % factor for factor in range(2, isqrt(number) + 1))


def is_square(number: int) -> bool:
    return number >= 0 and isqrt(number) ** 2 == number


def simplest(value: Number) -> Number:
    """A whole number as an int, which adds far quicker than a fraction."""
    return value.numerator if value.denominator == 1 else value


def plainly(value: Number) -> str:
    """A number with nothing rounded: 1,200 or 0.35 if it can be, and else 1/3."""
    if value.denominator == 1:
        return f"{value.numerator:,}"
    if 10**12 % value.denominator:
        return str(value)
    return f"{(Decimal(value.numerator) / value.denominator).normalize():,f}"
