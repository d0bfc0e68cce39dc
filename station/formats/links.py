"""Links: data as a short piece of text that can ride in one, and how far an address reaches."""

import base64
import ipaddress
import json
import zlib
from typing import Any

from station.errors import VariantError
from station.formats.files import VARIANT_LIMIT, check_size, inflate, parse_json


def to_code(data: dict[str, Any]) -> str:
    text = json.dumps(data, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def from_code(code: str) -> Any:
    check_size(code, VARIANT_LIMIT, VariantError)
    try:
        data = inflate(base64.urlsafe_b64decode(code + "=="), VARIANT_LIMIT, VariantError)
    except ValueError:
        raise VariantError("It is cut short or damaged. Ask for the whole link again.") from None
    return parse_json(data, VariantError)


def is_loopback(host: str) -> bool:
    """Can only this computer reach that address?"""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
