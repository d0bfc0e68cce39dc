"""Reading a view's data in the list of earlier work, when the view itself may not be on the page."""

from textwrap import shorten
from typing import Any

from station.words import how_many
from widgets.views.trials.mystery import LINK, about_mystery, is_mystery, linked_code


def choose_over_link(kept: dict[str, Any]) -> None:
    """The student has asked for this data, so the page's link must not replace a mystery bag in it."""
    if code := linked_code():
        kept |= {name + LINK: code for name, data in kept.items() if is_mystery(data)}


def about_saved(data: Any) -> str:
    if is_mystery(data):
        return about_mystery(data[2])
    if isinstance(data, str):
        return "A game" if data.startswith("{") else shorten(data, 70, placeholder=" …") or "No counts"
    if isinstance(data, list) and [type(part) for part in data] == [int, int]:
        return f"A simulation of {how_many(data[1], 'run')}"
    return "Part of a step"
