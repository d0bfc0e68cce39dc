"""The options of Station Escape."""

from __future__ import annotations

from functools import cached_property
from typing import Any, ClassVar, Literal

from pydantic import Field, NonNegativeInt, ValidationInfo, field_serializer, field_validator, model_validator

from station.chance.exact_numbers import whole_number
from station.core.frozen import FrozenMap
from station.core.house_rule import HOOKS
from station.core.options import OptionTable
from station.core.variant import AUTO, Rules, Variant
from station.errors import VariantError
from station.escape import layout as layouts
from station.escape.checks import check_own_rules
from station.escape.rulebook import IGNITION_KEY, Rulebook
from station.escape.sentences import rule_sentence
from station.escape.state import EscapeState
from station.escape.vocabulary import FIVE, READERS, Card, ChamberRule, Kind, Role, read_word, written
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
        le=12,
        title="Hazards to collapse",
        description="This many different hazards collapse a chamber; more than there are turns the rule off.",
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
    win: Literal["each", "all", "first"] = Field(
        default="each",
        title="Winning",
        description="Each who escapes wins, or all must escape, or only the first wins.",
    )
    removed: Literal["out", "to_bag"] = Field(
        default="out", title="Removed counters", description="A removed counter leaves play, or goes in the bag."
    )
    placing: Literal["anywhere", "near"] = Field(
        default="anywhere", title="Placing", description="Counters go in any chamber, or only in or next to one's own."
    )
    departed: Literal["draw", "rest"] = Field(
        default="draw", title="Departed players", description="A player who has left still draws, or rests."
    )
    draws_rise: int = Field(
        default=0,
        ge=0,
        le=20,
        title="Rising draws",
        description="One more draw for every this many finished rounds, up to 6; 0 turns the rule off.",
    )
    ignition: bool = Field(default=True, title="Ignition", description="When on, a spill and an overload make a fire.")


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
        return read_word(word, f"hazards.{info.field_name}")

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
    OWN_OPTIONS: ClassVar[dict[str, Any]] = {
        "win": "each",
        "removed": "out",
        "placing": "anywhere",
        "departed": "draw",
        "draws_rise": 0,
        "ignition": False,
    }

    game: Literal["escape"] = "escape"
    players: int = Field(default=3, ge=2, le=5, title="Players", description="How many pawns start aboard.")
    layout: str = AUTO
    bag: dict[str, NonNegativeInt] = Field(
        default=dict.fromkeys(("yellow", "red", "green", "blue", "orange", "brown"), 84), validate_default=True
    )
    hazards: Hazards = Hazards()
    rules: EscapeRules = EscapeRules()
    kinds: dict[str, Kind] = FrozenMap()
    chambers: dict[str, ChamberRule] = FrozenMap()
    roles: dict[str, Role] = FrozenMap()
    cards: tuple[Card, ...] = ()

    @field_validator(*READERS, mode="plain")
    @classmethod
    def _read_own_rules(cls, given: Any, info: ValidationInfo) -> Any:
        return READERS[str(info.field_name)](given)

    @field_serializer(*READERS)
    def _write_own_rules(self, rules: Any, info: Any) -> Any:
        return written(info.field_name, rules)

    @field_validator("layout", mode="before")
    @classmethod
    def _read_layout(cls, drawing: Any) -> str:
        return AUTO if str(drawing).strip().lower() == AUTO else layouts.read_layout(drawing)

    @field_validator("bag", mode="wrap")
    @classmethod
    def _read_bag(cls, table: Any, check: Any) -> FrozenMap[str, int]:
        bag = {}
        for word, value in lower_keys(table, "bag", VariantError).items():
            count = whole_number(value)
            is_key = word in EscapeRules.model_fields or word in cls.model_fields
            takes_no_count = word in cls.OWN_OPTIONS or word in READERS  # So with a count, "win" is a colour.
            if is_key and not (takes_no_count and word.isalpha() and count is not None):
                raise VariantError(f"bag.{word}: this is an option, not a colour. Move it out of [bag].")
            bag[read_word(word, "bag")] = value if count is None else count
        if len(bag) > MOST_COLOURS:
            raise VariantError(f"bag: it has {len(bag)} colours. Keep to {MOST_COLOURS}.")
        if not 1 <= sum(check(bag).values()) <= MOST_COUNTERS:
            raise VariantError(f"bag: it holds {sum(bag.values()):,} counters. Put in 1 to {MOST_COUNTERS:,}.")
        return FrozenMap(bag)

    @model_validator(mode="after")
    def _fits_together(self) -> EscapeVariant:
        if len(self.cells) < self.players:
            raise VariantError(
                f"layout: it has {how_many(len(self.cells), 'chamber')} for {self.players} players. "
                "Add chambers until each player can have one."
            )
        check_own_rules(self)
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
    def book(self) -> Rulebook:
        return Rulebook(self)

    @cached_property
    def touching(self) -> FrozenMap[str, tuple[str, ...]]:
        """The chambers that touch each chamber, whatever walls there are."""
        return FrozenMap(layouts.neighbours(self.plan, self.rules.adjacency == "sides_and_corners"))

    @cached_property
    def neighbours(self) -> FrozenMap[str, tuple[str, ...]]:
        """The chambers that touch each chamber, and that it is not closed to."""
        closed = {name: chamber.closed_to for name, chamber in self.book.chambers.items()}
        return FrozenMap({name: tuple(c for c in self.touching[name] if c not in closed[name]) for name in self.cells})

    @cached_property
    def kind_colours(self) -> FrozenMap[str, str]:
        """Each kind's colour: the five, then the new ones by name, whether switched on or off."""
        five = dict(self.hazards)
        return FrozenMap(five | {name: self.kinds[name].colour for name in sorted(self.kinds) if name not in five})

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """Every colour, in the order of all lists of moves: those of the kinds, then neutrals by name."""
        return tuple(dict.fromkeys([*self.kind_colours.values(), *sorted(self.bag)]))

    @cached_property
    def colour_of(self) -> FrozenMap[str, str]:
        """The colour that each name of a kind or a colour stands for."""
        return FrozenMap({colour: colour for colour in self.colours} | self.kind_colours)

    @cached_property
    def kind_of(self) -> FrozenMap[str, str]:
        """The kind that each colour carries. Neutral colours are not here."""
        return FrozenMap({colour: kind.name for colour, kind in self.book.kinds.items()})

    @cached_property
    def hazard_of(self) -> FrozenMap[str, str]:
        """The same, of the kinds that count toward a collapse."""
        return FrozenMap({colour: kind.name for colour, kind in self.book.kinds.items() if kind.hazard})

    def is_off(self, name: str) -> bool:
        """Whether this is the name of a new kind that is switched off."""
        return name in self.kinds and name not in FIVE and not self.kinds[name].on

    @cached_property
    def cards_in_play(self) -> FrozenMap[int, Card]:
        """By number, the cards that are on and that use no kind that is off."""
        cards = enumerate(self.cards, start=1)
        return FrozenMap({n: card for n, card in cards if card.on and not any(map(self.is_off, card.uses))})

    @cached_property
    def _in_force(self) -> tuple[str, ...]:
        kinds = [f"kinds.{name}" for name in sorted(self.kinds) if self.kinds[name].on]
        chambers = [f"chambers.{name}" for name in self.cells if name in self.chambers and self.chambers[name].on]
        roles = [f"roles.{role.name}" for role in self.book.roles if role.name]
        return (*super().rules_in_force(), *kinds, *chambers, *roles, *(f"cards.{n}" for n in self.cards_in_play))

    def rules_in_force(self) -> tuple[str, ...]:
        return self._in_force

    @cached_property
    def has_own_rules(self) -> bool:
        """Whether any rule is in force besides the usual ones."""
        return any(rule != IGNITION_KEY for rule in self.rules_in_force())

    @property
    def wins_together(self) -> bool:
        return self.rules.win == "all"

    @property
    def bag_refills(self) -> bool:
        return self.rules.removed == "to_bag" and not self.rules.replacement

    def label(self, colour: str) -> str:
        """A colour with its meaning, such as "red (breach)"."""
        return f"{colour} ({self.kind_of.get(colour, 'neutral')})"

    def push_of(self, colour: str) -> str:
        """How a move that pushes this colour begins."""
        return "push" if colour == self.book.pushed_unnamed else f"push {colour}"

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in super().to_dict().items() if value or key not in READERS}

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
                *(self._own_rules_in_words() if self.has_own_rules else self._changes_in_words()),
            ]
        )

    def _own_rules_in_words(self) -> list[str]:
        """A line for each own rule, and then for each other change."""
        own = [rule_sentence(self, key) for key in self.rules_in_force() if key != IGNITION_KEY]
        rest = self.replace(**self.OWN_OPTIONS | {"ignition": self.rules.ignition})
        return own + rest._changes_in_words() if rest.rules != EscapeRules() or self.house_rule else own
