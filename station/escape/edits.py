"""What tuning may change in Station Escape, beyond the simple options: the bag, the station, and own rules' numbers."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from station.core.edits import Edit, number_edits, split
from station.escape.design import own_numbers
from station.escape.layout import LARGEST, chamber_name, draw
from station.escape.variant import MOST_COUNTERS, EscapeVariant
from station.escape.vocabulary import FIVE, written

SIDES = {"right of": (1, 0), "below": (0, 1), "left of": (-1, 0), "above": (0, -1)}


def edits(variant: EscapeVariant) -> list[Edit]:
    """None takes away a rule of the designer's own, or gives a rule a power that it did not have."""
    found = []
    new_kinds = [colour for colour, kind in variant.kind_of.items() if kind not in FIVE]
    for colour, count in variant.bag.items():
        found += number_edits(f"bag.{colour}", f"Bag, {colour}", count, int(colour in new_kinds), MOST_COUNTERS)
    found += _chamber_edits(variant)
    for key, title, now, usual, values in own_numbers(variant):
        if now != usual:
            found += [edit for edit in number_edits(key, title, now, values[0], values[-1]) if edit.value != usual]
    return found


def _chamber_edits(variant: EscapeVariant) -> list[Edit]:
    """Each has a column and a row for its value. The chamber is added if it is not there, and else removed."""
    words = {place: f"Remove chamber {name}" for name, place in variant.cells.items()}
    for side, (across, down) in SIDES.items():
        for name, (x, y) in variant.cells.items():
            words.setdefault((x + across, y + down), f"Add a chamber {side} {name}")
    named = [*variant.chambers, *(name for rule in variant.chambers.values() for name in rule.closed_to)]
    named += [name for card in variant.cards for name in card.chambers]
    needed = {variant.cells.get(name) for name in named}
    return [Edit(f"layout.{x}.{y}", (x, y), 1, text) for (x, y), text in words.items() if (x, y) not in needed]


def edited(variant: EscapeVariant, chosen: Sequence[Edit]) -> EscapeVariant:
    changes, chambers = split(chosen, "layout")
    if not chambers:
        return variant.replace(**changes)
    places = set(variant.cells.values()) ^ {edit.value for edit in chambers}
    left, top = (min([0, *(place[axis] for place in places)]) for axis in (0, 1))
    numbers = {key: changes.pop(key) for key in list(changes) if key.startswith("chambers.")}  # By the old names.
    names = {chamber_name(x, y): chamber_name(x - left, y - top) for x, y in product(range(LARGEST), repeat=2)}
    moved = _renamed(variant.replace(**numbers) if numbers else variant, names)
    return variant.replace(**moved, **changes, layout=draw({(x - left, y - top) for x, y in places}))


def _renamed(variant: EscapeVariant, names: Mapping[str, str]) -> dict[str, Any]:
    """The chamber rules and the cards, once each chamber has its new name."""

    def rename(rule: dict[str, Any], key: str) -> dict[str, Any]:
        return rule | {key: [names.get(name, name) for name in rule.get(key, ())]}

    rules = written("chambers", variant.chambers)
    return {
        "chambers": {names.get(name, name): rename(rule, "closed_to") for name, rule in rules.items()},
        "cards": [rename(card, "chambers") for card in written("cards", variant.cards)],
    }
