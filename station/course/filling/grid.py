"""Ticking the squares of the grid of two draws."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from station.chance.events import Hand
from station.chance.items import Nouns, item_name, nouns, plain_name
from station.course.filling.task import Entries, FillStep, FillTask, Gap, Slips
from station.errors import StationError

Square = tuple[int, int]  # Row and column.


def square_name(step: int, square: Square) -> str:
    return f"{'ab'[step]}{square[0]}.{square[1]}"


def grid_task(pairs: Any, heads: Sequence[Any], ways: Sequence[Sequence[int]], event: Any, given: Any) -> FillTask:
    """Tick the event in a `grid` of these `Draws`. With a condition, tick that first, and then the event within it."""
    if event is None and given is None:
        raise StationError("Give the grid an event, so that there is something to tick.")
    places = range(len(heads))
    hands = {(down, across): (heads[down], heads[across]) for down in places for across in places if ways[down][across]}
    asks, words = [], nouns(heads)
    if given is not None:
        asks.append((given, f"We know: {given}. Tick every square that fits."))
    if event is not None:
        among = "Of those, tick each" if asks else "Tick every square"
        asks.append((event, f"{among} where this happens: {event}."))
    steps = []
    for number, (asked, prompt) in enumerate(asks):
        happens = pairs.matches(asked)
        stray: Slips = [(1, f"Look at both {words.many} again. Does “{asked}” hold?")]
        gaps = {
            square: Gap(square_name(number, square), _in_turn(hand), int(bool(happens(hand))), "tick", stray)
            for square, hand in hands.items()
        }
        steps.append(FillStep(prompt, list(gaps.values()), partial(_missed, gaps, hands, words)))
        hands = {square: hand for square, hand in hands.items() if gaps[square].key}
    return FillTask(steps, (list(map(plain_name, heads)), [list(line) for line in ways]))


def _in_turn(hand: Hand) -> str:
    return " then ".join(map(item_name, hand))


def _missed(gaps: Mapping[Square, Gap], hands: Mapping[Square, Hand], words: Nouns, entries: Entries) -> Iterator[str]:
    found = [hands[square] for square, gap in gaps.items() if gap.key and gap.name in entries]
    missed = [hands[square] for square, gap in gaps.items() if gap.key and gap.name not in entries]
    if turned := next((hand for hand in found if hand[::-1] in missed and hand[::-1] not in found), None):
        yield f"You have {_in_turn(turned)}. Have you thought about the other order?"
    if twin := next((hand for hand in found if hand in missed), None):
        alike = f"{words.many.title()} that look alike are still different {words.many}."
        yield f"{alike} Is there another {_in_turn(twin)}?"
    if found and missed and all(one == two for one, two in missed) and not set(missed) & set(found):
        yield f"Both draws can be the same {words.kind}. Have you looked at those squares?"
