"""Station Escape as shared code sees it."""

from pathlib import Path
from typing import Any

from station.core.registry import BagRules, CompiledTwin, GameEntry, NextDraw
from station.escape import design, edits, measures
from station.escape.bag import burning, two_dangers, with_candy
from station.escape.bots import BOTS
from station.escape.hands import next_danger
from station.escape.lifetimes import lifetime, try_lifetime
from station.escape.situations import situations
from station.escape.variant import MOST_COLOURS, EscapeVariant


def _packing() -> Any:
    from station.escape.kernel import packing

    return packing


def _play_games() -> Any:
    from station.escape.kernel.entry import play_games

    return play_games


def _next_draw(position: Any) -> NextDraw | None:
    if (danger := next_danger(position)) is None:
        return None
    return NextDraw("the game's bag as it stands", dict(position.bag), danger.draws, position.variant.rules.replacement)


ESCAPE = GameEntry(
    variant=EscapeVariant,
    bots=BOTS,
    skilled_bot="loner",
    preset="classic",
    measures=measures,
    kernel=CompiledTwin(Path(__file__).parent, _packing, _play_games),
    not_now=("Nothing is drawn now.", "Danger"),
    rulings=design.RULINGS,
    read_part=design.read_part,
    sweepable=design.sweepable,
    first_sweep="capacity",
    own_rules=design.OWN_RULES,
    edits=edits.edits,
    edited=edits.edited,
    next_draw=_next_draw,
    situations=situations,
    bag_rules=BagRules(
        with_bag=lambda bag: EscapeVariant.build({"bag": bag}),
        with_candy=with_candy,
        most_colours=MOST_COLOURS,
        event=burning,
        two_colours=two_dangers,
        lifetime=lifetime,
        try_lifetime=try_lifetime,
    ),
)
