"""One game that several devices play. The seed and the secrets stay here."""

import secrets
from collections.abc import Callable
from functools import cached_property

from pydantic import BaseModel, Field

from station.core.game import Game
from station.core.protocol import State
from station.core.variant import Variant
from station.design.sharing import unpack
from station.errors import IllegalMoveError, StationError
from station.words import player

PACES = {"steady": 0.7, "brisk": 0.3, "fast": 0.02}  # Seconds before each step that needs no person.
Presence = set[tuple[str, int]]  # Each student who has a table on their screen, and its number.


class SharedSeat(BaseModel):
    student: str = ""
    bot: bool = False  # Is a bot playing it now?
    helped: bool = False  # Has a bot made a choice in it?


class TableRecord(BaseModel):
    number: int
    token: str  # From the page that opened it, so that asking twice opens one.
    opener: str
    rules: str  # As in a share link.
    bot: str
    pace: str
    seats: list[SharedSeat]
    seed: int = Field(default_factory=lambda: secrets.randbits(63))  # Too many to find from the draws so far.
    moves: list[str] = []
    begun: bool = False
    closed: bool = False
    winners: list[int] | None = None  # None until the game is over.
    turns: int = 0
    removed: list[str] = []  # Those of its opener and its players whom the teacher has removed.
    hidden_name: str | None = None  # What a removed opener had called the rules, cards and roles, a line each.


class Disguise:
    """The moves as a page gets them: in place of each secret one, the first that fits all that has been seen."""

    def __init__(self, start: State) -> None:
        self._fitting: list[tuple[State, list[str]]] = [(start, [])]

    @property
    def moves(self) -> list[str]:
        return self._fitting[0][1]

    def follow(self, move: str, truth: State) -> None:
        secret, seen = truth.history[-1] != move, (truth.view(0), truth.events)
        fitting: list[tuple[State, list[str]]] = []
        for state, moves in self._fitting:
            for option in (each for each in state.legal_moves() if secret or each == move):
                after = state.play(option)
                if (after.view(0), after.events) == seen and all(after != other for other, _ in fitting):
                    fitting.append((after, [*moves, option]))
        self._fitting = fitting


class SharedTable:
    """Its methods change `record`, which `ClassTables` then stores."""

    def __init__(self, record: TableRecord) -> None:
        self.record = record

    @cached_property
    def variant(self) -> Variant:
        return unpack(self.record.rules)

    @cached_property
    def game(self) -> Game:
        return Game(self.variant, self.record.seed, self.record.moves)

    @cached_property
    def disguise(self) -> Disguise:
        disguise = Disguise(self.variant.start())
        for move, state in zip(self.game.moves, self.game.states[1:], strict=True):
            disguise.follow(move, state)
        return disguise

    @property
    def is_over(self) -> bool:
        return self.record.winners is not None

    @property
    def is_open(self) -> bool:
        return not self.is_over and not self.record.closed

    @property
    def is_shown(self) -> bool:
        """A removed student's table stays in view only for the sake of others who sit at it."""
        record = self.record
        return not record.removed or any(seat.student not in ("", *record.removed) for seat in record.seats)

    @property
    def counts(self) -> bool:
        return self.is_over and not any(seat.student in self.record.removed for seat in self.record.seats)

    @property
    def goes_on(self) -> bool:
        """Does the next step need no person? Chance, bots and forced moves need none."""
        if not (self.record.begun and self.is_open and self.is_shown):
            return False
        state = self.game.state
        return state.to_move is None or self.record.seats[state.to_move].bot or len(state.legal_moves()) == 1

    def seat(self, number: int) -> SharedSeat:
        if not 0 <= number < len(self.record.seats):
            raise StationError("This table has no such seat.")
        return self.record.seats[number]

    def may_close(self, student: str) -> bool:
        """Whoever opened it may, and so may its one player, unless that would end another's game."""
        playing = {seat.student for seat in self.record.seats if not seat.bot} - {"", student}
        return not playing and (student == self.record.opener or self.seat_of(student) is not None)

    def seat_of(self, student: str) -> int | None:
        return next((n for n, seat in enumerate(self.record.seats) if student and seat.student == student), None)

    def sit(self, student: str, number: int | None = None) -> None:
        """Take an empty seat, or your own back from a bot."""
        mine, empty = self.seat_of(student), [n for n, seat in enumerate(self.record.seats) if not seat.student]
        number = next((each for each in (number, mine, *empty) if each is not None), None)
        if number is None:
            raise StationError("The last seat at that table has just been taken.")
        seat = self.seat(number)
        if seat.student not in ("", student):
            raise StationError(f"Someone else has the seat of {player(number)}.")
        if mine not in (None, number):
            if self.record.begun:
                raise StationError("You have a seat at this table already.")
            self.record.seats[mine or 0].student = ""
        seat.student, seat.bot = student, False

    def vacate(self, number: int) -> None:
        """Before the game, the seat is free for anyone. During it, a bot plays until its person is back."""
        seat = self.seat(number)
        seat.student, seat.bot = seat.student if self.record.begun else "", self.record.begun

    def begin(self) -> None:
        if not any(seat.student for seat in self.record.seats):
            raise StationError("Somebody must take a seat first.")
        if not self.record.begun:
            self.record.begun = True
            for seat in self.record.seats:
                seat.bot = not seat.student

    def play(self, student: str, step: int, move: str) -> None:
        """`step` is how many moves the page had seen, so one that is sent twice is made once."""
        mine = self.seat_of(student)
        if mine is None:
            raise IllegalMoveError("You are watching, and have no seat here.", "Turns")
        if step != len(self.record.moves):
            return
        if not self.record.begun or self.game.state.to_move != mine or self.record.seats[mine].bot:
            raise IllegalMoveError("It is not your choice just now.", "Turns")
        self._make(lambda: self.game.play(move))

    def step(self) -> None:
        state = self.game.state
        if state.to_move is not None and len(state.legal_moves()) > 1:
            self.record.seats[state.to_move].helped = True
        self._make(lambda: self.game.step(self.record.bot))

    def to_json(self) -> str:
        """The game's record, which opens on any table."""
        return self.game.to_json(seats=[self.record.bot if seat.helped else "person" for seat in self.record.seats])

    def _make(self, move: Callable[[], State]) -> None:
        disguise, state = self.disguise, move()
        self.record.moves.append(made := self.game.moves[-1])
        disguise.follow(made, state)
        if state.outcome is not None:
            self.record.winners, self.record.turns = list(state.winners), state.turns
