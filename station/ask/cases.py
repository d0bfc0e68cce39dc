"""One go of an experiment, counted. Items that the question cannot tell apart are counted together."""

import operator
from collections import Counter
from collections.abc import Callable
from math import comb, factorial, gcd, lcm, perm
from typing import NamedTuple

from station.ask.conditions import MEASURES, Condition
from station.ask.number_tests import Number
from station.ask.question import ChanceQuestion
from station.ask.repeats import Judged
from station.ask.stages import Draw, Hands, Items, draw_after
from station.ask.traits import value_of
from station.chance.draws import FEW_CANDIES, exact_draws
from station.chance.items import Bag
from station.errors import TooLargeError

MOST_CASES = 10_000  # A browser lists these in about a second.
STEPS_PER_CASE = 50  # So many steps of a running number take as long as one case.
MOST_EFFORT = 12_000_000  # In judging all the cases. It is counted in looks at one drawn item.
LOOKS_PER_CONDITION, LOOKS_PER_DECIMAL = 50, 40
# Numbers that can be kept up to date draw by draw, with the draws themselves forgotten.
RUNNING: dict[str, Callable[[Number, Number], Number]] = {
    "total": operator.add,
    "product": operator.mul,
    "highest": max,
    "lowest": min,
}


class ItemGroup(NamedTuple):
    """Items that are all alike to the question. The first stands for them all."""

    items: Items
    count: int  # type: ignore[assignment]
    tags: tuple[str, ...]  # What the question sees in them: their sort in each likeness, and then their traits.
    name: str


