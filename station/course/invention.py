"""A student's own card, with each version that they have tried. It is what the project's views keep."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from station.chance.estimates import Estimate, wilson
from station.core.game import Game
from station.core.rng import MASK
from station.core.variant import Variant
from station.formats.links import to_code

BOT = "loner"  # When all must escape, the quick bots play alike, as a team.
BATCH, ENOUGH, MOST_CREWS = 100, 300, 1_000  # Crews at a press, for a verdict, and for one card.
LOW, HIGH = 0.4, 0.6  # About half.
MOST_VERSIONS = 30
Card = dict[str, Any]
Seed = Annotated[int, Field(ge=0, le=MASK)]


class Crews(BaseModel):
    """The first `sent` games of one seed. `newest` has a 1 or a 0 for each of the last batch."""

    seed: Seed = 0
    sent: int = Field(default=0, ge=0, le=MOST_CREWS)
    escaped: int = Field(default=0, ge=0)
    newest: str = Field(default="", pattern=f"^[01]{{0,{BATCH}}}$")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.newest.count("1") <= self.escaped <= self.sent:
            raise ValueError("the counts of crews do not add up")
        return self

    @property
    def rate(self) -> Estimate:
        return wilson(self.escaped, self.sent)

    @property
    def words(self) -> str:
        return f"{self.escaped:,} of {self.sent:,} crews escaped" if self.sent else "Not tested yet"

    @property
    def is_about_half(self) -> bool:
        return self.sent >= ENOUGH and LOW <= self.rate.value <= HIGH


class CardVersion(BaseModel):
    """What has been done with one card. Its name is no part of it."""

    card: Card
    guess: float | None = Field(default=None, ge=0, le=1)
    game: tuple[Seed, list[str]] | None = None  # The one played by hand: its seed and its moves.
    crews: Crews = Crews()


class Invention(BaseModel):
    """`card` is the one on the screen. A result is found by its card, so it never shows beside another."""

    card: Card
    versions: list[CardVersion] = Field(default=[], max_length=MOST_VERSIONS)

    @property
    def version(self) -> CardVersion:
        found = (each for each in self.versions if _rule(each.card) == _rule(self.card))
        return next(found, CardVersion(card=self.card))

    def note(self, **news: Any) -> None:
        """Add to what is known of this card. When the list is full, the oldest but the first makes room."""
        if (version := self.version) not in self.versions:
            self.versions.append(version)
            if len(self.versions) > MOST_VERSIONS:
                del self.versions[1]
        for name, value in news.items():
            setattr(version, name, value)


def _rule(card: Mapping[str, Any]) -> Card:
    return {key: value for key, value in card.items() if key != "name"}


def set_up(variant: Variant, seed: int | None) -> Game:
    """A game that is ready for its first turn, unless the card has ended it."""
    game = Game(variant, seed)
    while game.state.in_setup and not game.state.outcome:
        game.step(BOT)
    return game


class HandedDesign(NamedTuple):
    """What a teacher sees of a design. `code` opens it in the workbench, and is "" if it cannot be played."""

    words: str
    code: str = ""


def design_code(variant: Variant, crews: Crews) -> str:
    """For a link to the workbench, whose report then plays the very games that the student counted."""
    report = {"bots": [BOT] * variant.players} | ({"games": crews.sent, "seed": crews.seed} if crews.sent else {})
    return to_code(variant.to_dict() | {"report": report})
