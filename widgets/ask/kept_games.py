"""The bags of the games that are being played in this browser."""

from contextlib import suppress
from typing import Any

import anywidget
import traitlets

from station.ask.sources import DrawSource
from station.ask.starts import question_about
from station.core.game import Game
from station.core.registry import GAMES
from station.errors import StationError
from widgets.frame.assets import script
from widgets.frame.host import host


class KeptGames(anywidget.AnyWidget):
    """`records` has the games that this browser's tables keep. It follows them, and never writes."""

    _esm = script("ask/kept_games")
    names: Any = traitlets.List().tag(sync=True)
    records: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(names=[f"{host().storage_prefix}station-lab:play-{game}" for game in GAMES])
        self.add_class("sl-gone")

    def bags(self) -> dict[str, DrawSource]:
        found = {}
        for record in self.records:
            with suppress(StationError):  # The table itself says why a game cannot be opened.
                state = Game.from_json(record).state
                if state.outcome is None and (question := question_about(state.view(0))):
                    found[f"your game of {state.variant.TITLE}"] = question.stages[0].source
        return found
