"""A bag, however it is given: as a variant, a preset's name, or a count for each colour."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from station.errors import StationError, quote
from station.escape.variant import EscapeVariant


def bag_variant(source: Any) -> EscapeVariant:
    """The Station Escape variant with this bag. A plain bag, or a list of colours, gets the usual rules."""
    from station.variant_file import load

    if isinstance(source, list | tuple):
        source = Counter(map(str, source))
    if isinstance(source, Mapping) and "game" not in source:
        return EscapeVariant.build({"bag": dict(source)})
    variant = load(source)
    if not isinstance(variant, EscapeVariant):
        raise StationError(f'{quote(variant.title)} has no bag. Choose a Station Escape variant, such as "classic".')
    return variant
