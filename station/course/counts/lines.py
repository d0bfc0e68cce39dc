"""Which rows or columns of numbers are bags of candy?

There are two witnesses: a line's numbers, and its name. A line is left out when they agree, or when one of them
leaves no room for chance. When one only raises a doubt, the person is asked.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from station.course.counts.grid import Row
from station.course.counts.likeness import (
    MEAN,
    SAME_TOTAL,
    Bags,
    ColourNumbers,
    Likeness,
    is_rough_sum,
    is_round,
    sum_of,
)
from station.course.counts.words import DISOWNED, Hint, hint, names_counts, words

TOTALS = "totals"
EDGE = 8  # So many lines at the end may be a summary.
PAIRS = {("min", "max"): ("derived", "derived"), ("o", "e"): ("", "expected")}  # Either alone may be somebody's name.


@dataclass(eq=False)
class Line:
    """A row, a column or a named group of rows, which may be one bag's counts."""

    key: str  # Its row number or column letter.
    place: str
    cells: list[tuple[str, Row, int]]  # Each with its colour.
    names: Sequence[str] = ()
    remarks: Sequence[str] = ()
    numbers: ColourNumbers | None = None  # None if a cell holds no number.
    whole: bool = True  # Every cell is a count.
    measured: bool = False  # Most cells have fractions that no broken candy would give.
    counter: bool = False  # Its name is under a heading such as "Name" or "Group".
    counts: Counter[str] = field(default_factory=Counter)  # Once it is known to be a bag.
    # What `judge` finds:
    hint: Hint = field(default_factory=Hint)
    serial: bool = False  # It is one of "Bag 1", "Bag 2" and so on.
    likeness: Likeness | None = None
    doubt: str = ""  # Why the person must choose.
    aside: str = ""  # Why it is no bag.

    @property
    def unexpected(self) -> bool:
        """Was it left out although its name and its numbers would both let it pass for a bag, at a glance?"""
        if not self.aside or self.hint.sure or (self.hint.kind and self.likeness):
            return False
        return self.whole or not (self.likeness or self.doubt or self.hint.kind)


def judge(lines: Sequence[Line], colours: Sequence[str]) -> None:
    """Give each line that is no bag its `aside`, and each that may be none its `doubt`."""
    _read_names(lines)
    _find_sums(lines)
    _doubt_tallies(lines)
    plain = [line for line in lines if line.whole and not (line.hint.kind or line.likeness or line.doubt or line.aside)]
    numbered = [line for line in lines if line.numbers and not line.likeness]
    odd = [line for line in numbered if line.hint.kind or line.aside or not line.whole]
    plain = _without_summary([line for line in plain if line.numbers and any(line.numbers.values)], odd, colours)
    _doubt_unlike(plain)
    _doubt_outsiders(plain)
    _doubt_rough_sum(plain)
    _doubt_guesses(plain)
    bags = Bags(colours, _numbers(plain), _numbers(odd[:EDGE]))
    for line in odd[: 10 * EDGE]:
        line.likeness = line.numbers and bags.likeness(line.numbers)
        if line.hint == ("mean", True) and line.numbers and len(plain) == 1 and line.numbers.near(bags.sums):
            line.likeness = MEAN
    _find_pairs(lines, colours)
    for line in lines:
        _decide(line, alone=not plain)
    _doubt_stragglers(lines)


def _numbers(lines: Sequence[Line]) -> list[ColourNumbers]:
    return [line.numbers for line in lines if line.numbers]


