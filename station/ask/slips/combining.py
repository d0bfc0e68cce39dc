"""Mistakes in putting the draws together: adding for multiplying, and missing some of the ways."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import comb, factorial, prod

from station.ask.conditions import MEASURES, Condition
from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import FEW_DRAWS, MOST_CASES, Reworking
from station.ask.stages import Hands, Items

ADDED = "That adds the chances. For one thing and then another, multiply them."
ADDED_TRIES = (
    "That adds up the chance from each try, which counts some cases more than once. Start from the chance of none."
)


def combining_slips(work: Reworking) -> Guesses:
    if not work.is_plain or work.draws == 1:
        return
    if work.only and work.wants_at_least_one:
        yield from _at_least_one(work, work.only)
    else:
        yield from _adding(work)
        yield from _some_ways(work)
    if len(work.question.stages) == 1:
        yield from _orders(work)
        yield from _matching(work)


def _at_least_one(work: Reworking, event: Condition) -> Guesses:
    question, scope = work.question, work.question.scopes[event.stage]
    many = scope.traits[event.what].many
    if not any(stage.after for stage in question.stages):
        yield "added_tries", work.scaled(work.solution.mean), ADDED_TRIES
    elif all(len(stage.branches) == 1 for stage in question.stages):
        unstopped = work.solve(stages=[stage.changed(after={}) for stage in question.stages])
        why = "That adds the chances as they stand. A later try happens only if the one before does not end it."
        yield "added_tries", work.scaled(unstopped.mean) if unstopped else None, why
    if scope.fewest == scope.most <= FEW_DRAWS and (every := work.solution.distribution.get(scope.most)):
        why = f"That takes away the chance that all are {many}. The opposite of “at least one” is “none”."
        yield "wrong_opposite", work.scaled(1 - every), why


def _adding(work: Reworking) -> Guesses:
    """Along the one path of a tree that fits, or over parts that are each about a draw of their own."""
    event, steps = work.question.event, list[Fraction | None]()
    apart = {
        (each.stage, each.number if each.test == "nth" else 0) for each in event if each.stage or each.test == "nth"
    }
    if len(work.wins) == 1:
        steps += _steps(work, *work.wins)
    elif len(apart) == len(event) > 1 and all(each.joiner == "and" for each in event[1:]):
        so_far = [Fraction(1), *(work.chance_of(*event[:end]) for end in range(1, len(event))), work.solution.chance]
        steps += [after / before if before and after else None for before, after in pairwise(so_far)]
    if 1 < len(steps) <= FEW_DRAWS and all(steps):
        yield "added", work.scaled(sum(filter(None, steps), Fraction(0))), ADDED


def _steps(work: Reworking, hands: Hands) -> list[Fraction]:
    """The chances along a path, less any that is certain."""
    steps = []
    for place, hand in enumerate(hands):
        if draw := work.once.next_draw(hands[:place]):
            for taken, item in enumerate(hand):
                gone = () if draw.put_back else hand[:taken]
                steps.append(Fraction(draw.counts[item] - gone.count(item), draw.size - len(gone)))
    return [step for step in steps if step < 1]


def _some_ways(work: Reworking) -> Guesses:
    only, chances = work.only, list(work.wins.values())
    if only and only.test == "same" and not only.negated and len(chances) > 1:
        sort = only.what or ("number" if work.question.scopes[only.stage].is_numbered else "kind")
        why = f"That counts only one {sort}. They could all be another {sort} instead, so add those chances too."
    elif 1 < len(chances) <= 3 and work.question.event[0].test not in MEASURES:
        why = "That is only one of the ways in which it can happen. Find all of them, and add their chances."
    else:
        return
    for chance in chances[:3]:
        yield "one_way", work.scaled(chance), why


def _orders(work: Reworking) -> Guesses:
    question, draw = work.question, work.once.first
    if draw.cases_among(len(draw.groups)) > MOST_CASES or (work.wants_at_least_one and work.draws > 2):
        return
    if draw.ordered:
        fitting = {tuple(sorted(hand)) for (hand,) in work.wins}
        ways = sum(ways for (hand,), ways in work.once.ways.items() if tuple(sorted(hand)) in fitting)
        why = "That counts the same results in any order. Here the order matters."
        if not any(each.joiner == "or" or each.negated for each in question.event):
            yield "any_order", work.scaled(Fraction(ways, draw.total)), why
    else:
        hands = {hand: ways for hand, ways in draw.hands().items() if question.judge((hand,)).happens}
        once_each = sum(Fraction(ways, _orders_of(hand) * draw.total) for hand, ways in hands.items())
        why = "That counts only one order. The same results can come in another order, and each order counts."
        if len(hands) == 1 or work.draws <= FEW_DRAWS:
            yield "one_order", work.scaled(Fraction(once_each)), why


def _orders_of(hand: Items) -> int:
    return factorial(len(hand)) // prod(map(factorial, Counter(hand).values()))


def _matching(work: Reworking) -> Guesses:
    """As with birthdays."""
    only, draw = work.only, work.once.first
    if not (only and only.test == "different" and only.negated and draw.put_back and draw.draws > 2):
        return
    if len(set(draw.counts.values())) == 1:
        match, others = Fraction(1, len(draw.counts)), draw.draws - 1
        why = "That looks only for a match with one particular result. Any two of them may match."
        yield "one_match", work.scaled(1 - (1 - match) ** others), why
        if draw.draws * match < 1:
            yield "one_match", work.scaled(draw.draws * match), why
        why = "That adds up a chance for each pair, which counts some cases more than once. Start from no match at all."
        yield "added_tries", work.scaled(comb(draw.draws, 2) * match), why
