"""The moves for a keyboard, a screen reader or a small screen: one menu, between buttons that keep their places."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ipw
import traitlets

from station.core.protocol import Move
from widgets.frame.assets import script
from widgets.frame.keeping.drafts import Drafting
from widgets.frame.panel import Panel, styled

GUESS = "guess"  # On offer, this asks for a percentage. The action that comes back is "guess 40".


class MoveBar(Drafting):
    _esm = script("frame/keeping/drafts", "table/move_bar")
    offer: Any = traitlets.Dict({"serial": 0, "buttons": {}, "menu": [], "guess": False}).tag(sync=True)
    aloud = traitlets.Unicode().tag(sync=True)  # For a screen reader to say whenever it changes.


class MoveButtons(ipw.HBox):
    """All that can be done now. A press that was meant for an earlier offer does nothing."""

    def __init__(self, panel: Panel, on_action: Callable[[str], object]) -> None:
        self.bar = MoveBar()
        super().__init__([self.bar])
        styled(self, "sl-moves")
        self._on_action = on_action
        self._about: object = None
        self.labels: dict[str, str] = {}
        self.on_preview: Callable[[str], object] = lambda move: None  # A move is chosen in the menu, but not yet made.
        self.focus_after: Callable[[], ipw.Widget | None] = lambda: None  # Where else the keyboard goes after a press.
        self.bar.on_msg(panel.guard(lambda _widget, message, _buffers: self.hear(message)))

    def offer(self, labels: dict[str, str], standing: Mapping[str, str] = {}, about: object = None) -> None:
        """Offer these actions. The `standing` buttons show even when they are not on offer.

        An offer is a new one if it is `about` something else, even with the same actions.
        """
        buttons = {name: {"label": label, "action": name if name in labels else ""} for name, label in standing.items()}
        menu: dict[str, list[list[str]]] = {}
        for action, label in labels.items():
            if action in ("step", "again") or (action == "roll" and action not in standing):
                buttons["again" if action == "again" else "step"] = {"label": label, "action": action}
            elif action not in (*standing, GUESS):
                menu.setdefault(_heading(action), []).append([action, label])
        new = {"buttons": {} if GUESS in labels else buttons, "menu": list(menu.items()), "guess": GUESS in labels}
        if about != self._about or self.bar.offer != self.bar.offer | new:
            self.bar.offer = new | {"serial": self.bar.offer["serial"] + 1}
        self.labels, self._about = labels, about

    def hear(self, message: dict[str, Any]) -> None:
        """A message from the browser."""
        if message["serial"] != self.bar.offer["serial"]:
            return
        if "preview" in message:
            self.on_preview(message["preview"])
            return
        self.bar.accept()
        self._on_action(message["action"])
        if elsewhere := self.focus_after():
            elsewhere.focus()


def _heading(move: str) -> str:
    """A move less its last word: "Place red"."""
    return " ".join([Move(move).verb, *Move(move).args[:-1]]).capitalize()
