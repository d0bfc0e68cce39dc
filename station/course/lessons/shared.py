"""What the built-in lessons have in common: the shape of a period, their bags in words, and their staging."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from station.chance.draws import FEW_CANDIES
from station.course import Question
from station.errors import StationError, quote
from station.escape.bag import bag_variant
from station.escape.variant import EscapeVariant
from station.words import listing

Box = partial(Question, text="", working="")  # A question for `WorkItOut`, which shows a label in place of a text.


def opening(*, predict: int, try_it: int, simulate: int) -> list[tuple[int, str]]:
    """The steps that every lesson starts with, and the minutes for each."""
    return [(predict, "Predict"), (try_it, "Try it"), (simulate, "Simulate")]


def closing(*, explain: int, practise: int, mission: int = 0) -> list[tuple[int, str]]:
    steps = [(explain, "Explain"), (practise, "Practise"), (mission, "Mission"), (2, "Look back and hand in")]
    return [step for step in steps if step[0]]


def usual_rules(bag: Any) -> EscapeVariant:
    """The variant with this bag. A lesson tells of the usual rules, so its words would be false of own rules."""
    variant = bag_variant(bag)
    if variant.has_own_rules or not variant.rules.ignition:
        raise StationError(
            f"This lesson is written for the usual rules, and {quote(variant.title)} has rules of its own. "
            "Give it a plain bag, or a variant that changes only numbers and colours."
        )
    return variant


def colour_counts(bag: Any) -> Counter[str]:
    """The count of each colour that the bag has any of."""
    return +Counter(usual_rules(bag).bag)


def plain_counts(bag: Any, *needed: str) -> Counter[str]:
    """The count of each colour, if the bag is small and plain, and has these colours and some other."""
    counts = colour_counts(bag)
    if counts.total() > FEW_CANDIES or not set(needed) < set(counts):
        raise StationError(f"This lesson needs up to {FEW_CANDIES} candies: some {', some '.join(needed)}, and others.")
    check_plain(counts)
    return counts


def check_plain(counts: Counter[str]) -> None:
    """The candies must do nothing to each other, so that the board shows just what was drawn."""
    if counts["red"] or (counts["green"] and counts["blue"]):
        raise StationError("Here only orange makes or stops a fire. Leave out red, and either green or blue.")


def in_words(candies: Iterable[str]) -> str:
    """A list of candies, or a count for each colour, as in "2 red and 1 blue"."""
    return listing(f"{count} {colour}" for colour, count in Counter(candies).items())


def die_faces(candies: Iterable[str]) -> str:
    return ", ".join(f"{face} {colour}" for face, colour in enumerate(candies, start=1))


def drawing_by_hand(counts: Counter[str], n: int) -> str:
    """How to make `n` draws with no screen. A die stands in for a bag of six."""
    if counts.total() != 6:
        return f"Draw a candy and put it back, {n} times."
    return f"Roll a die {n} times: {die_faces(counts.elements())}."


def product_of(factors: Iterable[Fraction | int]) -> str:
    return " × ".join(map(str, factors))


def three_chambers(bag: Any) -> EscapeVariant:
    """Two players in a row of three empty chambers. Each turn draws one candy, which is put back."""
    return usual_rules(bag).replace(players=2, layout="###", draws=1, starting_counters=0, replacement=True)
