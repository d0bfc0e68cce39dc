"""A print-and-play kit: the boards, the pieces and a rules sheet worded for one variant, as one HTML page."""

from functools import cache
from pathlib import Path
from typing import Any

from station.drawing import palette, pieces
from station.drawing.scene import Scene, Shape
from station.words import how_many, listing


@cache
def _templates() -> Any:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)


def printed(template: str, variant: Any, boards: list[str], **more: Any) -> str:
    page = _templates().get_template(template)
    return page.render(
        variant=variant,
        rules=variant.rules,
        boards=boards,
        how_many=how_many,
        listing=listing,
        font=palette.FONT,
        pawn=lambda seat: token(pieces.pawn(seat, (20, 20), 17), f"Pawn {seat + 1}"),
        **more,
    )


def token(shapes: list[Shape], name: str) -> str:
    return Scene(40, 40, shapes).to_svg(name)
