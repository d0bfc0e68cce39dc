"""A round of Beat the odds: the data from which its situation is worked out."""

from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, model_validator

import station.games  # noqa: F401  It registers the games.
from station.ask.question import ChanceQuestion
from station.beat.asked import asked_situation
from station.core.game import Game
from station.core.loading import from_dict
from station.core.registry import entry_of
from station.core.situation import Situation
from station.errors import StationError, quote, suggest


class RoundPosition(BaseModel, frozen=True):
    variant: dict[str, Any]
    moves: list[str]
    about: str  # One of the `situations` that its game finds there.

    def situation(self) -> Situation:
        game = Game(from_dict(self.variant), 0, self.moves)
        found = entry_of(game.variant).situations(game.state.view(0))
        if self.about not in found:
            raise StationError(f"This position has no chance called {quote(self.about)}. {suggest(self.about, found)}")
        return found[self.about]()


class Round(BaseModel, frozen=True):
    """A question from Ask, by its `code` and perhaps with a `story` that ends in the question; or else a `position`."""

    code: str = ""
    story: str = ""
    position: RoundPosition | None = None
    counted: list[str] = []  # In place of the engine's working.
    why: str = ""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.code) == bool(self.position):
            raise ValueError("a round is either a question or a position")
        return self

    @cached_property
    def situation(self) -> Situation:
        if self.position:
            found = self.position.situation()
        else:
            found = asked_situation(ChanceQuestion.from_code(self.code), self.story)
        return found._replace(counted=self.counted or found.counted, why=self.why)
