"""What tuning may change in Station Escape, beyond the simple options: the bag, and the station chamber by chamber."""

from collections.abc import Sequence

from station.core.edits import Edit, number_edits, split
from station.escape.layout import draw
from station.escape.variant import MOST_COUNTERS, EscapeVariant

SIDES = {"right of": (1, 0), "below": (0, 1), "left of": (-1, 0), "above": (0, -1)}


def edits(variant: EscapeVariant) -> list[Edit]:
    """A chamber's edit has its column and row for a value. It is added if it is not there, and else removed."""
    found = [
        edit
        for colour, count in variant.bag.items()
        for edit in number_edits(f"bag.{colour}", f"Bag, {colour}", count, 0, MOST_COUNTERS)
    ]
    words = {place: f"Remove chamber {name}" for name, place in variant.cells.items()}
    for side, (across, down) in SIDES.items():
        for name, (x, y) in variant.cells.items():
            words.setdefault((x + across, y + down), f"Add a chamber {side} {name}")
    return found + [Edit(f"layout.{x}.{y}", (x, y), 1, text) for (x, y), text in words.items()]


def edited(variant: EscapeVariant, chosen: Sequence[Edit]) -> EscapeVariant:
    changes, chambers = split(chosen, "layout")
    if chambers:
        places = set(variant.cells.values()) ^ {edit.value for edit in chambers}
        left, top = (min([0, *(place[axis] for place in places)]) for axis in (0, 1))
        changes["layout"] = draw({(x - left, y - top) for x, y in places})
    return variant.replace(**changes)