def _read_names(lines: Sequence[Line]) -> None:
    called = [words(" ".join(line.names)) for line in lines]
    for (before, first), (line, second) in pairwise(zip(lines, called, strict=True)):
        if first and second and first[:-1] == second[:-1] and _follows(first[-1], second[-1]):
            before.serial = line.serial = True
    for line in lines:
        hints = [*map(hint, line.names), *(Hint(found.kind) for found in map(hint, line.remarks) if found.sure)]
        line.hint = max(hints, key=lambda found: (found.sure, bool(found.kind)), default=Hint())
        if lines[1:] and (marks := [w for text in (*line.names, *line.remarks) for w in words(text) if w in DISOWNED]):
            line.doubt = f'it is marked "{marks[0]}"'
    for names, kinds in PAIRS.items():
        if all((name,) in called for name in names):
            for name, kind in zip(names, kinds, strict=True):
                if not (line := lines[called.index((name,))]).serial:
                    line.hint = Hint(kind, bool(kind))
    if not any(line.whole and not line.hint.kind for line in lines):  # Then "Total" is all there is to count.
        for line in lines:
            if line.hint.kind == "total" or (not line.hint.sure and (line.serial or len(lines) == 1)):
                line.hint = Hint()


def _follows(first: str, second: str) -> bool:
    if first.isdecimal() and second.isdecimal():
        return int(second) == int(first) + 1
    return len(first) == len(second) == 1 and ord(second) == ord(first) + 1


def _find_sums(lines: Sequence[Line]) -> None:
    """Totals and subtotals: lines that add up all the bags so far, or those since the last total."""
    since: list[float] = []
    so_far: list[float] = []
    recent = bags = 0
    for line in lines:
        if not (line.whole and line.numbers) or line.hint.kind not in ("", "total") or line.aside:
            continue
        values, named = list(line.numbers.values), line.hint.kind == "total"
        fewest = 1 if named else 2
        if sum(map(bool, values)) >= fewest and any(
            values == sums and count >= fewest for sums, count in ((since, recent), (so_far, bags))
        ):
            line.likeness = sum_of(sum(values))
        if line.likeness or line.hint.sure:
            since, recent = [], 0
        else:
            since, so_far, recent, bags = _added(since, values), _added(so_far, values), recent + 1, bags + 1


def _added(sums: list[float], values: list[float]) -> list[float]:
    return [a + b for a, b in zip(sums, values, strict=True)] if sums else values


def _without_summary(plain: list[Line], odd: list[Line], colours: Sequence[str]) -> list[Line]:
    """The lines that remain when those at either end that were worked out from the rest have their likeness."""

    def summary(lines: list[Line], rest: list[Line]) -> list[Likeness]:
        bags, found = Bags(colours, _numbers(rest), _numbers([*lines, *odd[:EDGE]])), []
        for line in lines:
            likeness = line.numbers and bags.likeness(line.numbers)
            if not likeness or (line.serial and likeness.kind != "total"):
                return []
            if likeness is SAME_TOTAL and len(rest) == 1 and (line.counter or not any(line.names)):
                return []
            if likeness is MEAN and lines[0] is plain[0] and len(rest) < 3:
                return []  # One of three bags often lies between the other two.
            found.append(likeness)
        return found if found.count(SAME_TOTAL) < 2 else []  # Then everybody took as many candies.

    ends = [(plain[start:], plain[:start]) for start in range(max(1, len(plain) - EDGE), len(plain))]
    matches = [
        (lines, rest, found) for lines, rest in [*ends, (plain[:1], plain[1:])] if (found := summary(lines, rest))
    ]
    if not matches:
        return plain
    lines, rest, found = min(matches, key=lambda match: match[2] == [SAME_TOTAL])
    for line, likeness in zip(lines, found, strict=True):
        line.likeness = likeness
    if found[0] is SAME_TOTAL and len(rest) == 1:  # Nothing tells which of the two was counted.
        rest[0].likeness = SAME_TOTAL
    return rest


def _doubt_unlike(plain: list[Line]) -> None:
    """When just one line is called "Observed" or the like, it and the rest are not the same kind of thing."""
    named = [line for line in plain if any(map(names_counts, line.names))]
    if len(named) == 1 < len(plain):
        if named[0] is plain[0] or len(plain) == 2:
            for line in plain:
                line.doubt = "" if line is named[0] else f"only {named[0].place} is named as counts"
        else:
            named[0].doubt = "it is not named like the bags"


