"""Games as JSON. Chance outcomes are among the moves, so a record needs no random generator to replay."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from station.errors import HouseRuleError, RecordError, VariantError, quote, suggest
from station.files import check_format, lower_keys, parse_json
from station.house_rule import HouseRule
from station.options import whole_number
from station.rng import MASK
from station.variant import AUTO, Variant
from station.variant_file import from_dict

FORMAT = 1
_KEYS = ("format", "variant", "auto", "house_rule", "seed", "moves", "undone")


class Record(NamedTuple):
    variant: Variant
    seed: int
    moves: Sequence[str]
    undone: Sequence[str]
    extras: dict[str, Any]  # Keys that the engine does not read, such as who sat where.


def write_record(record: Record) -> str:
    variant, rule = record.variant, record.variant.house_rule
    plain = variant if rule is None else variant.replace(house_rule=None)
    resolved = variant.resolved()
    data = {
        "format": FORMAT,
        "variant": plain.to_dict() | resolved,
        "auto": [key for key in resolved if variant.option(key) == AUTO],
        **({} if rule is None else {"house_rule": rule.name}),
        "seed": record.seed,
        "moves": record.moves,
        "undone": record.undone,
    }
    data |= {key: value for key, value in record.extras.items() if key not in _KEYS}
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_record(
    text: str | bytes, house_rule: HouseRule | type[HouseRule] | None = None, *, if_needed: bool = False
) -> Record:
    """With `if_needed`, the house rule is only on offer: a record played without it opens without it."""
    data = lower_keys(parse_json(text, RecordError), "record", RecordError)
    check_format(data.get("format", FORMAT), FORMAT, RecordError)
    extras = {key: value for key, value in data.items() if key not in _KEYS}
    for key in ("variant", "moves"):
        if key not in data:
            typos = [extra for extra in extras if suggest(extra, [key]).startswith("Did")]
            cure = f'Should {quote(typos[0])} be "{key}"?' if typos else "Is this a game record?"
            raise RecordError(f"{key}: this key is missing. {cure}")
    seed = whole_number(data.get("seed") or 0)
    if seed is None or not 0 <= seed <= MASK:
        raise RecordError(f"seed: {quote(data['seed'])} is not allowed. Write a whole number, 0 or more.")
    if if_needed and "house_rule" not in data:
        house_rule = None
    variant = _with_house_rule(_variant(data), data.get("house_rule"), house_rule)
    return Record(variant, seed, _texts(data, "moves"), _texts(data, "undone"), extras)


def _texts(data: dict[str, Any], key: str) -> list[str]:
    texts = data.get(key, [])
    if not isinstance(texts, list):
        raise RecordError(f'{key}: expected a list of texts, as in ["start B2"], not {quote(texts)}.')
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            raise RecordError(f"{key}: item {number} is {quote(text)}. Write it as text in quotes.")
    return texts


def _variant(data: dict[str, Any]) -> Variant:
    """The record's variant, with "auto" put back wherever that still means what was played."""
    try:
        variant = from_dict(data["variant"])
    except VariantError as error:
        raise RecordError(f"In the record's variant, {error}") from None
    automatic = {key.strip().lower(): AUTO for key in _texts(data, "auto")}
    try:
        restored = variant.replace(**{key: AUTO for key in variant.resolved() if key in automatic})
    except VariantError:
        return variant
    return restored if restored.resolved() == variant.resolved() else variant


def _with_house_rule(variant: Variant, wanted: Any, given: HouseRule | type[HouseRule] | None) -> Variant:
    if wanted is None:
        if given is not None:
            raise HouseRuleError("This game was played without a house rule, so open it without one.")
        return variant
    variant = variant.replace(house_rule=given)
    if variant.house_rule is None or variant.house_rule.name != wanted:
        raise HouseRuleError(
            f"This game was played with the house rule {quote(wanted)}, and a record holds no code. "
            "Open it in the notebook that defines the rule, with Game.open(path, house_rule=…)."
        )
    return variant
