"""What every part of a question is made of: data that is checked, and never changes."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from station.ask.answers import LONGEST
from station.errors import StationError, quote
from station.formats.checking import validated
from station.words import one_line

LONGEST_NAME = 30
Typed = Annotated[str, Field(max_length=LONGEST)]  # A number as it was typed, so that 30% is never shown as 3/10.


class QuestionPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    def changed(self, **changes: Any) -> Self:
        """A copy with these changes, checked afresh. `model_copy` would keep what was worked out for the old one."""
        return validated(type(self), self.fields | changes)


def check_names(names: Iterable[str]) -> None:
    """Each is short, on one line, and unlike the others."""
    seen = set()
    for name in names:
        if not name or name != one_line(name) or len(name) > LONGEST_NAME or not name.isprintable():
            raise StationError(f"{quote(name)} will not do as a name. Use 1 to {LONGEST_NAME} letters.")
        if name.casefold() in seen:
            raise StationError(f"{quote(name)} is there twice. Give each a name of its own.")
        seen.add(name.casefold())
