"""The level in play and its pawns, and the questions that the rules ask about them."""

from __future__ import annotations

from collections.abc import Mapping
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
        spots = self.spots
        found = [name for name, owner in self.pawns.items() if seat in (None, owner) and name not in spots]
        return sorted(found, key=self.variant.grid.index.__getitem__)

    def blocks(self, position: str, seat: int) -> bool:
        """Whether a pawn stands here that this seat's pawns may not pass over."""
        may_pass = self.variant.rules.pass_over
        if position not in self.pawns or may_pass == "all":
            return False
        return may_pass == "none" or self.pawns[position] != seat

    def targets(self, start: str, dots: int) -> list[str]:
        """Where the pawn at `start` could go with this many dots under it, in reading order."""
        grid = self.variant.grid
        ends = (self._end_of_run(start, line, dots) for line in grid.lines[start])
        return sorted((end for end in ends if end and end not in self.pawns), key=grid.index.__getitem__)

    def _end_of_run(self, start: str, line: tuple[str, ...], dots: int) -> str | None:
        seat, present, last = self.pawns[start], self.present, start
        for position in line[:dots]:
            if position not in present:
                return None
            if self.blocks(position, seat):
                return last if self.variant.rules.blocked == "stop_short" else None
            last = position
        return last if len(line) >= dots else None

    def can_move(self, start: str, turn: int) -> bool:
        """Whether this loose pawn could move if the sheet lay under this turn."""
        return bool(self.targets(start, self.sheet(turn).dots[start]))
