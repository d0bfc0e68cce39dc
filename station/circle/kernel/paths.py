"""Where a run ends under any rules, as in `station.circle.board`. A `sheet` is a level under one turn."""

from station.kernel.bits import Bits, lowest, rest, some
from station.kernel.jit import Record, inline


@inline
def in_sight(variant: Record, start: int, positions: Bits, met: Bits) -> Bits:
    """Those of these positions that do not lie behind a blocker that is met."""
    for _ in range(2):  # There are seldom more, and a loop of a fixed length leaves the processor nothing to guess.
        positions, met = positions & ~variant.beyond[start, lowest(met)], rest(met)
    while some(met):
        positions, met = positions & ~variant.beyond[start, lowest(met)], rest(met)
    return positions


@inline
def open_lines(variant: Record, sheet: int, start: int, steps: int, blockers: Bits) -> Bits:
    """The positions up to so many steps away in a straight line, as far as the first blocker in each."""
    lines = variant.lines[sheet, start]
    met = lines & variant.around[start, steps - 1] & blockers
    return in_sight(variant, start, lines & variant.around[start, steps], met)


@inline
def ends(
    variant: Record, sheet: int, start: int, steps: int, lines: Bits, blockers: Bits, free: Bits, prey: Bits
) -> Bits:
    """Every position that a move of so many steps can end on. `lines` are the open ones, at least that long."""
    found = straight_ends(variant, start, steps, lines, blockers, free, prey)
    if variant.bends:
        found |= _bent_ends(variant, sheet, start, steps, lines, blockers) & (free | prey)
    return found


@inline
def straight_ends(variant: Record, start: int, steps: int, lines: Bits, blockers: Bits, free: Bits, prey: Bits) -> Bits:
    lines &= variant.around[start, steps]
    found = lines & ~variant.around[start, steps - 1] & (free | prey)
    if variant.stop_short:
        met = lines & blockers & ~found
        while some(met):
            found, met = found | variant.only[variant.before[start, lowest(met)]] & free, rest(met)
    return found


@inline
def _bent_ends(variant: Record, sheet: int, start: int, steps: int, lines: Bits, blockers: Bits) -> Bits:
    found, corners = variant.only[-1], lines & variant.around[start, steps - 1] & ~blockers
    while some(corners):
        corner, corners = lowest(corners), rest(corners)
        left, last = steps - variant.distance[start, corner], variant.before[start, corner]
        back = variant.only[last] | variant.beyond[corner, last]
        found |= open_lines(variant, sheet, corner, left, blockers) & ~variant.around[corner, left - 1] & ~back
    return found
