"""What differs between variants of one game."""

from collections.abc import Iterator
from typing import Any

from station.core.registry import entry_of
from station.core.variant import Variant

MOST_POSITIONS = 6  # Of one drawing. If more differ, the drawings themselves are easier to compare.


def differences(a: Variant, b: Variant, *others: Variant) -> list[tuple[str, ...]]:
    """Each rule that is not the same in all: its name, and then how each variant has it."""
    rows: list[tuple[str, ...]] = []
    variants = a, b, *others
    for name, *values in _unlike([dict(_facts(variant)) for variant in variants]):
        drawn = [entry_of(a).positions(value) if "\n" in value else {} for value in values]
        places = _unlike(drawn) if len(set(map(len, drawn))) == 1 else []
        if 0 < len(places) <= MOST_POSITIONS:
            rows += [(f"{name}, {place}", *marks) for place, *marks in places]
        else:
            rows.append((name, *values))
    own = [dict(_own_rules(variant)) for variant in variants]
    return rows + _unlike(own) + _order(own)


def _own_rules(variant: Variant) -> Iterator[tuple[str, str]]:
    for key, (title, sentence) in entry_of(variant).own_rules.listed(variant).items():
        yield title, sentence if variant.option(f"{key}.on") else "off"


def _order(tables: list[dict[str, str]]) -> list[tuple[str, ...]]:
    """A row for the rules that all have, if they are tried in different orders."""
    shared = {name for name in tables[0] if all(table.get(name, "off") != "off" for table in tables)}
    orders = [[name for name in table if name in shared] for table in tables]
    moved = [names for names in zip(*orders, strict=True) if len(set(names)) > 1]
    return [("Order", *(", then ".join(names) for names in zip(*moved, strict=True)))] if moved else []


def _unlike(tables: list[dict[str, str]]) -> list[tuple[str, ...]]:
    names = dict.fromkeys(name for table in tables for name in table)
    rows = [(name, *(table.get(name, "none") for table in tables)) for name in names]
    return [row for row in rows if len(set(row[1:])) > 1]


def in_words(value: Any) -> str:
    """An option's value as people read it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")


def _facts(variant: Variant) -> Iterator[tuple[str, str]]:
    options = variant.options()
    for key, option in options.items():
        yield option.title, in_words(variant.option(key))
    listed = {key.partition(".")[0] for key in entry_of(variant).own_rules.listed(variant)}
    for key, value in (variant.model_dump() | variant.resolved()).items():
        if key in ("name", "rules", *options, *listed) or not value:
            continue
        if isinstance(value, dict):
            yield from ((f"{key.capitalize()}: {entry}", str(each)) for entry, each in value.items())
        elif isinstance(value, tuple):
            yield from ((f"{key[:-1].capitalize()} {n}", each) for n, each in enumerate(value, start=1))
        else:
            yield key.capitalize(), str(value)
    if variant.house_rule is not None:
        yield "House rule", variant.house_rule.name
