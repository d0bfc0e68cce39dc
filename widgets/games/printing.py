"""A print-and-play kit: the boards, the pieces and a rules sheet worded for one variant, as one HTML page."""

from pathlib import Path
from typing import Any

from station.words import counted, listing
from widgets.frame import pieces, theme
from widgets.frame.scene import Scene, Shape


def printed(template: str, variant: Any, boards: list[str], **more: Any) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    return templates.get_template(template).render(
        variant=variant,
        rules=variant.rules,
        boards=boards,
        counted=counted,
        listing=listing,
        font=theme.FONT,
        pawn=lambda seat: token(pieces.pawn(seat, (20, 20), 17), f"Pawn {seat + 1}"),
        **more,
    )


def token(shapes: list[Shape], name: str) -> str:
    return Scene(40, 40, shapes).to_svg(name)
