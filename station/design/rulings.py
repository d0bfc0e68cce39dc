"""The questions that the table rules leave open, where a second reading is reasonable."""

from typing import Any, NamedTuple


class Ruling(NamedTuple):
    question: str
    ours: str
    other: str
    change: dict[str, Any]  # The options that give the other reading.


RULINGS = {
    "escape": (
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
    ),
    "circle": (
        Ruling("Do one's own pawns block?", "No.", "Every pawn blocks.", {"pass_over": "none"}),
        Ruling("Do opponents' pawns block?", "Yes.", "No pawn blocks.", {"pass_over": "all"}),
        Ruling("What does a blocked pawn do?", "It cannot go that way.", "It stops short.", {"blocked": "stop_short"}),
        Ruling("May a stuck pawn be lifted?", "Yes, and the turn is lost.", "No.", {"touch_move": False}),
        Ruling("When does a level stall?", "After 200 turns with no spot reached.", "After 1,000.", {"patience": 1000}),
        Ruling("Can the dots under pawns be seen?", "No.", "Yes.", {"dots": "open"}),
        Ruling("Can the dots on free spaces be seen?", "Yes.", "Only once a pawn is lifted there.", {"dots": "hidden"}),
    ),
}
