"""Who sits where, and so which steps wait for a click and which the table takes by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from station.core.bots import Bot, find_bot
from station.core.game import Game
from station.core.protocol import State
from station.errors import BotError
from station.words import how_many
from widgets.games.registry import GameViews, views_of

PERSON = "person"


@dataclass
class Seating:
    game: Game
    seats: list[str | Bot] = field(default_factory=list)
    by_hand: bool = False  # A person picks each chance outcome.
    autoplay: bool = False  # Bots play for the people too.

    @property
    def look(self) -> GameViews:
        return views_of(self.game.variant)

    def seat(self, seats: str | Bot | Sequence[str | Bot] | None) -> None:
        """Fill the seats from one occupant for all, or a list. By default a person plays against bots."""
        variant = self.game.variant
        if seats is None:
            seats = [PERSON] + [self.look.bot] * (variant.players - 1)
        elif isinstance(seats, str) or callable(seats):
            seats = [seats] * variant.players
        if len(seats) != variant.players:
            raise BotError(f"That fills {how_many(len(seats), 'seat')}, and this game has {variant.players}.")
        tidy = [each if callable(each) else str(each).strip().lower() for each in seats]
        for each in tidy:
            if each != PERSON:
                find_bot(variant, each)
        self.seats = tidy

    @property
    def bots(self) -> list[str | Bot]:
        """The seats, with the usual bot standing in for each person."""
        return [self.look.bot if each == PERSON else each for each in self.seats]

    @property
    def people(self) -> list[int]:
        return [seat for seat, each in enumerate(self.seats) if each == PERSON]

    def is_for_a_person(self, state: State) -> bool:
        """Whether a person has a real choice here, or the bag to reach into."""
        if len(state.legal_moves()) < 2:
            return False
        seat = self.look.drawer(state) if state.is_chance else state.to_move
        return (state.is_chance and self.by_hand) or (seat is not None and self.seats[seat] == PERSON)

    def goes_on(self) -> bool:
        """Whether the table should take the next step by itself."""
        state = self.game.state
        if state.outcome is not None:
            return False
        if self.autoplay:
            return not (self.by_hand and state.is_chance and self.is_for_a_person(state))
        forced = len(state.legal_moves()) == 1
        return forced or ((PERSON in self.seats or self.by_hand) and not self.is_for_a_person(state))

    def offered(self) -> list[str]:
        """What a person may do while the table waits: moves, or "roll" for letting chance decide."""
        state = self.game.state
        if state.is_chance and not self.by_hand:
            return ["roll"]
        return list(state.legal_moves()) if state.to_move is None or self.seats[state.to_move] == PERSON else []

    def step(self) -> None:
        """One step by chance or a bot. An outcome that was undone comes again, even one picked by hand."""
        if self.game.state.is_chance and self.game.undone:
            self.game.redo()
        else:
            self.game.step(self.bots)

    def undo(self) -> None:
        """Back to a person's last choice, or one step if nobody has had one."""
        states = self.game.states
        earlier = (n for n in reversed(range(self.game.cursor)) if self.is_for_a_person(states[n]))
        self.game.go_to(next(earlier, max(self.game.cursor - 1, 0)))

    def redo(self) -> None:
        """Forward to a person's next choice, or one step if only bots are playing."""
        self.game.redo()
        while self.game.undone and PERSON in self.seats and not self.is_for_a_person(self.game.state):
            self.game.redo()
