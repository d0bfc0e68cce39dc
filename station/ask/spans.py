"""The range over which a number varies, and a sensible one to start from."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from pydantic import ConfigDict, model_validator

from station.ask.answers import read_answer
from station.ask.given_chances import written_like
from station.ask.number_tests import plainly
from station.ask.parts import QuestionPart, Typed
from station.ask.payouts import read_amount
from station.errors import StationError, quote

MOST_VALUES = 1_000
_ROUND_STEPS = [size * 10**power for power in range(7, 0, -1) for size in (5, 1)] + [5]
_CHANCE_STEPS = [Fraction(1, 20), *(Fraction(1, 10**places) for places in range(2, 7))]


class Span(QuestionPart):
    """From `low` up to `high`, each as it was typed: 3, 0.25, 25% or 1/4."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    low: Typed
    high: Typed
    step: Typed = "1"

    @model_validator(mode="after")
    def _check(self) -> Any:
        low, high, step = self._ends
        if step <= 0 or low + step > high:
            raise StationError(f"{self} has no two numbers. Put the smaller first, with a step that fits between them.")
        if (high - low) / step >= MOST_VALUES:
            raise StationError(f"{self} has more than {MOST_VALUES:,} numbers. Take a larger step.")
        return self

    @cached_property
    def _ends(self) -> list[Fraction]:
        return [_read(typed) for typed in (self.low, self.high, self.step)]

    @cached_property
    def values(self) -> list[Fraction]:
        low, high, step = self._ends
        return [low + step * steps for steps in range((high - low) // step + 1)]

    def __str__(self) -> str:
        return f"From {self.low} to {self.high} in steps of {self.step}"


def _read(typed: str) -> Fraction:
    try:
        return read_answer(typed).value if "%" in typed else Fraction(read_amount(typed.strip() or "?"))
    except StationError:
        raise StationError(f"{quote(typed)} will not do in a range. Write a number such as 3, 0.25 or 25%.") from None


def span_near(value: Fraction, least: int = 2, reach: int = 2) -> Span | None:
    """For a count or an amount. It keeps the sign and the roundness, and goes at least `reach` steps each way.

    Unless `least` is 1, it never mixes 1 with more, since the words around them differ: "1 sweet", "2 sweets".
    """
    unit = Fraction(1, value.denominator) if 100 % value.denominator else Fraction(1, 100 if value % 1 else 1)
    size = int(abs(value) / unit)
    if size < least:
        return None
    step = next((each for each in _ROUND_STEPS if size % each == 0 and size >= 5 * each), 1)
    reach = step * max(reach, min(size // step // 3, 10))
    ends = [each * unit * (1 if value > 0 else -1) for each in (max(size - reach, least), size + reach)]
    return Span(low=plainly(min(ends)), high=plainly(max(ends)), step=plainly(step * unit))


def chance_span(value: Fraction, typed: str) -> Span | None:
    """For a chance, in the form in which it was typed. It never reaches 0 or 1."""
    if not 0 < value < 1 or value.denominator > 10**6:
        return None
    step = next((each for each in _CHANCE_STEPS if value % each == 0), None)
    if "/" in typed or step is None:
        step, typed = Fraction(1, value.denominator if value.denominator > 4 else 12), "/"
    values = [near for steps in range(-2, 3) if 0 < (near := value + steps * step) < 1]
    low, high, by = (written_like(each, typed) for each in (values[0], values[-1], step))
    return Span(low=low, high=high, step=by)
