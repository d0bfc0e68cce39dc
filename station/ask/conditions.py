"""One row of a question's menus, and rows joined by "and" and "or"."""

import operator
from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from station.ask.sources import DrawSource
from station.chance.events import ORDINALS
from station.errors import StationError, quote, suggest

COMPARISONS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}
OPPOSITES = {"at least": "under", "at most": "over"}
LARGEST_NUMBER = 10**8


class Condition(BaseModel):
    """A statement about the draws. What it says depends on its `test`:

    - "count": `how` `number` of them are `what`, as in "at least 2 are red";
    - "nth": draw `number` is `what`;
    - "total": their total is `how` `number`;
    - "same", "different": they are all the same, or all different, in the way `what`.

    `joiner` joins it to all that comes before it.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    test: Literal["count", "nth", "total", "same", "different"] = "count"
    how: Literal["exactly", "at least", "at most"] = "exactly"
    number: int = Field(default=1, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
    what: str = Field(default="", max_length=100)
    negated: bool = False
    joiner: Literal["and", "or"] = "and"

    @property
    def is_about_a_trait(self) -> bool:
        return self.test in ("count", "nth")

    @property
    def is_about_likeness(self) -> bool:
        return self.test in ("same", "different")

    def choices(self, source: DrawSource) -> list[str]:
        """All that its `what` may be."""
        return list(source.traits if self.is_about_a_trait else source.likenesses if self.is_about_likeness else [""])

    def check(self, source: DrawSource, draws: int) -> None:
        if self.test != "total" and self.what not in (known := self.choices(source)):
            raise StationError(f"Nothing here is {quote(self.what)}. {suggest(self.what, known)}")
        if self.test == "total" and not source.is_numbered:
            raise StationError("Only numbers have a total. Ask about something else.")
        if self.test == "nth" and not 1 <= self.number <= draws:
            raise StationError(f"There is no draw {self.number} among {draws}. Draw more, or ask about another.")
        if self.test == "count" and self.number < 0:
            raise StationError("A number of draws is 0 or more.")

    def measure(self, hand: Sequence[str], source: DrawSource) -> int:
        """The number that a "count" or a "total" compares."""
        if self.test == "total":
            return sum(map(int, hand))
        return sum(map(source.traits[self.what].items.__contains__, hand))

    def holds(self, hand: Sequence[str], source: DrawSource) -> bool:
        if self.test == "nth":
            plainly = hand[self.number - 1] in source.traits[self.what].items
        elif self.is_about_likeness:
            sorts = len({source.sort_of(item, self.what) for item in hand})
            plainly = sorts == (1 if self.test == "same" else len(hand))
        else:
            plainly = COMPARISONS[self.how](self.measure(hand, source), self.number)
        return plainly != self.negated

    def words(self, source: DrawSource, draws: int) -> str:
        number, no = self.number, "not " if self.negated else ""
        if self.is_about_likeness:
            same = f"the same {self.what}".strip()
            if self.test == "same":
                return f"they are {no}all {same}"
            return f"{'at least' if self.negated else 'no'} two are {same}"
        if self.test == "total":
            how = no if self.how == "exactly" else f"{OPPOSITES[self.how] if self.negated else self.how} "
            return f"the total is {how}{number:,}"
        trait = source.traits[self.what]
        if self.test == "nth":
            which = f"the {ORDINALS[number - 1]}" if number <= len(ORDINALS) else f"draw {number}"
            return f"{'it' if draws == 1 else which} is {no}{trait.one}"
        without, with_one = (COMPARISONS[self.how](count, number) != self.negated for count in (0, 1))
        if draws == 1 and without != with_one:
            return f"it is not {trait.one}" if without else f"it is {trait.one}"
        if (self.how, number, self.negated) in (("exactly", 0, False), ("at least", 1, True)):
            return f"none is {trait.one}"
        if self.negated and self.how == "exactly":
            return f"the number that are {trait.many} is not {number}"
        how = {"at least": "fewer than", "at most": "more than"}[self.how] if self.negated else self.how
        return f"{how} {number} is {trait.one}" if number == 1 else f"{how} {number} are {trait.many}"


def all_hold(conditions: Sequence[Condition], hand: Sequence[str], source: DrawSource) -> bool:
    """The conditions are joined from first to last. With none, nothing is asked of the hand."""
    so_far = not conditions or conditions[0].holds(hand, source)
    for each in conditions[1:]:
        holds = each.holds(hand, source)
        so_far = (so_far and holds) if each.joiner == "and" else (so_far or holds)
    return so_far


def joined(conditions: Sequence[Condition], write: Callable[[Condition], str]) -> str:
    """The conditions in words or in Python, with brackets where "and" meets "or"."""
    text = write(conditions[0])
    for place, each in enumerate(conditions[1:], start=1):
        mixed = place > 1 and each.joiner != conditions[place - 1].joiner
        text = f"{f'({text})' if mixed else text} {each.joiner} {write(each)}"
    return text
