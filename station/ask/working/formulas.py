"""The chance in one go, by whichever formula fits: counting, combinations, binomial terms or a product."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import factorial, prod
from operator import sub

from station.ask.cases import GroupedDraw
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.stages import NOUNS, Hands, Items
from station.ask.traits import value_of
from station.ask.working.adding import MOST_ADDED, Adder, WorkedCase, runs
from station.ask.working.blanks import blanks_filled, part_writer
from station.ask.working.figures import Notation, amount, chain, choose, falling, over, plus, raised, times
from station.ask.working.parts import WorkedStep
from station.ask.working.repeated import BinomialTerms
from station.chance.counting import steps_along

MOST_LISTED = 300  # Hands that are worth listing, where the answer itself did not need them.
FEW_ORDERS = 120
MOST_NAMED = 6  # Draws in the name of a case.


def by_formula(solution: Solution) -> list[WorkedStep]:
    question, once = solution.question, solution.once
    if len(question.stages) == 1:
        if once.first.draws == 1:
            return _one_draw(solution)
        if steps := _binomial(solution) or _alike_or_not(solution) or _highest_or_lowest(solution):
            return steps
    if once.method == "listed":
        return _listed(solution, once.ways)
    if len(question.stages) == 1 and once.first.cases_among(len(once.first.groups)) <= MOST_LISTED:
        return _listed(solution, {(hand,): ways for hand, ways in once.first.hands().items()})
    cases = []
    for hands, ways in once.ways.items():
        alike = {1: "all the same", len(hands[0]): "all different"}.get(len(set(hands[0])), "only some the same")
        name = f"a {question.conditions[0].test} of {hands[0][0]}" if once.method == "running" else alike
        cases.append(WorkedCase(name, question.judge(hands), ways))
    note = WorkedStep("there are too many ways to list, so these chances are built up one draw at a time")
    return [note, *Adder(question).chances(cases)]


def chance_of_each(solution: Solution) -> tuple[Fraction, str] | None:
    """If all that is asked is how many of one stage's draws have a trait: the chance that any one has it, written."""
    question, draw = solution.question, solution.once.first
    first = question.event[0]
    if first.test != "count" or not _is_about_one_number(question):
        return None
    items = [item for item in draw.counts if item in question.scopes[0].traits[first.what].items]
    count = sum(draw.counts[item] for item in items)
    return Fraction(count, draw.size), Notation(question).share(draw.source, "".join(items[:1]), count, draw.size)


def _is_about_one_number(question: ChanceQuestion) -> bool:
    """Then each pile of the one stage's tally is a value of that number, and has just one verdict."""
    number = question.measured if len(question.stages) == 1 else None
    return number is not None and all((each.test, each.what) == (number.test, number.what) for each in question.given)


def _one_draw(solution: Solution) -> list[WorkedStep]:
    question, source = solution.question, solution.once.first.source
    counts = {item: count for item, count in source.counts.items() if count}
    everything, unit = None, Fraction(1, source.size)
    if source.is_counted:
        added = (
            plus(map(amount, counts.values())) if len(counts) <= MOST_ADDED < MOST_ADDED * max(counts.values()) else ""
        )
        everything, unit = (
            WorkedStep("count all the equally likely outcomes", chain(added, amount(source.size))),
            Fraction(1),
        )
    parts = [(question.judge(((item,),)), count * unit) for item, count in counts.items()]
    return blanks_filled(question, source) + Adder(question).parts(parts, part_writer(question, source), everything)


def _binomial(solution: Solution) -> list[WorkedStep]:
    question, draw = solution.question, solution.once.first
    if not (draw.put_back and (each := chance_of_each(solution)) and 0 < each[0] < 1):
        return []
    terms, trait = BinomialTerms(Notation(question), *each), question.scopes[0].traits[question.event[0].what]
    cases = terms.cases(draw.draws, solution.once.tally, lambda k: f"exactly {k} of the {draw.draws}")
    opening = WorkedStep(f"the chance that any one {NOUNS[draw.source.kind][0]} is {trait.one} is", chain(each[1]))
    return [opening, *terms.missing, *Adder(question).chances(cases)]


def _alike_or_not(solution: Solution) -> list[WorkedStep]:
    """As with birthdays: each draw in turn must differ from those before it, or must match them."""
    question, draw = solution.question, solution.once.first
    first, n, (each, *others) = question.event[0], draw.draws, draw.counts.values()
    if len(question.event) > 1 or question.given or not first.is_about_likeness or set(others) != {each}:
        return []
    bottoms = [draw.size - (0 if draw.put_back else gone) for gone in range(n)]
    if first.test == "different":
        tops, how = [draw.size - gone * each for gone in range(n)], "differ from all those before it"
    else:
        tops, how = [each - (0 if draw.put_back else gone) for gone in range(1, n)], "match it"
        bottoms = bottoms[1:]
    if min(tops) <= 0:
        return []
    is_power = first.test == "same" and draw.put_back
    product = raised(f"{each}/{draw.size}", n - 1) if is_power else falling(tops, bottoms)
    name = f"the first can be anything, and each of the others must {how}"
    cases = [
        WorkedCase(name, judged, ways, product if judged.happens != first.negated else "", prod(bottoms))
        for judged, ways in solution.once.tally.items()
    ]
    return Adder(question).chances(cases)


