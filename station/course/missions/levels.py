"""The kinds of level. Whatever the kind, a student's solution is a row of small whole numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from string import ascii_uppercase as LETTERS
from typing import Any, NamedTuple

from station.course.missions.choices import BagDraw, Scoop
from station.errors import StationError, quote
from station.words import listing, percent

Solution = tuple[int, ...]
PLAIN_DENOMINATOR = 36


class Zone(NamedTuple):
    """The chances that win, with both ends. Give each as a `Fraction`, or as text such as "3/4"."""

    low: Fraction | str | int
    high: Fraction | str | int
    in_percent: bool = False

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.low), Fraction(self.high)

    def holds(self, chance: Fraction) -> bool:
        low, high = self.ends
        return low <= chance <= high

    def written(self, chance: Fraction) -> str:
        """A short fraction if there is one, and otherwise a percentage."""
        if self.in_percent or chance.denominator > PLAIN_DENOMINATOR:
            return percent(chance).replace(".0%", "%")
        return str(chance)

    @property
    def words(self) -> str:
        low, high = self.ends
        least, most = map(self.written, self.ends)
        if low == high:
            return "certain" if low == 1 else f"exactly {least}"
        return f"{least} or more" if high == 1 else f"{most} or less" if low == 0 else f"from {least} to {most}"


class Verdict(NamedTuple):
    """`chances` are those that the student may now see, each under its choice's letter or else under ""."""

    chances: dict[str, Fraction]
    fault: str = ""

    @property
    def won(self) -> bool:
        return not self.fault


@dataclass(frozen=True, kw_only=True)
class Level:
    name: str  # Saved work knows the level by this.
    title: str
    story: str
    event: str  # It follows "the chance of".
    zone: Zone
    hint: str = ""  # After a miss.
    moral: str = ""  # After a win.

    @property
    def limits(self) -> list[range]:
        """The values that each number of a solution may have."""
        raise NotImplementedError

    @property
    def start(self) -> Solution:
        return tuple(each[0] for each in self.limits)

    def chance(self, solution: Solution) -> Fraction:
        raise NotImplementedError

    def told(self, solution: Solution) -> str:
        """A solution in words."""
        raise NotImplementedError

    def fits(self, solution: Solution) -> bool:
        """Could the level's buttons have made it?"""
        limits = self.limits
        return len(solution) == len(limits) and all(map(range.__contains__, limits, solution))

    def lacks(self, solution: Solution) -> str:
        """What to do before it can be launched, if anything."""
        return ""

    def pressed(self, solution: Solution, place: int, by: int) -> Solution:
        """After a press that raises or lowers one number. One that would not fit changes nothing."""
        changed = tuple(each + by * (at == place) for at, each in enumerate(solution))
        return changed if self.fits(changed) else solution

    def judge(self, solution: Solution) -> Verdict:
        chance = self.chance(solution)
        miss = "Too low!" if chance < self.zone.ends[0] else "Too high!"
        return Verdict({"": chance}, "" if self.zone.holds(chance) else miss)

    def is_won_by(self, solution: Solution) -> bool:
        return self.fits(solution) and not self.lacks(solution) and self.judge(solution).won

    def winners(self) -> Iterator[Solution]:
        return filter(self.is_won_by, product(*self.limits))


@dataclass(frozen=True, kw_only=True)
class FillBag(Level):
    """Add and take out candies. The bag starts as the draw's, and its `fixed` colours stay as they are."""

    draw: BagDraw
    fixed: Sequence[str] = ()
    most: int = 12
    also: Callable[[Mapping[str, int]], str] | None = None  # What else is wrong with a bag, or "".

    @property
    def limits(self) -> list[range]:
        counts = self.draw.bag.items()
        return [range(n, n + 1) if colour in self.fixed else range(self.most + 1) for colour, n in counts]

    @property
    def start(self) -> Solution:
        return tuple(self.draw.bag.values())

    def bag(self, solution: Solution) -> dict[str, int]:
        return dict(zip(self.draw.bag, solution, strict=True))

    def fits(self, solution: Solution) -> bool:
        return sum(solution) <= self.most and super().fits(solution)

    def lacks(self, solution: Solution) -> str:
        draw = replace(self.draw, bag=self.bag(solution))
        return "Put more candies in the bag first." if draw.left.total() < (1 if draw.put_back else draw.n) else ""

    def chance(self, solution: Solution) -> Fraction:
        return replace(self.draw, bag=self.bag(solution)).chance

    def judge(self, solution: Solution) -> Verdict:
        verdict = super().judge(solution)
        return verdict._replace(fault=self.also(self.bag(solution))) if verdict.won and self.also else verdict

    def told(self, solution: Solution) -> str:
        return listing(f"{count} {colour}" for colour, count in self.bag(solution).items() if count)


