"""The kinds of option in a variant. One declaration gives files, controls and docs its range and help."""

from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from station.chance.exact_numbers import check_whole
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
    def allowed(self) -> str:
        if self.choices:
            return listing(map(quote, self.choices), "or")
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, value: Any, place: str) -> Any:
        """The value as people write it ("Open", "3", 3.0), made exact, or an error that names the cure."""
        if not self.choices:
            return check_whole(value, place, self.low, self.high, VariantError)
        word = str(value).strip().lower()
        for choice in self.choices:
            if str(choice).lower() == word.replace("-", "_").replace(" ", "_"):
                return choice
        raise VariantError(f"{place}: {quote(value)} is not allowed. Write {self.allowed}.")


class OptionTable(BaseModel):
    """A validated, unchangeable table of options that reads keys and words in any letter case."""

    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    @classmethod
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
    def _section(cls) -> str:
        """How messages name this table: "rules." and so on."""
        return ""

    @classmethod
    def _unknown(cls, key: str) -> str:
        return suggest(key, [name for name, info in cls.model_fields.items() if not info.exclude])

    @model_validator(mode="before")
    @classmethod
    def _read(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        table = lower_keys(data, cls._section().rstrip(".") or "variant", VariantError)
        options = cls.simple_options()
        for key, value in table.items():
            if key not in cls.model_fields:
                raise VariantError(f"{cls._section()}{quote(key)[1:-1]}: there is no such key. {cls._unknown(key)}")
            if key in options:
                table[key] = options[key].read(value, cls._section() + key)
        return table


def first_problem(error: ValidationError) -> VariantError:
    """Pydantic's report, cut down to one message."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    return VariantError(f"{place}: {quote(problem['input'])} is not allowed. {problem['msg']}.")
