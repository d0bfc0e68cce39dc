"""The options of Station Escape."""

from __future__ import annotations

from functools import cached_property
from typing import Any, ClassVar, Literal

from pydantic import Field, NonNegativeInt, field_validator, model_validator

from station.chance.exact_numbers import whole_number
from station.core.frozen import FrozenMap
from station.core.house_rule import HOOKS
from station.core.options import OptionTable
from station.core.variant import AUTO, Rules, Variant
from station.errors import VariantError, quote
from station.escape import layout as layouts
from station.escape.state import EscapeState
from station.formats.files import lower_keys
from station.words import how_many, listing

MOST_COLOURS = 12
MOST_COUNTERS = 100_000


class EscapeRules(Rules):
    draws: int = Field(default=2, ge=1, le=6, title="Draws", description="Counters drawn in each Danger phase.")
    starting_counters: int = Field(
        default=2, ge=0, le=6, title="Starting counters", description="Draws for each chamber in set-up."
    )
    actions: int = Field(default=1, ge=1, le=3, title="Actions", description="Actions in each Reaction.")
    capacity: int = Field(
        default=10, ge=2, le=30, title="Capacity", description="One counter more than this collapses a chamber."
    )
    collapse_hazards: int = Field(
        default=5,
        ge=2,
        le=6,
        title="Hazards to collapse",
        description="This many different hazards collapse a chamber; 6 turns the rule off.",
    )
    max_rounds: int = Field(
        default=100,
        ge=1,
        le=1000,
        title="Rounds",
        description="Whoever is aboard after this many rounds is stranded.",
    )
    replacement: bool = Field(
        default=False, title="Replacement", description="When on, a draw leaves the bag as it was."
    )
    adjacency: Literal["sides", "sides_and_corners"] = Field(
        default="sides", title="Adjacency", description="Whether chambers that share only a corner are adjacent too."
    )
    neutrals: Literal["placed", "set_aside"] = Field(
        default="placed", title="Neutrals", description="A neutral draw is placed, or is used up and set aside."
    )
    order: Literal["move_first", "either"] = Field(
        default="move_first", title="Order", description="The move comes before the actions, or at any point."
    )
    gas: Literal["this_turn", "next_turn"] = Field(
        default="this_turn",
        title="Gas",
        description="Gas drives a pawn out after this turn, or after a second in it.",
    )
    jettison: Literal["anywhere", "inside"] = Field(
        default="anywhere", title="Jettison", description="Any empty chamber can be jettisoned, or only one's own."
    )
    lone_spill: Literal["stays", "vents"] = Field(
        default="stays", title="Lone spill", description="With no adjacent chamber a spill stays, or can be removed."
    )


def read_colour(word: Any, place: str) -> str:
    colour = word.strip().lower() if isinstance(word, str) else ""
    if not colour.isalpha() or len(colour) > 30:
        raise VariantError(f'{place}: {quote(word)} is not a colour. Use one word of letters, such as "pink".')
    return colour


class Hazards(OptionTable, title="hazards"):
    """The colour that carries each hazard."""

    gas: str = "yellow"
    breach: str = "red"
    spill: str = "green"
    overload: str = "blue"
    fire: str = "orange"

    @field_validator("*", mode="before")
    @classmethod
    def _one_word(cls, word: Any, info: Any) -> str:
        return read_colour(word, f"hazards.{info.field_name}")

    @model_validator(mode="after")
    def _all_different(self) -> Hazards:
        for _, colour in self:
            sharing = [hazard for hazard, other in self if other == colour]
            if len(sharing) > 1:
                raise VariantError(f"hazards: {listing(sharing)} share {colour}. Give each its own colour.")
        return self


class EscapeVariant(Variant):
    TITLE: ClassVar[str] = "Station Escape"
    HOOKS: ClassVar[tuple[str, ...]] = HOOKS

    game: Literal["escape"] = "escape"
    players: int = Field(default=3, ge=2, le=5, title="Players", description="How many pawns start aboard.")
    layout: str = AUTO
    bag: dict[str, NonNegativeInt] = Field(
        default=dict.fromkeys(("yellow", "red", "green", "blue", "orange", "brown"), 84), validate_default=True
    )
    hazards: Hazards = Hazards()
    rules: EscapeRules = EscapeRules()

    @field_validator("layout", mode="before")
    @classmethod
    def _read_layout(cls, drawing: Any) -> str:
        return AUTO if str(drawing).strip().lower() == AUTO else layouts.read_layout(drawing)

    @field_validator("bag", mode="wrap")
    @classmethod
    def _read_bag(cls, table: Any, check: Any) -> FrozenMap[str, int]:
        bag = {}
        for word, value in lower_keys(table, "bag", VariantError).items():
            if word in EscapeRules.model_fields or word in cls.model_fields:
                raise VariantError(f"bag.{word}: this is an option, not a colour. Move it out of [bag].")
            count = whole_number(value)
            bag[read_colour(word, "bag")] = value if count is None else count
        if len(bag) > MOST_COLOURS:
            raise VariantError(f"bag: it has {len(bag)} colours. Keep to {MOST_COLOURS}.")
        if not 1 <= sum(check(bag).values()) <= MOST_COUNTERS:
            raise VariantError(f"bag: it holds {sum(bag.values()):,} counters. Put in 1 to {MOST_COUNTERS:,}.")
        return FrozenMap(bag)

    @model_validator(mode="after")
    def _room_for_all(self) -> EscapeVariant:
        if len(self.cells) < self.players:
            raise VariantError(
                f"layout: it has {how_many(len(self.cells), 'chamber')} for {self.players} players. "
                "Add chambers until each player can have one."
            )
        return self

    @cached_property
    def plan(self) -> str:
        """The layout as rows, also when it is "auto"."""
        return layouts.AUTO_LAYOUTS[self.players] if self.layout == AUTO else self.layout

    @cached_property
    def cells(self) -> FrozenMap[str, tuple[int, int]]:
        """Each chamber's column and row, in reading order."""
        return FrozenMap(layouts.cells(self.plan))

    @cached_property
    def neighbours(self) -> FrozenMap[str, tuple[str, ...]]:
        return FrozenMap(layouts.neighbours(self.plan, self.rules.adjacency == "sides_and_corners"))

    @cached_property
    def hazard_of(self) -> FrozenMap[str, str]:
        """The hazard that each colour carries. Neutral colours are not here."""
        return FrozenMap({colour: hazard for hazard, colour in self.hazards})

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """Every colour, in the order of all lists of moves: the five hazards, then neutrals by name."""
        return (*self.hazard_of, *sorted(set(self.bag) - set(self.hazard_of)))

    def label(self, colour: str) -> str:
        """A colour with its meaning, such as "red (breach)"."""
        return f"{colour} ({self.hazard_of.get(colour, 'neutral')})"

    def resolved(self) -> dict[str, Any]:
        return {"layout": self.plan}

    def start(self) -> EscapeState:
        return EscapeState.first(self)

    def describe(self) -> str:
        bag = listing(f"{self.bag[colour]:,} {self.label(colour)}" for colour in self.colours if colour in self.bag)
        missing = [self.label(colour) for colour in self.hazard_of if not self.bag.get(colour)]
        return "\n".join(
            [
                *([self.name] if self.name else []),
                f"{self.TITLE} for {self.players} players in {len(self.cells)} chambers:",
                *(f"  {' '.join(row)}" for row in self.plan.split("\n")),
                f"The bag holds {how_many(sum(self.bag.values()), 'counter')}: {bag}.",
                *([f"It has no {listing(missing, 'or')}."] if missing else []),
                *self._changes_in_words(),
            ]
        )
