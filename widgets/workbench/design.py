"""A design on the workbench: its rules, playable or not, and its bots."""

from typing import Any, NamedTuple

from station.analysis.plan import fill_seats
from station.core.bots import built_in
from station.design.draft import Draft
from station.errors import VariantError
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
    def read(saved: Any) -> "Design":
        data = lower_keys(saved, "design", VariantError)
        if "house_rule" in data:
            raise VariantError("This design had a house rule, and a file cannot hold one. Use its own notebook.")
        draft, bots = Draft.read(data.get("values")), data.get("bots", [])
        known = list(built_in(draft.kind.build({})))
        if not isinstance(bots, list) or any(str(bot).lower() not in known for bot in bots):
            raise VariantError(f"bots: give a list with some of {', '.join(known)}.")
        return Design(draft, tuple(bot.lower() for bot in bots))
