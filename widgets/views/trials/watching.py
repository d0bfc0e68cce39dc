"""Seeing which items an experiment draws, with no change to the experiment or to its random numbers."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from station.chance.items import HasBag, holds
from station.drawing.palette import is_colour

Experiment = Callable[[random.Random], Any]
BIGGEST_BAG = 100_000


@dataclass
class Hand:
    """Items that were drawn together. It may stand for several hands, of which it is the `last_of`."""

    items: list[Any]
    way: str = ""  # The method that drew them, and how many it drew at once.
    last_of: int = 1


@dataclass
class WatchedRun:
    """What one run of an experiment gave, the hands that it drew, and their bag, if they all came from one."""

    result: Any = None
    hands: list[Hand] = field(default_factory=list)
    bag: dict[Any, int] | None = None

    def hand_for_each(self, rows: int) -> list[Hand]:
        """One hand for each of so many rows, or none. An experiment that starts again keeps its last hand."""
        if len(self.hands) == rows:
            return self.hands
        tries = [list(alike) for _, alike in groupby(self.hands, lambda hand: hand.way)]
        return [Hand(each[-1].items, last_of=len(each)) for each in tries] if len(tries) == rows else []


def watch_trial(experiment: Experiment, rng: random.Random, bag: HasBag | None = None) -> WatchedRun:
    """Run `experiment(rng)`. An item is anything in the `bag`, or a colour that the theme knows."""
    watcher = _Watcher(bag)
    watcher.setstate(rng.getstate())
    try:
        watcher.trial.result = experiment(watcher)
    finally:
        rng.setstate(watcher.getstate())
    return watcher.trial


class _Watcher(random.Random):
    def __init__(self, bag: HasBag | None = None) -> None:
        super().__init__(0)
        self._bag, self.trial = bag, WatchedRun()

    def choice(self, seq: Any) -> Any:
        drawn = super().choice(seq)
        self._note("choice", [drawn], seq, None)
        return drawn

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        drawn = super().choices(population, weights, cum_weights=cum_weights, k=k)
        self._note("choices", drawn, () if cum_weights is not None else population, weights)
        return drawn

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        drawn = super().sample(population, k, counts=counts)
        self._note("sample", drawn, population, counts)
        return drawn

    def _note(self, method: str, drawn: Sequence[Any], population: Any, counts: Any) -> None:
        if len(drawn) == 1 and isinstance(drawn[0], tuple) and not self._is_item(drawn[0]):
            drawn, population = drawn[0], ()  # A whole hand, from a list of the possible hands.
        if not self._are_items(drawn):
            return
        hands, way = self.trial.hands, f"{method} {len(drawn)}"
        bag, before = _bag_of(population, counts) if self._are_items(population) else None, self.trial.bag
        is_another_bag = bag and before and not Counter(bag) <= Counter(before)  # Not just what is left of the first.
        if hands and len(drawn) == 1 and hands[-1].way == way and not is_another_bag:
            hands[-1].items += drawn
            return
        self.trial.bag = bag if not hands or bag == self.trial.bag else None
        hands.append(Hand(list(drawn), way))

    def _are_items(self, items: Sequence[Any]) -> bool:
        return len(items) > 0 and all(map(self._is_item, items))

    def _is_item(self, item: Any) -> bool:
        return (isinstance(item, str) and is_colour(item)) or (self._bag is not None and holds(self._bag, item))


def _bag_of(population: Sequence[Any], counts: Any) -> dict[Any, int] | None:
    """How many there are of each item, unless the weights are not counts."""
    counts = [1] * len(population) if counts is None else list(counts)
    if not all(isinstance(count, int) for count in counts) or not 0 < sum(counts) <= BIGGEST_BAG:
        return None
    bag: Counter[Any] = Counter()
    for item, count in zip(population, counts, strict=True):
        bag[item] += count
    return dict(bag)