@dataclass(frozen=True, kw_only=True)
class TuneCard(Level):
    """Write the card "a chamber that has these collapses". `survives(colours)` gives the chance under that card."""

    bag: Mapping[str, int]
    n: int  # The draws that land in the chamber.
    card: Mapping[str, int]  # Each colour that it may name, and how many it has at the start.
    survives: Callable[[Mapping[str, int], int, Sequence[str]], Fraction]

    @property
    def limits(self) -> list[range]:
        return [range(self.n + 1)] * len(self.card)

    @property
    def start(self) -> Solution:
        return tuple(self.card.values())

    def colours(self, solution: Solution) -> list[str]:
        return [colour for colour, count in zip(self.card, solution, strict=True) for _ in range(count)]

    def fits(self, solution: Solution) -> bool:
        return sum(solution) <= self.n + 1 and super().fits(solution)

    def lacks(self, solution: Solution) -> str:
        return "" if any(solution) else "Put a candy on the card first."

    def chance(self, solution: Solution) -> Fraction:
        return self.survives(self.bag, self.n, self.colours(solution))

    def told(self, solution: Solution) -> str:
        counts = Counter(self.colours(solution))
        return "a card with " + listing(f"{count} {colour}" for colour, count in counts.items())


@dataclass(frozen=True, kw_only=True)
class ShareOut(Level):
    """Share the results of one or two dice between the student, who may have at `most` so many, and a rival."""

    dice: Sequence[Sequence[int]]  # The faces of each.
    result: Callable[..., int]  # Of a face from each.
    yours: Sequence[int]  # At the start.
    most: int | None = None

    @cached_property
    def ways(self) -> dict[int, int]:
        """In how many of the equally likely rolls each result comes."""
        return dict(sorted(Counter(self.result(*faces) for faces in product(*self.dice)).items()))

    @property
    def limits(self) -> list[range]:
        return [range(2)] * len(self.ways)

    @property
    def start(self) -> Solution:
        return tuple(int(result in self.yours) for result in self.ways)

    def taken(self, solution: Solution) -> list[int]:
        return [result for result, is_taken in zip(self.ways, solution, strict=True) if is_taken]

    def lacks(self, solution: Solution) -> str:
        if self.most and sum(solution) > self.most:
            return f"You may have only {self.most} results. Give some back first."
        return "" if any(solution) else "Take a result first."

    def chance(self, solution: Solution) -> Fraction:
        return Fraction(sum(self.ways[result] for result in self.taken(solution)), sum(self.ways.values()))

    def told(self, solution: Solution) -> str:
        return "take " + listing(self.taken(solution))


@dataclass(frozen=True, kw_only=True)
class Choose(Level):
    """Pick the one choice whose chance is in the zone or, with `every`, all that are. A miss shows only one chance."""

    choices: Sequence[BagDraw | Scoop]
    every: bool = False

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        return {letter: each.chance for letter, each in zip(LETTERS, self.choices, strict=False)}

    @property
    def limits(self) -> list[range]:
        return [range(2)] * len(self.choices)

    def picked(self, solution: Solution) -> list[str]:
        return [letter for letter, is_picked in zip(LETTERS, solution, strict=False) if is_picked]

    def fits(self, solution: Solution) -> bool:
        return (self.every or sum(solution) <= 1) and super().fits(solution)

    def lacks(self, solution: Solution) -> str:
        return "" if any(solution) else "Tap a bag to pick it first."

    def pressed(self, solution: Solution, place: int, by: int) -> Solution:
        return super().pressed(solution if self.every else self.start, place, by)

    def judge(self, solution: Solution) -> Verdict:
        picked, chances = self.picked(solution), self.chances
        for letter in picked:
            if not self.zone.holds(chances[letter]):
                return Verdict({letter: chances[letter]}, f"{letter} misses the goal.")
        if self.every and sum(map(self.zone.holds, chances.values())) > len(picked):
            return Verdict({letter: chances[letter] for letter in picked}, "Good so far, but there is more to find.")
        return Verdict(chances)

    def told(self, solution: Solution) -> str:
        return "pick " + listing(self.picked(solution))


@dataclass(frozen=True, kw_only=True)
class Mission:
    title: str
    about: str = ""  # A sentence for the teacher's notes.
    levels: Sequence[Level]
    signs: Mapping[Any, str] = field(default_factory=dict)  # What a colour stands for, as {"orange": "fire"}.

    def __post_init__(self) -> None:
        names = [level.name for level in self.levels]
        if not names:
            raise StationError("A mission needs a level.")
        for name in names:
            if names.count(name) > 1 or not re.fullmatch("[a-z0-9_]{1,40}", name):
                raise StationError(
                    f"{quote(name)} will not do for a level. Give each a name of its own, as in two_dice."
                )

    def answers(self) -> list[str]:
        """For each level, its title and one way to win it."""
        found = [(level, next(level.winners(), None)) for level in self.levels]
        return [f"{level.title}: {level.told(way) if way else 'it cannot be won'}." for level, way in found]
