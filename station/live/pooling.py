"""The class's figures for the projector. Nothing here holds a name."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from station.chance.estimates import Estimate, tally_estimate, wilson
from station.chance.items import item_name
from station.course.catalogue import ListedLesson
from station.course.counts import Counts, read_counts
from station.course.counts.fit import Fit, fit
from station.course.marking import Standing
from station.course.mystery import unseal
from station.course.pooled import NO, TALLY, YES, Pooled, number_in
from station.errors import StationError
from station.live.progress import slip_kind

MYSTERY, COUNTS = "mystery", "counts"  # The names under which lessons keep those views.
INTERVALS = "ladder"  # As class files spell it. Releasing this answer also lets students open the mystery bag.
LONGEST_COUNTS = 2_000
BAGS = 1_000  # Simulated, for a verdict.


class Pool(NamedTuple):
    """Each student's own figure, and the pooled one as each is added. Counts are added, and never rates."""

    own: list[Estimate]
    so_far: list[Estimate]


def pool(figure: Pooled, standings: Sequence[Standing]) -> Pool:
    found, together = Pool([], []), Counter[float]()
    for each in _with_runs_of_their_own(figure.view, standings):
        own = Counter[float]()
        for result, count in each.tallies(figure.view).get(figure.tally, {}).items():
            if (value := figure.read(result)) is not None:
                own[value] += count
        if own:
            together += own
            for estimates, tally in zip(found, (own, together), strict=True):
                estimates.append(wilson(tally[True], tally.total()) if figure.is_rate else tally_estimate(tally))
    return found


def _with_runs_of_their_own(view: str, standings: Sequence[Standing]) -> list[Standing]:
    """Copies of one piece of work share a simulation's seed, and so its runs. The copy with the most runs counts."""
    longest: dict[int | str, tuple[int, Standing]] = {}
    for place, each in enumerate(standings):
        match each.work.kept.get(view):
            case [int(seed), int(runs)]:
                if seed not in longest or runs > longest[seed][0]:
                    longest[seed] = runs, each
            case _:
                longest[f"student {place}"] = 0, each
    return [each for _, each in longest.values()]


def figures(lesson: ListedLesson, standings: Sequence[Standing]) -> list[Pooled]:
    """Those that the plan lists. If it lists none, those of the simulations that most students have run."""
    if lesson.pooled:
        return lesson.pooled
    seen: Counter[tuple[str, str, bool]] = Counter()
    for each in standings:
        views = [name.removesuffix(TALLY) for name in each.work.kept if name.endswith(TALLY)]
        for view in filter(lesson.step_with, set(views) - {MYSTERY}):
            seen.update((view, name, set(tally) <= {YES, NO}) for name, tally in each.tallies(view).items() if tally)
    usual = sorted(found for found, students in seen.items() if 2 * students > max(seen.values()))
    return [Pooled(view, name) if rate else Pooled(view, name, read=number_in) for view, name, rate in usual]


class ClassIntervals(NamedTuple):
    colour: str
    truth: Fraction
    own: list[Estimate]
    together: Estimate
    left_out: int  # Students who drew from another bag.

    @property
    def caught(self) -> int:
        return sum(float(self.truth) in each for each in self.own)


def intervals(standings: Sequence[Standing]) -> ClassIntervals | None:
    """The students' intervals for one colour of the mystery bag that most of them have."""
    drawn = [(code, tally) for each in standings for code, tally in list(each.tallies(MYSTERY).items())[:1] if tally]
    for code, _ in Counter(code for code, _ in drawn).most_common():
        with suppress(StationError):
            bag = Counter({item_name(item): count for item, count in unseal(code).items()})
            tallies = [tally for other, tally in drawn if other == code]
            colour = "blue" if "blue" in bag else max(bag, key=bag.__getitem__)
            *own, together = (wilson(each[colour], each.total()) for each in (*tallies, sum(tallies, Counter())))
            return ClassIntervals(colour, Fraction(bag[colour], bag.total()), own, together, len(drawn) - len(own))
    return None


class ClassBag(NamedTuple):
    groups: list[Counter[str]]
    counts: Counts


def bag(standings: Sequence[Standing]) -> ClassBag | None:
    """The counts that students have entered. The very same counts are one group's, however many typed them."""
    groups = [Counter(dict(each)) for each in dict.fromkeys(map(counts_of, standings)) if each]
    return ClassBag(groups, Counts(dict(sum(groups, Counter())))) if groups else None


def counts_of(standing: Standing) -> tuple[tuple[str, int], ...]:
    text = standing.work.kept.get(COUNTS)
    return _counts_in(text) if isinstance(text, str) and 0 < len(text) <= LONGEST_COUNTS else ()


@lru_cache(1024)
def _counts_in(text: str) -> tuple[tuple[str, int], ...]:
    try:
        return tuple(sorted((colour, count) for colour, count in read_counts(text).colours.items() if count))
    except StationError:
        return ()


class BagTest(NamedTuple):
    fit: Fit
    strays: int  # Of `BAGS`, those whose total gap is as large.
    verdict: str


@lru_cache(16)
def judge_bag(counts: tuple[tuple[str, int], ...], claim: str) -> BagTest:
    """The lesson's own test: the total gap, against those of bags filled as the claim says."""
    test = fit(Counts(dict(counts)), claim)
    gaps = test.simulate(BAGS, measure="gap")
    return BagTest(test, test.strays(gaps, "gap"), test.verdict(test.as_far(gaps, "gap")))


class CommonSlip(NamedTuple):
    number: int
    question: str
    wrong: str
    why: str
    key: str
    students: int
    tried: int  # How many have tried that question.
    is_telling: bool  # Would it give the answer away to rule this one out?


def commonest_slip(standings: Sequence[Standing]) -> CommonSlip | None:
    """With numbers of their own, students make one slip in many versions. It shows in the first student's."""
    made: dict[tuple[int, str], list[tuple[Standing, str]]] = {}
    for each in standings:
        for number, why in each.slips:
            made.setdefault((number, slip_kind(why)), []).append((each, why))
    if not made:
        return None
    (number, _), makers = max(made.items(), key=lambda item: len(item[1]))
    first, why = makers[0]
    question = first.plan.questions(first.marked.code)[number - 1]
    tried = sum(each.marked.feedback[number - 1].tries > 0 for each in standings)
    wrong = next(question.said(slip.value) for slip in question.slips if slip.why == why)
    return CommonSlip(number, question.text, wrong, why, question.key, len(makers), tried, question.sort != "number")
