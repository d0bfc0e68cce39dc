"""A design in the making. It may not be playable yet, and is kept all the same."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from station.core.house_rule import HouseRule
from station.core.loading import from_dict
from station.core.registry import GAMES
from station.core.variant import Variant
from station.errors import VariantError, quote
from station.formats.files import lower_keys


@dataclass(frozen=True)
class Draft:
    """Each value is sound by itself, so controls can show it. Together they may break a rule."""

    values: dict[str, Any]  # A variant's keys, with those of [rules] among them.
    house_rule: HouseRule | None = None

    @classmethod
    def of(cls, variant: Variant) -> Self:
        values = variant.model_dump(mode="json")
        rules = values.pop("rules")
        return cls(values | rules, variant.house_rule)

    @classmethod
    def read(cls, saved: Any) -> Self:
        """A draft from its saved `values`."""
        values = lower_keys(saved, "design", VariantError)
        return cls.of(from_dict({"game": values.pop("game", "")})).change(**values)

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    @property
    def kind(self) -> type[Variant]:
        return GAMES[self["game"]].variant

    def change(self, **changes: Any) -> Self:
        """A copy with other values. One that is wrong even by itself is refused."""
        return replace(self, values=self.values | {key: self._sound(key, value) for key, value in changes.items()})

    def _sound(self, key: str, value: Any) -> Any:
        if key not in self.values or key == "game":
            raise VariantError(f"{self.kind.TITLE} has no option {quote(key)}.")
        if option := self.kind.options().get(key):
            return option.read(value, key)
        return self.kind.build({key: value}).name if key == "name" else GAMES[self["game"]].read_part(key, value)

    @cached_property
    def _built(self) -> Variant | VariantError:
        try:
            return self.kind.build({}).replace(**self.values, house_rule=self.house_rule)
        except VariantError as error:
            return error

    @property
    def variant(self) -> Any:
        """The variant, or None while the design cannot be played."""
        return self._built if isinstance(self._built, Variant) else None

    @property
    def problem(self) -> str:
        """Why the design cannot be played, if it cannot: in words that need no knowledge of variant files."""
        plain = "" if self.variant else re.sub(r"^\w+, | \(in a file: .*?\)", "", str(self._built))
        return plain[:1].upper() + plain[1:]
