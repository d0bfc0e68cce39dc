"""A design in the making. It may not be playable yet, and is kept all the same."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from station.circle.sheet import MOST_LEVELS, read_drawing
from station.errors import VariantError, quote
from station.escape.layout import read_rows
from station.escape.variant import MOST_COLOURS, MOST_COUNTERS, Hazards, read_colour
from station.files import lower_keys
from station.house_rule import HouseRule
from station.options import whole_number
from station.variant import AUTO, Variant
from station.variant_file import GAMES, from_dict


@dataclass(frozen=True)
class Draft:
    """Each value is sound by itself, so controls can show it. Together they may break a rule."""

    values: dict[str, Any]  # A variant's keys, with those of [rules] among them.
    house_rule: HouseRule | None = None

    @classmethod
    def of(cls, variant: Variant) -> Draft:
        values = variant.model_dump(mode="json")
        rules = values.pop("rules")
        return cls(values | rules, variant.house_rule)

    @classmethod
    def read(cls, saved: Any) -> Draft:
        """A draft from its saved `values`."""
        values = lower_keys(saved, "design", VariantError)
        return cls.of(from_dict({"game": values.pop("game", "")})).change(**values)

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    @property
    def kind(self) -> type[Variant]:
        return GAMES[self["game"]]

    def change(self, **changes: Any) -> Draft:
        """A copy with other values. One that is wrong even by itself is refused."""
        return replace(self, values=self.values | {key: self._sound(key, value) for key, value in changes.items()})

    def _sound(self, key: str, value: Any) -> Any:
        if key not in self.values or key == "game":
            raise VariantError(f"{self.kind.TITLE} has no option {quote(key)}.")
        if option := self.kind.options().get(key):
            return option.read(value, key)
        if key in ("layout", "pawns") and value == AUTO:
            return value
        match key:
            case "name":
                return self.kind.build({"name": value}).name
            case "layout":
                return read_rows(value)
            case "hazards":
                table = dict(Hazards()) | lower_keys(value, key, VariantError)
                return {hazard: read_colour(table[hazard], key) for hazard in Hazards.model_fields}
            case "bag" if len(table := lower_keys(value, key, VariantError)) <= MOST_COLOURS:
                return {read_colour(word, key): _count(n, word, 0, MOST_COUNTERS) for word, n in table.items()}
            case "bag":
                raise VariantError(f"A bag has at most {MOST_COLOURS} colours. Take one out first.")
            case "pawns":
                return _count(value, key, 1, 15)
        if not isinstance(value, list) or not 1 <= len(value) <= MOST_LEVELS:
            raise VariantError(f"A board has 1 to {MOST_LEVELS} levels.")
        levels = [read_drawing(drawing, f"level {n}") for n, drawing in enumerate(value, start=1)]
        if len({drawing.count("\n") for drawing in levels}) > 1:
            raise VariantError("All levels are drawn on a hexagon of one size.")
        return levels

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
        """Why the design cannot be played, if it cannot."""
        return "" if self.variant else str(self._built)


def _count(value: Any, place: str, low: int, high: int) -> int:
    number = whole_number(value)
    if number is None or not low <= number <= high:
        raise VariantError(f"{place}: {quote(value)} is not allowed. Write a whole number from {low} to {high:,}.")
    return number
