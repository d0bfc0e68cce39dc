"""A tree of chances, and the same tree with whole numbers of cases on it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import lcm, prod
from typing import NamedTuple

from station.ask.cases import GroupedDraw
from station.ask.conditions import MEASURES
from station.ask.repeats import Judged
from station.ask.solving import Solution
from station.ask.stages import NOUNS, Hands, Items
from station.ask.working.adding import Adder, WorkedCase
from station.ask.working.figures import Notation, amount, as_typed, chain, times
from station.ask.working.parts import Line, WorkedPath, WorkedStep, WorkedTree, look_of
from station.chance.events import ORDINALS

MOST_PATHS, MOST_LEVELS, MOST_IMAGINED = 12, 4, 10**7


class _Branch(NamedTuple):
    level: str
    name: str
    chance: Fraction
    figure: str  # For a sum.
    label: str  # As it was typed.


_Route = tuple[tuple[_Branch, ...], Judged]


def by_tree(solution: Solution, marked: bool) -> list[Line]:
    if not (routes := _routes(solution, marked)):
        return []
    adder, paths, cases = Adder(solution.question), [], []
    total = lcm(*(_chance(branches).denominator for branches, _ in routes))
    for branches, judged in routes:
        names, chance = tuple(each.name for each in branches), _chance(branches)
        product = times(*(each.figure for each in branches))
        bottom = prod(int(each.figure.partition("/")[2] or 1) for each in branches)
        result, labels = adder.notation.figure(chance, bottom), tuple(each.label for each in branches)
        value = "" if marked else amount(judged.pile)
        paths.append(WorkedPath(names, labels, product, result, look_of(judged, marked), value))
        cases.append(WorkedCase(", then ".join(names), judged, int(chance * total), product, bottom))
    caption = "Multiply along each path."
    if not marked:
        return [WorkedTree(f"{caption} The arrow points to {solution.question.subject}.", _levels(routes), paths)]
    if adder.given:
        caption += " Then read the tree backwards, from the ends that fit what is given."
    opening = WorkedStep("follow each way that it can go, and multiply the chances along it", drawn=True)
    return [WorkedTree(caption, _levels(routes), paths), opening, *adder.chances(cases, drawn=True)]


def by_frequencies(solution: Solution, marked: bool) -> list[Line]:
    """Bayes' rule with no fractions until the end."""
    if not (marked and solution.question.given and len(solution.question.stages) > 1):
        return []
    routes = _routes(solution, marked)
    least = lcm(*(_chance(branches).denominator for branches, _ in routes))
    round_numbers = [10**n for n in range(2, 8) if 10**n % least == 0]
    everyone = round_numbers[0] if round_numbers else least * (10 if least < 100 else 1)
    if not routes or everyone > MOST_IMAGINED:
        return []
    paths, steps = [], [WorkedStep(f"imagine {everyone:,} cases, shared out exactly by the chances", drawn=True)]
    for branches, judged in routes:
        counts = [amount(everyone * _chance(branches[:length])) for length in range(len(branches) + 1)]
        names, product = tuple(each.name for each in branches), f"{branches[-1].label} × {counts[-2]}"
        paths.append(WorkedPath(names, tuple(counts[1:]), product, counts[-1], look_of(judged)))
        if judged.counts:
            whole = times(counts[0], *(each.figure for each in branches))
            steps.append(WorkedStep(", then ".join(names), chain(whole, counts[-1]), drawn=True))
    parts = [(judged, everyone * _chance(branches)) for branches, judged in routes]
    tree = WorkedTree(f"Out of {everyone:,}, this many would go each way.", _levels(routes), paths)
    return [tree, *steps, *Adder(solution.question).parts(parts, amount, steps[0])]


def _chance(branches: tuple[_Branch, ...]) -> Fraction:
    return prod((each.chance for each in branches), start=Fraction(1))


def _levels(routes: list[_Route]) -> list[str]:
    """A heading for each level, unless its branches belong to different stages."""
    depth = max(len(branches) for branches, _ in routes)
    names = [{branches[at].level for branches, _ in routes if at < len(branches)} for at in range(depth)]
    return [each.pop() if len(each) == 1 else "" for each in names]


def _routes(solution: Solution, marked: bool) -> list[_Route]:
    """Every path from top to bottom, or none if a tree would be too large or would not branch twice."""
    question, once, notation = solution.question, solution.once, Notation(solution.question)
    depth = once.first.draws if len(question.stages) == 1 else question.scopes[0].most

    def grow(hands: Hands, hand: Items, so_far: tuple[_Branch, ...]) -> Iterator[_Route]:
        if len(hands) == len(question.stages):
            yield so_far, question.judge(hands)
        elif (draw := once.next_draw(hands)) is None or len(hand) == draw.draws:
            yield from grow((*hands, hand), (), so_far)
        else:
            gone, level = () if draw.put_back else hand, _level(solution, len(hands), draw, len(hand))
            for item, (name, count) in _branches(solution, hands, draw, marked).items():
                if left := count - gone.count(item):
                    size = draw.size - len(gone)
                    figure = notation.share(draw.source, item, left, size)
                    branch = _Branch(level, name, Fraction(left, size), figure, as_typed(figure, draw.source))
                    yield from grow(hands, (*hand, item), (*so_far, branch))

    routes = list(islice(grow((), (), ()), MOST_PATHS + 1)) if 1 < depth <= MOST_LEVELS else []
    names = {tuple(each.name for each in branches) for branches, _ in routes}
    return routes if 1 < len(routes) == len(names) <= MOST_PATHS else []


def _branches(solution: Solution, hands: Hands, draw: GroupedDraw, marked: bool) -> dict[str, tuple[str, int]]:
    """The name and the count of each. A number that is only asked one thing has two branches: yes and no."""
    question, stage = solution.question, len(hands) + 1
    about = [each for each in question.conditions if each.stage in (0, stage)]
    leads_on = any(each.after or each.receives for each in question.stages[stage : stage + 1])
    is_alone = len(about) == 1 and about[0].test in MEASURES and question.scopes[about[0].stage].most == 1
    if not (marked and is_alone) or leads_on or question.payout:
        return {item: (group.name, group.count) for item, group in draw.group_of.items()}
    yes, branches = about[0], {}
    for test in (yes, yes.changed(negated=not yes.negated)):
        if items := [item for item in draw.counts if test.holds((*hands, (item,)), question.scopes)]:
            branches[items[0]] = (test.phrase, sum(draw.counts[item] for item in items))
    return branches


def _level(solution: Solution, place: int, draw: GroupedDraw, drawn: int) -> str:
    label = solution.question.scopes[place + 1].label.removeprefix("the ")
    name = label or f"{ORDINALS[drawn]} {NOUNS[draw.source.kind][0]}"
    name += f" ({drawn + 1})" if label and draw.draws > 1 else ""
    return name[0].upper() + name[1:]
