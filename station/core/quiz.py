"""The quiz at a table: a guess at a chance before a draw, kept beside the exact chance and what then happened."""

import random
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from station.chance.exact_numbers import whole_number
from station.core.game import Game
from station.errors import StationError, quote


class QuizQuestion(NamedTuple):
    event: str  # It ends the sentence "What is the chance that…".
    clue: str  # What there is to reason from.
    ways: int
    total: int  # All the equally likely ways.
    came_true: Callable[[Sequence[Any]], bool | None]  # From the positions that follow. None until they tell.


class QuizRules(NamedTuple):
    """How one game is quizzed. Its functions read only what is public, so a question gives away no secret."""

    ask: Callable[[Any, str, random.Random], QuizQuestion | None]  # About the coming move, which may be "roll".
    progress: Callable[[Any], int]  # It goes up whenever the players see something that was hidden.
    about: str  # When it asks, in a sentence.
    # Undo takes back a move, but not what it showed. These two carry that into the views that follow.
    ruled_out: Callable[[Any], Collection[str]] = lambda position: ()  # Names for the secrets that it cannot have.
    recall: Callable[[Any, Collection[str]], Any] = lambda view, ruled_out: view


class QuizGuess(BaseModel, frozen=True):
    """A guess whose outcome is known."""

    event: str = Field(max_length=300)
    percent: int = Field(ge=0, le=100)
    ways: int = Field(ge=0)
    total: int = Field(ge=1)
    happened: bool

    @model_validator(mode="after")
    def _is_a_chance(self) -> Self:
        if self.ways > self.total:
            raise ValueError("it has more ways than its total")
        return self

    @property
    def said(self) -> Fraction:
        return Fraction(self.percent, 100)

    @property
    def exact(self) -> Fraction:
        return Fraction(self.ways, self.total)


class OpenGuess(BaseModel, frozen=True):
    """A guess whose draw is not over."""

    step: int = Field(ge=0)
    move: str
    percent: int = Field(ge=0, le=100)


class Quiz(BaseModel):
    """The guesses of one game. Each stands once it is made, and none is asked about a draw that has been seen."""

    guesses: Annotated[list[QuizGuess], Field(max_length=10_000)] = []
    open: OpenGuess | None = None
    reached: int = 0  # The most progress that has been seen, even if it was then undone.
    ruled_out: Annotated[list[str], Field(max_length=1_000)] = []  # By all that has been seen, likewise.
    chosen: tuple[int, str] | None = None  # A step, and a move that waits there for its guess.

    def question(self, rules: QuizRules, game: Game, move: str) -> QuizQuestion | None:
        """What to ask before this move, if anything."""
        if self.open or rules.progress(game.state) < self.reached:
            return None
        return self._question_at(rules, game, game.cursor, move)

    def guess(self, rules: QuizRules, game: Game, move: str, percent: object) -> None:
        number = whole_number(str(percent).strip().removesuffix("%"))
        if number is None or not 0 <= number <= 100:
            raise StationError(f"A guess is a whole number from 0 to 100, not {quote(percent)}.")
        if self.question(rules, game, move) is None:
            raise StationError("There is no question to answer now.")
        self.open, self.chosen = OpenGuess(step=game.cursor, move=move, percent=number), None

    def follow(self, rules: QuizRules, game: Game) -> None:
        """Call this whenever the game has changed. It notes what has been seen, and marks an open guess."""
        self.reached = max(self.reached, rules.progress(game.furthest))
        if self.chosen and self.chosen[0] != game.cursor:
            self.chosen = None
        if self.open:
            self._mark(rules, game, self.open)
        if not self.open:  # A guess is marked by what was known when it was made.
            self.ruled_out = sorted({*self.ruled_out, *rules.ruled_out(game.furthest)})

    def _mark(self, rules: QuizRules, game: Game, guess: OpenGuess) -> None:
        question = self._question_at(rules, game, guess.step, guess.move) if guess.step <= game.cursor else None
        if question is None:  # The game has gone back to before the question.
            self.open = None
        elif (happened := question.came_true(game.states[guess.step + 1 :])) is not None:
            event, _, ways, total, _ = question
            self.guesses.append(
                QuizGuess(event=event, percent=guess.percent, ways=ways, total=total, happened=happened)
            )
            self.open = None

    def _question_at(self, rules: QuizRules, game: Game, step: int, move: str) -> QuizQuestion | None:
        """A reload asks the same. The luck that picks the question is not the luck of the draw."""
        view = rules.recall(game.states[step].view(0), self.ruled_out)
        return rules.ask(view, move, random.Random(f"quiz {game.seed} {rules.progress(view)}"))
