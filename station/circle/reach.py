"""Flaws in a board: spots that nobody can reach, and spaces that lead nowhere.

Pawns are left out, so a flaw found here is certain. A clean board can still stall.
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from station.circle.sheet import TURNS, grid_of, turned_sheet


class Flaws(NamedTuple):
    unreachable: list[str]  # Spots that no pawn can get to, however the sheets are turned.
    dead_ends: list[str]  # Spaces from which no run of moves gets to a spot.
    missing: list[str]  # Positions where a pawn can start or drop, but which cannot take it.


def stops_short(rules: Mapping[str, Any]) -> bool:
    """Whether, by these rules, a pawn can end a move before its full count."""
    return rules["blocked"] == "stop_short" and rules["pass_over"] != "all"


def flaws(levels: Sequence[str], level: int, stop_short: bool = False) -> Flaws:
    """The flaws of one level, as printed. With `stop_short`, a move may end before any place a blocker could be."""
    grid, sheet = grid_of(levels[level]), turned_sheet(levels[level], 0)
    above = turned_sheet(levels[level - 1], 0).spots
    entries = {grid.turned(spot, turn) for spot in above for turn in TURNS} if level else set(grid.rim)

    def ends(start: str) -> set[str]:
        dots, found = sheet.dots[start], set[str]()
        for line in grid.lines[start]:
            run = list(takewhile(sheet.present.__contains__, line[:dots]))
            found.update(run[dots - 1 :], run[:-1] if stop_short else ())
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
