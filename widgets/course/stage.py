"""A staged position, without the parts of the table that a lesson does not talk about."""

import re
from typing import Any

from station.game import Game
from widgets import markup
from widgets.drawing.scene import WIDTH
from widgets.drawing.station import BOTTOM, TOP
from widgets.table.table import Board


class Stage(Board):
    """A `Board`. For Station Escape it shows just the chambers, and under them what is in the bag."""

    def show(self, position: Any) -> None:
        position = position.state if isinstance(position, Game) else position
        self.add_class("sl-stage")
        with self.picture.hold_sync():
            super().show(position)
            if position.variant.game == "escape":
                self._crop(position)

    def _crop(self, position: Any) -> None:
        columns, rows = (len(set(axis)) for axis in zip(*position.variant.cells.values(), strict=True))
        height = min(BOTTOM - TOP, 0.7 * WIDTH * rows / columns + 24)
        band = f'viewBox="0 {(TOP + BOTTOM - height) / 2:g} {WIDTH} {height:g}"'
        stock = " ".join(f"<span>{markup.candy(c, f'{count} {c}')}</span>" for c, count in position.bag.items())
        picture = re.sub(r'viewBox="[^"]*"', band, self.picture.value, count=1)
        self.picture.value = f'{picture}<p class="sl-stock">In the bag: {stock}</p>'
        self.add_class("sl-cropped")
        if rows > 1:
            self.add_class("sl-tall")
