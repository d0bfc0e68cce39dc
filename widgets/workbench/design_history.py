"""What is on the workbench: the design and its past, the pinned design and the short list. It draws nothing."""

import json
import time
from typing import Any

from station.core.loading import read_toml
from station.design.draft import Draft
from station.errors import VariantError
from station.formats.files import VARIANT_LIMIT, check_size, decode, saved_table
from widgets.workbench.design import Design
from widgets.workbench.short_list import ShortList

FORMAT = 1
ONE_GESTURE = 0.8  # Seconds. Steps of a slider this close together are undone as one.


class DesignHistory:
    def __init__(self, draft: Draft) -> None:
        self.design = Design(draft)
        self.pinned: Design | None = None
        self.short_list = ShortList()
        self.past: list[Design] = []
        self.future: list[Design] = []
        self._gesture: tuple[str, float] = ("", 0)

    def put(self, design: Design, gesture: str = "") -> None:
        """Make this the design. Quick changes with the same `gesture` are one step to undo."""
        if design == self.design:
            return
        last, when = self._gesture
        if not gesture or gesture != last or time.monotonic() - when > ONE_GESTURE:
            self.past.append(self.design)
        self.design, self.future, self._gesture = design, [], (gesture, time.monotonic())

    def start_from(self, draft: Draft) -> None:
        """Another design. The bots and any house rule stay, if it is of the same game."""
        old = self.design.draft
        if draft["game"] == old["game"]:
            self.put(self.design._replace(draft=Draft(draft.values, old.house_rule)))
        elif old.house_rule is None:
            self.put(Design(draft))
        else:
            raise VariantError(f"This bench has the house rule “{old.house_rule.name}”, which is for {old.kind.TITLE}.")

    def take(self, design: Design, pinned: Design | None = None) -> None:
        """Another design with its own bots, as one step to undo, and perhaps one to compare it with."""
        self.put(design)
        self.pinned = pinned or self.pinned

    def pin(self) -> None:
        self.pinned = self.design

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[Design], other: list[Design]) -> None:
        if source:
            other.append(self.design)
            self.design, self._gesture = source.pop(), ("", 0)

    def to_json(self, **more: Any) -> str:
        pinned = self.pinned.to_dict() if self.pinned else None
        if self.short_list:
            more["short_list"] = [design.to_dict() for design in self.short_list]
        return json.dumps({"format": FORMAT, "design": self.design.to_dict(), "pinned": pinned, **more}, indent=1)

    def open(self, data: str | bytes) -> dict[str, Any]:
        """Take a variant file, or what `to_json` gave, and return all its keys. If it is refused, nothing changes."""
        check_size(data, VARIANT_LIMIT, VariantError)
        text = decode(data, VariantError)
        if not (text.lstrip().startswith("{") or '"design": {' in text):
            self.start_from(Draft.of(read_toml(data)))
            return {}
        saved = saved_table(data, "file", FORMAT, VariantError)
        if "design" not in saved:
            raise VariantError("This is neither a variant nor a design. A saved game opens on the Play tab.")
        design, pinned = Design.read(saved["design"]), Design.read(saved["pinned"]) if saved.get("pinned") else None
        short_list = self.short_list.joined(saved.get("short_list", []))
        self.start_from(design.draft)
        self.short_list = short_list
        self.design = self.design._replace(seats=design.seats)
        self.pinned = pinned if pinned and pinned.draft.variant else self.pinned
        return saved
