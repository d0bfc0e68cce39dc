"""What a teacher makes from menus, such as a problem set, as a code that rides in a link and in students' work.

Its number is a hash of its data. So an edit makes a new version, and work cannot name one version and hold another.
"""

import base64
import json
import re
import zlib
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from station.course.packing import COMMON_TEXT
from station.errors import StationError
from station.formats.checking import validated
from station.formats.files import check_format, inflate, parse_json

FIRST_DEFINED, LAST_DEFINED = 10**6, 2**53 - 1  # Above any lesson's number, and still exact in JavaScript.
LONGEST_DEFINITION = 30_000  # Characters of its code.
LARGEST_DEFINITION = 200_000  # Characters of its JSON.
_EDITABLE = "editable"  # Only the teacher's own code has this key, which is no part of the data.
# The keys of these tables are the teacher's own names, whose order may decide what a class code gets.
_IN_ORDER = ("items", "chances", "after", "figures", "vary", "bag", "words")
_TOO_LARGE = "This is too large for a link. Shorten it, or split it in two."


class Authored(BaseModel):
    """Checked data that never changes."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    def changed(self, **changes: Any) -> Self:
        """A copy with these changes, or a StationError that says what to mend."""
        return validated(type(self), {name: getattr(self, name) for name in type(self).model_fields} | changes)


class Definition(Authored):
    """Its data has a `title`, or the number of the `lesson` that it changes."""

    SORT: ClassVar[str]
    FORMAT: ClassVar[int]

    def to_data(self) -> dict[str, Any]:
        return {"format": self.FORMAT, **self.model_dump(mode="json", exclude_defaults=True)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        check_format(data.get("format", cls.FORMAT), cls.FORMAT)
        return validated(cls, {key: value for key, value in data.items() if key != "format"})

    @cached_property
    def number(self) -> int:
        return number_of(self.to_code())

    @property
    def version(self) -> str:
        return version_of(self.number)

    def to_code(self, *, editable: bool = False) -> str:
        """For students and their work, or else for the teacher to go on editing."""
        text = _as_text({"is": self.SORT, **self.to_data()} | ({_EDITABLE: True} if editable else {}))
        packer = zlib.compressobj(9, zdict=COMMON_TEXT)
        code = base64.urlsafe_b64encode(packer.compress(text) + packer.flush()).decode().rstrip("=")
        if len(text) > LARGEST_DEFINITION or len(code) > LONGEST_DEFINITION:
            raise StationError(_TOO_LARGE)
        return code

    @classmethod
    def from_code(cls, code: str, *, editable: bool = False) -> Self:
        data = unpacked(code)
        if data.pop("is", None) != cls.SORT:
            raise StationError("It holds something else.")
        if not data.pop(_EDITABLE, False) and editable:
            raise StationError("That link is the one for students. To edit, open the teacher's link or the file.")
        return cls.from_data(data)


def unpacked(code: str) -> dict[str, Any]:
    """The data in a code, not yet checked."""
    if len(code) > LONGEST_DEFINITION:
        raise StationError(_TOO_LARGE)
    try:
        text = inflate(base64.urlsafe_b64decode(code + "=="), LARGEST_DEFINITION, common=COMMON_TEXT).decode()
    except ValueError:
        raise StationError("It is cut short or damaged. Ask for the whole link again.") from None
    if not isinstance(data := parse_json(text), dict):
        raise StationError("It holds something else.")
    return data


@lru_cache(64)  # Each piece of a class's work holds the same code.
def number_of(code: str) -> int:
    """It comes from the data and not from the code, since not every zlib packs alike."""
    return FIRST_DEFINED + (int.from_bytes(sha256(_as_text(_canonical(unpacked(code)))).digest()[:7]) >> 4)


def _canonical(data: Any, holds_names: bool = False) -> Any:
    """Neither the order of a model's fields nor a format's number is part of what is asked."""
    if not isinstance(data, dict):
        return [_canonical(each) for each in data] if isinstance(data, list) else data
    keys = data if holds_names else sorted(data.keys() - {"format"})
    return {key: _canonical(data[key], key in _IN_ORDER and not holds_names) for key in keys}


def version_of(number: int) -> str:
    """Four characters by which a person can tell two versions apart."""
    return f"{number % 16**4:04X}"


@lru_cache(64)
def lesson_and_title(code: str) -> tuple[int | None, str]:
    """The number of the lesson that it changes, if any, and its title, if it has one."""
    data = unpacked(code)
    return data["lesson"] if type(data.get("lesson")) is int else None, str(data.get("title", ""))


def file_stem(number: int, code: str) -> str:
    """How the files of a lesson, or of a definition, begin."""
    lesson, title = lesson_and_title(code) if code else (number, "")
    return f"lesson-{lesson}" if lesson else "-".join(re.findall(r"[^\W_]+", title[:60].lower())) or "problem-set"


def _as_text(data: dict[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")
