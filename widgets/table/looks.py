"""All that differs between the two games' tables."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from station.protocol import Move, Position
from widgets.drawing.levels import paint_levels
from widgets.drawing.scene import Scene
from widgets.drawing.station import paint_station
from widgets.table.odds import circle_odds, escape_odds, worked_out_dots


class Look(NamedTuple):
    paint: Callable[[Any, Collection[str], str], Scene]
    odds: Callable[[Any, bool], str]  # These give away nothing that the board hides.
    worked_out: Callable[[Any, bool], str]  # The odds for a person who asks to work out the dots.
    hides_dots: Callable[[Any], bool]  # Is there anything to work out?
    bot: str  # The usual opponent. It also plays for people in quick set-up and autoplay.
    roll: str  # The button that lets chance take its step.
    drawer: Callable[[Any], int | None]  # The seat, if any, that is about to reach into the bag.
    tips: dict[str, str]  # How to make a kind of move on the board.


def _escape_drawer(position: Any) -> int | None:
    first = position.phase == "draw" and position.draws_left == position.variant.rules.draws
    return position.active if first else None


LOOKS = {
    "escape": Look(
        paint_station,
        escape_odds,
        escape_odds,
        lambda position: False,
        "loner",
        "Draw",
        _escape_drawer,
        {
            "start": "Click a glowing chamber.",
            "roll": "Click the bag.",
            "draw": "Click the colour that came out.",
            "place": "Click a chamber for the ringed counter.",
            "flee": "Click a glowing chamber.",
            "move": "Click a chamber to move.",
            "remove": "Click a counter to remove it.",
            "push": "To push, click the spill, then a chamber.",
        },
    ),
    "circle": Look(
        paint_levels,
        circle_odds,
        worked_out_dots,
        lambda position: position.variant.rules.dots != "open",
        "greedy",
        "Turn it",
        lambda position: None,
        {
            "turn": "Choose how many sixths it is turned.",
            "place": "Click a glowing space.",
            "lift": "Click a glowing pawn. Gold rings are the Survival Spots.",
            "move": "Click a glowing space.",
        },
    ),
}


def look_of(position: Position) -> Look:
    return LOOKS[position.variant.game]


def move_label(move: str) -> str:
    """A move as a button says it: "Place red in B2"."""
    verb, args = Move(move).verb, Move(move).args
    joiner = {"start": ["in"], "flee": ["to"], "move": ["to"], "push": ["spill to"]}.get(verb, [])
    return " ".join([verb.capitalize(), *joiner, " in ".join(args)]).strip()
