"""A variant in a link, perhaps with the bots, games and seed of its report."""

from typing import Any

from station.core.loading import from_dict
from station.core.variant import Variant
from station.errors import VariantError
from station.formats.files import lower_keys
from station.formats.links import from_code, to_code


def pack(variant: Variant, **report: Any) -> str:
    return to_code(variant.to_dict() | ({"report": report} if report else {}))


def unpack(code: str) -> Variant:
    return unpack_with_report(code)[0]


def unpack_with_report(code: str) -> tuple[Variant, dict[str, Any]]:
    data = lower_keys(from_code(code), "variant", VariantError)
    report = lower_keys(data.pop("report", {}), "report", VariantError)
    return from_dict(data), report
