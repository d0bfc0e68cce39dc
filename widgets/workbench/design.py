"""A design on the workbench: its rules, playable or not, and its bots."""

from typing import Any, NamedTuple

from station.analysis.plan import fill_seats
from station.core.bots import built_in
from station.core.house_rule import HouseRule
from station.design.draft import Draft
from station.errors import VariantError, quote, suggest
from station.formats.files import lower_keys
from widgets.games.registry import VIEWS


class Design(NamedTuple):
    draft: Draft
    seats: tuple[str, ...] = ()  # The bots that were chosen. The last one fills any further seats.

    @property
    def bots(self) -> tuple[str, ...]:
        return fill_seats(self.seats or (VIEWS[self.draft["game"]].bot,), self.draft["players"])

    def to_dict(self) -> dict[str, Any]:
        rule = {} if self.draft.house_rule is None else {"house_rule": self.draft.house_rule.name}
        return {"values": self.draft.values, "bots": self.seats, **rule}

    @staticmethod
    def read(saved: Any, house_rule: HouseRule | None = None) -> "Design":
        """Saved data holds only the name of a house rule, so a design that had one needs it given again."""
        data = lower_keys(saved, "design", VariantError)
        draft, bots = Draft.read(data.get("values")), data.get("bots", [])
        if "house_rule" in data:
            if house_rule is None or house_rule.name != data["house_rule"]:
                raise VariantError(
                    f"This design has the house rule {quote(data['house_rule'])}, and a file holds no code. "
                    "Open it on a workbench that has that rule, in the notebook that defines it."
                )
            draft = Draft(draft.values, house_rule)
        known = list(built_in(draft.kind.build({})))
        if not isinstance(bots, list):
            raise VariantError(f"bots: give a list with some of {', '.join(known)}.")
        seats = tuple(str(bot).strip().lower() for bot in bots)
        for bot in seats:
            if bot not in known:
                raise VariantError(f"bots: {draft.kind.TITLE} has no bot called {quote(bot)}. {suggest(bot, known)}")
        return Design(draft, seats)
