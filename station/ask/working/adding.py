"""From the cases of a question to its chance: adding up, taking from 1, and dividing by what is given."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from station.ask.number_tests import Number
from station.ask.question import ChanceQuestion
from station.ask.repeats import Judged
from station.ask.working.figures import Notation, amount, chain, over, plus, times
from station.ask.working.parts import WorkedStep

MOST_SHOWN, MOST_ADDED = 4, 8
TINY = Fraction(1, 10**6)  # A smaller chance would be lost in the rounding, if it were found by taking from 1.
SO = "so the chance is"


class WorkedCase(NamedTuple):
    """One thing that can happen. Its chance is `ways` out of those of all the cases, and `product` works that out."""

    name: str
    judged: Judged
    ways: int
    product: str = ""
    bottom: int = 0  # What the product's fractions multiply up to, if not to all the ways.
    number: int = 1  # Of cases that it stands for.


class Adder:
    """Writes the steps for a question's event in one go, or with `repeated` for what is asked about its repeats."""

    def __init__(self, question: ChanceQuestion, repeated: bool = False) -> None:
        self.notation = Notation(question)
        self.event = question.event_words if repeated else question.words(question.event)
        self.given = question.given_words if repeated or not question.repeat else ""

    def chances(self, cases: Sequence[WorkedCase], drawn: bool = False) -> list[WorkedStep]:
        """Add the chances of the cases. If they are `drawn`, a picture shows them all."""
        total, (hits, misses) = sum(case.ways for case in cases), _sides(cases)
        if not hits or not misses:
            return [self._sure(bool(hits))]
        chance = Fraction(_ways(hits), _ways(hits + misses))

        def added(some: list[WorkedCase]) -> tuple[list[WorkedStep], str]:
            shown = some if drawn else _shortened(some)
            figures = [self.notation.figure(Fraction(case.ways, total), case.bottom or total) for case in shown]
            steps = [WorkedStep(c.name, chain(c.product, f), drawn) for c, f in zip(shown, figures, strict=True)]
            figure = self.notation.figure(Fraction(_ways(some), total), _bottom(some, total))
            if len(some) > 1:
                steps.append(WorkedStep("add these up", chain(_sum_of(figures), figure)))
            return steps, figure

        if self.given:
            (first, top), (second, others) = added(hits), added(misses)
            fitting = self.notation.figure(Fraction(_ways(hits + misses), total), _bottom(hits + misses, total))
            return [
                WorkedStep(f"first, the cases where {self.given} and also {self.event}", drawn=drawn),
                *first,
                WorkedStep(f"next, the other cases where {self.given}", drawn=drawn),
                *second,
                WorkedStep(f"add up all the cases where {self.given}", chain(plus([top, others]), fitting)),
                WorkedStep(f"divide, for the share of that where {self.event}", self._divided(top, fitting, chance)),
            ]
        if chance > TINY and _is_quicker(misses, hits):
            steps, figure = added(misses)
            return [
                WorkedStep("it is quicker to find the chance of the opposite"),
                *(step._replace(drawn=False) if len(steps) == 1 else step for step in steps),
                WorkedStep("take that from 1", self.notation.result(f"1 − {figure}", chance, _bottom(misses, total))),
            ]
        (*steps, last), figure = added(hits)
        lowest = self.notation.figure(chance)
        return [*steps, WorkedStep(last.says, last.sum if lowest == figure else f"{last.sum} = {lowest}")]

    def ways(self, cases: Sequence[WorkedCase], all_ways: WorkedStep) -> list[WorkedStep]:
        """Count equally likely ways. Here a case's `product` gives its ways, and not its chance."""
        hits, misses = _sides(cases)
        if not hits or not misses:
            return [self._sure(bool(hits))]

        def added(some: list[WorkedCase]) -> list[WorkedStep]:
            shown = _shortened(some)
            steps = [WorkedStep(case.name, chain(case.product, amount(case.ways))) for case in shown]
            total = chain(plus(amount(case.ways) for case in shown), amount(_ways(some)))
            return [*steps, WorkedStep("add these up", total)] if len(some) > 1 else steps

        chance = Fraction(_ways(hits), _ways(hits + misses))
        top, others, bottom = (amount(_ways(some)) for some in (hits, misses, hits + misses))
        if self.given:
            steps = [WorkedStep(f"count the ways where {self.given} and also {self.event}"), *added(hits)]
            steps += [WorkedStep(f"count the other ways where {self.given}"), *added(misses)]
            steps.append(WorkedStep(f"all the ways where {self.given}", chain(plus([top, others]), bottom)))
        elif chance > TINY and _is_quicker(misses, hits):
            steps = [
                all_ways,
                WorkedStep("it is quicker to count the ways of the opposite"),
                *added(misses),
            ]
            return [*steps, WorkedStep(SO, self.notation.result(f"1 − {over(others, bottom)}", chance))]
        else:
            steps = [all_ways, WorkedStep(f"now count those where {self.event}"), *added(hits)]
        return [*steps, WorkedStep(SO, self._divided(top, bottom, chance))]

    def parts(
        self,
        parts: Sequence[tuple[Judged, Number]],
        write: Callable[[Number], str],
        everything: WorkedStep | None,
        found: WorkedStep | None = None,
    ) -> list[WorkedStep]:
        """Add up squares, cells or regions. They are counts if `everything` counts them all, and else chances.

        `found` is a better way to reach those of the event than adding them one by one.
        """
        fitting = [size for judged, size in parts if judged.counts and size]
        hits = [size for judged, size in parts if judged.counts and judged.happens and size]

        def added(sizes: list[Number]) -> str:
            is_worth_it = len(sizes) <= MOST_ADDED and set(sizes) != {1}
            return chain(plus(map(write, sizes)) if is_worth_it else "", write(sum(sizes)))

        if self.given and everything:
            steps = [
                WorkedStep(f"count only those where {self.given}", added(fitting)),
                WorkedStep(f"of those, count the ones where {self.event}", added(hits)),
            ]
        elif self.given:
            steps = [
                WorkedStep(f"add up the chances where {self.given}", added(fitting)),
                WorkedStep(f"take the part of that where {self.event}", added(hits)),
            ]
        elif everything:
            steps = [everything, found or WorkedStep(f"count those where {self.event}", added(hits))]
        else:
            return [found or WorkedStep(f"add up the chances where {self.event}" if hits[1:] else SO, added(hits))]
        chance = Fraction(sum(hits)) / sum(fitting)
        return [*steps, WorkedStep(SO, self._divided(write(sum(hits)), write(sum(fitting)), chance))]

    def _divided(self, top: str, bottom: str, chance: Fraction) -> str:
        return self.notation.result(over(top, bottom), chance)

    def _sure(self, happens: bool) -> WorkedStep:
        among = f"when {self.given}, " if self.given else ""
        says = f"{among}it is {'certain' if happens else 'impossible'} that {self.event}, {SO}"
        return WorkedStep(says, str(int(happens)))


