"""How the figures that were left out of a source are found: the rest, x, or an empty cell or region."""

import re
from collections.abc import Callable
from fractions import Fraction

from station.ask.given_chances import is_the_rest
from station.ask.number_tests import Number
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.sources import DrawSource
from station.ask.working.figures import Notation, amount, as_typed, chain, over, times
from station.ask.working.parts import WorkedStep

MOST_BLANKS, MOST_TAKEN = 8, 10
BY_ALGEBRA = WorkedStep("fill in the empty parts so that they fit all the figures that are given")


def part_writer(question: ChanceQuestion, source: DrawSource) -> Callable[[Number], str]:
    """Writes a count, or a share in the form in which the source's were typed."""
    notation = Notation(question)
    return amount if source.is_counted else lambda share: as_typed(notation.figure(share, 0, 8), source)


def blanks_filled(question: ChanceQuestion, source: DrawSource) -> list[WorkedStep]:
    """For a question about one draw."""
    write = part_writer(question, source)
    if not source.diagram:
        return _unknown_chances(source, write)
    verdicts = {part: question.judge(((part,),)) for part in source.outcomes}
    wanted = {part for part, each in verdicts.items() if each.counts and (each.happens or question.given)}
    steps = _empty_parts(source, write, set(verdicts) if question.ask in SUMMARIES else wanted)
    return steps if len(steps) <= MOST_BLANKS else [BY_ALGEBRA]


def _unknown_chances(source: DrawSource, write: Callable[[Number], str]) -> list[WorkedStep]:
    chances = {item: Fraction(source.counts[item], source.size) for item in source.chances}
    letters = {
        item: re.fullmatch(r"([0-9.]*) ?([a-z])", typed.strip().lower()) for item, typed in source.chances.items()
    }
    shares = {item: Fraction(found[1] or 1) for item, found in letters.items() if found}
    unknown = [item for item, typed in source.chances.items() if is_the_rest(typed) or item in shares]
    known = [chance for item, chance in chances.items() if item not in unknown]
    if not unknown or len(known) > MOST_TAKEN or (shares and not any(shares.values())):
        return []
    left, says = " − ".join(map(write, [Fraction(1), *known])), f"the chances add up to {write(1)}, so"
    if not shares:
        return [WorkedStep(f"{says} the chance of {unknown[0]} is", chain(left, write(1 - sum(known))))]
    letter, parts = source.chances[unknown[0]].strip()[-1], sum(shares.values())
    one = chain(over(left, amount(parts)) if parts != 1 else left, write(Fraction(1 - sum(known)) / parts))
    return [WorkedStep(f"{says} {letter} is", one)]


def _empty_parts(source: DrawSource, write: Callable[[Number], str], wanted: set[str]) -> list[WorkedStep]:
    """One at a time, until the `wanted` are known. Each is a figure, less all the rest of what that figure holds."""
    assert source.diagram
    filled, steps, facts = source.diagram.filled, list[WorkedStep](), source.diagram.facts
    sums = {fact.regions: fact.value for fact in facts if not (fact.among or (source.is_counted and fact.is_share))}
    if not source.is_counted:
        sums[frozenset(filled)] = Fraction(1)
    known = {part for regions in sums if len(regions) == 1 for part in regions}
    while wanted - known:
        nested = [(whole, less) for whole in sums for less in (frozenset[str](), *sums) if less < whole]
        ready = [(whole, less) for whole, less in nested if len(whole - less - known) == 1]
        shares = [fact for fact in facts if fact.among in sums and len(fact.regions) == 1 and fact.regions - known]
        if ready:
            whole, less = min(
                ready, key=lambda pair: (not (pair[0] - pair[1] - known) & wanted, len(pair[0] - pair[1]))
            )
            (part,) = whole - less - known
            others = [filled[each] for each in filled if each in whole - less and each != part]
            expression = " − ".join(map(write, [sums[whole], *([sums[less]] if less else []), *others]))
        elif shares and (among := shares[0].among):
            (part,) = shares[0].regions
            expression = times(amount(shares[0].value), write(sums[among]))
        elif "both" not in known and (expression := _overlap(source, sums, write)):
            part = "both"
        else:
            return [*steps, BY_ALGEBRA]
        known.add(part)
        steps.append(WorkedStep(f"fill in “{part}”", chain(expression, write(filled[part]))))
    return steps


def _overlap(source: DrawSource, sums: dict[frozenset[str], Fraction], write: Callable[[Number], str]) -> str:
    """Of two circles whose sizes are known: what is counted twice, or their product if they are independent."""
    if not source.venn or len(source.venn.circles) > 2:
        return ""
    one, two = (source.venn.traits[circle].items for circle in source.venn.circles)
    everything, neither = frozenset(source.venn.regions), frozenset(["neither"])
    if one not in sums or two not in sums:
        return ""
    a, b = write(sums[one]), write(sums[two])
    if one | two in sums:
        return f"{a} + {b} − {write(sums[one | two])}"
    if neither in sums and everything in sums:
        return f"{a} + {b} + {write(sums[neither])} − {write(sums[everything])}"
    return times(a, b) if source.venn.independent and not source.is_counted else ""
