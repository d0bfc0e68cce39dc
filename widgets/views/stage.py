"""A staged position, without the parts of the table that a lesson does not talk about."""

from typing import Any

from station.chance.item_pictures import bag_picture
from station.core.game import Game
from widgets.frame.charts.words import worded_picture
from widgets.frame.panel import styled
from widgets.games.registry import views_of
from widgets.table.board import Board

WIDE = 2.2  # A board so many times as wide as it is high has the bag under it, and not beside it.


class Stage(Board):
    """A `Board`. For Station Escape it shows just the chambers, or `only` one of them, and the `bag`."""

    def __init__(self, position: Any, *, only: str = "", bag: bool = True) -> None:
        self._only, self._with_bag = only, bag
        super().__init__(position)

    def show(self, position: Any) -> None:
        position = position.state if isinstance(position, Game) else position
        if stage := views_of(position.variant).stage:
            scene = stage(position, self._only)
            aspect = scene.width / scene.height
            board = f'<div style="--aspect:{aspect:.3f}">{worded_picture(scene, str(position))}</div>'
            bag = bag_of(position, signs_of(position)) if self._with_bag else ""
            self.picture.value = f'<div class="sl-staged">{board}{bag}</div>'
            styled(self, "sl-tall" if aspect < WIDE else "sl-flat")
        else:
            super().show(position)
        self.add_class("sl-stage")


def signs_of(position: Any) -> dict[str, str]:
    """The sign that the board draws on each colour."""
    return {colour: kind.sign for colour, kind in position.variant.book.kinds.items()}


def bag_of(position: Any, signs: dict[str, str]) -> str:
    """The position's bag, with an empty place for each candy that is out of it."""
    full = {colour: count for colour, count in position.variant.bag.items() if count}
    left = {colour: position.bag.get(colour, 0) for colour in full}
    gone = [colour for colour, count in full.items() for _ in range(count - left[colour])]
    return bag_picture(left, gone=gone, signs=signs)
