"""Ticking the squares of the grid of two draws."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from station.course.filling.task import Entries, FillStep, FillTask, Gap, Slips
from station.errors import StationError

Square = tuple[int, int]  # Row and column.


def square_name(step: int, square: Square) -> str:
    return f"{'ab'[step]}{square[0]}.{square[1]}"


def grid_task(pairs: Any, heads: Sequence[str], ways: Sequence[Sequence[int]], event: Any, given: Any) -> FillTask:
    """Tick the event in a `grid` of these `Draws`. With a condition, tick that first, and then the event within it."""
    if event is None and given is None:
        raise StationError("Give the grid an event, so that there is something to tick.")
    places = range(len(heads))
    hands = {(down, across): (heads[down], heads[across]) for down in places for across in places if ways[down][across]}
    asks = [(given, f"We know: {given}. Tick every square that fits.")] * (given is not None)
    among = "Of those, tick each" if asks else "Tick every square"
    asks += [(event, f"{among} where this happens: {event}.")] * (event is not None)
    steps = []
    for number, (asked, prompt) in enumerate(asks):
        happens = pairs.matches(asked)
        stray: Slips = [(1, f"Look at both candies again. Does “{asked}” hold?")]
        gaps = {
            square: Gap(square_name(number, square), " then ".join(hand), int(bool(happens(hand))), "tick", stray)
            for square, hand in hands.items()
        }
        steps.append(FillStep(prompt, list(gaps.values()), partial(_missed, gaps, hands)))
        hands = {square: hand for square, hand in hands.items() if gaps[square].key}
    return FillTask(steps, (list(heads), [list(line) for line in ways]))


def _missed(gaps: Mapping[Square, Gap], hands: Mapping[Square, tuple[str, str]], entries: Entries) -> Iterator[str]:
    found = [hands[square] for square, gap in gaps.items() if gap.key and gap.name in entries]
    missed = [hands[square] for square, gap in gaps.items() if gap.key and gap.name not in entries]
    if turned := next((hand for hand in found if hand[::-1] in missed and hand[::-1] not in found), None):
        yield f"You have {turned[0]} then {turned[1]}. Have you thought about the other order?"
    if twin := next((hand for hand in found if hand in missed), None):
        yield f"Candies that look alike are still different candies. Is there another {twin[0]} then {twin[1]}?"
    if found and missed and all(one == two for one, two in missed) and not set(missed) & set(found):
        yield "Both draws can be the same colour. Have you looked at those squares?"
