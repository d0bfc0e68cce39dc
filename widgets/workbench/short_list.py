"""The designs that a designer has kept, each under a name of its own. It draws nothing."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from station.core.loading import load, presets
from station.design.differences import differences
from station.errors import VariantError
from widgets.workbench.design import Design

MOST_DESIGNS = 12
MOST_NAMED_CHANGES = 3
LONGEST_VALUE = 20


class ShortList(list[Design]):
    def place_of(self, design: Design) -> int | None:
        """Where these rules and bots are on the list, under whatever name."""
        return next((place for place, each in enumerate(self) if _unnamed(each) == _unnamed(design)), None)

    def keep(self, design: Design, name: str = "", place: int = MOST_DESIGNS) -> None:
        """Add a design, at the end or in a `place`. One that is there stays put, and only a `name` renames it."""
        if design.draft.variant is None:
            raise VariantError(f"Only a design that can be played goes on the short list. {design.draft.problem}")
        if (found := self.place_of(design)) is not None:
            self[found] = self._named(design, name) if name else self[found]
        elif len(self) < MOST_DESIGNS:
            self.insert(place, self._named(design, name or design.draft.variant.title))
        else:
            raise VariantError(f"The short list holds {MOST_DESIGNS} designs at most. Remove some first.")

    def _named(self, design: Design, name: str) -> Design:
        """A name that another has gets a number."""
        wanted, own = design.draft.change(name=name[:200]).variant.title, self.place_of(design)
        taken = {each.draft["name"] for place, each in enumerate(self) if place != own}
        names = (wanted if n == 1 else f"{wanted[:190]} ({n})" for n in count(1))
        return design._replace(draft=design.draft.change(name=next(name for name in names if name not in taken)))

    def join(self, others: Sequence[Design]) -> list[Design]:
        """Add those of another list, each ahead of any that followed it there. Returns those that found no room."""
        left_out = []
        for index, design in enumerate(others):
            if len(self) >= MOST_DESIGNS and self.place_of(design) is None:
                left_out.append(design)
            else:
                followers = (place for place in map(self.place_of, others[index + 1 :]) if place is not None)
                self.keep(design, place=next(followers, MOST_DESIGNS))
        return left_out

    def name_for(self, design: Design) -> str:
        """Its name on the list, or else its own. One that a preset has says what was changed: "Classic: capacity 4"."""
        if (place := self.place_of(design)) is not None:
            return self[place].draft["name"]
        variant = design.draft.variant
        is_taken = any(each.draft["name"] == variant.title for each in self)
        title = variant.title.partition(": ")[0] if is_taken else variant.title
        preset = next((each for each in map(load, presets(variant.game)) if each.title == title), None)
        if preset is None:
            return variant.title
        changes = [_in_short(*row) for row in differences(preset, variant)]
        if design.bots != Design(design.draft).bots:
            changes.append(f"{' and '.join(dict.fromkeys(design.bots))} bots")
        if len(changes) > MOST_NAMED_CHANGES:
            changes = [f"{len(changes)} changes"]
        return f"{title}: {', '.join(changes).lower().replace(':', '')}" if changes else title


def _in_short(what: str, was: str, now: str) -> str:
    """A name has no room for a drawing or a sentence."""
    if now == "none":
        return f"no {what}"
    return what if "\n" in was + now or len(now) > LONGEST_VALUE else f"{what} {now}"


def _unnamed(design: Design) -> tuple[Any, ...]:
    return design.draft.values | {"name": ""}, design.draft.house_rule, design.bots
