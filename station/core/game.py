"""A game in progress: its history, its seeded chance, undo and redo."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from station.chance.exact_numbers import whole_number
from station.core.bots import Bots, ask, seat_bots
from station.core.house_rule import HouseRule
from station.core.loading import load
from station.core.protocol import LogEntry, Move, State
from station.core.records import SEED_CURE, Record, read_record, write_record
from station.core.registry import entry_of
from station.core.rng import MASK, chance_rng, pick_weighted
from station.core.variant import Variant
from station.errors import IllegalMoveError, RecordError, StationError, quote, suggest
from station.formats.files import FILE_LIMIT, read_bytes
from station.formats.resources import SEEDS
from station.formats.writing import write_text
from station.words import how_many


class Game:
    """A line of states and a place in it. Undo steps back along the line; a new move starts a new line."""

    def __init__(self, variant: Variant | str, seed: int | None = None, moves: Iterable[str] = ()) -> None:
        self.variant: Variant = load(variant)
        self.seed = read_seed(seed)
        self._states: list[State] = [self.variant.start()]
        self._moves: list[Move] = []
        self._cursor = 0
        for move in moves:
            self.play(move)

    @property
    def state(self) -> Any:
        return self._states[self._cursor]

    @property
    def states(self) -> list[Any]:
        """Every state from the start to now."""
        return self._states[: self._cursor + 1]

    @property
    def furthest(self) -> Any:
        """The last state that `redo` would reach."""
        return self._states[-1]

    @property
    def moves(self) -> list[Move]:
        """Every move from the start to now, chance outcomes too."""
        return self._moves[: self._cursor]

    @property
    def undone(self) -> list[Move]:
        """The moves that `redo` would bring back, in order."""
        return self._moves[self._cursor :]

    @property
    def cursor(self) -> int:
        """How many moves have been played up to now."""
        return self._cursor

    @property
    def log(self) -> list[LogEntry]:
        """All that has happened, as the players saw it."""
        return [event for state in self.states for event in state.events]

    def play(self, move: str) -> Any:
        """Make a move, or choose a chance outcome by hand. Returns the new state."""
        move = self.state.find(move)
        if self._moves[self._cursor : self._cursor + 1] != [move]:
            after = self.state.play(move)
            self._moves[self._cursor :] = [move]
            self._states[self._cursor + 1 :] = [after]
        self._cursor += 1
        return self.state

    def roll(self) -> Any:
        """Let chance take its step. The seed and the number of the draw decide it, so undo cannot reroll."""
        if not self.state.is_chance:
            reason, rule = entry_of(self.variant).not_now
            raise IllegalMoveError(f"{reason} {self.state.prompt()}", rule)
        return self.play(pick_weighted(chance_rng(self.seed, self.state.draws), self.state.weights()))

    def step(self, bots: Bots = "random") -> Any:
        """Take one step, whether it falls to chance or to a bot."""
        seat = self.state.to_move
        if seat is None:
            return self.roll()
        return self.play(ask(seat_bots(self.variant, bots)[seat], self.state, self.seed))

    def finish(self, bots: Bots = "random") -> Any:
        """Let chance and the bots play to the end."""
        seated = seat_bots(self.variant, bots)
        while self.state.outcome is None:
            self.step(seated)
        return self.state

    def go_to(self, cursor: int) -> Any:
        """Go back or forward to the state after this many moves."""
        if cursor not in range(len(self._states)):
            raise StationError(f"This game has steps 0 to {len(self._moves)}, so there is no {quote(cursor)}.")
        self._cursor = int(cursor)
        return self.state

    def undo(self) -> Any:
        """Go back one step, if there is one."""
        return self.go_to(max(self._cursor - 1, 0))

    def redo(self) -> Any:
        """Go forward one undone step, if there is one."""
        return self.go_to(min(self._cursor + 1, len(self._moves)))

    def to_json(self, **extras: Any) -> str:
        """The game's record. Extras are kept in it as they are."""
        return write_record(Record(self.variant, self.seed, self.moves, self.undone, extras))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_text(path, self.to_json())

    @classmethod
    def from_record(cls, record: Record) -> Self:
        game = cls(record.variant, record.seed)
        for number, move in enumerate([*record.moves, *record.undone], start=1):
            try:
                game.play(move)
            except IllegalMoveError as error:
                legal = game.state.legal_moves()
                cure = suggest(move, legal) if legal else "Delete the moves from there on."
                raise RecordError(f"Move {number}, {quote(move)}, cannot be played. {error} {cure}") from None
        game.go_to(len(record.moves))
        return game

    @classmethod
    def from_json(cls, text: str | bytes, house_rule: HouseRule | type[HouseRule] | None = None) -> Self:
        """The game in a record's text."""
        return cls.from_record(read_record(text, house_rule))

    @classmethod
    def open(cls, path: str | os.PathLike[str], house_rule: HouseRule | type[HouseRule] | None = None) -> Self:
        """The game in a record file. One played with a house rule needs that rule again."""
        data = read_bytes(path, FILE_LIMIT, RecordError)
        try:
            return cls.from_json(data, house_rule)
        except RecordError as error:
            raise RecordError(f"{Path(path).name}: {error}") from None

    def __repr__(self) -> str:
        return f"{self.variant.title}, seed {self.seed}, after {how_many(self._cursor, 'step')}\n{self.state}"


def read_seed(seed: Any) -> int:
    """The seed that was given, or a new one for None."""
    number = secrets.randbelow(1_000_000) if seed is None else whole_number(seed)
    if number is None or not 0 <= number <= MASK:
        raise StationError(f"{quote(seed)} cannot be a seed. {SEED_CURE}")
    return number


def scenario(name: str) -> Game:
    """A staged game from seeds/scenarios."""
    paths = {path.stem: path for path in sorted((SEEDS / "scenarios").glob("*.json"))}
    if name not in paths:
        raise RecordError(f"There is no scenario called {quote(name)}. {suggest(name, paths)}")
    return Game.from_json(paths[name].read_text(encoding="utf-8"))
