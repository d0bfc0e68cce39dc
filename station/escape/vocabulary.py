"""What a designer's own rules are made of: kinds, chambers, roles and cards. The usual five are written in it too.

Each is checked here by itself alone. `checks.py` asks whether they fit together.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo

from station.chance.exact_numbers import whole_number
from station.core.frozen import FrozenMap
from station.core.options import OptionTable
from station.errors import VariantError, quote
from station.formats.checking import validated
from station.formats.files import lower_keys
from station.words import one_line

MOST_KINDS = 6  # Besides the five.
MOST_CHAMBERS = 64
MOST_ROLES = 5
MOST_CARDS = 12
MOST_COUNTED = 30  # In one list of counters.
LONGEST_WORD = 30
LONGEST_NAME = 100  # Of a card.

Sign = Literal[
    "auto", "gas", "breach", "spill", "overload", "fire", "alien", "radiation", "kit", "debris", "star", "ice"
]
When = Literal["changed", "turn_ends", "round_ends", "collapses"]


def read_word(word: Any, place: str, what: str = "colour", example: str = "pink") -> str:
    text = word.strip().lower() if isinstance(word, str) else ""
    if not text.isalpha() or len(text) > LONGEST_WORD:
        raise VariantError(f'{place}: {quote(word)} is not a {what}. Use one word of letters, such as "{example}".')
    return text


def _read_list(given: Any, info: ValidationInfo, most: int) -> list[str]:
    """Some names: in a list, or in one text with commas between them."""
    names = [name for name in given.split(",") if name.strip()] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise VariantError(f"{info.field_name}: {quote(given)} is not allowed. Write names in quotes, inside [ and ].")
    if len(names) > most:
        raise VariantError(f"{info.field_name}: it has {len(names):,} names. Keep to {most}.")
    return [name.strip() for name in names]


def _counters(given: Any, info: ValidationInfo) -> tuple[str, ...]:
    names = _read_list(given, info, MOST_COUNTED)
    return tuple(read_word(name, str(info.field_name), "kind or colour", "fire") for name in names)


def _chambers(given: Any, info: ValidationInfo) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.upper()[:LONGEST_WORD] for name in _read_list(given, info, MOST_CHAMBERS)))


def _colour(word: Any) -> str:
    return "" if word == "" else read_word(word, "colour")


def _number(value: Any) -> Any:
    return value if (number := whole_number(value)) is None else number


def _yes_or_no(value: Any) -> Any:
    return {"true": True, "false": False}.get(str(value).strip().lower(), value)


Names = Annotated[tuple[str, ...], BeforeValidator(_counters)]  # Of kinds or colours. Twice means two.
ChamberNames = Annotated[tuple[str, ...], BeforeValidator(_chambers)]
Number = Annotated[int, BeforeValidator(_number)]


class OwnRule(OptionTable):
    on: bool = Field(default=True, title="On", description="When off, the game plays as if it were not there.")

    @classmethod
    def read(cls, given: Any, place: str, usual: Self | None = None) -> Self:
        """From a table of the keys that differ from `usual`, or from the defaults."""
        if isinstance(given, cls):
            return given
        table = (dict(usual) if usual else {}) | lower_keys(given, place, VariantError)
        try:
            return validated(cls, table, VariantError)
        except VariantError as error:
            raise VariantError(f"{place}.{error}") from None

    def written(self, usual: Self | None = None) -> dict[str, Any]:
        """The table that `read` would make this from."""
        base = dict(usual) if usual else {key: info.default for key, info in type(self).model_fields.items()}
        return {key: value for key, value in self.model_dump(mode="json").items() if getattr(self, key) != base[key]}


class Kind(OwnRule, title="kind"):
    """What the counters of one colour do."""

    colour: Annotated[str, BeforeValidator(_colour)] = Field(
        default="", title="Colour", description="The counters that carry it."
    )
    sign: Sign = Field(default="auto", title="Sign", description="The drawing on its counters.")
    hazard: bool = Field(
        default=True, title="Hazard", description="It counts toward the hazards that collapse a chamber."
    )
    drives_out: Literal["no", "after_turn", "at_once"] = Field(
        default="no", title="Drives out", description="Pawns flee it after their turn, or at once as from a fire."
    )
    holds: bool = Field(default=False, title="Holds", description="Pawns with it can neither move nor flee.")
    stuns: bool = Field(default=False, title="Stuns", description="A pawn that comes in has no action that turn.")
    kills: bool = Field(default=False, title="Kills", description="A pawn that ends its turn with it is killed.")
    removal: Literal["remove", "push", "never"] = Field(
        default="remove", title="Removal", description="An action removes it, only pushes it, or cannot shift it."
    )
    vented_by: Names = Field(default=(), title="Vented by", description="Pushed to one of these, it leaves play.")
    smothered_by: Names = Field(
        default=(), title="Smothered by", description="With one of these, it does not drive out, hold, stun or kill."
    )


class ChamberRule(OwnRule, title="chamber"):
    """How one chamber differs from the rest."""

    capacity: Annotated[Number, Field(ge=2, le=30)] | None = Field(
        default=None, title="Capacity", description="Its own. One counter more collapses it."
    )
    launches: bool = Field(default=True, title="Launches", description="It can be jettisoned.")
    starts: bool = Field(default=True, title="Starts", description="A pawn may start in it.")
    closed_to: ChamberNames = Field(
        default=(), title="Closed to", description="Adjacent chambers that nothing passes to from it."
    )
    contents: Names | None = Field(
        default=None, title="Contents", description="What it holds at the start, in place of any set-up draws."
    )


class Role(OwnRule, title="role"):
    """How one player differs from the rest."""

    player: int = Field(ge=1, le=5, title="Player", description="Whose role it is, counted from 1.")
    draws: Annotated[Number, Field(ge=1, le=6)] | None = Field(
        default=None, title="Draws", description="Their own number of draws."
    )
    actions: Annotated[Number, Field(ge=1, le=3)] | None = Field(
        default=None, title="Actions", description="Their own number of actions."
    )
    moves: int = Field(default=1, ge=0, le=3, title="Moves", description="Moves in each Reaction.")
    ignores: Names = Field(
        default=(), title="Ignores", description="Kinds that do not drive out, hold, stun or kill this pawn."
    )


class Card(OwnRule, title="card"):
    """When something happens to a chamber, if it is like this, then this follows."""

    name: Annotated[str, BeforeValidator(one_line)] = Field(
        default="", max_length=LONGEST_NAME, title="Name", description="For the log, the report and the kit."
    )
    when: When = Field(title="When", description="The moment at which it is tried.")
    has: Names = Field(default=(), title="Has", description="The chamber holds all of these.")
    lacks: Names = Field(default=(), title="Lacks", description="The chamber holds none of these.")
    chambers: ChamberNames = Field(default=(), title="Chambers", description="Only these chambers.")
    occupied: Annotated[bool | None, BeforeValidator(_yes_or_no)] = Field(
        default=None, title="Occupied", description="Only a chamber with a pawn in it, or only one with none."
    )
    from_round: int = Field(default=1, ge=1, le=1000, title="From round", description="Not before this round.")
    take: Names = Field(default=(), title="Take", description="These leave the chamber, which must hold them.")
    put: Names = Field(default=(), title="Put", description="These land in it, from the spare supply.")
    spread: Names = Field(
        default=(), title="Spread", description="One of each lands in every adjacent chamber that has none."
    )
    collapse: bool = Field(default=False, title="Collapse", description="The chamber collapses.")

    @property
    def uses(self) -> tuple[str, ...]:
        """The counters that it cannot do without."""
        return self.has + self.take + self.put + self.spread


FIVE = FrozenMap(
    {
        "gas": Kind(drives_out="after_turn"),
        "breach": Kind(holds=True),
        "spill": Kind(removal="push", vented_by=("breach",)),
        "overload": Kind(stuns=True),
        "fire": Kind(drives_out="at_once", smothered_by=("breach",)),
    }
)
IGNITION = Card(name="Ignition", when="changed", lacks=("fire",), take=("spill", "overload"), put=("fire",))
PUSHED_UNNAMED = "spill"  # The kind that a move such as "push A2" means. Any other is named by its colour.


def _named(table: Any, place: str, spelt: Callable[[str], str], most: int) -> dict[str, Any]:
    if not isinstance(table, Mapping) or not all(isinstance(each, Mapping | OwnRule) for each in table.values()):
        raise VariantError(f"{place}: start each with a line that has its name, as in [{place}.NAME].")
    if len(table) > most:
        raise VariantError(f"{place}: there are {len(table):,}. Keep to {most}.")
    lower_keys(table, place, VariantError)  # It refuses a name that is there twice.
    return {spelt(str(name)): given for name, given in table.items()}


def read_kinds(table: Any) -> FrozenMap[str, Kind]:
    given = _named(table, "kinds", lambda name: read_word(name, "kinds", "kind's name", "alien"), MOST_CHAMBERS)
    if (new := len(given.keys() - FIVE.keys())) > MOST_KINDS:
        raise VariantError(f"kinds: there are {new} new ones. Keep to {MOST_KINDS}, besides the usual five.")
    return FrozenMap({name: Kind.read(each, f"kinds.{name}", FIVE.get(name)) for name, each in given.items()})


def read_chambers(table: Any) -> FrozenMap[str, ChamberRule]:
    given = _named(table, "chambers", lambda name: one_line(name).upper()[:LONGEST_WORD], MOST_CHAMBERS)
    return FrozenMap({name: ChamberRule.read(each, f"chambers.{name}") for name, each in given.items()})


def read_roles(table: Any) -> FrozenMap[str, Role]:
    given = _named(table, "roles", one_line, MOST_ROLES)
    for name in given:
        if not 1 <= len(name) <= LONGEST_WORD:
            raise VariantError(f"roles: {quote(name)} cannot be a role's name. Use 1 to {LONGEST_WORD} characters.")
    return FrozenMap({name: Role.read(each, f"roles.{name}") for name, each in given.items()})


def read_cards(cards: Any) -> tuple[Card, ...]:
    if not isinstance(cards, list | tuple):
        raise VariantError("cards: start each card with the line [[cards]], in two pairs of brackets.")
    if len(cards) > MOST_CARDS:
        raise VariantError(f"cards: there are {len(cards):,}. Keep to {MOST_CARDS}.")
    return tuple(Card.read(each, f"cards.{number}") for number, each in enumerate(cards, start=1))


READERS: dict[str, Callable[[Any], Any]] = {
    "kinds": read_kinds,
    "chambers": read_chambers,
    "roles": read_roles,
    "cards": read_cards,
}


def written(key: str, rules: Any) -> Any:
    """What one of the READERS gave, as plain data again."""
    if key == "cards":
        return [card.written() for card in rules]
    return {name: rule.written(FIVE.get(name) if key == "kinds" else None) for name, rule in rules.items()}


def card_title(card: Card, number: int) -> str:
    """Cards are numbered from 1."""
    return card.name or f"Card {number}"
