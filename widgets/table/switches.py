"""A table's tick boxes and its speed, and how a record keeps them."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from station.core.game import Game
from widgets.frame.panel import Panel
from widgets.table.snapshot import played_by_hand

PAUSES = {"slow": 1.5, "steady": 0.7, "brisk": 0.3, "fast": 0.06}  # Seconds between automatic steps.


class Switches:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.speed = ipw.Dropdown(description="Speed", options=PAUSES, value=PAUSES["steady"])
        self.kept: dict[str, Any] = {}  # Those that show, by their names in a record.

    def make(self, label: str, action: Callable[[], object], on: bool = False) -> Any:
        return self._panel.watch(ipw.Checkbox(on, description=label, indent=False), lambda _: action())

    def written(self) -> dict[str, Any]:
        return {"switches": [name for name, switch in self.kept.items() if switch.value], "speed": self.speed.label}

    def read(self, extras: dict[str, Any], game: Game) -> None:
        """Set them as a record says, without acting on them."""
        with self._panel.quietly():
            if isinstance(ticked := extras.get("switches"), list):
                for name, switch in self.kept.items():
                    switch.value = name in ticked
            elif extras.get("seats") and "by_hand" in self.kept:  # From a table that did not write its switches down.
                self.kept["by_hand"].value = played_by_hand(game)
            self.speed.value = PAUSES.get(str(extras.get("speed")), self.speed.value)
