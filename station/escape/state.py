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
from station.escape.refusals import why_refused
from station.escape.rulebook import Counters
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
    # After "start" comes "fill". A turn is "draw", "place", "react", "end", the cards of "turn_ends" and perhaps of
    # "round_ends", and "next". At last it is "over".
    phase: str = "start"
    active: int = 0  # The seat whose turn it is.
    fleeing: tuple[int, ...] = ()  # Seats that must flee before the phase goes on.
    to_fill: tuple[str, ...] = ()  # In set-up, the chamber that each coming draw is for.
    hand: Counters = ()
    draws_left: int = 0
    moves_left: int = 0
    actions_left: int = 0
    stunned_by: str = ""  # The kind that has taken away this turn's actions.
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
                free = [name for name in self.chambers if not self.aboard(name)]
                return moves_for("start", *[name for name in free if self.variant.book.chambers[name].starts])
            case "fill" | "draw":
                return moves_for("draw", *[colour for colour, count in self.bag.items() if count])
            case "place":
                colours = dict.fromkeys(self.hand)
                chambers = self.in_reach(self.active)
                return [move for colour in colours for move in moves_for(f"place {colour}", *chambers)]
            case "flee":
                return moves_for("flee", *self.refuges(self.fleeing[0]))
            case "react":
                here = self.pawns[self.active].at
                return [*self._walks(here), *self._actions(here), Move("done")]
        return ()

    def _walks(self, here: str) -> Iterable[Move]:
        if not self.moves_left or self.acting_on(self.active, self.variant.book.holding):
            return ()
        return moves_for("move", *[name for name in self.adjacent(here) if not self.burning(name, self.active)])

    def _actions(self, here: str) -> Iterable[Move]:
        if not self.actions_left or self.stunned_by:
            return ()
        rules, book, adjacent = self.variant.rules, self.variant.book, self.adjacent(here)
        removal = {colour: book.removal(colour) for colour in self.chambers[here]}
        can_go = ("remove", "push") if rules.lone_spill == "vents" and not adjacent else ("remove",)
        moves = moves_for("remove", *[colour for colour in removal if removal[colour] in can_go])
        for colour in removal:
            if removal[colour] == "push":
                moves += moves_for(self.variant.push_of(colour), *adjacent)
        in_reach = [here] if rules.jettison == "inside" else self.chambers
        ready = [name for name in in_reach if not self.chambers[name] and book.chambers[name].launches]
        return moves + moves_for("jettison", *ready)

    def prompt(self) -> str:
        return telling.prompt(self)

    def __str__(self) -> str:
        return telling.describe(self)


class EscapeState(EscapePosition, State):
    @classmethod
    def first(cls, variant: EscapeVariant) -> EscapeState:
        may_be_drawn = [colour for colour in variant.colours if colour in variant.bag or variant.bag_refills]
        chambers = {name: chamber.contents or () for name, chamber in variant.book.chambers.items()}
        return cls(
            variant=variant,
            bag=FrozenMap({colour: variant.bag.get(colour, 0) for colour in may_be_drawn}),
            chambers=FrozenMap(chambers),
            spares=sum(map(len, chambers.values())),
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
