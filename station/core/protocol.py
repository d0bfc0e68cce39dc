"""What all games have in common: chance is a step that lists its outcomes.

A Position is everything that the players can see. A State is a position plus whatever is hidden, and can
be played on. A View is a position as one seat has it, from which the hidden part can only be guessed.
"""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from station.core.frozen import History
from station.errors import HouseRuleError, IllegalMoveError, quote

if TYPE_CHECKING:
    from station.core.variant import Variant


class Move(str):
    """A move is its text, such as "place red B2"."""

    __slots__ = ()

    @property
    def verb(self) -> str:
        return self.split(" ", 1)[0]

    @property
    def args(self) -> list[str]:
        return self.split(" ")[1:]


@lru_cache(maxsize=4096)
def moves_for(start: str, *endings: str) -> tuple[Move, ...]:
    """A move for each ending: moves_for("lift", "a1", "b2") is "lift a1" and "lift b2"."""
    return tuple(Move(f"{start} {ending}") for ending in endings)


class LogEntry(NamedTuple):
    """One thing that a step caused: the rule behind it, a plain sentence, and who, where and what."""

    rule: str
    text: str
    seat: int | None = None
    at: str | None = None
    to: str | None = None
    colour: str | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True, repr=False)
class Position(ABC):
    """The public facts. Positions are equal when play goes on alike, however they were reached."""

    WIN: ClassVar[str]  # The outcome that counts as winning.
    OUTCOMES: ClassVar[tuple[str, ...]]

    variant: Variant
    history: History = field(default=History(), compare=False)
    events: tuple[LogEntry, ...] = field(default=(), compare=False)
    fired: tuple[str, ...] = field(default=(), compare=False)  # Keys of the rules that acted in the last step.
    draws: int = field(default=0, compare=False)  # Chance steps so far.
    turns: int = 0
    _moves = None  # The legal moves, once they are found. It is not a field.

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """The deciding seat; None on a chance step and at the end."""

    @property
    @abstractmethod
    def outcome(self) -> tuple[str, ...] | None:
        """None while the game goes on, then a word for each seat."""

    @abstractmethod
    def prompt(self) -> str:
        """What happens next, in a sentence."""

    @abstractmethod
    def _find_moves(self) -> Iterable[Move]: ...

    def legal_moves(self) -> tuple[Move, ...]:
        """The distinct moves at this step, chance outcomes too."""
        if (moves := self._moves) is None:
            moves = vars(self)["_moves"] = tuple(self._find_moves())
        return moves

    @property
    def in_setup(self) -> bool:
        """Whether the game is still being set up."""
        return False

    @property
    def is_chance(self) -> bool:
        return self.to_move is None and self.outcome is None

    @property
    def winners(self) -> tuple[int, ...]:
        seats = tuple(seat for seat, word in enumerate(self.outcome or ()) if word == self.WIN)
        return () if self.variant.wins_together and len(seats) < self.variant.players else seats

    def facts(self, kind: type[Position]) -> dict[str, Any]:
        """This position's values for the fields of `kind`, from which a view or a state is built."""
        return {each.name: getattr(self, each.name) for each in fields(kind)}

    @classmethod
    def _of(cls, facts: dict[str, Any]) -> Self:
        """A quick `cls(**facts)`: it adopts the dict whole, where a frozen dataclass sets its fields one by one."""
        position = object.__new__(cls)
        object.__setattr__(position, "__dict__", facts)
        return position

    def __repr__(self) -> str:
        return str(self)

    @abstractmethod
    def __str__(self) -> str:
        """The position as text."""

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


class State(Position):
    """A moment in a game. It never changes: `play` gives the next one."""

    @abstractmethod
    def weights(self) -> dict[Move, int]:
        """On a chance step, how many equally likely ways lead to each outcome. Otherwise empty."""

    @abstractmethod
    def _view(self, seat: int) -> View: ...

    @abstractmethod
    def _after(self, move: Move) -> Self: ...

    @abstractmethod
    def _refusal(self, move: Move) -> IllegalMoveError: ...

    def _next(self, facts: dict[str, Any], told: Move) -> Self:
        """The state that a step's facts make. Its history ends with the move as the players saw it."""
        if (rule := self.variant.house_rule) is not None:
            for name in facts.keys() - self.__dataclass_fields__.keys():
                if not name.startswith("_"):
                    raise HouseRuleError(f"The house rule {quote(rule.name)} set step.{name}, which does not exist.")
                del facts[name]
        facts["history"] = History(self.history, told)
        return self._of(facts)

    def chances(self) -> dict[Move, Fraction]:
        """On a chance step, the exact chance of each outcome. Otherwise empty."""
        weights = self.weights()
        total = sum(weights.values())
        return {move: Fraction(weight, total) for move, weight in weights.items()}

    def view(self, seat: int) -> View:
        """What this seat knows."""
        self.legal_moves()  # Found now, they serve both the view and this state.
        return self._view(self.variant.check_seat(seat))

    def find(self, move: str) -> Move:
        """The legal move that this text names, in any letter case, or an IllegalMoveError."""
        if not isinstance(move, str):
            raise IllegalMoveError(f"A move is a piece of text, not {quote(move)}.")
        if move in self.legal_moves():
            return move if type(move) is Move else Move(move)
        text = " ".join(move.lower().split())
        for legal in self.legal_moves():
            if legal.lower() == text:
                return legal
        if self.outcome is not None:
            raise IllegalMoveError("The game is over.", "The end")
        raise self._refusal(Move(text))

    def play(self, move: str) -> Self:
        """The state after a move or its text."""
        return self._after(self.find(move))


class View(Position):
    """What one seat knows. Logs, odds, hints and bots all start from here."""

    seat: int

    @abstractmethod
    def sample(self, rng: random.Random) -> State:
        """A state that agrees with all that this seat knows, each such state being equally likely."""
