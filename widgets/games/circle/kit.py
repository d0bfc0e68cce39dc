"""Inner Circle to print and play."""

from typing import Any

from station.circle.sheet import grid_of, marks_of
from widgets.frame import theme
from widgets.frame.scene import Label, Polygon, Scene
from widgets.games.circle.drawing import SHEETS, Honeycomb
from widgets.games.printing import printed


def kit(variant: Any) -> str:
    return printed("circle/kit.html", variant, [_level(drawing, level) for level, drawing in enumerate(variant.levels)])


def _level(drawing: str, level: int) -> str:
    """Without the positions' names, which belong to the table and would give the turn away."""
    scene, comb = Scene(620, 540), Honeycomb(grid_of(drawing), (310, 270), 305)
    scene.add(comb.sheet(theme.PAPER)._replace(stroke=SHEETS[level], width=5))
    for name, mark in marks_of(drawing).items():
        if mark != ".":
            scene.add(*(shape for shape in comb.tile(name, mark) if not isinstance(shape, Label)))
            scene.add(Polygon(comb.outline(name), "", SHEETS[level], 2))
    return scene.to_svg(f"Level {level + 1}")
