"""What tuning may change in Inner Circle, beyond the simple options: the pawns, the dots and the spots."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from station.circle.design import MOST_PAWNS
from station.circle.reach import Flaws, Stride, flaws, stops_short
from station.circle.sheet import marks_of
from station.circle.variant import CircleVariant
from station.core.edits import Edit, number_edits, split
from station.errors import VariantError
from station.words import how_many, listing

NEW_DOTS = "2"  # On a space that was a spot.


def edits(variant: CircleVariant) -> list[Edit]:
    """A position's edit has for its value a new mark, or the position that it swaps marks with."""
    pawns = number_edits("pawns", "Pawns each", variant.pawns_each, 1, min(MOST_PAWNS, len(variant.grid.rim) // 2))
    return [*pawns, *(edit for level in range(len(variant.levels)) for edit in _on_level(variant, level))]


def _on_level(variant: CircleVariant, level: int) -> Iterator[Edit]:
    sheet, number, is_last = variant.sheets[level][0], level + 1, level == len(variant.levels) - 1
    for name in variant.grid.names:
        where, spot = f"Level {number}, {name}", f"spots.{number}.{name}"
        if now := sheet.dots.get(name):
            for dots in () if variant.rules.die else range(1, 5):  # A die ignores the dots.
                if dots != now:
                    words = f"{where}: {now} → {how_many(dots, 'dot')}"
                    yield Edit(f"dots.{number}.{name}", str(dots), abs(dots - now) / 2, words)
            if not is_last:
                yield Edit(spot, "o", 1.5, f"{where}: a new spot")
        elif name in sheet.spots:
            for beside in (line[0] for line in variant.grid.lines[name] if line and line[0] in sheet.dots):
                yield Edit(spot, beside, 1, f"{where}: swap the spot with the space at {beside}")
            if not is_last:
                space = "a space" if variant.rules.die else f"{NEW_DOTS} dots"
                yield Edit(spot, NEW_DOTS, 1.5, f"{where}: {space} in place of the spot")


def edited(variant: CircleVariant, chosen: Sequence[Edit]) -> CircleVariant:
    """It is refused if it has a spot that nobody can reach, or more dead ends than there were."""
    changes, positions = split(chosen, "dots", "spots")
    levels = [marks_of(drawing) for drawing in variant.levels]
    touched: list[tuple[str, str]] = []
    for edit in positions:
        _, number, name = edit.part.split(".")
        marks = levels[int(number) - 1]
        if edit.value in marks:
            marks[name], marks[edit.value] = marks[edit.value], marks[name]
            touched.append((number, edit.value))
        else:
            marks[name] = edit.value
        touched.append((number, name))
    if len(set(touched)) < len(touched):
        raise VariantError("Two of these changes are to one position.")
    changed = variant.replace(**changes, levels=[variant.grid.draw(marks) for marks in levels])
    for level in range(len(levels)):
        before, after = (
            _flaws(each.levels[: level + 1][-2:], stops_short(dict(each.rules)), each.stride)
            for each in (variant, changed)
        )
        if after.unreachable:
            raise VariantError(f"Level {level + 1} has a spot that nobody can reach: {listing(after.unreachable)}.")
        if len(after.dead_ends) > len(before.dead_ends):
            raise VariantError(f"Level {level + 1} would have more spaces that lead nowhere.")
    return changed


@lru_cache(maxsize=256)
def _flaws(levels: tuple[str, ...], stop_short: bool, stride: Stride) -> Flaws:
    """Of the last of these. They depend on no level but it and the one above, and most edits leave both alone."""
    return flaws(levels, len(levels) - 1, stop_short, stride)
