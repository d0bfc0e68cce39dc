"""The live odds at an Inner Circle table, from what the players know and nothing else."""

from collections import Counter
from fractions import Fraction

from station.circle.state import CirclePosition
from station.errors import StationError


def printed_dots(position: CirclePosition) -> dict[int, int]:
    """How many of this level's spaces have each number of dots. It is the same under every turn."""
    return dict(sorted(Counter(position.sheet(0).dots.values()).items()))


def turns_by_dots(position: CirclePosition, space: str) -> dict[int, list[int]]:
    """The counting: for each number of dots, the turns still possible that would put it on this space."""
    found: dict[int, list[int]] = {}
    for turn in position.possible:
        found.setdefault(position.sheet(turn).dots[space], []).append(turn)
    return dict(sorted(found.items()))


def dots_under(position: CirclePosition, space: str) -> dict[int, Fraction]:
    """The chance of each number of dots on a space. The turns still possible are equally likely."""
    possible = len(position.possible)
    return {dots: Fraction(len(turns), possible) for dots, turns in turns_by_dots(position, space).items()}


def turns_to_safety(position: CirclePosition, space: str) -> list[int]:
    """The turns still possible under which the pawn on this space could move at once to a Survival Spot."""
    if position.variant.rules.die:
        raise StationError("With a die, the turn of the sheet does not decide that. Ask for rolls_to_safety.")
    return sorted(
        turn
        for dots, turns in turns_by_dots(position, space).items()
        if not position.spots.isdisjoint(position.targets(space, dots))
        for turn in turns
    )


def rolls_to_safety(position: CirclePosition, space: str) -> list[int]:
    """The rolls of the die with which the pawn on this space could move at once to a Survival Spot."""
    rolls = range(1, position.variant.rules.die + 1)
    return [roll for roll in rolls if not position.spots.isdisjoint(position.targets(space, roll))]


def hopeful(position: CirclePosition) -> list[str]:
    """The pawns whose chance of a spot is open now: any that might be lifted, or the one that waits for the die."""
    if position.phase == "roll":
        return [position.lifted]
    return position.loose(position.active) if position.phase == "lift" else []


def ways_to_safety(position: CirclePosition, space: str) -> tuple[int, int]:
    """Of the equally likely rolls or turns, how many let the pawn on this space reach a spot, and how many in all."""
    if die := position.variant.rules.die:
        return len(rolls_to_safety(position, space)), die
    return len(turns_to_safety(position, space)), len(position.possible)
