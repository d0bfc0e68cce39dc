"""The single changes that tuning may make to a variant."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

ROUND_NUMBERS = [
    *range(10),
    *(step * 10**power for power in range(5) for step in (10, 11, 12, 14, 16, 18, 20, 22, 25, 28, *range(30, 100, 5))),
]
FEW = 30  # Up to here, every whole number is worth a try.
FINEST = 0.08  # Beyond it, two values that differ in size by less than this are not both tried.


class Edit(NamedTuple):
    """`part` is what changes, from the general to the particular: "capacity", "bag.red", "dots.1.c3"."""

    part: str
    value: Any
    size: float  # 1 is about as much as turning a switch, or doubling a number.
    words: str


def number_edit(part: str, title: str, now: int, value: int) -> Edit:
    cushion = max(1, now / 4)  # So that going to 0 is a large change, but not an endless one.
    return Edit(part, value, abs(math.log2((value + cushion) / (now + cushion))), f"{title}: {now:,} → {value:,}")


def number_edits(part: str, title: str, now: int, low: int, high: int) -> list[Edit]:
    """Every other value in a short range. In a long one, round numbers up to five times the present value."""
    if high <= FEW:
        return [number_edit(part, title, now, value) for value in range(low, high + 1) if value != now]
    values = [value for value in ROUND_NUMBERS if low <= value <= min(high, max(5 * now, 100))]
    sides = ([value for value in values[::-1] if value < now], [value for value in values if value > now])
    return [edit for side in sides for edit in _thinned([number_edit(part, title, now, value) for value in side])]


def _thinned(edits: list[Edit]) -> Iterator[Edit]:
    """From the smallest change to the largest, which is always kept."""
    last = 0.0
    for edit in edits:
        if edit.size - last >= FINEST or edit is edits[-1]:
            last = edit.size
            yield edit


def split(edits: Iterable[Edit], *kinds: str) -> tuple[dict[str, Any], list[Edit]]:
    """The edits that `Variant.replace` can make, as its keywords; and those of these kinds, which it cannot."""
    own = [edit for edit in edits if edit.part.startswith(tuple(f"{kind}." for kind in kinds))]
    return {edit.part: edit.value for edit in edits if edit not in own}, own
