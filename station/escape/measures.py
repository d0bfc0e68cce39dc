"""What a simulation keeps of each game of Station Escape. `core/measures.py` explains the names."""

from collections.abc import Iterator, Sequence

from station.escape.state import EscapeState
from station.escape.variant import EscapeVariant

COLUMNS = ("collapses_by_capacity", "collapses_by_hazards", "jettisons", "collapses_by_cards")
TITLES = {
    "collapses_by_capacity": "Collapses from overfilling",
    "collapses_by_hazards": "Collapses from hazards",
    "jettisons": "Chambers jettisoned",
    "draws": "Candies used",
}
ONE_WINNER = False


def measure(first: EscapeState, last: EscapeState) -> tuple[int, ...]:
    causes = [cause for name, cause in last.gone.items() if name not in first.gone]
    return causes.count("capacity"), causes.count("hazards"), causes.count("jettisoned"), causes.count("card")


def shares(variant: EscapeVariant) -> list[tuple[str, str, str, range]]:
    bag = sum(variant.bag.values())
    if variant.bag_refills:  # The number of draws does not tell whether it was ever empty.
        return []
    return [("bag_emptied", "Bag emptied", "draws", range(0) if variant.rules.replacement else range(bag, bag + 1))]


def heat_axes(variant: EscapeVariant) -> tuple[Sequence[str], Sequence[str]]:
    return ("collapses", "jettisons"), tuple(variant.cells)


def heat(before: EscapeState, after: EscapeState) -> Iterator[tuple[int, str]]:
    for name, cause in after.gone.items():
        if name not in before.gone:
            yield int(cause == "jettisoned"), name