class GroupedDraw:
    """A draw at stage `place`, counting from 0. In `counts`, `group_of` and a hand, an item stands for its group."""

    def __init__(self, question: ChanceQuestion, place: int, draw: Draw) -> None:
        self.source, self.put_back, self.draws = draw.source, draw.put_back, draw.draws
        conditions = [each for each in question.conditions if each.stage in (0, place + 1)]
        self.ordered = any(each.test in ("nth", "minus") for each in conditions)
        if len(question.stages) == 1 and all(each.test == "nth" for each in conditions):
            self.draws = max(int(each.number) for each in conditions)  # Later draws make no difference.
        following = question.stages[place + 1 : place + 2]
        # Numbers are all kept apart, as in the likeness "". So are things that are moved on to another bag.
        apart = [each.what if each.is_about_likeness else "" for each in conditions if not each.is_about_a_trait]
        self.likenesses = list(dict.fromkeys(apart + ["" for stage in following if stage.receives]))
        conditions += [Condition(what=what, stage=place + 1) for stage in following for what in stage.after]
        self.groups = self._groups(question, [each for each in conditions if each.is_about_a_trait])
        self.group_of = {group.items[0]: group for group in self.groups}
        self.counts = {item: group.count for item, group in self.group_of.items()}
        self.size = sum(self.counts.values())
        self.total = self.all_ways(self.ordered)

    def all_ways(self, ordered: bool) -> int:
        if self.put_back:
            return self.size**self.draws
        return (perm if ordered else comb)(self.size, self.draws)

    def cases_among(self, kinds: int) -> int:
        """The most cases that there can be, with so many kinds of item."""
        return kinds**self.draws if self.ordered else comb(self.draws + kinds - 1, self.draws)

    def hands(self, most: int = MOST_CASES) -> dict[Items, int]:
        """Each hand, and its ways out of the `total`."""
        if self.cases_among(len(self.groups)) > most:
            raise TooLargeError("There are too many hands to list.")
        hands = exact_draws(Bag.unchecked(self.counts), self.draws, self.put_back, self.ordered, None)
        return {hand: int(chance * self.total) for hand, chance in hands.items()}

    def _groups(self, question: ChanceQuestion, conditions: list[Condition]) -> list[ItemGroup]:
        source = self.source
        traits = {each.what: set[str]() for each in conditions}
        for each in conditions:
            traits[each.what] |= question.scopes[each.stage].traits[each.what].items
        traits = {
            what: items for what, items in traits.items() if len(question.stages) == 1 or items & {*source.counts}
        }
        alike: dict[tuple[str, ...], list[str]] = {}
        for item in (item for item, count in source.counts.items() if count):
            sorts = [source.sorts[item][likeness] if likeness else item for likeness in self.likenesses]
            own = [what for what, items in traits.items() if item in items and what not in sorts]
            alike.setdefault((*sorts, *own), []).append(item)
        counts = {tags: sum(source.counts[item] for item in items) for tags, items in alike.items()}
        unit = gcd(*counts.values()) if self.put_back and source.size > FEW_CANDIES else 1
        rest = f"not {next(iter(traits))}" if len(traits) == 1 else "none of " + ", ".join(traits)
        rest = "other" if len(traits) > 1 and "other" not in source.counts else rest if traits else "any"

        def name(tags: tuple[str, ...], items: list[str]) -> str:
            return items[0] if len(items) == 1 and source.kind != "cards" else " ".join(tags) or rest

        groups = [ItemGroup(tuple(each), counts[tags] // unit, tags, name(tags, each)) for tags, each in alike.items()]
        return sorted(groups, key=lambda group: not group.tags)


def effort_of(question: ChanceQuestion, draws: int = 0) -> int:
    """The looks that it takes to judge one go. Each condition about the amount won looks at every prize."""
    draws, prizes = draws or question.scopes[0].most, question.payout.conditions if question.payout else []
    judged = [
        each for own in (*question.event, *question.given) for each in (prizes if own.test == "payout" else [own])
    ]
    per_number = LOOKS_PER_DECIMAL if _has_decimals(question) else 1
    return sum(LOOKS_PER_CONDITION + draws * (per_number if each.test in MEASURES else 1) for each in judged)


def _has_decimals(question: ChanceQuestion) -> bool:
    return any("." in item for source in question.scopes[0].sources if source.is_numbered for item in source.outcomes)


class Cases:
    """Every case of one go that a question can tell apart, with its `ways` out of a `total`.

    `method` says what a case is:

    - "listed": a hand for each stage;
    - "running": just one item, the total, product, highest or lowest;
    - "likeness": one hand that stands for all those that are all the same, all different, or neither;
    - "": there are more than the `most`, and `ways` is empty.
    """

    def __init__(self, question: ChanceQuestion, most: int = MOST_CASES) -> None:
        self.question, self._most = question, most
        self._most_listed = min(most, MOST_EFFORT // effort_of(question))
        self._grouped: dict[tuple[int, object], GroupedDraw] = {}
        self.first = GroupedDraw(question, 0, question.stages[0])
        self.method, self.ways, self.total = "", dict[Hands, int](), 0
        counters = {"listed": self._listed, "running": self._running, "likeness": self._by_likeness}
        for method in self._methods():
            try:
                self.ways = counters[method]()
            except TooLargeError:
                continue
            self.method, self.total = method, sum(self.ways.values())
            break
        self.tally: Counter[Judged] = Counter()
        for hands, ways in self.ways.items():
            self.tally[question.judge(hands)] += ways

    @property
    def equally_likely(self) -> bool:
        """Are the ways real, equally likely outcomes? If not, they only stand for chances."""
        counted = all(source.is_counted for source in self.question.scopes[0].sources)
        return counted and not any(stage.after for stage in self.question.stages)

    def next_draw(self, so_far: Hands) -> GroupedDraw | None:
        """What follows these hands, or None if the experiment has stopped."""
        if (draw := draw_after(self.question.scopes, so_far)) is None:
            return None
        place = len(so_far)
        key = (place, tuple(sorted(so_far[-1])) if self.question.stages[place].receives else id(draw))
        if key not in self._grouped:
            self._grouped[key] = GroupedDraw(self.question, place, draw)
        return self._grouped[key]

    def _methods(self) -> list[str]:
        """Those that could count this question, in the order to try them."""
        stages, conditions = self.question.stages, self.question.conditions
        one_stage, first = len(stages) == 1, conditions[0]
        if one_stage and all(each.is_about_likeness and each.what == first.what for each in conditions):
            return ["listed", "likeness"]
        afresh = all((each.put_back or each.draws == 1) and not (each.after or each.receives) for each in stages)
        one_number = all(each.test == first.test and (one_stage or not each.stage) for each in conditions)
        if not (afresh and one_number and first.test in RUNNING):
            return ["listed"]
        return ["running"] if one_stage and first.test == "total" and stages[0].put_back else ["listed", "running"]

    def _listed(self) -> dict[Hands, int]:
        """Stage by stage. Where the branches of a stage have different totals, each is scaled up to a common one."""
        ways: dict[Hands, int] = {(): 1}
        for _ in self.question.stages:
            draws, hands, cases = dict[Hands, GroupedDraw | None](), dict[GroupedDraw | None, dict[Items, int]](), 0
            for so_far in ways:
                draw = draws[so_far] = self.next_draw(so_far)
                if draw not in hands:
                    hands[draw] = draw.hands(self._most_listed) if draw else {(): 1}
                if (cases := cases + len(hands[draw])) > self._most_listed:
                    raise TooLargeError("There are too many cases to list.")
            common = lcm(*(draw.total for draw in hands if draw))
            ways = {
                (*so_far, hand): ways[so_far] * own * (common // draw.total if draw else common)
                for so_far, draw in draws.items()
                for hand, own in hands[draw].items()
            }
        return ways

    def _running(self) -> dict[Hands, int]:
        question, steps = self.question, 0
        test, slowness = question.conditions[0].test, 10 if _has_decimals(question) else 1
        ways: Counter[Number] = Counter()
        for place, stage in enumerate(question.stages):
            one = {value_of(item): count for item, count in GroupedDraw(question, place, stage).counts.items()}
            for _ in range(stage.draws):
                if (steps := steps + len(ways) * len(one) * slowness) > STEPS_PER_CASE * self._most:
                    raise TooLargeError("There are too many steps.")
                before, ways = ways, Counter() if ways else Counter(one)
                for so_far, earlier in before.items():
                    for value, count in one.items():
                        ways[RUNNING[test](so_far, value)] += earlier * count
                if len(ways) > min(self._most, MOST_EFFORT // effort_of(question, draws=1)):
                    raise TooLargeError("There are too many numbers to list.")
        return {((str(value),),): ways[value] for value in sorted(ways)}

    def _by_likeness(self) -> dict[Hands, int]:
        """As with birthdays. `choices[k]` is the ways to take one item from each of k different groups."""
        draw = self.first
        n, items, choices = draw.draws, list(draw.counts), [1] + [0] * draw.draws
        for count in draw.counts.values():
            choices = [1] + [choices[k] + choices[k - 1] * count for k in range(1, n + 1)]
        different = choices[n] * (factorial(n) if draw.put_back else 1)
        same = sum(count**n if draw.put_back else comb(count, n) for count in draw.counts.values())
        mixed = (items[0],) * (n - 1) + (items[-1],)
        ways = [(tuple(items[:n]), different), ((items[0],) * n, same), (mixed, draw.total - different - same)]
        return {(hand,): number for hand, number in ways if number}
