"""A bag as a code that gives nothing away at a glance. It is a wrapper and not a lock: this module opens any."""

import base64
import random
import re
from collections.abc import Mapping
from hashlib import shake_128

from station.errors import StationError
from station.escape.bag import bag_variant
from station.formats.files import check_format

FORMAT = 1
CHECK = 4  # Bytes that show whether a code is whole. They also pick the mask, so similar bags look unrelated.
BLOCK = 16  # The text is padded, so that its length says little.
USUAL = ("red", "orange", "yellow", "green", "blue", "brown", "purple", "pink")  # Written by number: only append.


def seal(bag: Mapping[str, int]) -> str:
    """The code for a bag."""
    counts = {colour: count for colour, count in bag_variant(bag).bag.items() if count}
    text = "".join(f"{USUAL.index(c) if c in USUAL else c + ':'}{count}," for c, count in sorted(counts.items()))
    plain = text.encode()
    plain = plain.ljust(max(2, -(-len(plain) // BLOCK)) * BLOCK, b" ")
    check = shake_128(plain).digest(CHECK)
    return f"m{FORMAT}-" + base64.b32encode(check + _masked(plain, check)).decode().rstrip("=").lower()


def unseal(code: str) -> dict[str, int]:
    """The bag in a code, or in a link that holds one."""
    text = "".join(str(code)[:5000].lower().split())
    found = re.search(r"(?:^|mystery(?:=|%3d))m(\d{1,6})-([a-z2-7]+)", text)
    if found:
        check_format(found[1], FORMAT)
        try:
            data = base64.b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
            check, plain = data[:CHECK], _masked(data[CHECK:], data[:CHECK])
            if shake_128(plain).digest(CHECK) == check:
                entries = re.findall(r"(?:(\d)|([^\d:,]+):)(\d+),", plain.decode())
                return dict(bag_variant({name or USUAL[int(n)]: int(count) for n, name, count in entries}).bag)
        except (ValueError, IndexError):
            pass
    raise StationError(f'This is not a whole bag code. One starts with "m{FORMAT}-". Copy all of it again.')


def made_up(class_code: str = "") -> dict[str, int]:
    """A bag of 100 candies in four colours, blue among them. A class code always gives the same one."""
    rng = random.Random(f"mystery {str(class_code).strip().lower()}")
    colours = ["blue", *sorted(("red", "orange", "yellow", "green", "brown"), key=lambda _: rng.random())[:3]]
    counts = [20 + int(rng.random() * 26), 8 + int(rng.random() * 10), 15 + int(rng.random() * 16)]
    return dict(zip(colours, [*counts, 100 - sum(counts)], strict=True))


def _masked(data: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, shake_128(key).digest(len(data)), strict=True))
