"""Filling in a Venn diagram from its totals and its overlap, and then reading "or" from it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from station.chance.counting import Cell
from station.course.filling.task import FillStep, FillTask, Gap, Slips, adds_up
from station.course.filling.two_way import cell_name

EITHER = "e"
Region = tuple[bool, bool]  # In the first event, and in the second.
REGIONS = ((True, False), (True, True), (False, True), (False, False))


def venn_task(ways: Mapping[Cell, int], a: Any, b: Any) -> FillTask:
    """The task for the counts of `two_way`. The student is told the total, each event's count and the overlap."""
    total, in_a, in_b, both = ways[None, None], ways[True, None], ways[None, True], ways[True, True]
    neither = ways[False, False]
    whole = "That is the whole circle. This region leaves out the ways with both."
    slips: dict[Region, Slips] = {
        (True, False): [(in_a, whole)],
        (True, True): [(in_a + in_b, "The overlap is a part of each circle, and not their sum.")],
        (False, True): [(in_b, whole)],
        (False, False): [
            (neither - both, "You took the overlap away twice. Take each of the three regions away once."),
            (neither + both, "The overlap is inside the circles too. Take it away as well."),
            (total - neither, "That is how many are inside the circles. This region is all the rest."),
        ],
    }
    names = dict(zip(REGIONS, (f"only {a}", "both", f"only {b}", "neither"), strict=True))
    regions = [Gap(cell_name(each), names[each], ways[each], "number", slips[each]) for each in REGIONS]
    wrong = [
        (in_a + in_b, "Adding the two circles counts the overlap twice."),
        (in_a + in_b - 2 * both, "In probability, “or” takes in the ways with both."),
        (both, "That is “and”. For “or”, one of the two is enough."),
        (neither, "That is the chance of neither. You want everything else."),
    ]
    reading: Slips = [(Fraction(count, total), why) for count, why in wrong]
    either = Gap(EITHER, f"P({a | b})", Fraction(total - neither, total), slips=reading)
    review = adds_up(regions, total, f"Each way belongs in just one region, so the four must add up to {total:,}.")
    fill = FillStep("How many ways belong in each region?", regions, review)
    return FillTask([fill, FillStep("Now read the diagram. “Or” means one, the other or both.", [either])])
