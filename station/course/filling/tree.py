"""Filling in a probability tree: the branches, then the paths, then the event."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

from station.chance.counting import TreePath, branch_label
from station.chance.events import Hand
from station.chance.items import nouns, plain_name
from station.course.filling.task import Entries, FillStep, FillTask, Gap, Slips, adds_up, misses_sum

TOTAL = "t"


def nodes(paths: Mapping[Hand, TreePath]) -> dict[Hand, list[int]]:
    """The root and the end of each branch, a draw at a time, with the numbers of the paths that go through it."""
    found: dict[Hand, list[int]] = {}
    for length in range(len(next(iter(paths))) + 1):
        for number, path in enumerate(paths):
            found.setdefault(path[:length], []).append(number)
    return found


def branch_name(node: Hand, first_path: int) -> str:
    return f"b{len(node)}.{first_path}"


def path_name(number: int) -> str:
    return f"p{number}"


def tree_task(paths: Mapping[Hand, TreePath], counts: Mapping[Any, int], put_back: bool, event: Any) -> FillTask:
    """The task for a `tree` whose `branches` are `counts`."""
    listed, through = list(paths.values()), nodes(paths)
    names = {node: tuple(branch_label(branch, counts) for branch in node) for node in through}
    unequal = f"The branches need not be equally likely. Count the {nouns(counts).many} behind each one."
    forks: dict[Hand, list[Gap]] = {}
    for node, (first, *_) in list(through.items())[1:]:
        key = Fraction(*listed[first].steps[len(node) - 1])
        *before, last = names[node]
        label = f"{last} after {' then '.join(before)}" if before else f"{last} first"
        ways_on = sum(other[:-1] == node[:-1] for other in through if other)
        slips: Slips = [*_branch_slips(node, counts, put_back), (Fraction(1, ways_on), unequal)]
        forks.setdefault(node[:-1], []).append(Gap(branch_name(node, first), label, key, slips=slips))
    branches = [gap for fork in forks.values() for gap in fork]
    steps = [FillStep("Write the chance on each branch.", branches, partial(_forks, forks, names))]
    if len(listed[0].steps) > 1:
        ends = [_path_gap(number, names[node], path) for number, (node, path) in enumerate(paths.items())]
        review = adds_up(ends, 1, "Your paths do not add up to 1, yet one of them must happen.")
        steps.append(FillStep("Work out the chance of each whole path.", ends, review))
    if event is not None:
        steps.append(FillStep(f"Use the paths to find P({event}).", [_total_gap(paths, event)]))
    return FillTask(steps, [tuple(map(plain_name, path)) for path in paths])


def _branch_slips(node: Hand, counts: Mapping[Any, int], put_back: bool) -> Iterator[tuple[Fraction, str]]:
    count, size = counts[node[-1]], sum(counts.values())
    gone, alike = len(node) - 1, node[:-1].count(node[-1])
    one, many, kind = nouns(counts)
    if gone and put_back and size > gone:
        yield Fraction(count - alike, size - gone), f"Each {one} goes back, so the bag is the same for every draw."
    elif gone and not put_back:
        yield Fraction(count, size), "What was drawn stays out. What is left in the bag now?"
        yield Fraction(count, size - gone), f"The bag is smaller, yes. Which {kind} did it lose?"
        a_thing = "A candy" if one == "candy" else "An item"
        yield Fraction(count - alike, size), f"{a_thing} that stays out also changes how many there are in all."
        yield Fraction(count - 1, size - gone), f"Only the {kind} that was drawn has fewer {many} now."


def _path_gap(number: int, names: Hand, path: TreePath) -> Gap:
    chances = [Fraction(*step) for step in path.steps]
    tops, bottoms = zip(*path.steps, strict=True)
    added = "That adds along the path. A path needs one draw and then the next, so multiply."
    slips: Slips = [
        (sum(chances, Fraction(0)), added),
        (Fraction(sum(tops), sum(bottoms)), added),
        (chances[-1], "That is the last branch alone. Use every branch on the way there."),
    ]
    return Gap(path_name(number), "path " + ", ".join(names), Fraction(path.ways, path.total), slips=slips)


def _total_gap(paths: Mapping[Hand, TreePath], event: Any) -> Gap:
    wanted = [Fraction(path.ways, path.total) for path in paths.values() if path.happens]
    key = sum(wanted, Fraction(0))
    slips: Slips = [
        (1 - key, "That is the chance that it does not happen."),
        (Fraction(len(wanted), len(paths)), "That counts the paths, but they are not equally likely."),
        *((key - one, "A path is missing. Have you thought about every order?") for one in wanted if one < key),
        *((one, "That is one path. Is there another on which it happens?") for one in wanted),
        (prod(wanted), "That multiplies the paths. Any one of them will do, so add."),
    ]
    return Gap(TOTAL, f"P({event})", key, slips=slips if wanted else [])


def _forks(forks: Mapping[Hand, list[Gap]], names: Mapping[Hand, Hand], entries: Entries) -> Iterator[str]:
    for node, gaps in forks.items():
        if misses_sum(gaps, entries, 1):
            which = f"branches after {' then '.join(names[node])}" if node else "first branches"
            yield f"Your {which} do not add up to 1, yet one of them must happen."
            return
