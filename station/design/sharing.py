"""A variant as a short piece of text that can ride in a link."""

import base64
import json
import zlib

from station.errors import VariantError
from station.files import VARIANT_LIMIT, check_size, inflate, parse_json
from station.variant import Variant
from station.variant_file import from_dict


def pack(variant: Variant) -> str:
    text = json.dumps(variant.to_dict(), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(code: str) -> Variant:
    check_size(code, VARIANT_LIMIT, VariantError)
    try:
        data = inflate(base64.urlsafe_b64decode(code + "=="), VARIANT_LIMIT, VariantError)
    except ValueError:
        raise VariantError("It is cut short or damaged. Ask for the whole link again.") from None
    return from_dict(parse_json(data, VariantError))
