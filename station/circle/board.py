"""The level in play and its pawns, and the questions that the rules ask about them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from station.circle.sheet import Sheet

if TYPE_CHECKING:
    from station.circle.variant import CircleVariant


class CircleBoard:
    """Shared by a finished position and by the step that is making the next one. All of it is public."""

    variant: CircleVariant
    level: int  # Counted from 0.
    pawns: Mapping[str, int]  # Position: the seat whose pawn is there.
    possible: tuple[int, ...]  # The turns of the sheet that agree with all that has shown.

    def sheet(self, turn: int) -> Sheet:
        """This level as it would lie under a turn."""
        return self.variant.sheets[self.level][turn]

    @property
    def spots(self) -> frozenset[str]:
        """The Survival Spots. They always show, so every possible turn agrees on them."""
        return self.sheet(self.possible[0]).spots if self.possible else frozenset()

    @property
    def present(self) -> frozenset[str]:
        """The spaces and spots. Any other position is a gap."""
        return self.sheet(self.possible[0]).present if self.possible else frozenset()

    def loose(self, seat: int | None = None) -> list[str]:
        """The pawns that are not on a spot, of one seat or of all, in reading order."""
        return sorted(self._loose(seat), key=self.variant.grid.index.__getitem__)

    def _loose(self, seat: int | None = None) -> Iterator[str]:
        spots = self.spots
        return (name for name, owner in self.pawns.items() if (seat is None or owner == seat) and name not in spots)

    def blocks(self, position: str, seat: int) -> bool:
        """Whether a pawn stands here that this seat's pawns may not pass over."""
        may_pass = self.variant.rules.pass_over
        if position not in self.pawns or may_pass == "all":
            return False
        return may_pass == "none" or self.pawns[position] != seat

    def targets(self, start: str, dots: int) -> list[str]:
        """Where the pawn at `start` could go with this many dots under it, in reading order."""
        return sorted(self._ends(start, dots), key=self.variant.grid.index.__getitem__)

    def can_move(self, start: str, turn: int) -> bool:
        """Whether this loose pawn could move if the sheet lay under this turn."""
        return any(self._ends(start, self.sheet(turn).dots[start]))

    def _ends(self, start: str, dots: int) -> Iterator[str]:
        """The free position, if any, at which a run ends in each of the six directions."""
        pawns, present = self.pawns, self.present
        for line in self.variant.grid.lines[start]:
            end, allowed = start, len(line) >= dots
            for position in line[:dots]:
                if position not in present:
                    allowed = False
                    break
                if position in pawns and self.blocks(position, pawns[start]):
                    allowed = self.variant.rules.blocked == "stop_short"
                    break
                end = position
            if allowed and end not in pawns:
                yield end
