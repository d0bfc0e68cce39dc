"""The designs that a designer has kept, each under a name of its own. It draws nothing."""

from itertools import count
from typing import Any

from station.errors import VariantError
from widgets.workbench.design import Design

MOST_DESIGNS = 12


class ShortList(list[Design]):
    def place_of(self, design: Design) -> int | None:
        """Where these rules and bots are on the list, under whatever name."""
        return next((place for place, each in enumerate(self) if _unnamed(each) == _unnamed(design)), None)

    def keep(self, design: Design) -> Design:
        """Add a design or, if it is there, rename it. A name that another has gets a number."""
        if design.draft.variant is None:
            raise VariantError(f"Only a design that can be played goes on the short list. {design.draft.problem}")
        place = self.place_of(design)
        if place is None and len(self) >= MOST_DESIGNS:
            raise VariantError(f"The short list holds {MOST_DESIGNS} designs at most. Remove some first.")
        wanted = design.draft.variant.title
        taken = {each.draft["name"] for other, each in enumerate(self) if other != place}
        names = (wanted if n == 1 else f"{wanted[:190]} ({n})" for n in count(1))
        named = design._replace(draft=design.draft.change(name=next(name for name in names if name not in taken)))
        if place is None:
            self.append(named)
        else:
            self[place] = named
        return named

    def joined(self, saved: Any) -> "ShortList":
        """A copy with those of a saved list too."""
        if not isinstance(saved, list) or len(saved) > MOST_DESIGNS:
            raise VariantError(f"short_list: give a list of up to {MOST_DESIGNS} designs.")
        both = ShortList(self)
        for design in map(Design.read, saved):
            if both.place_of(design) is None:
                both.keep(design)
        return both


def _unnamed(design: Design) -> tuple[Any, ...]:
    return design.draft.values | {"name": ""}, design.draft.house_rule, design.bots
