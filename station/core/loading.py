"""Finding a variant: by a preset's name, in a TOML file, or in a dict."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from station.core.registry import GAMES
from station.core.variant import FORMAT, Variant
from station.errors import HouseRuleError, VariantError, quote, suggest
from station.formats.files import VARIANT_LIMIT, check_format, lower_keys, read_bytes
from station.formats.resources import SEEDS
from station.formats.variant_file import parse_toml
from station.words import listing


def presets(game: str | None = None) -> list[str]:
    """The names of the presets, of one game or of all."""
    names = sorted(path.stem for path in (SEEDS / "variants").glob("*.toml"))
    names.sort(key=lambda name: all(name != entry.preset for entry in GAMES.values()))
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
        return read_toml((SEEDS / "variants" / f"{name}.toml").read_text(encoding="utf-8"))
    if isinstance(source, str) and not re.search(r"[./\\]", source) and not os.path.exists(source):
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
        lines = listing((f'game = "{name}"' for name in GAMES), "or")
        raise VariantError(f"game: this key is missing. Put {lines} at the top.")
    game = str(data["game"]).strip().lower()
    if game not in GAMES:
        raise VariantError(f"game: there is no game {quote(data['game'])}. {suggest(game, GAMES)}")
    return GAMES[game].variant.build(data | {"game": game})


def read_toml(data: bytes | str) -> Variant:
    """The variant in the contents of a file."""
    return from_dict(parse_toml(data))
