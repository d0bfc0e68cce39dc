"""Inner Circle as shared code sees it."""

from pathlib import Path
from typing import Any

from station.circle import design, edits, measures
from station.circle.bots import BOTS
from station.circle.exact import turn_chances
from station.circle.odds import printed_dots
from station.circle.situations import situations
from station.circle.variant import CircleVariant
from station.core.registry import CompiledTwin, GameEntry, NextDraw


def _packing() -> Any:
    from station.circle.kernel import packing

    return packing


def _play_games() -> Any:
    from station.circle.kernel.entry import play_games

    return play_games


def _next_draw(position: Any) -> NextDraw:
    if die := position.variant.rules.die:
        return NextDraw("the faces of the die", {str(face): 1 for face in range(1, die + 1)}, 2, replacement=True)
    spaces = {str(dots): count for dots, count in printed_dots(position).items()}
    return NextDraw("the dots on this sheet's spaces", spaces, 2, replacement=False)


CIRCLE = GameEntry(
    variant=CircleVariant,
    bots=BOTS,
    skilled_bot="greedy",
    preset="inner-circle",
    measures=measures,
    kernel=CompiledTwin(Path(__file__).parent, _packing, _play_games),
    not_now=("The sheet is not turned now, and no die is rolled.", "Turning"),
    rulings=design.RULINGS,
    read_part=design.read_part,
    sweepable=design.sweepable,
    positions=design.positions,
    first_sweep="pawns",
    own_rules=design.OWN_RULES,
    edits=edits.edits,
    edited=edits.edited,
    next_draw=_next_draw,
    situations=situations,
    hidden_turn=turn_chances,
)
