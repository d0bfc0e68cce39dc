"""Station Escape to print and play."""

from typing import Any

from station.drawing import palette
from station.drawing.scene import Label, Polygon, Scene, box
from widgets.games import pieces
from widgets.games.printing import printed, token


def kit(variant: Any) -> str:
    def candy(colour: str) -> str:
        return token(pieces.counter(variant, colour, (20, 20), 18), colour)

    return printed("escape/kit.html", variant, [_station(variant)], candy=candy)


def _station(variant: Any) -> str:
    columns, rows = zip(*variant.cells.values(), strict=True)
    at = {name: (200 * (x - min(columns) + 0.5), 200 * (y - min(rows) + 0.5)) for name, (x, y) in variant.cells.items()}
    scene = Scene(200 * (max(columns) - min(columns) + 1), 200 * (max(rows) - min(rows) + 1))
    scene.add(*(Polygon([at[a], at[b]], "", palette.STEEL, 22) for a in at for b in variant.neighbours[a] if a < b))
    for name, (x, y) in at.items():
        scene.add(Polygon(box(x, y, 174, 174, 22), palette.PAPER, palette.INK, 3))
        scene.add(Label(x - 74, y - 66, name, 24, palette.INK, "start", True))
        scene.add(Label(x + 74, y + 72, f"holds {variant.rules.capacity}", 13, palette.MUTED, "end"))
    return scene.to_svg("The station")
