"""The quiz in Station Escape: a question about the hand, before a Danger draw."""

import random
from collections.abc import Callable, Sequence

from station.core.quiz import QuizQuestion, QuizRules
from station.escape.chamber import Counters
from station.escape.odds import next_hands
from station.escape.state import EscapePosition
from station.words import how_many, listing


def hand_question(position: EscapePosition, move: str, rng: random.Random) -> QuizQuestion | None:
    """One of several kinds, from the unlikely to the nearly sure. It is never certain or impossible."""
    rules, in_bag = position.variant.rules, sum(position.bag.values())
    if position.awaiting != "draw" or position.draws_left != rules.draws:
        return None
    hands = next_hands(position)
    total, size = sum(hands.values()), len(next(iter(hands)))
    counts = [
        (words, test, sum(n for hand, n in hands.items() if test(hand))) for words, test in _events(position, rng)
    ]
    in_doubt = [(words, test, ways) for words, test, ways in counts if 0 < ways < total]
    if not in_doubt:
        return None
    words, test, ways = rng.choice(in_doubt)

    def came_true(later: Sequence[EscapePosition]) -> bool | None:
        return test(tuple(each.events[0].colour or "" for each in later[:size])) if len(later) >= size else None

    back = ", and each is put back" if rules.replacement else ""
    said = words.replace(",", "").split()
    named = [f"{colour} is {hazard}" for colour, hazard in position.variant.hazard_of.items() if colour in said]
    key = f" {listing(named).capitalize()}." if named else ""
    clue = f"It takes {how_many(size, 'counter')} from the {in_bag:,} in the bag{back}.{key}"
    return QuizQuestion(f"this draw has {words}", clue, ways, total, came_true)


def _events(position: EscapePosition, rng: random.Random) -> list[tuple[str, Callable[[Counters], bool]]]:
    hazards = list(position.variant.hazard_of)
    one, other, third = sorted(rng.sample(hazards, 5), key=lambda colour: not position.bag.get(colour))[:3]
    return [
        (f"both {one} and {other}", lambda hand: one in hand and other in hand),
        ("two of the same hazard", lambda hand: any(hand.count(colour) > 1 for colour in hazards)),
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
