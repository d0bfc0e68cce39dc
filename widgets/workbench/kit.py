"""A print-and-play kit: the boards, the bag and a rules sheet worded for one variant, as one HTML page."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from station.circle.sheet import grid_of, marks_of
from station.words import counted, listing
from widgets import theme
from widgets.drawing import pieces
from widgets.drawing.levels import SHEETS, Honeycomb
from widgets.drawing.scene import Label, Polygon, Scene, Shape, box


def kit(variant: Any) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
    )
    if variant.game == "escape":
        boards = [_station(variant)]
    else:
        boards = [_level(drawing, level) for level, drawing in enumerate(variant.levels)]
    return templates.get_template(f"{variant.game}.html").render(
        variant=variant,
        rules=variant.rules,
        boards=boards,
        counted=counted,
        listing=listing,
        font=theme.FONT,
        candy=lambda colour: _token(pieces.candy(colour, variant.hazard_of.get(colour), (20, 20), 18), colour),
        pawn=lambda seat: _token(pieces.pawn(seat, (20, 20), 17), f"Pawn {seat + 1}"),
    )


def _token(shapes: list[Shape], name: str) -> str:
    return Scene(40, 40, shapes).to_svg(name)


def _station(variant: Any) -> str:
    columns, rows = zip(*variant.cells.values(), strict=True)
    at = {name: (200 * (x - min(columns) + 0.5), 200 * (y - min(rows) + 0.5)) for name, (x, y) in variant.cells.items()}
    scene = Scene(200 * (max(columns) - min(columns) + 1), 200 * (max(rows) - min(rows) + 1))
    scene.add(*(Polygon([at[a], at[b]], "", theme.STEEL, 22) for a in at for b in variant.neighbours[a] if a < b))
    for name, (x, y) in at.items():
        scene.add(Polygon(box(x, y, 174, 174, 22), theme.PAPER, theme.INK, 3))
        scene.add(Label(x - 74, y - 66, name, 24, theme.INK, "start", True))
        scene.add(Label(x + 74, y + 72, f"holds {variant.rules.capacity}", 13, theme.MUTED, "end"))
    return scene.to_svg("The station")


def _level(drawing: str, level: int) -> str:
    """Without the positions' names, which belong to the table and would give the turn away."""
    scene, comb = Scene(620, 540), Honeycomb(grid_of(drawing), (310, 270), 305)
    scene.add(comb.sheet(theme.PAPER)._replace(stroke=SHEETS[level], width=5))
    for name, mark in marks_of(drawing).items():
        if mark != ".":
            scene.add(*(shape for shape in comb.tile(name, mark) if not isinstance(shape, Label)))
            scene.add(Polygon(comb.outline(name), "", SHEETS[level], 2))
    return scene.to_svg(f"Level {level + 1}")
