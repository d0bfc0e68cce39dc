"""Reading what people save, within a size limit and never as code."""

import json
import os
import unicodedata
import zlib
from pathlib import Path
from typing import Any

from station.errors import StationError, quote

MB = 1_000_000
VARIANT_LIMIT = 1 * MB
FILE_LIMIT = 5 * MB
DEEPEST = 20  # No format here nests half as deep.
TOO_DEEP = f"This file nests too deeply: more than {DEEPEST} levels. Is it the right file?"
ENDLESS = "This file nests too deeply or holds an endless number. Is it the right file?"
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def check_size(data: bytes | str, limit: int = FILE_LIMIT, error: type[StationError] = StationError) -> None:
    if len(data) > limit:
        raise error(f"This file is larger than the limit of {limit / MB:g} MB. Is it the right file?")


def read_bytes(
    path: str | os.PathLike[str], limit: int = FILE_LIMIT, error: type[StationError] = StationError
) -> bytes:
    """A file's contents. No more than the limit is ever read."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot read {quote(str(path), 200)}: {reason}. Check the name and folder.") from None
    check_size(data, limit, error)
    return data


def decode(data: bytes | str, error: type[StationError] = StationError) -> str:
    """The text in a file from any system, without its byte-order mark and with plain line ends."""
    text: object = data
    if not isinstance(data, str):
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            from charset_normalizer import from_bytes  # It is slow to load, and seldom needed.

            # With no sample to guess from, it takes the first encoding that fits. A guess can turn "ß" into "ÃŸ".
            text = from_bytes(data, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise error("This is not a text file, or it is cut short. Save it again as UTF-8 text.")
    return unicodedata.normalize("NFC", str(text)).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def inflate(packed: bytes, limit: int, error: type[StationError] = StationError, common: bytes = b"") -> bytes:
    """Undo zlib's packing, but never past the limit. Raises ValueError if the data is damaged or cut short.

    `common` is the preset dictionary that it was packed with, if any.
    """
    inflater = zlib.decompressobj(zdict=common)
    try:
        data = inflater.decompress(packed, limit + 1)
    except zlib.error as problem:
        raise ValueError(problem) from None
    check_size(data, limit, error)
    if not inflater.eof:
        raise ValueError("cut short")
    return data


def parse_json(data: bytes | str, error: type[StationError] = StationError) -> Any:
    """The value in a JSON file."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise error(f"The key {quote(key)} is there twice. Keep one.")
            table[key] = value
        return table

    check_size(data, FILE_LIMIT, error)
    try:
        value = json.loads(decode(data, error), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as problem:
        place = f"line {problem.lineno}, column {problem.colno}"
        raise error(
            f"This is not whole, valid JSON: {problem.msg.removesuffix(' at')} at {place}. "
            "If the file was cut short, download or copy it again."
        ) from None
    except (RecursionError, ValueError):
        raise error(ENDLESS) from None
    check_depth(value, error)
    return value


def check_depth(value: Any, error: type[StationError] = StationError) -> None:
    """Refuse tables and lists that nest far deeper than any of our formats."""
    level = [value]
    for _ in range(DEEPEST):
        boxes = [box.values() if isinstance(box, dict) else box for box in level if isinstance(box, dict | list)]
        level = [item for box in boxes for item in box]
    if level:
        raise error(TOO_DEEP)


def check_format(number: Any, newest: int, error: type[StationError] = StationError) -> None:
    """Refuse a `format` that this release does not know."""
    if isinstance(number, str) and number.strip().isdecimal() and len(number) < 10:
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, int | float) or number % 1 or number < 1:
        raise error(f"format: {quote(number)} is not a format number. Write {newest}.")
    if number > newest:
        raise error(
            f"This is format {quote(number)}, from a newer Station Lab; this one reads up to format {newest}. "
            "Update Station Lab to open it."
        )


def lower_keys(table: Any, place: str, error: type[StationError] = StationError) -> dict[str, Any]:
    """A table with its keys in lower case, refusing two that then look alike."""
    if not hasattr(table, "items"):
        raise error(f"{place}: expected a table of keys and values, not {quote(table)}.")
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        name = str(key).strip().lower()
        if name in lowered:
            raise error(f"{place}: {quote(name)} is there twice, in different letter case. Keep one.")
        lowered[name] = value
    return lowered


def saved_table(text: bytes | str, place: str, newest: int, error: type[StationError]) -> dict[str, Any]:
    """The table in a JSON file, with its keys in lower case and its `format` checked and taken out."""
    data = lower_keys(parse_json(text, error), place, error)
    check_format(data.pop("format", newest), newest, error)
    return data
