"""Filling in a probability tree: the branches, then the paths, then the event."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

from station.chance.counting import TreePath
from station.chance.events import Hand
from station.course.filling.task import Entries, FillStep, FillTask, Gap, Slips, misses_sum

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


def tree_task(paths: Mapping[Hand, TreePath], counts: Mapping[str, int], put_back: bool, event: Any) -> FillTask:
    """The task for a `tree` whose `branches` are `counts`."""
    listed, through = list(paths.values()), nodes(paths)
    forks: dict[Hand, list[Gap]] = {}
    for node, (first, *_) in list(through.items())[1:]:
        key = Fraction(*listed[first].steps[len(node) - 1])
        after = f" after {' then '.join(node[:-1])}" if node[1:] else " first"
        ways_on = sum(other[:-1] == node[:-1] for other in through if other)
        slips: Slips = [*_branch_slips(node, counts, put_back), (Fraction(1, ways_on), _UNEQUAL)]
        forks.setdefault(node[:-1], []).append(Gap(branch_name(node, first), node[-1] + after, key, slips=slips))
    branches = [gap for fork in forks.values() for gap in fork]
    steps = [FillStep("Write the chance on each branch.", branches, partial(_forks, forks))]
    if len(listed[0].steps) > 1:
        ends = [_path_gap(number, names, path) for number, (names, path) in enumerate(paths.items())]
        steps.append(FillStep("Work out the chance of each whole path.", ends, partial(_all_paths, ends)))
    if event is not None:
        steps.append(FillStep(f"Use the paths to find P({event}).", [_total_gap(paths, event)]))
    return FillTask(steps, list(paths))


_UNEQUAL = "The branches need not be equally likely. Count the candies behind each one."


def _branch_slips(node: Hand, counts: Mapping[str, int], put_back: bool) -> Iterator[tuple[Fraction, str]]:
    count, size = counts[node[-1]], sum(counts.values())
    gone, alike = len(node) - 1, node[:-1].count(node[-1])
    if gone and put_back and size > gone:
        yield Fraction(count - alike, size - gone), "Each candy goes back, so the bag is the same for every draw."
    elif gone and not put_back:
        yield Fraction(count, size), "What was drawn stays out. What is left in the bag now?"
        yield Fraction(count, size - gone), "The bag is smaller, yes. Which colour did it lose?"
        yield Fraction(count - alike, size), "A candy that stays out also changes how many there are in all."
        yield Fraction(count - 1, size - gone), "Only the colour that was drawn has fewer candies now."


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


def _forks(forks: Mapping[Hand, list[Gap]], entries: Entries) -> Iterator[str]:
    for node, gaps in forks.items():
        if misses_sum(gaps, entries, 1):
            which = f"branches after {' then '.join(node)}" if node else "first branches"
            yield f"Your {which} do not add up to 1, yet one of them must happen."
            return


def _all_paths(gaps: list[Gap], entries: Entries) -> Iterator[str]:
    if misses_sum(gaps, entries, 1):
        yield "Your paths do not add up to 1, yet one of them must happen."
