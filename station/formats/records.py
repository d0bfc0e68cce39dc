"""Games as JSON. Chance outcomes are among the moves, so a record needs no random generator to replay."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, FailFast

from station.errors import RecordError
from station.formats.checking import validated
from station.formats.files import saved_table

FORMAT = 1
Texts = Annotated[list[str], FailFast()]


class RecordFile(BaseModel, extra="allow"):
    """The keys that the engine reads. Any others are in `model_extra`."""

    variant: Any
    auto: Texts = []
    house_rule: Any = None
    seed: Any = 0
    moves: Texts
    undone: Texts = []


KEYS = ("format", *RecordFile.model_fields)


def record_text(data: dict[str, Any]) -> str:
    """One line for each key."""
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in ({"format": FORMAT} | data).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_record(text: str | bytes) -> RecordFile:
    return validated(RecordFile, saved_table(text, "record", FORMAT, RecordError), RecordError)
