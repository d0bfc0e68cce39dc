"""A staged position, without the parts of the table that a lesson does not talk about."""

from typing import Any

from station.core.game import Game
from widgets.frame.panel import styled
from widgets.games.registry import views_of
from widgets.table.board import Board


class Stage(Board):
    """A `Board`. For Station Escape it shows just the chambers, and under them what is in the bag."""

    def show(self, position: Any) -> None:
        position = position.state if isinstance(position, Game) else position
        if stage := views_of(position.variant).stage:
            self.picture.value, classes = stage(position)
            styled(self, *classes)
        else:
            super().show(position)
        self.add_class("sl-stage")
