"""A race on two dice. Whoever rolls, the difference between the dice says which side moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from station.chance.distribution import Distribution

Roll = tuple[int, int]
BLUE, PINK = SIDES = "Blue", "Pink"
FACES, DIFFERENCES = range(1, 7), range(6)


def difference(roll: Roll) -> int:
    return max(roll) - min(roll)


@dataclass(frozen=True)
class RaceRules:
    """Blue moves on the differences in `blue`, and Pink on the rest. The first to take so many `steps` wins."""

    blue: tuple[int, ...]
    steps: int

    @property
    def longest(self) -> int:
        """The most rolls that a race can take. Whoever would lead after that many is the one who wins."""
        return 2 * self.steps - 1

    def results(self, side: str) -> list[int]:
        return [each for each in DIFFERENCES if (each in self.blue) == (side == BLUE)]

    def mover(self, roll: Roll) -> str:
        return BLUE if difference(roll) in self.blue else PINK

    def places(self, rolls: Iterable[Roll]) -> Counter[str]:
        return Counter(map(self.mover, rolls))

    def winner(self, rolls: Iterable[Roll]) -> str | None:
        return next((side for side, place in self.places(rolls).items() if place >= self.steps), None)

    def chance_to_move(self, side: str) -> Fraction:
        return Distribution(self.mover((one, two)) for one in FACES for two in FACES).get(side, Fraction(0))
