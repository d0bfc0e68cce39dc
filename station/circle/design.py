"""What a designer of Inner Circle can ask and change, beyond the simple options."""

from typing import Any

from station.chance.exact_numbers import check_whole
from station.circle.sheet import MOST_LEVELS, marks_of, read_drawing
from station.circle.variant import CircleVariant
from station.core.registry import OwnRules, Ruling
from station.core.variant import AUTO
from station.errors import VariantError
from station.words import how_many

MOST_PAWNS = 15
RULINGS = (
    Ruling("Do one's own pawns block?", "No.", "Every pawn blocks.", {"pass_over": "none"}),
    Ruling("Do opponents' pawns block?", "Yes.", "No pawn blocks.", {"pass_over": "all"}),
    Ruling("What does a blocked pawn do?", "It cannot go that way.", "It stops short.", {"blocked": "stop_short"}),
    Ruling("May a stuck pawn be lifted?", "Yes, and the turn is lost.", "No.", {"touch_move": False}),
    Ruling("When does a level stall?", "After 200 turns with no spot reached.", "After 1,000.", {"patience": 1000}),
    Ruling("Can the dots under pawns be seen?", "No.", "Yes.", {"dots": "open"}),
    Ruling("Can the dots on free spaces be seen?", "Yes.", "Only once a pawn is lifted there.", {"dots": "hidden"}),
)


def read_part(key: str, value: Any) -> Any:
    """Pawns or levels that are sound by themselves, though they may not suit the rest."""
    if key == "pawns":
        return value if value == AUTO else check_whole(value, key, 1, MOST_PAWNS, VariantError)
    if not isinstance(value, list) or not 1 <= len(value) <= MOST_LEVELS:
        raise VariantError(f"A board has 1 to {MOST_LEVELS} levels.")
    levels = [read_drawing(drawing, f"level {n}") for n, drawing in enumerate(value, start=1)]
    if len({drawing.count("\n") for drawing in levels}) > 1:
        raise VariantError("All levels are drawn on a hexagon of one size.")
    return levels


def sweepable(variant: CircleVariant) -> dict[str, tuple[str, list[Any]]]:
    return {"pawns": ("Pawns each", list(range(1, len(variant.grid.rim) // variant.players + 1))[:9])}


def positions(drawing: str) -> dict[str, str]:
    words = {"o": "spot", ".": "gap"}
    return {name: words.get(mark) or how_many(int(mark), "dot") for name, mark in marks_of(drawing).items()}


def why_it_cannot_fire(variant: CircleVariant, rule: str) -> str:
    """Why one of the rules in force can never act, or "" if it may."""
    sheets = [turns[0] for turns in variant.sheets]
    dots = {count for sheet in sheets for count in sheet.dots.values()}
    if rule == "rules.path" and dots == {1} and not variant.rules.die:
        return "Every space has one dot, so no move is long enough to bend."
    if rule == "rules.extra_turn" and variant.pawns_each == 1:
        return "Each player has one pawn, so whoever reaches a spot has no loose pawn left to move."
    if rule == "rules.extra_turn" and len(sheets[0].spots) == 1:
        return "Level 1 has one spot, so the game ends as soon as a pawn reaches it."
    return ""


OWN_RULES = OwnRules(why_it_cannot_fire=why_it_cannot_fire)
