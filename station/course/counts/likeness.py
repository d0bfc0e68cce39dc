"""Were these numbers worked out from other counts? Totals, averages, expected values, shares and gaps all show it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import sub
from statistics import median
from typing import NamedTuple

from station.core.bags import read_bag

FACTORIES = ("mms-2008", "mms-cleveland", "mms-hackettstown")
LARGE_SUM = 30  # A smaller bag can be the sum of two others by chance.


class ColourNumbers(NamedTuple):
    """One number for each colour."""

    values: Sequence[float]
    slack: float = 0.5  # How far rounding may have moved each.

    def near(self, others: Sequence[float]) -> bool:
        return all(abs(a - b) <= self.slack + 1e-6 for a, b in zip(self.values, others, strict=True))


class Likeness(NamedTuple):
    kind: str  # As `words.hint` names them, or "same total".
    what: str  # It follows "Row 5 is".
    proof: bool = False  # Counting a real bag would hardly ever give such numbers.


MEAN = Likeness("mean", "the mean of the others")
SAME_TOTAL = Likeness("same total", "as large as the rest together, as expected values would be")


def sum_of(total: float) -> Likeness:
    return Likeness("total", "the sum of others", total >= LARGE_SUM)


def is_rough_sum(numbers: ColourNumbers, bags: Sequence[ColourNumbers]) -> bool:
    """Is this the sum of the first few bags, or of all but one, give or take a tenth or a slip in one colour?"""
    total = sum(numbers.values)
    running = list(zip(*map(accumulate, zip(*(bag.values for bag in bags), strict=True)), strict=True))
    all_but_one = [tuple(map(sub, running[-1], bag.values)) for bag in bags if len(bags) > 2]
    for sums in [*running[1:], *all_but_one] if total >= LARGE_SUM else ():
        pairs = list(zip(numbers.values, sums, strict=True))
        agreeing = [a for a, b in pairs if a == b]
        if 10 * sum(abs(a - b) for a, b in pairs) <= total:
            return True
        if len(agreeing) == len(pairs) - 1 and sum(map(bool, agreeing)) > 1:
            return True
    return False


def is_round(numbers: ColourNumbers) -> bool:
    return sum(map(bool, numbers.values)) > 2 and not any(value % 5 for value in numbers.values)


class Bags:
    """Some bags' counts, and what people work out from them. `beside` are other lines, such as expected values."""

    def __init__(
        self, colours: Sequence[str], bags: Sequence[ColourNumbers], beside: Sequence[ColourNumbers] = ()
    ) -> None:
        self.colours, self.bags, self.beside = colours, bags, beside
        self.columns = list(zip(*(bag.values for bag in bags), strict=True))
        self.sums = [sum(column) for column in self.columns]
        self.total = sum(self.sums)

    def likeness(self, numbers: ColourNumbers) -> Likeness | None:
        if not self.total or sum(map(bool, numbers.values)) < 2:
            return None
        if found := next((likeness for likeness, values in self._worked_out() if numbers.near(values)), None):
            return found
        total = sum(numbers.values)
        if min(numbers.values) < 0 and abs(total) <= numbers.slack * len(self.colours):
            return Likeness("derived", "the gaps from expected values", True)
        if abs(total - self.total) < 0.1 and not numbers.near(self.sums):
            return SAME_TOTAL
        if total == 100 and all(abs(sum(bag.values) - 100) > 10 for bag in self.bags):
            return Likeness("share", "100 in all, as percentages would be")
        return None

    def _worked_out(self) -> Iterator[tuple[Likeness, Sequence[float]]]:
        bags, several = len(self.bags), len(self.colours) > 2
        if bags > 1:
            yield sum_of(self.total), self.sums
            yield MEAN, [total / bags for total in self.sums]
        sizes = [self.total, self.total / bags] if len(self.colours) > 3 else [self.total]
        claimed = [[size * share for share in shares] for shares in claims(tuple(self.colours)) for size in sizes]
        for values in claimed:
            yield Likeness("expected", "the same as a claim's expected counts"), values
        for whole in (1, 100, 360):
            if abs(self.total - whole) > 10 or whole == 1:  # Or else a second bag could be much the same.
                shares = [whole * total / self.total for total in self.sums]
                yield Likeness("share", "the others' shares", several), shares
        if bags > 2 and several:
            for name, work_out in (("median", median), ("least", min), ("most", max), ("range", _range)):
                yield Likeness("derived", f"the {name} of the others"), [work_out(column) for column in self.columns]
        if several:
            yield Likeness("derived", "a running total", True), list(accumulate(self.sums))
        for expected in [*(other.values for other in self.beside), claimed[0]]:
            if several and min(expected) > 0 and abs(sum(expected) - self.total) <= len(expected) / 2:
                gaps = [abs(count - due) for count, due in zip(self.sums, expected, strict=True)]
                terms = [gap**2 / due for gap, due in zip(gaps, expected, strict=True)]
                proof = bags == 1 and expected is not claimed[0] and self.total >= LARGE_SUM
                for values in (gaps, [gap**2 for gap in gaps], terms):
                    yield Likeness("derived", "worked out from the gaps", proof), values


@cache
def claims(colours: tuple[str, ...]) -> list[list[float]]:
    """Equal shares, then those of each factory that makes just these colours."""
    made = [bag for name in FACTORIES if set(bag := read_bag(name).bag) == set(colours)]
    bags = [dict.fromkeys(colours, 1), *made]
    return [[bag[colour] / sum(bag.values()) for colour in colours] for bag in bags]


def _range(column: Sequence[float]) -> float:
    return max(column) - min(column)
