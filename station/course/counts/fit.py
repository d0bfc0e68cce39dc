"""Do real counts fit a claim about the shares? Pearson's chi-square test, and the same by simulation.

>>> from station.course.counts import WICKLIN
>>> test = fit(WICKLIN, "mms-2008")
>>> round(test.statistic, 3), test.df, round(test.p_value, 3)
(17.353, 5, 0.004)
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from operator import index
from random import Random
from typing import Any

from station.chance.curves import chi_square_beyond
from station.chance.distribution import Distribution
from station.chance.estimates import Estimate, wilson
from station.chance.exact_numbers import whole_number
from station.chance.items import Bag, as_written, item_name, nouns
from station.chance.scoops import scoops
from station.core.bags import read_bag
from station.core.frozen import FrozenMap
from station.course.counts import Counts, CountsError
from station.course.counts.likeness import FACTORIES
from station.errors import StationError, VariantError, quote, suggest
from station.words import listing, percent

__all__ = ["Fit", "fit"]

EQUAL = "equal"
CLAIMS = (EQUAL, *FACTORIES)
MEASURES = ("chi-square", "gap")  # The gap is how far each count is from its expected value, added up.
SURPRISING = 0.05
SMALL = 5  # Expected counts under this make the chi-square curve unreliable.


class OtherBrandError(CountsError):
    """A colour was counted that the claim does not have."""


@dataclass(frozen=True, repr=False)
class Fit:
    """Counts beside what a claim expects of them."""

    claim: str
    observed: Mapping[Any, int]
    shares: Distribution

    @property
    def total(self) -> int:
        return sum(self.observed.values())

    @property
    def expected(self) -> dict[Any, Fraction]:
        return {colour: self.total * self.shares[colour] for colour in self.observed}

    @property
    def statistic(self) -> float:
        return self.score()

    @property
    def df(self) -> int:
        return len(self.observed) - 1

    @property
    def p_value(self) -> float:
        """From the chi-square curve: the chance of a statistic this large if the claim is true."""
        return chi_square_beyond(self.statistic, self.df)

    @property
    def warnings(self) -> list[str]:
        words = nouns(self.observed)
        small = [item_name(item) for item, count in self.expected.items() if count < SMALL]
        absent = [item_name(item) for item, count in self.observed.items() if not count]
        few = (
            f"Fewer than {SMALL} are expected of {listing(small)}, so the chi-square p-value is rough. "
            f"Trust the simulation, or count more {words.many}."
        )
        none = f"No {listing(absent, 'or')} was counted, though the claim expects some. Does this {words.one} have any?"
        return [warning for warning, colours in ((few, small), (none, absent)) if colours]

    def score(self, measure: str = "chi-square") -> float:
        """How far the counts are from the claim: "chi-square", or the total "gap" in candies."""
        return float(sum(map(_term(measure), self.observed.values(), self.expected.values())))

    def simulate(self, bags: int = 10_000, seed: int | None = 0, measure: str = "chi-square") -> list[float]:
        """The scores of so many bags of the same size, filled at random as the claim says."""
        if whole_number(bags) is None or not 1 <= bags <= 1_000_000:
            raise StationError(f"The number of bags is a whole number from 1 to 1,000,000, not {quote(bags)}.")
        return list(islice(self.random_scores(seed, measure), int(bags)))

    def random_scores(self, seed: int | None, measure: str) -> Iterator[float]:
        """The same, for as long as more are asked for."""
        term, due = _term(measure), [float(count) for count in self.expected.values()]
        shares, rng = [self.shares[colour] for colour in self.observed], Random(None if seed is None else index(seed))
        return (sum(map(term, bag, due)) for bag in scoops(self.total, shares, rng))

    def as_far(self, scores: list[float], measure: str = "chi-square") -> Estimate:
        """The simulated p-value. If the claim is true the real bag is one more of its bags, so this is never 0."""
        strays, bags = self.strays(scores, measure), len(scores)
        return replace(wilson(strays, bags), value=(strays + 1) / (bags + 1))

    def strays(self, scores: list[float], measure: str = "chi-square") -> int:
        """How many simulated scores are at least as large as the real one."""
        ours = self.score(measure) * (1 - 1e-9)  # A tie must not be lost to rounding.
        return sum(score >= ours for score in scores)

    def verdict(self, as_far: Estimate) -> str:
        """What the simulation says, in words."""
        if as_far.high < SURPRISING:
            return "Luck alone rarely makes a gap this big. So these counts are evidence against the claim."
        if as_far.low > SURPRISING:
            return "Luck alone often makes a gap this big. So these counts fit the claim. That does not prove it true."
        return f"Too close to call. Luck may make a gap this big more than {SURPRISING:.0%} of the time, or less."

    @property
    def chi_square_text(self) -> str:
        if self.p_value >= 1e-4:
            p = f"p = {self.p_value:.3g}"
        else:
            p = "p < 0.0001" if self.p_value >= 1e-5 else "p < 0.00001"
        return f"χ² = {self.statistic:.3f}, df = {self.df}, {p}"

    def __repr__(self) -> str:
        kind = nouns(self.observed).kind
        width = max(map(len, [kind, *map(item_name, self.observed)]))
        lines = [
            f"{item_name(item):<{width}} {self.observed[item]:>9,} {float(due):>11,.1f} {percent(self.shares[item]):>7}"
            for item, due in self.expected.items()
        ]
        top = f"{kind:<{width}} {'counted':>9} {'expected':>11} {'claim':>7}"
        warnings = (f"Warning: {warning}" for warning in self.warnings)
        return "\n".join([f"Against: {self.claim}", top, *lines, self.chi_square_text, *warnings])


def fit(counts: Any, against: Any = EQUAL) -> Fit:
    """Test `Counts`, or any items listed or counted, against "equal" shares, any bag or a distribution."""
    seen = Bag.unchecked(counts.colours) if isinstance(counts, Counts) else read_bag(counts)
    observed = dict(seen.bag)
    if isinstance(against, str) and against.strip().lower() == EQUAL:
        claim, shares = "Equal shares", Distribution(list(observed))
    else:
        try:
            claimed = read_bag(against)
        except VariantError:
            if not isinstance(against, str) or "." in against:
                raise
            raise CountsError(f"There is no claim called {quote(against)}. {suggest(against, CLAIMS)}") from None
        claim = getattr(claimed, "name", "") or "The given bag"
        spelt = {as_written(claimed, item): item for item in observed}  # "Red" was counted, and "red" is claimed.
        shares = Distribution({spelt.get(item, item): count for item, count in claimed.bag.items()})
    words, possible = nouns(observed), set(shares)
    if strange := [item_name(item) for item, count in observed.items() if count and item not in possible]:
        raise OtherBrandError(
            f"{quote(claim)} has no {listing(strange, 'or')}, but some were counted, "
            f"so this is another kind of {words.one}."
        )
    if len(shares) < 2:
        kind = words.kind
        raise CountsError(f"There is only one {kind}, and a test needs two {kind}s or more. Count each, even if 0.")
    items = [item for item in {**observed, **shares} if item in possible]
    return Fit(claim, FrozenMap({item: observed.get(item, 0) for item in items}), shares)


def _term(measure: str) -> Callable[[int, Any], Any]:
    """What one colour adds to a score, from its count and its expected count."""
    if measure not in MEASURES:
        raise StationError(f"There is no measure {quote(measure)}. {suggest(measure, MEASURES)}")
    return (lambda count, due: abs(count - due)) if measure == "gap" else lambda count, due: (count - due) ** 2 / due


def numpy_scores(test: Fit, seed: int, measure: str) -> Iterator[float]:
    """`Fit.random_scores` for saved work whose seed is one of NumPy's."""
    import numpy

    rng, due = numpy.random.default_rng(seed), numpy.array([float(count) for count in test.expected.values()])
    while True:
        gaps = rng.multinomial(test.total, due / test.total, size=1000) - due
        yield from (abs(gaps) if measure == "gap" else gaps**2 / due).sum(axis=1).tolist()
