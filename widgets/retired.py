"""Released names that no page needs any more. `station/released/names.py` leads here."""

from collections.abc import Callable
from typing import Any

from station.analysis.runners import runner
from station.chance.exact_numbers import check_whole
from widgets.frame.host import host
from widgets.games.registry import VIEWS, GameViews
from widgets.workbench.report import heat_maps  # noqa: F401

check_number = check_whole


def href(notebook: str, /, **query: object) -> str:
    return host().href(notebook, **query)


def share_link(notebook: str, /, **query: object) -> str:
    return host().share_link(notebook, **query)


def query(name: str) -> str | None:
    return host().query(name)


def in_voila() -> bool:
    return not host().shows_code


def serving_a_room() -> bool:
    return host().serves_a_room


def page_is_open() -> bool:
    return host().is_open()


def look_of(position: Any) -> GameViews:
    return VIEWS[position.variant.game]


def kit(variant: Any) -> str:
    return (VIEWS[variant.game].kit or str)(variant)


async def simulator_ready(variant: Any, say: Callable[[str], object]) -> None:
    await runner().ready(variant, say)
