"""The level in play and its pawns, and the questions that the rules ask about them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from station.circle.hexes import BENDS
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

    def may_land(self, position: str, seat: int) -> bool:
        """Whether this seat's pawn may end its full count here: it is free, or has a pawn to capture or swap with."""
        if position not in self.pawns:
            return True
        return self.variant.rules.landing != "free" and self.pawns[position] != seat and position not in self.spots

    def counts(self, start: str, turn: int) -> Sequence[int]:
        """How far a pawn lifted from here may have to go: by the dots under this turn, or by any roll of the die."""
        die = self.variant.rules.die
        return range(1, die + 1) if die else (self.sheet(turn).dots[start],)

    def targets(self, start: str, dots: int) -> list[str]:
        """Where the pawn at `start` could go with this many dots, under it or on the die, in reading order."""
        ends = set(self.straight_ends(start, dots))
        if self.variant.rules.path == "one_bend":
            ends.update(end for _, end in self.bent_ways(start, dots))
        return sorted(ends, key=self.variant.grid.index.__getitem__)

    def can_move(self, start: str, turn: int) -> bool:
        """Whether this loose pawn could move if the sheet lay under this turn. With a die, some roll must let it."""
        for count in self.counts(start, turn):
            if any(self.straight_ends(start, count)):
                return True
            if self.variant.rules.path == "one_bend" and any(self.bent_ways(start, count)):
                return True
        return False

    def straight_ends(self, start: str, count: int) -> Iterator[str]:
        """The position, if any, at which a straight run ends in each of the six directions."""
        pawns, present, seat = self.pawns, self.present, self.pawns[start]
        for line in self.variant.grid.lines[start]:
            last, left = start, count
            for position in line[:count]:
                if position not in present:
                    break
                left -= 1
                if not left and (position not in pawns or self.may_land(position, seat)):
                    yield position
                elif position in pawns and self.blocks(position, seat):
                    if self.variant.rules.blocked == "stop_short" and last not in pawns:
                        yield last
                    break
                last = position

    def bent_ways(self, start: str, count: int) -> Iterator[tuple[str, str]]:
        """The corner and the end of each run that changes direction once."""
        seat, present, lines = self.pawns[start], self.present, self.variant.grid.lines
        for direction, line in enumerate(lines[start]):
            for steps, corner in enumerate(line[: self._clear(line[: count - 1], seat, present)], start=1):
                for bend in BENDS:
                    onward = lines[corner][(direction + bend) % 6][: count - steps]
                    if len(onward) < count - steps or onward[-1] not in present:
                        continue
                    if self._clear(onward, seat, present) >= len(onward) - 1 and self.may_land(onward[-1], seat):
                        yield corner, onward[-1]

    def corner(self, start: str, count: int, end: str) -> str | None:
        """Where a run to this end changes direction. None if a straight one gets there."""
        if self.variant.rules.path == "straight" or end in self.straight_ends(start, count):
            return None
        return next(corner for corner, last in self.bent_ways(start, count) if last == end)

    def _clear(self, line: Sequence[str], seat: int, present: frozenset[str]) -> int:
        """How many positions of a line this seat's pawn could cross before it met a gap or a blocker."""
        for steps, position in enumerate(line):
            if position not in present or (position in self.pawns and self.blocks(position, seat)):
                return steps
        return len(line)