def _doubt_outsiders(plain: list[Line]) -> None:
    """Beside "Bag 1", "Bag 2" and so on, one or two lines with another kind of name may be anything."""
    stems = {line: words(" ".join(line.names))[:-1] for line in plain}
    series = {stems[line] for line in plain if line.serial and stems[line]}
    outsiders = [line for line in plain if stems[line] not in series and any(line.names)]
    if series and len(outsiders) <= 2 and 2 * len(outsiders) < len(plain):
        for line in outsiders:
            line.doubt = line.doubt or "it is not named like the bags"


def _doubt_tallies(lines: Sequence[Line]) -> None:
    """Tally marks are often typed as ones, and 1111 then means 4."""
    for line in lines:
        if line.whole and line.numbers and not line.aside:
            marks = [str(int(value)) for value in line.numbers.values if value]
            shortest = 2 if "tally" in words(" ".join(line.names)) else 3
            if len(marks) > 1 and set("".join(marks)) == {"1"} and max(map(len, marks)) >= shortest:
                line.doubt = "it is all ones, as tally marks would be"


def _doubt_rough_sum(plain: list[Line]) -> None:
    """A total that was added by hand may hold a slip, and one that was added early leaves out the latecomers."""
    sized = [(line, line.numbers) for line in plain if line.numbers]
    if len(sized) > 2:
        largest, numbers = max(sized, key=lambda each: sum(each[1].values))
        others = [each for line, each in sized if line is not largest]
        if not (largest.serial or largest.doubt) and is_rough_sum(numbers, others):
            largest.doubt = "it is close to the sum of others"


def _doubt_guesses(plain: list[Line]) -> None:
    """Of two lines, one in round numbers may be what was guessed before the other was counted."""
    if len(plain) == 2:
        rounded = [line for line in plain if line.numbers and is_round(line.numbers)]
        if len(rounded) == 1 and not (rounded[0].serial or rounded[0].counter or any(line.doubt for line in plain)):
            rounded[0].doubt = "its numbers are all round, as guesses would be"


def _find_pairs(lines: Sequence[Line], colours: Sequence[str]) -> None:
    """Tables in which each bag is followed by its own expected values."""
    found = []
    for bag, line in zip(lines[::2], lines[1::2], strict=False):
        likeness = bag.numbers and line.numbers and Bags(colours, [bag.numbers]).likeness(line.numbers)
        if not likeness or likeness.kind not in ("expected", "share") or line.serial:
            return
        found.append((line, likeness))
    for line, likeness in found if len(found) > 1 else ():
        line.likeness = likeness


def _decide(line: Line, alone: bool) -> None:
    like, (kind, sure) = line.likeness, line.hint
    if like and like is SAME_TOTAL and not (line.whole or line.measured):
        like = None  # Two broken candies make a whole.
    if like:
        agreed = sure or kind == ("expected" if like is SAME_TOTAL else like.kind)
        if agreed or not line.whole or (like.proof and not line.serial):
            line.aside = TOTALS if like.kind == "total" else "not counts" if agreed else like.what
        else:
            line.doubt = f"it is {like.what}"
    elif sure and not (line.whole and (kind in ("mean", "share") or (kind == "derived" and line.counter))):
        line.aside = TOTALS if kind == "total" else "not counts"
    elif line.measured and (kind or line.doubt or not alone):
        line.aside = "not counts" if kind else "measurements" if line.doubt else "not whole numbers"
    elif kind and line.whole and not line.doubt:
        line.doubt = "its name suggests something other than a bag, but its numbers do not show that"


def _doubt_stragglers(lines: Sequence[Line]) -> None:
    """A few lines after the totals may be latecomers' bags, or something to compare with."""
    after: list[Line] = []
    for index in range(len(lines) - 1, 1, -1):
        line = lines[index]
        if line.aside and (line.aside == TOTALS or line.hint.kind == "mean"):
            for straggler in after:
                straggler.doubt = straggler.doubt or "it comes after the summary"
            return
        if line.whole and not line.aside:
            after.append(line)
        if len(after) > 2 or (line.serial and not line.aside):
            return
