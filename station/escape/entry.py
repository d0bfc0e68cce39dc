"""Station Escape as shared code sees it."""

from pathlib import Path
from typing import Any

from station.core.registry import CompiledTwin, GameEntry
from station.escape import design, measures
from station.escape.bots import BOTS
from station.escape.variant import EscapeVariant


def _packing() -> Any:
    from station.escape.kernel import packing

    return packing


def _play_games() -> Any:
    from station.escape.kernel.entry import play_games

    return play_games


ESCAPE = GameEntry(
    variant=EscapeVariant,
    bots=BOTS,
    preset="classic",
    measures=measures,
    kernel=CompiledTwin(Path(__file__).parent, _packing, _play_games),
    not_now=("Nothing is drawn now.", "Danger"),
    rulings=design.RULINGS,
    read_part=design.read_part,
    sweepable=design.sweepable,
    first_sweep="capacity",
)
