"""A variant is a rule set as validated data. This is the part that both games share."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Generator
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import Field, field_validator

from station.core import house_rule as house_rules
from station.core.house_rule import HouseRule
from station.core.keys import misplaced, value_at, with_value
from station.core.options import Option, OptionTable
from station.errors import HouseRuleError, StationError, VariantError, quote, suggest
from station.formats.checking import validated
from station.formats.files import lower_keys
from station.formats.variant_file import write_toml
from station.formats.writing import write_text
from station.words import one_line

if TYPE_CHECKING:
    from station.core.protocol import State

FORMAT = 1
AUTO = "auto"


class Rules(OptionTable, title="rules"):
    """The `[rules]` table of a variant."""


class Variant(OptionTable):
    """Everything that a game is played by. It never changes: `replace` gives a validated copy."""

    TITLE: ClassVar[str]
    HOOKS: ClassVar[tuple[str, ...]]
    OWN_OPTIONS: ClassVar[dict[str, Any]] = {}  # Options that are rules by themselves, and each one's value when off.

    game: str
    name: str = Field(default="", max_length=200)
    players: int
    rules: Rules
    house_rule: HouseRule | None = Field(default=None, exclude=True)

    @abstractmethod
    def start(self) -> State:
        """The state before set-up."""

    @abstractmethod
    def describe(self) -> str:
        """The variant in words."""

    @abstractmethod
    def resolved(self) -> dict[str, Any]:
        """What each key that may be "auto" comes to."""

    @classmethod
    def build(cls, data: dict[str, Any]) -> Self:
        try:
            return validated(cls, data, VariantError)
        except VariantError:
            if cause := misplaced(cls, data):
                raise VariantError(cause) from None
            raise

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every number, choice and switch: `players` and the keys of `[rules]`."""
        return cls.simple_options() | cls.model_fields["rules"].default.simple_options()

    @classmethod
    def _unknown(cls, key: str) -> str:
        rules = cls.model_fields["rules"].default.simple_options()
        top = ["format", *(name for name, info in cls.model_fields.items() if not info.exclude)]
        return suggest(key, [*top, *rules])

    @field_validator("name", mode="before")
    @classmethod
    def _one_line(cls, name: Any) -> Any:
        return one_line(name)

    @property
    def title(self) -> str:
        return self.name or self.TITLE

    def option(self, key: str) -> Any:
        """The value of a top-level or `[rules]` key. That of a dotted key is None if there is no such entry."""
        if "." in key:
            table, _, entry = key.partition(".")
            return value_at(getattr(self, table, None), entry)
        return getattr(self.rules if key in type(self.rules).model_fields else self, key)

    @property
    def wins_together(self) -> bool:
        """Whether nobody wins unless every seat has the winning outcome."""
        return False

    def rules_in_force(self) -> tuple[str, ...]:
        """The keys of the rules whose firing is counted, such as "rules.win", "kinds.alien" or "cards.1"."""
        return tuple(f"rules.{key}" for key, off in self.OWN_OPTIONS.items() if self.option(key) != off)

    def without(self, rule: str) -> Self:
        """A copy with one of the `rules_in_force` switched off."""
        if rule not in (rules := self.rules_in_force()):
            cure = suggest(rule, rules) if rules else "It has no rules of its own."
            raise VariantError(f"This variant has no rule {quote(rule)} in force. {cure}")
        table, _, name = rule.partition(".")
        if table == "rules":
            return self.replace(**{name: self.OWN_OPTIONS[name]})
        return self.replace(**{f"{rule}.on": False})

    def is_like(self, other: Variant) -> bool:
        """Are these the same, but perhaps for the number of players?"""
        return dict(self) | {"players": None} == dict(other) | {"players": None}

    def check_seat(self, seat: int) -> int:
        if seat not in range(self.players):
            raise StationError(f"There is no seat {quote(seat)}: seats count from 0 to {self.players - 1}.")
        return seat

    def replace(self, **changes: Any) -> Self:
        """A copy with some top-level or `[rules]` keys changed.

        A dotted key changes one entry: "bag.red", "kinds.alien.kills" or, counting from 1, "cards.1.from_round".
        """
        data = self.model_dump()
        rule = self.house_rule
        for typed, (key, value) in zip(changes, lower_keys(changes, "replace", VariantError).items(), strict=True):
            table, entry = key.partition(".")[0], typed.partition(".")[2]  # A new name keeps its capitals.
            if key == "house_rule":
                rule = None if value is None else house_rules.checked(value, self.HOOKS)
            elif key == "rules":
                data["rules"] |= lower_keys(dict(value) if isinstance(value, Rules) else value, key, VariantError)
            elif key in data["rules"]:
                data["rules"][key] = value
            elif entry and table in data:
                data[table] = with_value(data[table], entry, value, table)
            else:
                data[key] = value
        return self.build(data | {"house_rule": rule})

    def refuse_house_rule(self, what: str) -> None:
        """Raise if there is a house rule, for `what` cannot honour it."""
        if self.house_rule is not None:
            raise HouseRuleError(
                f"{what} cannot honour the house rule {quote(self.house_rule.name)}, which is Python code. "
                "To go on without it, use variant.replace(house_rule=None)."
            )

    def to_dict(self) -> dict[str, Any]:
        """Every key, in the shape of a variant file."""
        self.refuse_house_rule("A variant file or link")
        data = self.model_dump(mode="json")
        return {"format": FORMAT} | {key: data[key] for key in sorted(data, key=lambda key: key == "rules")}

    def unusual(self) -> dict[str, Any]:
        """The keys that differ from their defaults, less the name. It stays the same when a game gains an option."""
        data = self.model_dump(mode="json", exclude_defaults=True, exclude={"game", "name"})
        data = {key: value for key, value in data.items() if value}  # A table with a writer of its own is always there.
        return data | {"house_rule": self.house_rule.name} if self.house_rule else data

    def to_toml(self) -> str:
        """The text of a variant file."""
        return write_toml(self.to_dict(), self.options())

    def save(self, path: str | os.PathLike[str]) -> None:
        write_text(path, self.to_toml())

    def _changes_in_words(self) -> list[str]:
        """A line for each rule that is not the usual one, and for the house rule."""
        lines = [
            f"{option.title}: {quote(self.option(key))}, not the usual {quote(option.default)}. {option.help}"
            for key, option in self.rules.simple_options().items()
            if self.option(key) != option.default
        ]
        if self.house_rule is not None:
            lines.append(f"House rule: {self.house_rule.name}. It runs on the readable engine.")
        return lines or ["Every rule is the usual one."]

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        """Each key and its value. Pydantic would add whichever cached properties have been used so far."""
        return ((key, getattr(self, key)) for key in type(self).model_fields)

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return tuple(value for _, value in self)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Variant) and self._key == other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{escape(self.describe())}</pre>'
