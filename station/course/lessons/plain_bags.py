"""Small bags whose candies do nothing to each other, so that the board shows just what was drawn."""

from collections import Counter
from typing import Any

from station.chance.draws import FEW_CANDIES
from station.errors import StationError
from station.escape.bag import bag_variant
from station.words import listing


def plain_counts(bag: Any, *needed: str) -> Counter[str]:
    """The count of each colour, if the bag is small and plain, and has these colours and some other."""
    counts = +Counter(bag_variant(bag).bag)
    if counts.total() > FEW_CANDIES or not set(needed) < set(counts):
        raise StationError(f"This lesson needs up to {FEW_CANDIES} candies: some {', some '.join(needed)}, and others.")
    if counts["red"] or (counts["green"] and counts["blue"]):
        raise StationError("Here only orange makes or stops a fire. Leave out red, and either green or blue.")
    return counts


def described(counts: Counter[str]) -> str:
    return listing(f"{count} {colour}" for colour, count in counts.items())


def drawing_by_hand(counts: Counter[str], n: int) -> str:
    """How to make `n` draws with no screen. A die stands in for a bag of six."""
    if counts.total() != 6:
        return f"Draw a candy and put it back, {n} times."
    faces = ", ".join(f"{face} {colour}" for face, colour in enumerate(counts.elements(), start=1))
    return f"Roll a die {n} times: {faces}."
