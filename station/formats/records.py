"""Games as JSON. Chance outcomes are among the moves, so a record needs no random generator to replay."""

import json
from typing import Any

from station.errors import RecordError, quote, suggest
from station.formats.files import check_format, lower_keys, parse_json

FORMAT = 1
KEYS = ("format", "variant", "auto", "house_rule", "seed", "moves", "undone")


def record_text(data: dict[str, Any]) -> str:
    """One line for each key."""
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in ({"format": FORMAT} | data).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_record(text: str | bytes) -> dict[str, Any]:
    data = lower_keys(parse_json(text, RecordError), "record", RecordError)
    check_format(data.get("format", FORMAT), FORMAT, RecordError)
    for key in ("variant", "moves"):
        if key not in data:
            typos = [extra for extra in data if extra not in KEYS and suggest(extra, [key]).startswith("Did")]
            cure = f'Should {quote(typos[0])} be "{key}"?' if typos else "Is this a game record?"
            raise RecordError(f"{key}: this key is missing. {cure}")
    return data


def texts_under(data: dict[str, Any], key: str) -> list[str]:
    texts = data.get(key, [])
    if not isinstance(texts, list):
        raise RecordError(f'{key}: expected a list of texts, as in ["start B2"], not {quote(texts)}.')
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            raise RecordError(f"{key}: item {number} is {quote(text)}. Write it as text in quotes.")
    return texts
