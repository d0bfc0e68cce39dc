"""A moment in Inner Circle, and the moves that are open in it. `step.py` plays them."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from station.circle import telling
from station.circle.board import CircleBoard
from station.circle.refusals import why_refused
from station.circle.sheet import TURNS
from station.circle.step import CircleStep
from station.core.frozen import FrozenMap, History
from station.core.protocol import Move, Position, State, View, moves_for
from station.core.rng import pick
from station.errors import IllegalMoveError

if TYPE_CHECKING:
    from station.circle.variant import CircleVariant


@dataclass(frozen=True, kw_only=True, repr=False)
class CirclePosition(Position, CircleBoard):
    """All that the players know. It leaves out only how the sheet is turned."""

    WIN: ClassVar[str] = "won"
    OUTCOMES: ClassVar[tuple[str, ...]] = ("won", "lost", "drawn")

    variant: CircleVariant
    phase: str = "turn"  # Then "place"; in each turn "lift", "roll" if there is a die, and "move"; at last "over".
    level: int = 0
    pawns: FrozenMap[str, int] = field(default=FrozenMap())
    active: int = 0  # The seat whose turn it is, or is next.
    lifted: str = ""  # The pawn in the player's hand. It is among `pawns` until it moves.
    rolled: int = 0  # What the die shows, from its roll until the pawn moves.
    quiet: int = 0  # Turns in a row on this level in which no pawn reached a spot.
    possible: tuple[int, ...] = ()
    seen: frozenset[str] = frozenset()  # The spaces whose dots have shown on this level.
    winner: int | None = None
    stalls: int = field(default=0, compare=False)  # Levels that ended with a spot unfilled.

    @property
    def in_setup(self) -> bool:
        return self.level == 0 and self.phase in ("turn", "place")

    @property
    def to_move(self) -> int | None:
        return None if self.phase in ("turn", "roll", "over") else self.active

    @property
    def outcome(self) -> tuple[str, ...] | None:
        if self.phase != "over":
            return None
        if self.winner is None:
            return ("drawn",) * self.variant.players
        return tuple("won" if seat == self.winner else "lost" for seat in range(self.variant.players))

    @property
    def showing(self) -> dict[str, int]:
        """The dots that can be seen right now. A player with a good memory knows all those in `seen`."""
        if not self.possible:
            return {}
        covered = self.pawns.keys() - {self.lifted} if self.variant.rules.dots == "covered" else set()
        dots = self.sheet(self.possible[0]).dots
        return {name: count for name, count in dots.items() if name in self.seen and name not in covered}

    @property
    def count(self) -> int:
        """How far the lifted pawn must go. Its dots have shown, so every possible turn agrees on them."""
        return self.rolled if self.variant.rules.die else self.sheet(self.possible[0]).dots[self.lifted]

    def _find_moves(self) -> tuple[Move, ...]:
        # Whatever is read from the sheet here has shown, so every possible turn gives the same answer.
        match self.phase:
            case "turn":
                choices = [str(turn) for turn in TURNS]
            case "place":
                choices = [name for name in self.variant.grid.rim if name not in self.pawns]
            case "lift":
                choices = self.loose(self.active)
                if not self.variant.rules.touch_move:
                    choices = [name for name in choices if self.can_move(name, self.possible[0])]
            case "roll":
                choices = [str(count) for count in self.counts(self.lifted, self.possible[0])]
            case "move":
                choices = self.targets(self.lifted, self.count)
            case _:
                return ()
        return moves_for(self.phase, *choices) or (Move("pass"),)

    def prompt(self) -> str:
        return telling.prompt(self)

    def __str__(self) -> str:
        return telling.describe(self)


@dataclass(frozen=True, kw_only=True, repr=False)
class CircleState(CirclePosition, State):
    turn: int = 0  # The secret: how many sixths the sheet is turned.

    def weights(self) -> dict[Move, int]:
        return dict.fromkeys(self.legal_moves(), 1) if self.is_chance else {}

    def _view(self, seat: int) -> CircleView:
        facts = vars(self) | {"seat": seat}
        del facts["turn"]  # Every other fact is public.
        return CircleView._of(facts)

    def _after(self, move: Move) -> CircleState:
        step = CircleStep(self)
        step.play(move)
        return self._next(step.facts(), Move("turn") if self.phase == "turn" else move)

    def _refusal(self, move: Move) -> IllegalMoveError:
        return IllegalMoveError(*why_refused(self, move))


@dataclass(frozen=True, kw_only=True, repr=False)
class CircleView(CirclePosition, View):
    seat: int
    history: History = field()  # Unlike states, views differ when their pasts do.

    def sample(self, rng: random.Random) -> CircleState:
        return CircleState(turn=pick(rng, self.possible or (0,)), **self.facts(CirclePosition))
