"""Checking data with pydantic, and saying what it finds in plain words."""

from difflib import get_close_matches
from typing import Any

from pydantic import TypeAdapter, ValidationError

from station.errors import StationError, quote, suggest

_CURES = {
    "string_type": "Write it as text in quotes.",
    "string_too_long": "Keep to {max_length:,} characters.",
    "list_type": "Write a list, in square brackets.",
    "bool_type": "Write true or false.",
    "dict_type": "Write a table of keys and values.",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "Write a whole number."),
    "greater_than_equal": "Write a whole number, {ge:,} or more.",
    "less_than_equal": "Write a whole number, {le:,} or less.",
}


def validated(shape: Any, data: Any, error: type[StationError] = StationError, wording: str = "{}") -> Any:
    """The data as this model or type. If it is none, the error names the place and the cure, within the `wording`."""
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as report:
        raise error(wording.format(_first_problem(report, shape))) from None


def _first_problem(error: ValidationError, shape: Any) -> str:
    """Pydantic's report, cut down to one message. A model may word its own `cure` for a key."""
    problem = error.errors()[0]
    path, kind, given = problem["loc"] or ("data",), problem["type"], problem["input"]
    place = "".join(f": item {at + 1}" if isinstance(at, int) else f".{quote(at)[1:-1]}" for at in path).lstrip(".: ")
    key, keys = str(path[-1]), getattr(shape, "model_fields", {})
    own = shape.cure(*path) if hasattr(shape, "cure") else ""
    if kind == "extra_forbidden":
        return f"{place}: there is no such key. {own or suggest(key, keys)}"
    if kind == "missing":
        typos = get_close_matches(key, set(map(str, given)) - set(keys), n=1)
        cure = f'Should {quote(typos[0])} be "{key}"?' if typos else own or "Is it the right file?"
        return f"{place}: this key is missing. {cure}"
    cure = own or _CURES.get(kind, "").format(**problem.get("ctx", {})) or f"{problem['msg']}."
    return f"{place}: {quote(given)} is not allowed. {cure}"
