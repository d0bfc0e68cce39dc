"""What differs between two variants of one game."""

from collections.abc import Iterator
from typing import Any

from station.core.variant import Variant


def differences(a: Variant, b: Variant) -> list[tuple[str, str, str]]:
    """Each rule that differs: its name, then how A has it and how B does."""
    first, second = dict(_facts(a)), dict(_facts(b))
    return [
        (name, first.get(name, "none"), second.get(name, "none"))
        for name in first | second
        if first.get(name) != second.get(name)
    ]


def in_words(value: Any) -> str:
    """An option's value as people read it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def _facts(variant: Variant) -> Iterator[tuple[str, str]]:
    options = variant.options()
    for key, option in options.items():
        yield option.title, in_words(variant.option(key))
    for key, value in (variant.model_dump() | variant.resolved()).items():
        if key in ("name", "rules", *options):
            continue
        if isinstance(value, dict):
            yield from ((f"{key.capitalize()}: {entry}", str(each)) for entry, each in value.items())
        elif isinstance(value, tuple):
            yield from ((f"{key[:-1].capitalize()} {n}", each) for n, each in enumerate(value, start=1))
        else:
            yield key.capitalize(), str(value)
    if variant.house_rule is not None:
        yield "House rule", variant.house_rule.name
