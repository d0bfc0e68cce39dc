"""The kinds of option in a variant. One declaration gives files, controls and docs its range and help."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, model_validator

from station.chance.exact_numbers import whole_number
from station.errors import VariantError, quote, suggest
from station.formats.files import lower_keys
from station.words import listing


@dataclass(frozen=True)
class Option:
    """A number with a range, a choice among words, or a switch."""

    key: str
    title: str
    help: str
    default: Any
    choices: tuple[Any, ...] = ()  # Empty for a number.
    low: int = 0
    high: int = 0

    @property
    def values(self) -> Sequence[Any]:
        return self.choices or range(self.low, self.high + 1)

    @property
    def allowed(self) -> str:
        if self.choices:
            return listing(map(quote, self.choices), "or")
        return f"a whole number from {self.low:,} to {self.high:,}"

    def exact(self, value: Any) -> Any:
        """What people write ("Open", "3", 3.0) as a number or one of the choices, or None if it is no such thing."""
        word = str(value).strip().lower().replace("-", "_").replace(" ", "_")
        return {str(each).lower(): each for each in self.choices}.get(word) if self.choices else whole_number(value)

    def read(self, value: Any, place: str) -> Any:
        """The exact value, checked by itself alone."""
        if (exact := self.exact(value)) not in self.values:
            raise VariantError(f"{place}: {quote(value)} is not allowed. Write {self.allowed}.")
        return exact


class OptionTable(BaseModel):
    """A validated, unchangeable table of options that reads keys and words in any letter case."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", arbitrary_types_allowed=True, title="variant")

    @classmethod
    @cache
    def simple_options(cls) -> dict[str, Option]:
        """This table's numbers, choices and switches."""
        found = {}
        for key, info in cls.model_fields.items():
            about = (key, info.title or key, info.description or "", info.default)
            if info.annotation is bool:
                found[key] = Option(*about, choices=(True, False))
            elif get_origin(info.annotation) is Literal and key != "game":
                found[key] = Option(*about, choices=get_args(info.annotation))
            elif info.annotation is int:
                low, high = info.metadata
                found[key] = Option(*about, low=low.ge, high=high.le)
        return found

    @classmethod
    def cure(cls, key: str, *inner: Any) -> str:
        """What to do about a wrong key or value, here or in an inner table. It is "" where pydantic knows best."""
        if key not in cls.model_fields:
            return cls._unknown(key)
        if inner and isinstance(table := cls.model_fields[key].default, OptionTable):
            return table.cure(*inner)
        return f"Write {option.allowed}." if (option := cls.simple_options().get(key)) else ""

    @classmethod
    def _unknown(cls, key: str) -> str:
        return suggest(key, cls.model_fields)

    @model_validator(mode="before")
    @classmethod
    def _read(cls, data: Any) -> Any:
        """Each key and word in its one spelling. What is wrong is left for pydantic to refuse."""
        if isinstance(data, cls):
            return data
        table = lower_keys(data, str(cls.model_config["title"]), VariantError)
        exact = {key: option.exact(table[key]) for key, option in cls.simple_options().items() if key in table}
        return table | {key: value for key, value in exact.items() if value is not None}
