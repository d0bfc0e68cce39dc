"""A still picture of a position."""

from typing import Any

import ipywidgets as ipw

from station.core.game import Game
from widgets.frame.charts.words import worded_picture
from widgets.frame.panel import Panel, styled
from widgets.games.registry import views_of


class Board(Panel):
    """A still picture of a state, a view or a game as it stands. With `after`, two side by side."""

    def __init__(self, position: Any, after: Any = None) -> None:
        super().__init__("table/board", "table/stock", "frame/charts/words")
        self.picture = styled(ipw.HTML(), "sl-still")
        self.arrange(self.picture)
        if after is None:
            self.show(position)
        else:
            pair = {"Before": position, "After": after}
            figures = (f"<figure><figcaption>{when}</figcaption>{_still(each)}</figure>" for when, each in pair.items())
            self.picture.value = f'<div class="sl-before-after">{"".join(figures)}</div>'

    def show(self, position: Any) -> None:
        self.picture.value = _still(position)


def _still(position: Any) -> str:
    position = position.state if isinstance(position, Game) else position
    look = views_of(position.variant)
    return worded_picture(look.paint(position, (), ""), str(position)) + look.stock(position, False)
