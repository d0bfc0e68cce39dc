"""A still picture of a position."""

from typing import Any

import ipywidgets as ipw

from station.core.game import Game
from widgets.frame.panel import Panel, styled
from widgets.games.registry import views_of


class Board(Panel):
    """A still picture of a state, a view or a game as it stands."""

    def __init__(self, position: Any) -> None:
        super().__init__("table")
        self.picture = styled(ipw.HTML(), "sl-still")
        self.arrange(self.picture)
        self.show(position)

    def show(self, position: Any) -> None:
        position = position.state if isinstance(position, Game) else position
        self.picture.value = views_of(position.variant).paint(position, (), "").to_svg(str(position))
