"""What a designer of Station Escape can ask and change, beyond the simple options."""

from typing import Any

from station.chance.exact_numbers import check_whole
from station.core.registry import Ruling
from station.core.variant import AUTO
from station.errors import VariantError
from station.escape.layout import read_rows
from station.escape.variant import MOST_COLOURS, MOST_COUNTERS, EscapeVariant, Hazards
from station.escape.vocabulary import READERS, read_word, written
from station.formats.files import lower_keys

RULINGS = (
    Ruling(
        "What happens to a neutral counter?",
        "It is placed like any other.",
        "It is set aside.",
        {"neutrals": "set_aside"},
    ),
    Ruling("Must the move come before the action?", "Yes.", "Either may come first.", {"order": "either"}),
    Ruling("How long is there to clear gas?", "This turn.", "This turn and the next.", {"gas": "next_turn"}),
    Ruling("Which chamber may be jettisoned?", "Any empty one.", "Only one's own.", {"jettison": "inside"}),
    Ruling("What of a spill with no adjacent chamber?", "It stays.", "It can be removed.", {"lone_spill": "vents"}),
    Ruling("Are chambers that touch at a corner adjacent?", "No.", "Yes.", {"adjacency": "sides_and_corners"}),
    Ruling("Do counters go back in the bag?", "Never.", "After every draw.", {"replacement": True}),
    Ruling("When are those still aboard stranded?", "After 100 rounds.", "After 1,000.", {"max_rounds": 1000}),
)


def read_part(key: str, value: Any) -> Any:
    """A layout, hazards, a bag or own rules that are sound by themselves, though they may not suit the rest."""
    if key in READERS:
        return written(key, READERS[key](value))
    if key == "layout":
        return value if value == AUTO else read_rows(value)
    table = lower_keys(value, key, VariantError)
    if key == "hazards":
        return {hazard: read_word(table.get(hazard, usual), key) for hazard, usual in Hazards()}
    if len(table) > MOST_COLOURS:
        raise VariantError(f"A bag has at most {MOST_COLOURS} colours. Take one out first.")
    return {read_word(word, key): check_whole(n, word, 0, MOST_COUNTERS, VariantError) for word, n in table.items()}


def sweepable(variant: EscapeVariant) -> dict[str, tuple[str, list[Any]]]:
    return {f"bag.{c}": (f"Bag: {c}", [max(n, 4) * k // 2 for k in range(5)]) for c, n in variant.bag.items()}
