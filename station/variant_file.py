"""Reading variants from TOML files and dicts, and the presets in seeds/."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from station.circle.variant import CircleVariant
from station.errors import HouseRuleError, VariantError, quote, suggest
from station.escape.variant import EscapeVariant
from station.files import (
    DEEPEST,
    VARIANT_LIMIT,
    check_depth,
    check_format,
    check_size,
    decode,
    lower_keys,
    read_bytes,
)
from station.resources import SEEDS
from station.variant import FORMAT, Variant
from station.variant_text import FIRST_LINE, LAST_LINE

GAMES: dict[str, type[Variant]] = {"escape": EscapeVariant, "circle": CircleVariant}


def presets(game: str | None = None) -> list[str]:
    """The names of the presets, of one game or of both."""
    names = sorted(path.stem for path in (SEEDS / "variants").glob("*.toml"))
    names.sort(key=lambda name: name not in ("classic", "inner-circle"))
    return [name for name in names if game is None or load(name).game == game]


def load(source: str | os.PathLike[str] | Mapping[str, Any] | Variant) -> Any:
    """The variant with this preset name, in this TOML file, or in a dict of the same shape."""
    if isinstance(source, Variant):
        return source
    if isinstance(source, Mapping):
        return from_dict(source)
    if not isinstance(source, str | os.PathLike):
        raise VariantError(f"A variant is a preset's name, a file's path or a dict, not {quote(source)}.")
    if isinstance(source, str) and (name := source.strip().lower()) in presets():
        source = SEEDS / "variants" / f"{name}.toml"
    elif isinstance(source, str) and not re.search(r"[./\\]", source) and not os.path.exists(source):
        raise VariantError(f"There is no preset or file called {quote(source)}. {suggest(source, presets())}")
    data = read_bytes(source, VARIANT_LIMIT, VariantError)
    try:
        return read_toml(data)
    except VariantError as error:
        raise VariantError(f"{Path(source).name}: {error}") from None


def from_dict(source: Any) -> Variant:
    data = lower_keys(source, "variant", VariantError)
    check_format(data.pop("format", FORMAT), FORMAT, VariantError)
    if "house_rule" in data:
        raise HouseRuleError("house_rule: data cannot hold Python code. Use variant.replace(house_rule=…).")
    if "game" not in data:
        raise VariantError('game: this key is missing. Put game = "escape" or game = "circle" at the top.')
    game = str(data["game"]).strip().lower()
    if game not in GAMES:
        raise VariantError(f"game: there is no game {quote(data['game'])}. {suggest(game, GAMES)}")
    return GAMES[game].build(data | {"game": game})


def read_toml(data: bytes | str) -> Variant:
    """The variant in the contents of a file."""
    check_size(data, VARIANT_LIMIT, VariantError)
    text = decode(data, VariantError).replace("\xa0", " ")
    if FIRST_LINE.lower() in text.lower() and LAST_LINE.lower() not in text.lower():
        raise VariantError(f'This file is cut short. Download it again, or end it with the line "{LAST_LINE}"')
    if text.lstrip().startswith("{"):
        raise VariantError("This is JSON, perhaps a game record. A variant is a TOML file.")
    text = re.sub(r"(?im)^([ \t]*\w+[ \t]*=[ \t]*)(true|false)\b", lambda found: found[0].lower(), text)
    # The parser takes minutes over a key with many thousands of dotted parts.
    keys = (line.partition("=")[0] for line in text.split("\n") if not line.lstrip().startswith("#"))
    try:
        if any(key.count(".") > 10 * DEEPEST for key in keys):
            raise RecursionError
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise VariantError(
            f"This is not valid TOML: {str(error)[:200]}. Each line is key = value, each key appears once, "
            'and words need straight quotes, as in game = "escape".'
        ) from None
    except (RecursionError, ValueError):
        raise VariantError("This file nests too deeply or holds an endless number. Is it the right file?") from None
    check_depth(table, VariantError)
    return from_dict(table)