def _highest_or_lowest(solution: Solution) -> list[WorkedStep]:
    """The highest is at most k just when every draw is."""
    question, draw, notation = solution.question, solution.once.first, Notation(solution.question)
    test = question.event[0].test
    if not (draw.put_back and test in ("highest", "lowest") and _is_about_one_number(question)):
        return []
    sign, cases = 1 if test == "highest" else -1, []

    def all_among(count: int) -> str:
        return "1" if count == draw.size else raised(notation.share(draw.source, "", count, draw.size), draw.draws)

    for judged, low, high, ways in runs(solution.once.tally.items()):
        near, far = (low, high)[::sign]
        within = sum(count for item, count in draw.counts.items() if sign * value_of(item) <= sign * far)
        short = sum(count for item, count in draw.counts.items() if sign * value_of(item) < sign * near)
        name = f"the {test} is {amount(low)}" + (f" to {amount(high)}" if high != low else "")
        product = f"{all_among(within)} − {all_among(short)}" if short else all_among(within)
        cases.append(WorkedCase(name, judged, ways, product))
    bound = "at most" if test == "highest" else "at least"
    note = f"the {test} is {bound} some number only if all {draw.draws} are, so multiply their chances"
    return [WorkedStep(note), *Adder(question).chances(cases)]


def _listed(solution: Solution, listed: dict[Hands, int]) -> list[WorkedStep]:
    """Case by case. Those that are worked out alike go together."""
    question, once, adder = solution.question, solution.once, Adder(solution.question)
    by_ways = len(question.stages) == 1 and not (once.first.put_back or once.first.ordered)
    alike: dict[object, WorkedCase] = {}
    for hands, ways in listed.items():
        draws = [(draw, hand) for place, hand in enumerate(hands) if (draw := once.next_draw(hands[:place]))]
        if by_ways:
            factors = _choices(*draws[0])
        else:
            factors = [factor for draw, hand in draws for factor in _factors(adder.notation, draw, hand)]
        judged = question.judge(hands)
        key = (judged.counts, judged.happens, *sorted(factors)) if len(listed) > MOST_ADDED else hands
        if case := alike.get(key):
            alike[key] = case._replace(ways=case.ways + ways, number=case.number + 1)
        else:
            name = ", then ".join(_name(draw, hand) for draw, hand in draws)
            alike[key] = WorkedCase(name, judged, ways, times(*factors))
    cases = [
        case._replace(name=f"{case.number:,} cases like “{case.name}”", product=times(f"{case.number:,}", case.product))
        if case.number > 1
        else case
        for case in alike.values()
    ]
    if not by_ways:
        return adder.chances(cases)
    size, n = once.first.size, once.first.draws
    says = f"count all the equally likely ways to choose {n} of the {size:,}"
    return adder.ways(cases, WorkedStep(says, chain(choose(size, n), amount(once.first.total))))


def _choices(draw: GroupedDraw, hand: Items) -> list[str]:
    return [choose(draw.counts[item], k) for item, k in Counter(hand).items()]


def _factors(notation: Notation, draw: GroupedDraw, hand: Items) -> list[str]:
    """What multiplies to give the chance of a hand."""
    if not draw.put_back and (draw.ordered or len(hand) == 1):
        return [f"{count}/{size}" for count, size in steps_along(hand, draw.counts, put_back=False)]
    if not draw.put_back:
        return [over(times(*_choices(draw, hand)), choose(draw.size, len(hand)) or "1")]
    drawn, shares = Counter(hand), Counter[str]()
    for item, k in drawn.items():
        shares[notation.share(draw.source, item, draw.counts[item], draw.size)] += k
    rooms = accumulate(drawn.values(), sub, initial=len(hand))
    orders = [choose(room, k) for room, k in zip(rooms, drawn.values(), strict=False)]
    if (number := _orders(draw, hand)) <= FEW_ORDERS:
        orders = [str(number)] if number > 1 else []
    return [*orders, *(raised(share, k) for share, k in shares.items())]


def _orders(draw: GroupedDraw, hand: Items) -> int:
    """The orders that a hand stands for, if each is put back."""
    return 1 if draw.ordered else factorial(len(hand)) // prod(map(factorial, Counter(hand).values()))


def _name(draw: GroupedDraw, hand: Items) -> str:
    names = [draw.group_of[item].name for item in hand]
    if not (draw.ordered or (draw.source.is_numbered and len(names) <= MOST_NAMED)):
        names = [f"{k} × {name}" if k > 1 else name for name, k in Counter(names).items()]
    text = (", then " if draw.ordered else ", ").join(names[:MOST_NAMED])
    text += ", and so on" if len(names) > MOST_NAMED else ""
    orders = _orders(draw, hand) if draw.put_back else 1
    return text if orders == 1 else f"{text} in {f'{orders} orders' if orders <= FEW_ORDERS else 'any order'}"
