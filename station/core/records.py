"""A game as JSON. Chance outcomes are among the moves, so a record needs no random generator to replay."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, FailFast

from station.chance.exact_numbers import whole_number
from station.core.house_rule import HouseRule
from station.core.loading import from_dict
from station.core.rng import MASK
from station.core.variant import AUTO, Variant
from station.errors import HouseRuleError, RecordError, VariantError, quote
from station.formats.checking import validated
from station.formats.files import saved_table

FORMAT = 1
SEED_CURE = "Write a whole number such as 42, with no minus sign and fewer than 20 digits."


class Record(NamedTuple):
    variant: Variant
    seed: int
    moves: Sequence[str]
    undone: Sequence[str]
    extras: dict[str, Any]  # Keys that the engine does not read, such as who sat where.


class RecordFile(BaseModel, extra="allow"):
    """The keys that the engine reads. Any others are in `model_extra`."""

    variant: Any
    auto: Annotated[list[str], FailFast()] = []
    house_rule: Any = None
    seed: Any = 0
    moves: Annotated[list[str], FailFast()]
    undone: Annotated[list[str], FailFast()] = []


def write_record(record: Record) -> str:
    """One line for each key."""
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
    data |= {key: value for key, value in record.extras.items() if key not in ("format", *RecordFile.model_fields)}
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in data.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_record(
    text: str | bytes, house_rule: HouseRule | type[HouseRule] | None = None, *, if_needed: bool = False
) -> Record:
    """With `if_needed`, the house rule is only on offer: a record played without it opens without it."""
    data = validated(RecordFile, saved_table(text, "record", FORMAT, RecordError), RecordError)
    seed = whole_number(data.seed or 0)
    if seed is None or not 0 <= seed <= MASK:
        raise RecordError(f"seed: {quote(data.seed)} is not allowed. {SEED_CURE}")
    given = None if if_needed and data.house_rule is None else house_rule
    variant = _with_house_rule(_variant(data), data.house_rule, given)
    return Record(variant, seed, data.moves, data.undone, data.model_extra or {})


def _variant(data: RecordFile) -> Variant:
    """The record's variant, with "auto" put back wherever that still means what was played."""
    try:
        variant = from_dict(data.variant)
    except VariantError as error:
        raise RecordError(f"In the record's variant, {error}") from None
    automatic = {key.strip().lower() for key in data.auto}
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
