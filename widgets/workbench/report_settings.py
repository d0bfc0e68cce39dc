"""The Games and Seed controls. With a design's rules and bots, they fix every figure of its report."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as ipw
from pydantic import BaseModel, Field

from station.errors import VariantError
from station.formats.checking import validated
from widgets.frame.panel import Panel, styled

GAMES = (500, 2_000, 10_000, 50_000, 200_000)
MOST_SEED = 10**9


class SavedSettings(BaseModel):
    games: int = Field(ge=2, le=max(GAMES))
    seed: int = Field(ge=0, le=MOST_SEED)


class ReportSettings:
    def __init__(self, panel: Panel, games: int, changed: Callable[[], object]) -> None:
        self._panel = panel
        self.games = ipw.Dropdown(description="Games", options=_menu([games]), value=games)
        self.seed = styled(ipw.BoundedIntText(1, max=MOST_SEED, description="Seed"), "sl-seed")
        for control in (self.games, self.seed):
            panel.watch(control, lambda _: changed())

    def written(self) -> dict[str, int]:
        return {"games": self.games.value, "seed": self.seed.value}

    def read(self, saved: Mapping[str, Any]) -> None:
        """Take whichever is given. Another device may have offered a number of games that this one does not."""
        wording = "Its games and seed could not be used, so the figures will differ. {}"
        settings = validated(SavedSettings, self.written() | dict(saved), VariantError, wording)
        with self._panel.quietly():
            self.games.options = _menu([settings.games, *(games for _, games in self.games.options)])
            self.games.value, self.seed.value = settings.games, settings.seed


def _menu(more: Iterable[int]) -> list[tuple[str, int]]:
    return [(f"{games:,}", games) for games in sorted({*GAMES, *more})]
