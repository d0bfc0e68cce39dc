"""A moment in Station Escape, and the moves that are open in it. `step.py` plays them."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from station.core.frozen import FrozenMap, History
from station.core.protocol import Move, Position, State, View, moves_for
from station.errors import IllegalMoveError
from station.escape import telling
from station.escape.board import EscapeBoard, Pawn
from station.escape.chamber import Counters
from station.escape.refusals import why_refused
from station.escape.step import EscapeStep

if TYPE_CHECKING:
    from station.escape.variant import EscapeVariant


@dataclass(frozen=True, kw_only=True, repr=False)
class EscapePosition(Position, EscapeBoard):
    """In this game nothing is hidden but what the bag will give next."""

    WIN: ClassVar[str] = "escaped"
    OUTCOMES: ClassVar[tuple[str, ...]] = ("escaped", "killed", "stranded")

    variant: EscapeVariant
    bag: FrozenMap[str, int]
    chambers: FrozenMap[str, Counters]
    pawns: tuple[Pawn, ...]
    gone: FrozenMap[str, str] = field(default=FrozenMap())  # Chamber: "jettisoned" or its cause of collapse.
    phase: str = "start"  # Then "fill"; in each turn "draw", "place", "react", "end", "next"; at last "over".
    active: int = 0  # The seat whose turn it is.
    fleeing: tuple[int, ...] = ()  # Seats that must flee before the phase goes on.
    to_fill: tuple[str, ...] = ()  # In set-up, the chamber that each coming draw is for.
    hand: Counters = ()
    draws_left: int = 0
    may_move: bool = False
    actions_left: int = 0
    overloaded: bool = False
    discarded: int = field(default=0, compare=False)  # Counters that have left play.
    spares: int = field(default=0, compare=False)  # Counters that came from the spare supply.

    @property
    def awaiting(self) -> str:
        """The kind of step that comes next: the phase, unless a flight interrupts it."""
        return "flee" if self.fleeing else self.phase

    @property
    def in_setup(self) -> bool:
        return self.turns == 0 and self.phase != "over"

    @property
    def round(self) -> int:
        return -(-self.turns // self.variant.players)

    @property
    def to_move(self) -> int | None:
        if self.fleeing:
            return self.fleeing[0]
        return self.active if self.phase in ("start", "place", "react") else None

    @property
    def outcome(self) -> tuple[str, ...] | None:
        return tuple(pawn.fate for pawn in self.pawns) if self.phase == "over" else None

    def _find_moves(self) -> Iterable[Move]:
        match self.awaiting:
            case "start":
                return moves_for("start", *[name for name in self.chambers if not self.aboard(name)])
            case "fill" | "draw":
                return moves_for("draw", *[colour for colour, count in self.bag.items() if count])
            case "place":
                colours = dict.fromkeys(self.hand)
                return [move for colour in colours for move in moves_for(f"place {colour}", *self.chambers)]
            case "flee":
                return moves_for("flee", *self.refuges(self.pawns[self.fleeing[0]].at))
            case "react":
                here = self.pawns[self.active].at
                return [*self._walks(here), *self._actions(here), Move("done")]
        return ()

    def _walks(self, here: str) -> Iterable[Move]:
        if not self.may_move or self.has(here, "breach"):
            return ()
        return moves_for("move", *[name for name in self.adjacent(here) if not self.burning(name)])

    def _actions(self, here: str) -> Iterable[Move]:
        if not self.actions_left or self.overloaded:
            return ()
        rules, spill = self.variant.rules, self.variant.hazards.spill
        vents = rules.lone_spill == "vents" and not self.adjacent(here)
        removable = [colour for colour in dict.fromkeys(self.chambers[here]) if colour != spill or vents]
        push_to = self.adjacent(here) if self.has(here, "spill") else []
        in_reach = [here] if rules.jettison == "inside" else self.chambers
        empty = [name for name in in_reach if not self.chambers[name]]
        return moves_for("remove", *removable) + moves_for("push", *push_to) + moves_for("jettison", *empty)

    def prompt(self) -> str:
        return telling.prompt(self)

    def __str__(self) -> str:
        return telling.describe(self)


class EscapeState(EscapePosition, State):
    @classmethod
    def first(cls, variant: EscapeVariant) -> EscapeState:
        return cls(
            variant=variant,
            bag=FrozenMap({colour: variant.bag[colour] for colour in variant.colours if colour in variant.bag}),
            chambers=FrozenMap(dict.fromkeys(variant.cells, ())),
            pawns=(Pawn(),) * variant.players,
        )

    def weights(self) -> dict[Move, int]:
        counts = filter(None, self.bag.values())  # A colour that has run out has no move.
        return dict(zip(self.legal_moves(), counts, strict=True)) if self.is_chance else {}

    def _view(self, seat: int) -> EscapeView:
        return EscapeView._of(vars(self) | {"seat": seat})

    def _after(self, move: Move) -> EscapeState:
        step = EscapeStep(self)
        step.play(move)
        return self._next(step.facts(), move)

    def _refusal(self, move: Move) -> IllegalMoveError:
        return IllegalMoveError(*why_refused(self, move))


@dataclass(frozen=True, kw_only=True, repr=False)
class EscapeView(EscapePosition, View):
    seat: int
    history: History = field()  # Unlike states, views differ when their pasts do.

    def sample(self, rng: random.Random) -> EscapeState:
        return EscapeState(**self.facts(EscapePosition))