def runs(tally: Iterable[tuple[Judged, int]]) -> list[tuple[Judged, Number, Number, int]]:
    """Neighbouring piles that are judged alike, joined: the verdict, the first pile, the last, and their ways."""
    ordered = sorted(tally, key=lambda each: each[0].pile)
    alike = (list(run) for _, run in groupby(ordered, lambda each: (each[0].counts, each[0].happens)))
    return [(run[0][0], run[0][0].pile, run[-1][0].pile, sum(ways for _, ways in run)) for run in alike]


def _sides(cases: Sequence[WorkedCase]) -> tuple[list[WorkedCase], list[WorkedCase]]:
    fitting = [case for case in cases if case.judged.counts and case.ways]
    return [case for case in fitting if case.judged.happens], [case for case in fitting if not case.judged.happens]


def _is_quicker(misses: list[WorkedCase], hits: list[WorkedCase]) -> bool:
    if bool(misses[0].product) != bool(hits[0].product):
        return bool(misses[0].product)
    return len(misses) < len(hits) and len(hits) > 2


def _sum_of(figures: list[str]) -> str:
    return times(str(len(figures)), figures[0]) if len(figures) > 2 and len(set(figures)) == 1 else plus(figures)


def _ways(cases: Iterable[WorkedCase]) -> int:
    return sum(case.ways for case in cases)


def _bottom(cases: Iterable[WorkedCase], total: int) -> int:
    """The bottom that their fractions share, or 0."""
    bottoms = {case.bottom or total for case in cases}
    return bottoms.pop() if len(bottoms) == 1 else 0


def _shortened(cases: list[WorkedCase]) -> list[WorkedCase]:
    """If there are many, the first few and then one that stands for the rest."""
    if len(cases) <= MOST_SHOWN:
        return cases
    shown, rest = cases[: MOST_SHOWN - 1], cases[MOST_SHOWN - 1 :]
    name = f"the other {sum(case.number for case in rest):,} cases together"
    return [*shown, WorkedCase(name, rest[0].judged, _ways(rest))]
