"""HTML from templates, which escape all that they are given. They can call the controls of `form` by name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from station.drawing import form
from station.words import how_many, listing, percent

_CONTROLS = (form.button, form.menu, form.tick, form.switch, form.text_box, form.text_area, form.number_box, form.note)


def templates_in(*folders: Path) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.globals |= {control.__name__: _as_markup(control) for control in _CONTROLS}
    templates.filters |= {"how_many": how_many, "listing": listing, "percent": percent}
    return templates


def _as_markup(control: Callable[..., str]) -> Callable[..., Any]:
    return lambda *args, **options: Markup(control(*args, **options))
