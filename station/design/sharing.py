"""A variant in a link."""

from station.core.loading import from_dict
from station.core.variant import Variant
from station.formats.links import from_code, to_code


def pack(variant: Variant) -> str:
    return to_code(variant.to_dict())


def unpack(code: str) -> Variant:
    return from_dict(from_code(code))
