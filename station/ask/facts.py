"""Filling in a two-way table or a Venn diagram from whichever of its figures are given.

Each figure is an equation about the regions. They are solved one at a time, so a clash is put down to its own cell.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from station.ask.answers import AnswerError, read_answer
from station.ask.given_chances import written_like
from station.ask.number_tests import plainly
from station.errors import StationError, quote

LARGEST_COUNT = 10**9
Regions = frozenset[str]
Sum = dict[str, Fraction]  # So many times each region. Under "" is a plain number.


class Fact(NamedTuple):
    """The count or the share of some regions. A share is of everything, unless it is `among` some."""

    name: str
    regions: Regions
    typed: str
    among: Regions | None = None

    @property
    def value(self) -> Fraction:
        with suppress(AnswerError):
            if (number := read_answer(self.typed, "number").value).denominator == 1 and 0 <= number <= LARGEST_COUNT:
                return number
        try:
            return read_answer(self.typed).value
        except AnswerError:
            raise StationError(
                f"{quote(self.name)} is {quote(self.typed)}. Write a count such as 12, or a share such as 30% or 0.3."
            ) from None

    @property
    def is_share(self) -> bool:
        return self.among is not None or "%" in self.typed or self.value.denominator > 1


def is_counted(facts: Sequence[Fact]) -> bool:
    """Are these so many things, and not just shares? Among shares, a 1 is the whole."""
    try:
        return any(fact.value > 1 for fact in facts) or not any(fact.is_share for fact in facts)
    except StationError:
        return False


def fill_in(regions: Sequence[str], facts: Sequence[Fact], independent: Sequence[Regions] = ()) -> dict[str, Fraction]:
    """Each region's count, or its share if no count is given. A StationError names the figure that does not fit."""
    counted, everything, known = is_counted(facts), frozenset(regions), _Equations()
    like = next((fact.typed for fact in facts if fact.is_share), "")

    def shown(value: Fraction) -> str:
        return plainly(value) if counted else written_like(value, like)

    if not counted:
        known.add(_sum_of(everything, less=Fraction(1)))
    for fact in sorted(facts, key=lambda fact: (fact.among is not None, counted and fact.is_share)):
        whole = (fact.among or everything) if fact.is_share else None
        if fact.among and fact.value > 1:
            raise StationError(f"{quote(fact.name)} is a share, such as 30% or 0.3.")
        if not known.take(fact.regions, fact.value, whole):
            found = known.share(fact.regions, whole) if whole else known.value(_sum_of(fact.regions))
            said = "" if found is None else written_like(found, fact.typed) if whole else shown(found)
            cause = f"the other figures make it {said}" if said else "that does not fit the other figures"
            raise StationError(f"{quote(fact.name)} is {fact.typed.strip()}, but {cause}. Change one of them.")
    _take_independence(known, independent, everything)
    values = {region: known.value(_sum_of([region])) for region in regions}
    for region, value in values.items():
        if value is not None and (value < 0 or (counted and value.denominator > 1)):
            fault = "which is below 0" if value < 0 else "which is not a whole number"
            raise StationError(f"These figures make {quote(region)} {shown(value)}, {fault}. Change one of them.")
    if unknown := [region for region, value in values.items() if value is None]:
        raise StationError(f"There is not enough to work out {quote(unknown[0])}. Give it, or another figure.")
    for fact in facts:
        if fact.among and not any(values[region] for region in fact.among):
            raise StationError(f"{quote(fact.name)} does not fit the other figures. Change one of them.")
    return {region: value or Fraction(0) for region, value in values.items()}


def _take_independence(known: "_Equations", circles: Sequence[Regions], everything: Regions) -> None:
    """A circle takes the same share of any other, and of any overlap of others, as it does of the whole."""
    for _ in circles:  # What one round finds may give the next round another circle's share.
        for circle in circles:
            if (share := known.share(circle, everything)) is None:
                continue
            others = [each for each in circles if each != circle]
            for within in [*others, *(one & two for one, two in combinations(others, 2))]:
                if not known.take(circle & within, share, within):
                    raise StationError("With these figures they are not independent. Untick that, or change a figure.")


def _sum_of(regions: Collection[str], less: Fraction = Fraction(0)) -> Sum:
    return dict.fromkeys(sorted(regions), Fraction(1)) | {"": -less}


def _plus(one: Mapping[str, Fraction], times: Fraction, other: Mapping[str, Fraction]) -> Sum:
    added = {key: one.get(key, Fraction(0)) + times * other.get(key, 0) for key in {**one, **other}}
    return {key: number for key, number in added.items() if number}


class _Equations:
    """Sums that come to 0. Each is kept under a region of its own, which no later one mentions."""

    def __init__(self) -> None:
        self._sums: dict[str, Sum] = {}

    def take(self, regions: Regions, value: Fraction, of: Regions | None) -> bool:
        """Learn a count, or a share `of` some regions. False if it cannot be so."""
        if not value:  # Nothing is below 0, so each of them is empty.
            return all(self.add(_sum_of([region])) for region in sorted(regions))
        return self.add(_plus(_sum_of(regions), -value, _sum_of(of)) if of else _sum_of(regions, less=value))

    def add(self, nothing: Sum) -> bool:
        left = self._reduced(nothing)
        if region := next(filter(None, left), None):
            self._sums[region] = _plus({}, 1 / left[region], left)
        return bool(region) or not left

    def value(self, wanted: Sum) -> Fraction | None:
        left = self._reduced(wanted)
        return None if any(left) else left.get("", Fraction(0))

    def share(self, regions: Regions, of: Regions) -> Fraction | None:
        """It may be known before either count is."""
        part, whole = self._reduced(_sum_of(regions)), self._reduced(_sum_of(of))
        if not whole:
            return None
        key = next(iter(whole))
        share = part.get(key, 0) / whole[key]
        return None if _plus(part, -share, whole) else share

    def _reduced(self, wanted: Sum) -> Sum:
        left = {key: number for key, number in wanted.items() if number}
        for region, nothing in self._sums.items():
            if region in left:
                left = _plus(left, -left[region], nothing)
        return left
