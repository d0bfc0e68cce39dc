"""Filling in the columns of Bayes' rule, one at a time."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from station.chance.distribution import Distribution
from station.course.filling.task import FillStep, FillTask, Gap, Slips, adds_up

FIT, BOTH, AFTER = COLUMNS = ("f", "b", "a")  # A gap's name is its column and the number of its row.
CLUE, EVENT = "clue", "event"


def bayes_task(
    prior: Distribution, fits: Mapping[Any, Fraction], name: Callable[[Any], object], event: Any, event_name: str
) -> FillTask:
    """The task for a clue whose chance under each value is in `fits`. `name(value)` is the heading of a row."""
    joint, posterior = prior.with_evidence(fits), prior.bayes(fits)
    total, left = sum(joint.values(), Fraction(0)), sum(map(bool, joint.values()))
    fit_gaps, both_gaps, after_gaps = [], [], []
    for row, (value, before) in enumerate(prior.items()):
        fit, both, after, label = fits[value], joint[value], posterior[value], name(value)
        slips: Slips = [
            (1, "Suppose that this row is true. Would you be sure to get this very clue?"),
            (0, "Suppose that this row is true. Is the clue really impossible?"),
            (before, "That is the chance of the row. Suppose that it is true: how likely is the clue?"),
            (after, "That is the row given the clue. This column is the clue given the row."),
        ]
        fit_gaps.append(Gap(f"{FIT}{row}", f"chance of the clue for {label}", fit, slips=slips))
        slips = [
            (fit, "That is the clue's chance alone. The row has to be true as well."),
            (before, "That is the row's chance alone. The clue has to come as well."),
            (before + fit, "That adds the two. Both have to happen, so multiply."),
        ]
        both_gaps.append(Gap(f"{BOTH}{row}", f"both for {label}", both, slips=slips))
        slips = [
            (both, "That is not scaled yet. What share is it of the sum of “both”?"),
            (both * total, "That multiplies by the sum. Divide by it."),
            (before, "That is the chance before the clue."),
            (Fraction(bool(both), left), "The rows that are left need not be equally likely."),
        ]
        after_gaps.append(Gap(f"{AFTER}{row}", f"after for {label}", after, slips=slips))
    slips = [(sum(fits.values()), "That adds the wrong column."), (1, "“Both” need not add up to 1. Add it and see.")]
    both_gaps.append(Gap(CLUE, "the sum of “both”", total, slips=slips))
    unscaled = "Your column does not add up to 1, yet one of the rows must be true."
    steps = [
        FillStep("Suppose that each row is true. How likely is the clue then?", fit_gaps),
        FillStep("Multiply along each row. Then add up the column.", both_gaps),
        FillStep("Scale “both”, so that the column adds up to 1.", after_gaps, adds_up(after_gaps, 1, unscaled)),
    ]
    if event is not None:
        key = posterior.chance(event)
        slips = [
            (key * total, "That adds up “both”. Use the column that is scaled."),
            (prior.chance(event), "That is its chance before the clue."),
        ]
        for value in filter(prior.matches(event), prior):
            slips.append((posterior[value], "That is one row. Add all that count."))
        gap = Gap(EVENT, f"P({event_name} | the clue)", key, slips=slips)
        steps.append(FillStep("Find the chance of the ticked rows, after the clue.", [gap]))
    return FillTask(steps)
