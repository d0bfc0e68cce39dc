"""From the chance in one go to many goes: binomial terms, and waits with and without putting back."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from station.ask.repeats import Judged
from station.ask.solving import Solution
from station.ask.working.adding import Adder, WorkedCase, runs
from station.ask.working.figures import ABOUT, Notation, chain, choose, falling, over, plus, raised, times
from station.ask.working.parts import WorkedStep
from station.words import how_many

FINE = 9  # Digits in a rounded chance that is to be raised to a power.


class BinomialTerms:
    """The chance of a `hit` and of a `miss`, written, and the steps that find the second."""

    def __init__(self, notation: Notation, chance: Fraction, written: str = "") -> None:
        self.hit = written or notation.figure(chance, digits=FINE)
        self.miss = notation.figure(1 - chance, int(self.hit.partition("/")[2] or 0), FINE)
        self.missing = [WorkedStep("the chance of not getting that is", chain(f"1 − {self.hit}", self.miss))]
        if ABOUT in self.hit + self.miss:  # Rounding would lose the smaller of the two.
            self.missing = []
            self.miss = f"(1 − {self.hit})" if chance < 0.5 else self.miss

    def term(self, n: int, k: int) -> str:
        return times(choose(n, k), raised(self.hit, k), raised(self.miss, n - k))

    def cases(self, n: int, tally: Counter[Judged], name: Callable[[int], str]) -> list[WorkedCase]:
        piles = sorted((int(judged.pile), judged, ways) for judged, ways in tally.items())
        return [WorkedCase(name(k) if k else f"none of the {n:,}", j, ways, self.term(n, k)) for k, j, ways in piles]


def repeated_chance(solution: Solution) -> list[WorkedStep]:
    question, repeat, chance = solution.question, solution.question.repeat, solution.chance_once
    assert repeat and chance is not None
    adder = Adder(question, repeated=True)
    terms = BinomialTerms(adder.notation, chance)
    if not repeat.until:
        cases = terms.cases(
            repeat.times, solution.tally, lambda k: f"exactly {how_many(k, 'time')} in {repeat.times:,}"
        )
        return [*terms.missing, *adder.chances(cases)]
    if repeat.keep_out:
        note = WorkedStep("nothing goes back, so there is one fewer to draw from each time")
        return [note, *adder.chances(_waits(solution, list(solution.tally.items())))]
    # Past some number the verdicts go round in a cycle, and each pile of the last cycle stands for a whole series.
    piles = sorted(solution.tally.items(), key=lambda each: each[0].pile)
    total = solution.tally.total()
    series: list[tuple[Judged, int]] = []
    while piles and Fraction(piles[-1][1], total) != (1 - chance) ** (int(piles[-1][0].pile) - 1) * chance:
        series.insert(0, piles.pop())
    if len({(judged.counts, judged.happens) for judged, _ in series}) <= 1:
        return [*terms.missing, *adder.chances(_waits(solution, piles + series))]
    cycle, cases = len(series), _waits(solution, piles, has_last=False)
    ratio = raised(terms.miss, cycle)
    for judged, ways in series:
        n = int(judged.pile)
        name = f"it takes {n}, {n + cycle}, {n + 2 * cycle}, … tries"
        cases.append(WorkedCase(name, judged, ways, over(exactly(solution, n), f"1 − {ratio}")))
    n = int(next((judged for judged, _ in series if judged.counts and judged.happens), series[0][0]).pile)
    endless = plus([*(exactly(solution, n + cycle * k) for k in range(3)), "…"])
    summed = over(exactly(solution, n), f"1 − {ratio}")
    note = WorkedStep(f"waits that are {cycle} tries apart make a geometric series", chain(endless, summed))
    return [*terms.missing, note, *adder.chances(cases)]


def exactly(solution: Solution, tries: int) -> str:
    """The chance that a wait takes so many tries: all misses, and then a hit."""
    if solution.is_endless:
        return times(_misses(solution, tries - 1), _terms(solution).hit)
    hits, size = stock_of(solution)
    return times(_misses(solution, tries - 1), f"{hits}/{size - tries + 1}")


def _waits(solution: Solution, piles: list[tuple[Judged, int]], has_last: bool = True) -> list[WorkedCase]:
    """A case for each run of waits. If the piles have the last of all, its run needs only the misses before it."""
    cases, found = [], runs(piles)
    for place, (judged, low, high, ways) in enumerate(found, start=1):
        before = _misses(solution, int(low) - 1) or "1"
        if has_last and place == len(found):
            name, product = f"it does not happen in the first {'try' if low == 2 else f'{low - 1:,} tries'}", before
        elif low == high:
            name, product = f"it first happens on try {low:,}", exactly(solution, int(low))
        else:
            name, product = f"it takes {low:,} to {high:,} tries", f"{before} − {_misses(solution, int(high))}"
        if low == 1 < high and len(found) == 2 and has_last:  # Taking all misses from 1 explains this better.
            product = ""
        cases.append(WorkedCase(name, judged, ways, product, bottom=1))
    return cases


def _misses(solution: Solution, tries: int) -> str:
    if solution.is_endless:
        return raised(_terms(solution).miss, tries)
    hits, size = stock_of(solution)
    return falling(range(size - hits, size - hits - tries, -1), range(size, size - tries, -1))


def _terms(solution: Solution) -> BinomialTerms:
    return BinomialTerms(Notation(solution.question), solution.chance_once or Fraction(0))


def stock_of(solution: Solution) -> tuple[int, int]:
    """In a wait with nothing put back: how many things would end it, and how many there are."""
    size = solution.question.stages[0].source.size
    return int((solution.chance_once or 0) * size), size
