"""What is on the workbench: the design and its past, the pinned design and the short list. It draws nothing."""

import json
import time
from typing import Any

from station.core.loading import read_toml
from station.design.draft import Draft
from station.errors import VariantError
from station.formats.files import FILE_LIMIT, check_size, decode, saved_table
from widgets.workbench.design import Design
from widgets.workbench.short_list import MOST_DESIGNS, ShortList

FORMAT = 1
MOST_IN_A_FILE = 10 * MOST_DESIGNS
ONE_GESTURE = 0.8  # Seconds. Steps of a slider this close together are undone as one.


class DesignHistory:
    def __init__(self, draft: Draft) -> None:
        self.design = Design(draft)
        self.house_rule = draft.house_rule  # Saved designs have only its name.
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

    def start_from(self, draft: Draft, seats: tuple[str, ...] | None = None) -> None:
        """Another design. If it is of the same game, any house rule stays, and so do the bots unless it has `seats`."""
        old = self.design.draft
        if draft["game"] == old["game"]:
            draft = Draft(draft.values, draft.house_rule or old.house_rule)
            self.put(Design(draft, self.design.seats if seats is None else seats))
        elif old.house_rule is None:
            self.put(Design(draft, seats or ()))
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

    def open(self, data: str | bytes, *, afresh: bool = False) -> tuple[dict[str, Any], list[Design]]:
        """Take a variant file, a design or a short list. If it is refused, nothing changes.

        What it holds joins what is here, or with `afresh` takes the place of it all, and of its past.
        Returns all the keys of a design or short list, and the designs that found no room on the short list.
        """
        check_size(data, FILE_LIMIT, VariantError)
        text = decode(data, VariantError)
        if not (text.lstrip().startswith("{") or '"design": {' in text or '"short_list": [' in text):
            self.start_from(Draft.of(read_toml(data)))
            return {}, []
        saved = saved_table(data, "file", FORMAT, VariantError)
        if "design" not in saved and "short_list" not in saved:
            raise VariantError("This is neither a variant nor a design. A saved game opens on the Play tab.")
        design = Design.read(saved["design"], self.house_rule) if "design" in saved else None
        pinned = Design.read(saved["pinned"], self.house_rule) if saved.get("pinned") else None
        listed = saved.get("short_list", [])
        if not isinstance(listed, list) or len(listed) > MOST_IN_A_FILE:
            raise VariantError(f"short_list: give a list of up to {MOST_IN_A_FILE} designs.")
        short_list = ShortList([] if afresh else self.short_list)
        left_out = short_list.join([Design.read(each, self.house_rule) for each in listed])
        if design and afresh:
            self.design, self.pinned, self.past, self.future = design, None, [], []
        elif design:
            self.start_from(design.draft, design.seats)
        self.short_list = short_list
        self.pinned = pinned if pinned and pinned.draft.variant else self.pinned
        return saved, left_out


def short_list_json(designs: list[Design]) -> str:
    """A file that adds to a short list, and changes nothing else."""
    return json.dumps({"format": FORMAT, "short_list": [each.to_dict() for each in designs]}, indent=1)
