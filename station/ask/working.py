"""How an exact answer is reached: as a grid, a tree, a Venn diagram or a formula, whichever suit its size."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from station.ask.conditions import all_hold
from station.ask.question import Judged
from station.ask.solving import Items, Solution, hits_among
from station.chance.counting import TreePath, cross_count, grid, steps_along, tree
from station.chance.draws import FEW_CANDIES
from station.core.bags import draws
from station.words import power

MOST_SINGLES, MOST_PATHS = 60, 9
Region = tuple[bool, bool]  # In the first circle, and in the second.


def workings(solution: Solution) -> list[str]:
    """Those that can show this answer, the best first."""
    if solution.cases is None:
        return []
    question, n = solution.question, solution.draws
    suits = {
        "grid": question.source.size <= {1: MOST_SINGLES, 2: FEW_CANDIES}.get(n, 0),
        "venn": bool(question.given) or len(question.event) == 2,
        "tree": 1 < n <= 3 and len(solution.groups) ** n <= MOST_PATHS and not question.given,
        "formula": True,
    }
    return [name for name, suited in suits.items() if suited]


def ways_in(working: str, solution: Solution) -> tuple[int, int]:
    """The answer's top and bottom as this working counts them. A grid and a tree always count the order."""
    top, bottom = hits_among(solution.tally)
    total = solution.all_ways(ordered=True) if working in ("grid", "tree") else solution.total
    if working == "grid" and solution.question.put_back:  # It shows every item, with no common factor taken out.
        total = solution.question.source.size**solution.draws
    return top * total // solution.total, bottom * total // solution.total


def grid_of(solution: Solution) -> tuple[list[str], list[list[Judged | None]]]:
    """Every item by itself, and a row for each first draw, or one row for a single draw. None cannot happen."""
    question = solution.question
    if solution.draws == 1:
        singles = list(Counter(question.source.counts).elements())
        return singles, [[question.judge([item]) for item in singles]]
    heads, squares = grid(question.source.counts, question.put_back, by_colour=False)
    return heads, [
        [question.judge([one, two]) if ways else None for two, ways in zip(heads, row, strict=True)]
        for one, row in zip(heads, squares, strict=True)
    ]


def tree_of(solution: Solution) -> dict[Items, TreePath]:
    """Each path that can happen, under the names of its branches."""
    question, counts = solution.question, solution.counts
    hands = draws(counts, solution.draws, replacement=question.put_back)
    paths = tree(hands, counts, question.put_back, lambda hand: question.judge(hand).happens)
    return {tuple(solution.group_of[item].name for item in hand): path for hand, path in paths.items()}


def venn_of(solution: Solution) -> tuple[tuple[str, str], dict[Region, int], set[Region]]:
    """The circles (the event and what is given, or the event's two parts), each region's ways, and those to shade."""
    question = solution.question
    first, second = (question.event, question.given) if question.given else (question.event[:1], question.event[1:])
    in_first, in_second = (partial(all_hold, part, source=question.source) for part in (first, second))
    table = cross_count(solution.cases or {}, in_first, in_second)
    ways = {(a, b): table[a, b] for a in (True, False) for b in (True, False)}
    either = not question.given and second[0].joiner == "or"
    shaded = {region for region in ways if (any if either else all)(region)}
    return (question.words(first), question.words(second)), ways, shaded


class Term(NamedTuple):
    """Some cases that are all counted alike. Each has the `product` of ways, and together they have `ways`."""

    example: str
    cases: int
    product: str
    ways: int


class Formula(NamedTuple):
    terms: list[Term]
    opposite: bool  # The terms are the cases in which it does not happen, since those are fewer.
    all_ways: str


def formula_of(solution: Solution) -> Formula:
    question, sides = solution.question, {True: dict[str, Term](), False: dict[str, Term]()}
    for hand, ways in (solution.cases or {}).items():
        if (judged := question.judge(hand)).counts:
            if solution.by_total:
                key, term = hand[0], Term(f"total {hand[0]}", 0, "", 0)
            else:
                term = _term(solution, hand)
                key = term.product if len(solution.groups) > 2 or solution.ordered else term.example
            term = sides[judged.happens].get(key, term)
            sides[judged.happens][key] = term._replace(cases=term.cases + 1, ways=term.ways + ways)
    opposite = 0 < len(sides[False]) < len(sides[True]) and len(sides[True]) > 2
    size, n = solution.size, solution.draws
    if question.put_back:
        all_ways = _power(size, n)
    else:
        all_ways = _times(range(size, size - n, -1)) if solution.ordered else _choose(size, n)
    return Formula(list(sides[not opposite].values()), opposite, all_ways)


def big(number: int) -> str:
    """A number of ways, rounded if it has more digits than anyone would read."""
    if number < 10**13:
        return f"{number:,}"
    digits = str(round(number, 3 - len(str(number))))
    return f"about {digits[0]}.{digits[1:3]} × {_power(10, len(digits) - 1)}"


def _term(solution: Solution, hand: Items) -> Term:
    groups = [solution.group_of[item] for item in hand]
    if solution.ordered:
        steps = steps_along(hand, solution.counts, solution.question.put_back)
        factors = sorted((own for own, _ in steps), reverse=True)
        return Term(", then ".join(group.name for group in groups), 0, _times(factors), 0)
    drawn = Counter(groups)
    example = ", ".join(f"{k} × {group.name}" if k > 1 else group.name for group, k in drawn.items())
    parts = [(k, group.count) for group, k in drawn.items()]
    parts = sorted(parts, reverse=True) if len(solution.groups) > 2 else parts
    if not solution.question.put_back:
        return Term(example, 0, _times(_choose(count, k) for k, count in parts), 0)
    rooms = [len(groups) - sum(k for k, _ in parts[:place]) for place in range(len(parts) - 1)]
    orders = [_choose(room, k) for room, (k, _) in zip(rooms, parts, strict=False)]
    powers = [_power(count, k) for k, count in parts if count > 1]
    return Term(example, 0, _times([*orders, *powers]) or "1", 0)


def _times(factors: Iterable[object]) -> str:
    return " × ".join(map(str, factors))


def _choose(n: int, k: int) -> str:
    return str(n) if k == 1 else f"C({n}, {k})"


def _power(base: int, exponent: int) -> str:
    return power(base, exponent if exponent > 1 else "")
