"""The station and its pawns, and the questions that the rules ask about them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from station.escape.chamber import Place, acting, is_burning
from station.escape.rulebook import Counters, KindInPlay

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant

MOST_DRAWS = 6


class Pawn(NamedTuple):
    at: str = ""  # Its chamber, or its last one. Empty until it has picked one.
    fate: str = "aboard"  # Later "escaped", "killed" or "stranded".
    lingered: bool = False  # Its last "done" was said with a kind such as gas, and it has entered no chamber since.


class EscapeBoard:
    """Shared by a finished position and by the step that is making the next one."""

    variant: EscapeVariant
    chambers: Mapping[str, Counters]  # Those still in play, in reading order.
    pawns: Sequence[Pawn]
    turns: int

    @property
    def round(self) -> int:
        """It is 0 in set-up."""
        return -(-self.turns // self.variant.players)

    def has(self, chamber: str, hazard: str) -> bool:
        """Whether the chamber holds a kind, such as "gas", or a colour."""
        return self.variant.colour_of[hazard] in self.chambers[chamber]

    def burning(self, chamber: str, seat: int | None = None) -> bool:
        """For one seat's pawn, or for any pawn that ignores nothing."""
        return is_burning(self.variant, self.chambers[chamber], seat)

    def acting_on(self, seat: int, kinds: Iterable[KindInPlay]) -> list[KindInPlay]:
        """Those of these kinds that have their effect on a pawn where it is."""
        return acting(self.variant, kinds, self.chambers[self.pawns[seat].at], seat)

    def adjacent(self, chamber: str) -> list[str]:
        """The chambers in play that touch this one, and that it is not closed to."""
        return [other for other in self.variant.neighbours[chamber] if other in self.chambers]

    def refuges(self, seat: int) -> list[str]:
        """Where a pawn may flee: an adjacent chamber that is not burning, or any if all are."""
        adjacent = self.adjacent(self.pawns[seat].at)
        return [other for other in adjacent if not self.burning(other, seat)] or adjacent

    def aboard(self, chamber: str | None = None) -> list[int]:
        """The seats whose pawns are aboard: all of them, or those in one chamber."""
        return [seat for seat, pawn in enumerate(self.pawns) if pawn.fate == "aboard" and chamber in (None, pawn.at)]

    def in_reach(self, seat: int) -> list[str]:
        """The chambers in which a player may place a counter."""
        pawn = self.pawns[seat]
        if self.variant.rules.placing == "anywhere" or pawn.fate != "aboard":
            return list(self.chambers)
        return [name for name in self.chambers if name == pawn.at or name in self.variant.neighbours[pawn.at]]

    def place(self, chamber: str) -> Place:
        return Place(chamber, bool(self.aboard(chamber)), max(self.round, 1))

    def draws_in(self, turn: int) -> int:
        """How many draws the Danger phase of a turn has, if the bag has them. Turns count from 1."""
        finished_rounds, seat = divmod(turn - 1, self.variant.players)
        rise = self.variant.rules.draws_rise
        return min(self.variant.book.roles[seat].draws + (finished_rounds // rise if rise else 0), MOST_DRAWS)
