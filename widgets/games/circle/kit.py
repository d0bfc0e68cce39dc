"""Inner Circle to print and play."""

import math
from typing import Any

from station.circle.hexes import Grid
from station.circle.honeycomb import SHEETS, Honeycomb
from station.circle.sheet import TURNS, grid_of, marks_of
from station.drawing import palette
from station.drawing.scene import Label, Polygon, Scene, arc
from widgets.games.printing import printed

WIDTH, HEIGHT, CENTRE = 620, 540, (310, 270)
CUT, MARGIN = 305, 26  # The radius of a sheet, and how much of it is left free for the level's name.
SHEET_MM, LARGEST_PAWN_MM = 180, 15


def kit(variant: Any) -> str:
    """A pawn is cut out as a square, which fits on a space if its side is no more than 1.15 of the space's radius."""
    pawn_mm = min(round(1.15 * _comb(variant.grid).size * SHEET_MM / WIDTH, 1), LARGEST_PAWN_MM)
    boards = [_level(drawing, level, not variant.rules.die) for level, drawing in enumerate(variant.levels)]
    return printed("circle/kit.html", variant, boards, sheet_mm=SHEET_MM, pawn_mm=pawn_mm)


def _comb(grid: Grid) -> Honeycomb:
    return Honeycomb(grid, CENTRE, CUT - MARGIN)


def _level(drawing: str, level: int, has_dots: bool) -> str:
    """Its name is along every edge, and the positions have none, so that nothing written gives the turn away."""
    scene, comb = Scene(WIDTH, HEIGHT), _comb(grid_of(drawing))
    scene.add(Polygon(arc(*CENTRE, CUT, range(0, 360, 60)), palette.PAPER, SHEETS[level], 5))
    for name, mark in marks_of(drawing).items():
        if mark != ".":
            tile = comb.tile(name, mark if has_dots or mark == "o" else "")
            scene.add(*(shape for shape in tile if not isinstance(shape, Label)))
            scene.add(Polygon(comb.outline(name), "", SHEETS[level], 2))
    (x, y), name = CENTRE, f"Level {level + 1}"
    text = (
        f'<text x="{x}" y="{y + CUT * math.sqrt(3) / 2 - 7:.0f}" font-size="15" font-weight="700" text-anchor="middle"'
    )
    names = "".join(f'{text} transform="rotate({60 * turn} {x} {y})">{name}</text>' for turn in TURNS)
    return scene.to_svg(name).replace("</svg>", f"{names}</svg>")
