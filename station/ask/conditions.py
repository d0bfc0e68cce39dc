"""One row of a question's menus, and rows joined by "and" and "or"."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod
from typing import Literal

from pydantic import Field

from station.ask.number_tests import COMPARISONS, Number, NumberTest
from station.ask.stages import MOST_STAGES, Hands, Scope
from station.ask.traits import is_a_number, value_of
from station.chance.events import ORDINALS
from station.errors import StationError, quote, suggest

MOST_CONDITIONS = 4
LONGEST_PRODUCT = 30  # Digits. The spread of a longer one would be too large for a float.
# The numbers that can be made from numbered draws.
MEASURES: dict[str, Callable[[list[Number]], Number]] = {
    "total": sum,
    "product": prod,
    "difference": lambda values: max(values) - min(values),
    "minus": lambda values: values[0] - values[1],
    "highest": max,
    "lowest": min,
}
# How it reads when one number minus another is compared with 0.
AGAINST_NOTHING = {"exactly": "the same as", "more than": "higher than", "less than": "lower than"}
Test = Literal[
    "count", "nth", "same", "different", "total", "product", "difference", "minus", "highest", "lowest", "payout"
]


class Condition(NumberTest):
    """A statement about the draws of one `stage`, or with 0 of them all. What it says depends on its `test`:

    - "count": `how` `number` of them are `what`, as in "at least 2 are red";
    - "nth": draw `number` is `what`;
    - "same", "different": they are all the same, or all different, in the way `what`;
    - one of the `MEASURES`, or "payout": that number is `how` `number`.

    `joiner` joins it to all that comes before it.
    """

    test: Test = "count"
    what: str = Field(default="", max_length=100)
    stage: int = Field(default=0, ge=0, le=MOST_STAGES, strict=True)
    joiner: Literal["and", "or"] = "and"

    @property
    def is_about_a_trait(self) -> bool:
        return self.test in ("count", "nth")

    @property
    def is_about_likeness(self) -> bool:
        return self.test in ("same", "different")

    @property
    def is_about_a_number(self) -> bool:
        return self.test != "nth" and not self.is_about_likeness

    def choices(self, scope: Scope) -> list[str]:
        """All that its `what` may be."""
        return list(scope.traits if self.is_about_a_trait else scope.likenesses if self.is_about_likeness else [""])

    def check(self, scopes: Sequence[Scope]) -> None:
        if self.stage >= len(scopes):
            raise StationError(f"There is no stage {self.stage}. Ask about another.")
        scope = scopes[self.stage]
        if (self.is_about_a_trait or self.is_about_likeness) and self.what not in (known := self.choices(scope)):
            raise StationError(f"Nothing here is {quote(self.what)}. {suggest(self.what, known)}")
        if self.test == "nth" and self.number not in range(1, scope.most + 1):
            raise StationError(f"There is no draw {self.number} among {scope.most}. Draw more, or ask about another.")
        if self.is_about_a_number:
            self.check_figures()
        if self.test == "count" and any(each < 0 or each.denominator > 1 for each in self.figures):
            raise StationError("A number of draws is a whole number, 0 or more.")
        if self.test == "payout" and self.how == "prime":
            raise StationError("Ask how large the amount won is, and not whether it is prime.")
        if self.test not in MEASURES:
            return
        if not scope.is_numbered:
            thing = "difference" if self.test == "minus" else self.test
            raise StationError(f"Only numbers have a {thing}. Ask about something else.")
        if self.test == "minus" and (scope.fewest, scope.most) != (2, 2):
            raise StationError("The first minus the second needs exactly two numbers.")
        if self.test == "difference" and scope.most < 2:
            raise StationError("A difference needs two numbers. Draw more, or ask about something else.")
        if self.test == "product" and _largest_in(scope) ** scope.most >= 10**LONGEST_PRODUCT:
            raise StationError(f"The product could have over {LONGEST_PRODUCT} digits. Draw fewer numbers.")
        if self.test != "total" and not scope.fewest:
            raise StationError(f"It may stop before there is a {self.test}. Ask about the total, which is then 0.")

    def measure(self, hands: Hands, scopes: Sequence[Scope]) -> Number:
        """The number that it is about."""
        scope = scopes[self.stage]
        if self.test == "payout":
            return scope.pays(hands)
        if self.test == "count":
            return sum(map(scope.traits[self.what].items.__contains__, scope.hand(hands)))
        return MEASURES[self.test](list(map(value_of, scope.hand(hands))))

    def holds(self, hands: Hands, scopes: Sequence[Scope]) -> bool:
        if self.is_about_a_number:
            return self.passes(self.measure(hands, scopes))
        scope = scopes[self.stage]
        hand = scope.hand(hands)
        if self.test == "nth":
            plainly = self.number <= len(hand) and hand[int(self.number) - 1] in scope.traits[self.what].items
        else:
            sorts = len({scope.sort_of(item, self.what) for item in hand})
            plainly = sorts == (1 if self.test == "same" else len(hand))
        return plainly != self.negated

    def subject(self, scopes: Sequence[Scope]) -> str:
        """The name of the number that it is about."""
        scope = scopes[self.stage]
        of = f" of {scope.label}" if scope.label else ""
        if self.test == "payout":
            return "the amount won"
        if self.test == "count":
            return f"the number{of} that are {scope.traits[self.what].many}"
        if scope.most == 1:
            return scope.label or "the number"
        if self.test == "minus":
            return f"the first{of} minus the second"
        if self.test == "difference" and scope.most > 2:
            return f"the highest{of} minus the lowest"
        return f"the {self.test}{of}"

    def words(self, scopes: Sequence[Scope]) -> str:
        scope, no = scopes[self.stage], "not " if self.negated else ""
        of = f" of {scope.label}" if scope.label else ""
        if self.is_about_likeness:
            same = f"the same {self.what}".strip()
            if self.test == "same":
                return f"{scope.label or 'they'} are {no}all {same}"
            return f"{'at least' if self.negated else 'no'} two{of} are {same}"
        if self.test == "nth":
            number = int(self.number)
            which = f"the {ORDINALS[number - 1]}" if number <= len(ORDINALS) else f"draw {number}"
            return f"{(scope.label or 'it') if scope.most == 1 else which + of} is {no}{scope.traits[self.what].one}"
        if self.test == "count" and (words := self._count_in_words(scope, of)):
            return words
        if self.test == "minus" and self.how in AGAINST_NOTHING and not self.number:
            return f"the first{of} is {no}{AGAINST_NOTHING[self.how]} the second"
        return f"{self.subject(scopes)} is {self.phrase}"

    def _count_in_words(self, scope: Scope, of: str) -> str:
        """A shorter way to say it than "the number that are red is", if there is one."""
        trait, number = scope.traits[self.what], int(self.number)
        if scope.most == 1 and self.passes(0) != self.passes(1):
            return f"{scope.label or 'it'} is {'not ' if self.passes(0) else ''}{trait.one}"
        if (self.how, number, self.negated) in (("exactly", 0, False), ("at least", 1, True)):
            return f"none{of} is {trait.one}"
        if self.how not in COMPARISONS or (self.negated and self.how == "exactly"):
            return ""
        opposites = {"at least": "less than", "at most": "more than", "more than": "at most", "less than": "at least"}
        how = (opposites[self.how] if self.negated else self.how).replace("less", "fewer")
        return f"{how} {number}{of} is {trait.one}" if number == 1 else f"{how} {number}{of} are {trait.many}"


def _largest_in(scope: Scope) -> Number:
    items = (item for source in scope.sources for item in source.outcomes if is_a_number(item))
    return max((abs(Fraction(item)) for item in items), default=Fraction(0))


def all_hold(conditions: Sequence[Condition], hands: Hands, scopes: Sequence[Scope]) -> bool:
    """The conditions are joined from first to last. With none, nothing is asked of the draws."""
    so_far = not conditions or conditions[0].holds(hands, scopes)
    for each in conditions[1:]:
        holds = each.holds(hands, scopes)
        so_far = (so_far and holds) if each.joiner == "and" else (so_far or holds)
    return so_far


def joined(conditions: Sequence[Condition], write: Callable[[Condition], str]) -> str:
    """The conditions in words or in Python, with brackets where "and" meets "or"."""
    text = write(conditions[0])
    for place, each in enumerate(conditions[1:], start=1):
        mixed = place > 1 and each.joiner != conditions[place - 1].joiner
        text = f"{f'({text})' if mixed else text} {each.joiner} {write(each)}"
    return text
