"""Filling in a two-way table, and then reading it in both directions."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from station.ask.answers import AnswerError
from station.chance.counting import Cell
from station.course.filling.task import Entries, FillStep, FillTask, Gap, Slips, misses_sum

SIDES = (True, False, None)
ROW, COLUMN = "r", "c"


def cell_name(cell: Cell) -> str:
    return "".join("ynt"[SIDES.index(side)] for side in cell)


def two_way_task(ways: Mapping[Cell, int], a: Any, b: Any) -> FillTask:
    """The task for the counts of `two_way`. The grand total is given, as it says what is being counted."""
    cells = {(x, y): _cell_gap(ways, (x, y), a, b) for y in SIDES for x in SIDES if (x, y) != (None, None)}
    total = ways[None, None]
    prompt = f"How many of the {total:,} ways belong in each box?"
    steps = [FillStep(prompt, list(cells.values()), partial(_sums, cells, total))]
    row, column = ways[None, True], ways[True, None]
    readings = [(ROW, a, b, row, column), (COLUMN, b, a, column, row)]
    gaps = [
        Gap(name, f"P({event} | {given})", Fraction(ways[True, True], among), slips=_slips(ways, given, among, other))
        for name, event, given, among, other in readings
        if among
    ]
    if gaps:
        steps.append(FillStep("Now read the table. P(A | B) is the chance of A, given B.", gaps))
    return FillTask(steps)


def _cell_gap(ways: Mapping[Cell, int], cell: Cell, a: Any, b: Any) -> Gap:
    x, y = cell
    names = [str(event if side else ~event) for event, side in ((a, x), (b, y)) if side is not None]
    slips: Slips = [(ways[y, x], "Rows and columns may have changed places. Read both headings again.")]
    if None not in cell:
        whole = "That is a whole {}. This box counts only the ways that fit both headings."
        slips += [(ways[None, y], whole.format("row")), (ways[x, None], whole.format("column"))]
    label = f"total for {names[0]}" if None in cell else " and ".join(names)
    share = (Fraction(ways[cell], ways[None, None]), "That is a chance. The box wants the number of ways.")
    return Gap(cell_name(cell), label, ways[cell], "number", [*slips, share])


def _slips(ways: Mapping[Cell, int], given: Any, among: int, other: int) -> Slips:
    both, total = ways[True, True], ways[None, None]
    within = f"Keep to the ways with “{given}”."
    return [
        *([(Fraction(both, other), f"That is the other way round: a row against a column. {within}")] if other else []),
        (Fraction(both, total), f"That is out of the whole table. {within}"),
        (Fraction(other, total), f"That leaves out what is given. {within}"),
        (Fraction(other, among), "On top, count only the ways in which both happen."),
    ]


def _sums(cells: Mapping[Cell, Gap], total: int, entries: Entries) -> Iterator[str]:
    if misses_sum([gap for cell, gap in cells.items() if None not in cell], entries, total):
        yield f"Each way belongs in just one of the four inner boxes, so they must add up to {total:,}."
    for (x, y), gap in cells.items():
        if None in (x, y):
            parts = [cells[(side, y) if x is None else (x, side)] for side in (True, False)]
            try:
                typed = gap.read(entries.get(gap.name, "")).value
            except AnswerError:
                continue
            if misses_sum(parts, entries, typed):
                yield f"Your {gap.label} is not the sum of its {'row' if x is None else 'column'}."
                return
