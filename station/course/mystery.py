"""A bag as a code that gives nothing away at a glance. It is a wrapper and not a lock: this module opens any.

A bag whose items are all single words in small letters has the short format 1, and any other format 2, which is JSON.
"""

import base64
import json
import random
import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import shake_128
from typing import Any

from station.chance.items import Bag
from station.core.bags import read_bag
from station.errors import StationError
from station.formats.files import check_format

FORMAT = 2
CHECK = 4  # Bytes that show whether a code is whole. They also pick the mask, so similar bags look unrelated.
BLOCK = 16  # The text is padded, so that its length says little.
LONGEST = 2_500  # Bytes of text. Its code, with a link around it, is under twice as long.
USUAL = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink")  # Written by number: only append.


def seal(bag: Any) -> str:
    """The code for a bag of words, numbers or tuples of them."""
    counts = {item: count for item, count in read_bag(bag).bag.items() if count}
    number, text = _written(counts)
    plain = text.encode()
    if len(plain) > LONGEST:
        raise StationError("This bag is too large for a code. Put in fewer kinds, or shorten their names.")
    plain = plain.ljust(max(2, -(-len(plain) // BLOCK)) * BLOCK, b" ")
    check = shake_128(plain).digest(CHECK)
    return f"m{number}-" + base64.b32encode(check + _masked(plain, check)).decode().rstrip("=").lower()


def unseal(code: str) -> dict[Any, int]:
    """The bag in a code, or in a link that holds one."""
    text = "".join(str(code)[: 2 * LONGEST].lower().split())
    if found := re.search(r"(?:^|mystery(?:=|%3d))m(\d{1,6})-([a-z2-7]+)", text):
        check_format(found[1], FORMAT)
        with suppress(StationError, ValueError, IndexError, TypeError, RecursionError):
            data = base64.b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
            check, plain = data[:CHECK], _masked(data[CHECK:], data[:CHECK])
            if shake_128(plain).digest(CHECK) == check:
                return Bag(_read(int(found[1]), plain.decode())).bag
    raise StationError('This is not a whole bag code. One starts with "m1-" or "m2-". Copy all of it again.')


def made_up(class_code: str = "") -> dict[str, int]:
    """A bag of 100 candies in four colours, blue among them. A class code always gives the same one."""
    rng = random.Random(f"mystery {str(class_code).strip().lower()}")
    colours = ["blue", *sorted(("red", "orange", "yellow", "green", "brown"), key=lambda _: rng.random())[:3]]
    counts = [20 + int(rng.random() * 26), 8 + int(rng.random() * 10), 15 + int(rng.random() * 16)]
    return dict(zip(colours, [*counts, 100 - sum(counts)], strict=True))


def _written(counts: Mapping[Any, int]) -> tuple[int, str]:
    """The format that a bag needs, and its text in that."""
    if all(isinstance(item, str) and item.isalpha() and item == item.lower() for item in counts):
        names = {word: USUAL.index(word) if word in USUAL else f"{word}:" for word in sorted(counts)}
        return 1, "".join(f"{name}{counts[word]}," for word, name in names.items())
    try:
        return 2, json.dumps(list(counts.items()), separators=(",", ":"))
    except TypeError:
        raise StationError("A bag code holds only words, whole numbers, decimals and tuples of them.") from None


def _read(number: int, text: str) -> dict[Any, Any]:
    if number == 2:
        return dict(_with_tuples(json.loads(text)))
    entries = re.findall(r"(?:(\d)|([^\d:,]+):)(\d+),", text)
    return {word or USUAL[int(place)]: int(count) for place, word, count in entries}


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _masked(data: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, shake_128(key).digest(len(data)), strict=True))
