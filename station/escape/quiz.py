"""The quiz in Station Escape: a question about the hand, before a Danger draw."""

import random
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from station.core.quiz import QuizQuestion, QuizRules
from station.errors import TooLargeError
from station.escape.chamber import Counters
from station.escape.hands import next_hands
from station.escape.state import EscapePosition
from station.words import how_many, listing

HandEvent = tuple[str, Callable[[Counters], bool]]


def hand_question(position: EscapePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    """One of several kinds, from the unlikely to the nearly sure. It is never certain or impossible."""
    variant, in_bag = position.variant, sum(position.bag.values())
    if position.awaiting != "draw" or position.draws_left != position.draws_in(position.turns):
        return None
    kinds = rng.sample(list(variant.kind_of), len(variant.kind_of))
    three = sorted(kinds, key=lambda colour: not position.bag.get(colour))[:3]
    hands = next_hands(position, apart=three)
    total, size = sum(hands.values()), len(next(iter(hands)))
    counts = [(words, test, _ways(hands, test)) for words, test in _events(variant.hazard_of, *three)]

    def has_a_pair(hand: Counters) -> bool:
        return any(hand.count(colour) > 1 for colour in variant.hazard_of)

    with suppress(TooLargeError):  # Only this question tells all the hazards apart.
        pairs = _ways(next_hands(position, apart=variant.hazard_of), has_a_pair)
        counts.insert(1, ("two of the same hazard", has_a_pair, pairs))
    in_doubt = [(words, test, ways) for words, test, ways in counts if 0 < ways < total]
    if not in_doubt:
        return None
    words, test, ways = rng.choice(in_doubt)

    def came_true(later: Sequence[EscapePosition]) -> bool | None:
        return test(tuple(each.events[0].colour or "" for each in later[:size])) if len(later) >= size else None

    back = ", and each is put back" if variant.rules.replacement else ""
    said = words.replace(",", "").split()
    named = [f"{colour} is {kind}" for colour, kind in variant.kind_of.items() if colour in said]
    key = f" {listing(named).capitalize()}." if named else ""
    if variant.kinds and not named:
        key = f" The hazards are {listing(variant.hazard_of)}."
    clue = f"It takes {how_many(size, 'counter')} from the {in_bag:,} in the bag{back}.{key}"
    return QuizQuestion(f"this draw has {words}", clue, ways, total, came_true)


def _ways(hands: dict[Counters, int], test: Callable[[Counters], bool]) -> int:
    return sum(ways for hand, ways in hands.items() if test(hand))


def _events(hazards: Collection[str], one: str, other: str, third: str) -> list[HandEvent]:
    return [
        (f"both {one} and {other}", lambda hand: one in hand and other in hand),
        (f"at least one {one}", lambda hand: one in hand),
        (f"exactly one {one}", lambda hand: hand.count(one) == 1),
        (f"neither {one} nor {other}", lambda hand: one not in hand and other not in hand),
        (f"at least one {one} or {other}", lambda hand: one in hand or other in hand),
        (f"no {one}", lambda hand: one not in hand),
        ("only hazards", lambda hand: all(colour in hazards for colour in hand)),
        (f"at least one {one}, {other} or {third}", lambda hand: not {one, other, third}.isdisjoint(hand)),
        ("at least one hazard", lambda hand: any(colour in hazards for colour in hand)),
    ]


QUIZ = QuizRules(hand_question, lambda position: position.draws, "It asks before each Danger draw by a person.")
