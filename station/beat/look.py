"""The templates, style sheet and script that the projector and the players' devices share."""

from fractions import Fraction
from pathlib import Path

from markupsafe import Markup

from station.beat.scoring import DECIMALS, EVENS, points
from station.course.questions import decimal, written
from station.drawing.templates import templates_in
from station.words import percent

_FOLDER = Path(__file__).with_name("templates")
SHEET = "".join((_FOLDER / f"{name}.css").read_text(encoding="utf-8") for name in ("parts", "show", "player"))
SCRIPT = (_FOLDER / "player.js").read_text(encoding="utf-8")


def plain_points(value: Fraction) -> str:
    return decimal(round(value, DECIMALS), figures=8)


def _points_html(value: Fraction) -> Markup:
    """The decimals are in small type."""
    whole, _, rest = plain_points(value).partition(".")
    return Markup("{}<small>.{}</small>").format(whole, rest.ljust(DECIMALS, "0")) if rest else Markup(whole)


def _whole_percent(share: Fraction) -> str:
    return f"{decimal(100 * share, 2)}%" if share < Fraction(99, 100) or share == 1 else percent(share)


TEMPLATES = templates_in(_FOLDER)
TEMPLATES.globals |= {"points": points, "EVENS": EVENS}
TEMPLATES.filters |= {"points": _points_html, "written": written, "whole_percent": _whole_percent}
