"""A variant's keys and values as TOML. A problem set's file is read in the same way."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from station.errors import VariantError
from station.formats.files import DEEPEST, ENDLESS, TOO_DEEP, VARIANT_LIMIT, check_depth, check_size, decode

# Omitted keys take their defaults, so half a file is still valid TOML. These two lines give it away.
FIRST_LINE = "# A Station Lab {}. Keep the last line, which shows that the file is whole."
LAST_LINE = "# End of {}."

_STRINGS = (r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)', r"'''.*?(?:'{3,5}|\Z)", r'"(?:\\.|[^"\\\n])*"?', r"'[^'\n]*'?")
_STRING_OR_COMMENT = re.compile("|".join([*_STRINGS, r"#[^\n]*"]), re.DOTALL)
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{DEEPEST}}}")  # The parser takes minutes over thousands of dotted parts.


def write_toml(data: dict[str, Any], options: Mapping[str, Any]) -> str:
    """A file that spells out every option, with its range beside it. Tables of tables, such as cards, come last."""
    import tomlkit

    def item(value: Any) -> Any:
        if isinstance(value, list) and not _holds_tables(value):
            return tomlkit.item([item(each) for each in value]).multiline(True)
        if isinstance(value, str) and "\n" in value:
            return tomlkit.string(f"\n{value}\n", multiline=True)
        return tomlkit.item(value)

    document = tomlkit.document()
    for key in sorted(data, key=lambda key: _holds_tables(data[key])):
        document[key] = item(data[key])
    rules: Any = document["rules"]
    for key in rules:
        rules.item(key).comment(options[key].allowed)
    return framed(tomlkit.dumps(document), "variant")


def _holds_tables(value: Any) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(each, dict) for each in inside)


def framed(toml: str, what: str) -> str:
    """A file's text, between the two lines that show that it is whole."""
    return f"{FIRST_LINE.format(what)}\n{toml}\n{LAST_LINE.format(what)}\n"


def parse_toml(data: bytes | str, what: str = "variant", example: str = 'game = "escape"') -> dict[str, Any]:
    """The keys and values in the contents of a file."""
    first, last = FIRST_LINE.format(what), LAST_LINE.format(what)
    check_size(data, VARIANT_LIMIT, VariantError)
    text = decode(data, VariantError).replace("\xa0", " ")
    if first.lower() in text.lower() and last.lower() not in text.lower():
        raise VariantError(f'This file is cut short. Download it again, or end it with the line "{last}"')
    if text.lstrip().startswith("{"):
        raise VariantError(f"This is JSON, perhaps a game record. A {what} is a TOML file.")
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise VariantError(TOO_DEEP)
    text = re.sub(r"(?im)^([ \t]*\w+[ \t]*=[ \t]*)(true|false)\b", lambda found: found[0].lower(), text)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise VariantError(
            f"This is not valid TOML: {str(error)[:200]}. Each line is key = value, each key appears once, "
            f"and words need straight quotes, as in {example}."
        ) from None
    except (RecursionError, ValueError):
        raise VariantError(ENDLESS) from None
    check_depth(table, VariantError)
    return table
