"""A question's exact answer. Items that it cannot tell apart are counted together, so there are few cases to list."""

from collections import Counter
from fractions import Fraction
from math import comb, gcd, perm
from random import Random
from typing import NamedTuple

from station.ask.conditions import all_hold
from station.ask.question import ChanceQuestion, Judged
from station.chance.distribution import Distribution
from station.chance.draws import FEW_CANDIES, draw_hand
from station.core.bags import draws
from station.errors import StationError

MOST_CASES = 10_000  # A browser lists these in about a second.
MOST_ADDITIONS = 500_000
MOST_TRIES = 10_000

Items = tuple[str, ...]


class ItemGroup(NamedTuple):
    """Items that are all alike to the question. The first stands for them all."""

    items: Items
    count: int  # type: ignore[assignment]
    tags: tuple[str, ...]  # What the question sees in them: their sort in each likeness, and then their traits.
    name: str


class Solution:
    """Every case that a question can tell apart, with its number of equally likely ways.

    `cases` is None if they are too many to list. If `by_total`, a case is one item: the total.
    In a case, in `counts` and in `group_of`, a group's first item stands for the group.
    """

    def __init__(self, question: ChanceQuestion) -> None:
        conditions = question.conditions
        self.question, self.groups = question, _groups(question)
        self.ordered = any(each.test == "nth" for each in conditions)
        only_places = all(each.test == "nth" for each in conditions)  # Then later draws make no difference.
        self.draws = max(each.number for each in conditions) if only_places else question.draws
        self.group_of = {group.items[0]: group for group in self.groups}
        self.counts = {item: group.count for item, group in self.group_of.items()}
        self.size = sum(self.counts.values())
        self.by_total = question.put_back and all(each.test == "total" for each in conditions)
        self.total = self.all_ways(self.ordered)
        self.cases = self._totals() if self.by_total else self._hands()
        self.tally: Counter[Judged] = Counter()
        for hand, ways in (self.cases or {}).items():
            self.tally[question.judge(hand)] += ways
        if question.given:
            self._check_given()

    @property
    def chance(self) -> Fraction | None:
        """The answer, or None if only a simulation can give one."""
        return Fraction(*hits_among(self.tally)) if self.cases else None

    def all_ways(self, ordered: bool) -> int:
        if self.question.put_back:
            return self.size**self.draws
        return (perm if ordered else comb)(self.size, self.draws)

    def cases_among(self, kinds: int) -> int:
        """The most cases that there can be, with so many kinds of item."""
        return kinds**self.draws if self.ordered else comb(self.draws + kinds - 1, self.draws)

    def _check_given(self) -> None:
        """Refuse a given that cannot happen. If even it alone is too large to count, some trial must fit it."""
        question = self.question
        words = question.words(question.given)
        if self.cases:
            possible = any(judged.counts for judged in self.tally)
        else:
            chance = Solution(question.model_copy(update={"event": question.given, "given": []})).chance
            if chance is None and not _ever_fits(question):
                raise StationError(
                    f"In {MOST_TRIES:,} trials it never happened that {words}. It cannot happen, or it is too rare to "
                    "simulate. Change what is given."
                )
            possible = chance != 0
        if not possible:
            raise StationError(f"It cannot be that {words}. Change what is given.")

    def _hands(self) -> dict[Items, int] | None:
        if self.cases_among(len(self.groups)) > MOST_CASES:
            return None
        hands = draws(self.counts, self.draws, replacement=self.question.put_back, ordered=self.ordered)
        return {hand: int(chance * self.total) for hand, chance in hands.items()}

    def _totals(self) -> dict[Items, int] | None:
        one = Distribution({int(item): count for item, count in self.counts.items()})
        totals = min(self.draws * (max(one) - min(one)) + 1, self.cases_among(len(one)))
        if self.draws * totals * len(one) > MOST_ADDITIONS or totals > MOST_CASES:
            return None
        return {(str(total),): int(chance * self.total) for total, chance in sum([one] * (self.draws - 1), one).items()}


def _ever_fits(question: ChanceQuestion) -> bool:
    rng, source = Random(0), question.source  # So the same question always has the same verdict.
    hands = (draw_hand(source.counts, question.draws, question.put_back, rng) for _ in range(MOST_TRIES))
    return any(all_hold(question.given, hand, source) for hand in hands)


def hits_among(tally: Counter[Judged]) -> tuple[int, int]:
    """Of the ways or the trials that fit what is given: those in which the event happens, and all of them."""
    fitting = {judged: number for judged, number in tally.items() if judged.counts}
    return sum(number for judged, number in fitting.items() if judged.happens), sum(fitting.values())


def likenesses(question: ChanceQuestion) -> list[str]:
    """Those that the question asks about. A total needs every number kept apart, as does the likeness ""."""
    asked = [each.what if each.is_about_likeness else "" for each in question.conditions if not each.is_about_a_trait]
    return list(dict.fromkeys(asked))


def _groups(question: ChanceQuestion) -> list[ItemGroup]:
    source = question.source
    traits = list(dict.fromkeys(each.what for each in question.conditions if each.is_about_a_trait))
    alike: dict[tuple[str, ...], list[str]] = {}
    for item in (item for item, count in source.counts.items() if count):
        sorts = [source.sort_of(item, likeness) for likeness in likenesses(question)]
        own = [trait for trait in traits if item in source.traits[trait].items and trait not in sorts]
        alike.setdefault((*sorts, *own), []).append(item)
    counts = {tags: sum(source.counts[item] for item in items) for tags, items in alike.items()}
    unit = gcd(*counts.values()) if question.put_back and source.size > FEW_CANDIES else 1
    rest = f"not {traits[0]}" if len(traits) == 1 else "none of " + ", ".join(traits)
    rest = "other" if len(traits) > 1 and "other" not in source.counts else rest

    def name(tags: tuple[str, ...], items: list[str]) -> str:
        return items[0] if len(items) == 1 and source.kind != "cards" else " ".join(tags) or rest

    groups = [ItemGroup(tuple(items), counts[tags] // unit, tags, name(tags, items)) for tags, items in alike.items()]
    return sorted(groups, key=lambda group: not group.tags)
