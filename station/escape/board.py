"""The station and its pawns, and the questions that the rules ask about them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from station.escape.chamber import Counters, is_burning

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant


class Pawn(NamedTuple):
    at: str = ""  # Its chamber, or its last one. Empty until it has picked one.
    fate: str = "aboard"  # Later "escaped", "killed" or "stranded".
    gassed: bool = False  # Its last "done" was said in gas, and it has entered no chamber since.


class EscapeBoard:
    """Shared by a finished position and by the step that is making the next one."""

    variant: EscapeVariant
    chambers: Mapping[str, Counters]  # Those still in play, in reading order.
    pawns: Sequence[Pawn]

    def has(self, chamber: str, hazard: str) -> bool:
        """Whether the chamber holds "gas", "breach", "spill", "overload" or "fire"."""
        return getattr(self.variant.hazards, hazard) in self.chambers[chamber]

    def burning(self, chamber: str) -> bool:
        return is_burning(self.variant, self.chambers[chamber])

    def adjacent(self, chamber: str) -> list[str]:
        return [other for other in self.variant.neighbours[chamber] if other in self.chambers]

    def refuges(self, chamber: str) -> list[str]:
        """Where a pawn may flee: an adjacent chamber that is not burning, or any if all are."""
        adjacent = self.adjacent(chamber)
        return [other for other in adjacent if not self.burning(other)] or adjacent

    def aboard(self, chamber: str | None = None) -> list[int]:
        """The seats whose pawns are aboard: all of them, or those in one chamber."""
        return [seat for seat, pawn in enumerate(self.pawns) if pawn.fate == "aboard" and chamber in (None, pawn.at)]
