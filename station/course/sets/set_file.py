"""A set's data as a TOML file that a person can read and edit."""

from typing import Any

from station.errors import StationError
from station.formats.files import lower_keys
from station.formats.variant_file import framed, parse_toml

_WHAT = "problem set"
_WIDEST = 100  # A longer list has a line for each item.


def read_table(data: bytes | str, what: str = _WHAT) -> dict[str, Any]:
    table = lower_keys(parse_toml(data, what, 'title = "Homework"'), what)
    if what == _WHAT and "lesson" in table:
        raise StationError("This is a changed lesson, and not a problem set. Open it on the page For teachers.")
    if what == _WHAT and ("game" in table or not table):
        raise StationError("This is not a problem set: it has no [[problems]]. Is it the right file?")
    return table


def write_table(data: dict[str, Any], what: str = _WHAT) -> str:
    import tomlkit

    def inline(value: Any) -> Any:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update({key: inline(each) for key, each in value.items()})
            return table
        if isinstance(value, list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        return tomlkit.item(value)

    def lines(value: Any) -> Any:
        item = inline(value)
        if isinstance(value, list):
            return item.multiline(len(item.as_string()) > _WIDEST)
        if isinstance(value, dict):
            return {key: lines(each) for key, each in value.items()} if _holds_boxes(value) else item
        return tomlkit.string(value, multiline=True) if isinstance(value, str) and "\n" in value else item

    head = {key: lines(value) for key, value in data.items() if key != "problems"}
    problems = [{key: lines(value) for key, value in each.items()} for each in data.get("problems", [])]
    return framed(tomlkit.dumps(head | ({"problems": problems} if problems else {})), what)


def _holds_boxes(table: dict[str, Any]) -> bool:
    return any(isinstance(each, dict | list) for each in table.values())
