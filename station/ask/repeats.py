"""A whole experiment done again and again: a set number of times, or until something happens."""

from collections import Counter
from fractions import Fraction
from math import comb, lcm
from typing import NamedTuple

from pydantic import Field

from station.ask.number_tests import Number, NumberTest
from station.ask.parts import QuestionPart
from station.chance.draws import LONGEST_TOTAL, binomial_ways

MOST_TIMES = 2_000
MOST_WORK = 10**12  # Reducing a fraction takes about the square of its length in binary digits.


class Judged(NamedTuple):
    """What a question makes of one trial."""

    counts: bool  # It fits what is given.
    happens: bool
    pile: Number  # Where it goes on the chart: the number that the question is about, or else 1 for yes and 0 for no.


class Repeat(QuestionPart):
    """It makes a number: how often the event happens in so many `times`, or how many tries it takes `until` it does.

    `test` and `given` are about that number. With `keep_out`, nothing that is drawn while waiting goes back.
    """

    until: bool = Field(default=False, strict=True)
    times: int = Field(default=2, ge=1, le=MOST_TIMES, strict=True)
    keep_out: bool = Field(default=False, strict=True)
    test: NumberTest = NumberTest(how="at least")
    given: NumberTest | None = None

    @property
    def is_endless(self) -> bool:
        return self.until and not self.keep_out

    @property
    def subject(self) -> str:
        return "the number of tries" if self.until else "the number of times"

    def judge(self, number: int) -> Judged:
        return Judged(self.given is None or self.given.passes(number), self.test.passes(number), number)


def ways_in_times(chance: Fraction, times: int) -> dict[int, int] | None:
    """The ways for it to happen each number of times, or None if those numbers are too long."""
    digits = times * chance.denominator.bit_length()
    if digits > LONGEST_TOTAL or times * digits**2 > MOST_WORK:
        return None
    return binomial_ways(chance.numerator, chance.denominator, times)


def ways_to_wait(hits: int, size: int) -> dict[int, int] | None:
    """With nothing put back: the ways to place the `hits` among `size` things so that the first is at each place."""
    places = size - hits + 1
    if places > 5 * MOST_TIMES or min(hits, places) * size.bit_length() > LONGEST_TOTAL / 10:
        return None
    return {place: comb(size - place, hits - 1) for place in range(1, places + 1)}


def endless_ways(chance: Fraction, tests: list[NumberTest]) -> dict[int, int] | None:
    """The ways for each number of tries, though there is no largest. None if the tests are too much for that.

    Past the largest number that the tests name, their verdicts go round in a cycle, as odd and even do. So each
    number in the first such cycle takes the ways of all the later ones that are like it: a geometric series.
    """
    if any(test.how in ("prime", "square") for test in tests):
        return None
    cycles = [int(test.number) if test.how == "multiple" else 2 if test.how in ("even", "odd") else 1 for test in tests]
    named = [int(figure) for test in tests if test.how != "multiple" for figure in test.figures]
    last, cycle = max([0, *named]), lcm(*cycles)
    hit, size = chance.as_integer_ratio()
    if last + cycle > MOST_TIMES or (last + cycle) * size.bit_length() > LONGEST_TOTAL:
        return None
    miss, ways = size - hit, Counter[int]()
    for n in range(1, last + cycle + 1):
        later = size ** (last - n) * (size**cycle - miss**cycle) if n <= last else size ** (last + cycle - n)
        ways[n] = miss ** (n - 1) * hit * later
    return ways
