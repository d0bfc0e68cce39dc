"""How far moves reach on an empty level, and its flaws: spots that nobody can reach, and spaces that lead nowhere.

Pawns are left out, so a flaw found here is certain. A clean board can still stall.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from station.circle.hexes import Grid
from station.circle.sheet import TURNS, Sheet, grid_of, turned_sheet


class Stride(NamedTuple):
    """The rules that decide where a full move can end, whatever pawns there are."""

    die: int = 0
    bends: bool = False


USUAL = Stride()


def stride_of(rules: Mapping[str, Any]) -> Stride:
    return Stride(rules["die"], rules["path"] == "one_bend")


def stops_short(rules: Mapping[str, Any]) -> bool:
    """Whether, by these rules, a pawn can end a move before its full count."""
    return rules["blocked"] == "stop_short" and rules["pass_over"] != "all"


@lru_cache(maxsize=512)
def landings(grid: Grid, sheet: Sheet, bends: bool = False, roll: int = 0) -> dict[str, frozenset[str]]:
    """Where a pawn could go from each space if no other pawn were on the level: by this roll, or else by the dots."""
    return {
        name: frozenset(way[-1] for way in grid.ways(name, roll or dots, bends) if sheet.present.issuperset(way))
        for name, dots in sheet.dots.items()
    }


@lru_cache(maxsize=512)
def any_landings(grid: Grid, sheet: Sheet, stride: Stride) -> dict[str, frozenset[str]]:
    """The same, by every roll that the die allows."""
    by_roll = [landings(grid, sheet, stride.bends, roll) for roll in range(1, stride.die + 1) or (0,)]
    return {name: frozenset().union(*(ends[name] for ends in by_roll)) for name in sheet.dots}


class Flaws(NamedTuple):
    unreachable: list[str]  # Spots that no pawn can get to, however the sheets are turned.
    dead_ends: list[str]  # Spaces from which no run of moves gets to a spot.
    missing: list[str]  # Positions where a pawn can start or drop, but which cannot take it.


def flaws(levels: Sequence[str], level: int, stop_short: bool = False, stride: Stride = USUAL) -> Flaws:
    """The flaws of one level, as printed. With `stop_short`, a move may end before any place a blocker could be."""
    grid, sheet = grid_of(levels[level]), turned_sheet(levels[level], 0)
    above = turned_sheet(levels[level - 1], 0).spots
    entries = {grid.turned(spot, turn) for spot in above for turn in TURNS} if level else set(grid.rim)

    def ends(start: str) -> set[str]:
        found = set(any_landings(grid, sheet, stride)[start])
        for line in grid.lines[start] if stop_short else ():
            found.update(list(takewhile(sheet.present.__contains__, line[: stride.die or sheet.dots[start]]))[:-1])
        return found

    moves = {start: ends(start) for start in sheet.dots}
    reached = _spread(entries & sheet.present, moves)
    hopeful = _spread(set(sheet.spots), {end: {s for s in moves if end in moves[s]} for end in sheet.present})
    missing = entries - (sheet.present if level else set(sheet.dots))
    found = (sheet.spots - reached, sheet.dots.keys() - hopeful, missing)
    return Flaws(*(sorted(names, key=grid.index.__getitem__) for names in found))


def _spread(start: set[str], links: dict[str, set[str]]) -> set[str]:
    """Everything that a chain of links leads to from the start."""
    found, frontier = set(start), start
    while frontier := {end for name in frontier for end in links.get(name, ())} - found:
        found |= frontier
    return found
