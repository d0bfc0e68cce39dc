"""Finding one's way about a variant's tables: by a dotted key, and for a key that is in the wrong one."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from station.chance.exact_numbers import whole_number
from station.core.options import OptionTable
from station.errors import VariantError, quote
from station.words import listing

TOP = "at the top, above every [table]"


def value_at(table: Any, key: str) -> Any:
    """What a key such as "red" or "alien.kills" stands for inside a table or a list, or else None."""
    entries = _entries(table)
    name, rest = _split(entries, key)
    return value_at(entries.get(name), rest) if rest else entries.get(name)


def with_value(table: Any, key: str, value: Any, place: str) -> Any:
    """A copy of the table or list, with that value changed. A table may gain an entry, but a list may not."""
    if not isinstance(table, Mapping | OptionTable | list | tuple):
        raise VariantError(f"{place}: this is a single value, with no {quote(key)} in it.")
    entries, is_list = _entries(table), isinstance(table, list | tuple)
    name, rest = _split(entries, key)
    if is_list and name not in entries:
        cure = f"Give its number, such as {len(entries)} for the last." if entries else "There are none."
        raise VariantError(f"{place}: there is no {quote(name)} among them. {cure}")
    entries[name] = with_value(entries.get(name, {}), rest, value, f"{place}.{name}") if rest else value
    return list(entries.values()) if is_list else entries


def _entries(table: Any) -> dict[str, Any]:
    """Those of a list are numbered from 1."""
    if isinstance(table, list | tuple):
        return {str(number): each for number, each in enumerate(table, start=1)}
    return dict(table) if isinstance(table, Mapping | OptionTable) else {}


def _split(entries: Mapping[str, Any], key: str) -> tuple[str, str]:
    """An entry's name as the table spells it, and any key within that entry. A name may have dots of its own."""
    spelt = {str(name).lower(): name for name in entries}
    name, dot, rest = (part.strip() for part in key.rpartition("."))
    if not dot or (key.lower() in spelt and name.lower() not in spelt):
        name, rest = key.strip(), ""
    return spelt.get(name.lower(), name), rest


def misplaced(kind: type[OptionTable], data: Mapping[str, Any]) -> str:
    """What to say of the first key that belongs in another of this variant's tables, or "" if there is none."""
    homes = {key: [TOP] for key in ("format", *kind.model_fields) if key != "house_rule"}
    for field in kind.model_fields:
        shape, heading = _shape(kind, field)
        for key in shape.model_fields if shape else ():
            homes.setdefault(key, []).append(f"under {heading}")
    for place, table, shape in _tables(kind, data):
        for written, value in table.items():
            key = str(written).strip().lower()
            if shape is None:  # Its keys are the designer's own words, each with a count.
                is_at_home = whole_number(value) is not None
            else:
                is_at_home = bool(get_close_matches(key[:60], shape.model_fields, cutoff=0.9))
            if (
                key in homes and not is_at_home and not (key == "name" and place.count(".") > 1)
            ):  # It is in the heading.
                return f"{place}{key}: there is no such key here. It belongs {listing(homes[key], 'or')}."
    return ""


def _shape(kind: type[OptionTable], field: str) -> tuple[type[OptionTable] | None, str]:
    """The kind of table that a field holds, if any, and the line that starts one in a file."""
    whole: Any = kind.model_fields[field].annotation
    shapes = [each for each in (whole, *get_args(whole)) if isinstance(each, type) and issubclass(each, OptionTable)]
    heading = {dict: f"[{field}.NAME]", tuple: f"[[{field}]]"}.get(get_origin(whole), f"[{field}]")
    return shapes[0] if shapes else None, heading


def _tables(kind: type[OptionTable], data: Mapping[str, Any]) -> Iterator[tuple[str, Any, type[OptionTable] | None]]:
    """Each table in the data: how its keys begin, the table, and its kind."""
    yield "", data, kind
    for field in kind.model_fields:
        (shape, heading), given = _shape(kind, field), data.get(field)
        if shape is None or heading == f"[{field}]":
            inside = {f"{field}.": given}
        else:
            inside = {f"{field}.{quote(name)[1:-1]}.": each for name, each in _entries(given).items()}
        yield from ((place, table, shape) for place, table in inside.items() if isinstance(table, Mapping))
