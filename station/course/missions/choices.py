"""What a level offers to choose from, or to change. Each has a bag to look at and an exact chance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from station.chance.distribution import Distribution
from station.core.bags import draws


@dataclass(frozen=True)
class BagDraw:
    """An event of the next `n` draws from a bag, from which the candies `seen` have already been drawn."""

    bag: Mapping[str, int]
    event: Any
    n: int = 1
    put_back: bool = True
    seen: Sequence[str] = ()

    @property
    def left(self) -> Counter[str]:
        return Counter(self.bag) - Counter(() if self.put_back else self.seen)

    @property
    def chance(self) -> Fraction:
        return draws(self.left, self.n, replacement=self.put_back).chance(self.event)

    @property
    def words(self) -> str:
        if self.seen:
            return "Drawn, put back:" if self.put_back else "Drawn, eaten:"
        return "" if self.n == 1 else f"{self.n} draws, {'put back' if self.put_back else 'kept out'}"


@dataclass(frozen=True)
class Scoop:
    """A packet that claims the shares of a `label`. Its chance is that of so many of one colour, or more."""

    bag: Mapping[str, int]
    label: Mapping[str, int]
    colour: str

    @cached_property
    def usual(self) -> Distribution:
        """How many of the colour a true label gives, in a packet of this size."""
        return draws(self.label, sum(self.bag.values()), replacement=True, count=self.colour)

    @property
    def chance(self) -> Fraction:
        return self.usual.chance(lambda count: count >= self.bag[self.colour])

    @property
    def words(self) -> str:
        return f"{self.bag[self.colour]} of {sum(self.bag.values())} {self.colour}"
