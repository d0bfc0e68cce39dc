"""What a designer of Station Escape can ask and change, beyond the simple options."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from station.chance.exact_numbers import check_whole
from station.core.registry import OwnRules, Ruling
from station.core.variant import AUTO
from station.errors import VariantError
from station.escape.cannot import why_it_cannot_fire
from station.escape.layout import read_rows
from station.escape.sentences import card_sentence, chamber_sentence, role_sentence, rule_sentence
from station.escape.variant import MOST_COLOURS, MOST_COUNTERS, EscapeVariant, Hazards
from station.escape.vocabulary import FIVE, READERS, Card, ChamberRule, Role, read_word, written
from station.formats.files import lower_keys

RULINGS = (
    Ruling(
        "What happens to a neutral counter?",
        "It is placed like any other.",
        "It is set aside.",
        {"neutrals": "set_aside"},
    ),
    Ruling("Must the move come before the action?", "Yes.", "Either may come first.", {"order": "either"}),
    Ruling("How long is there to clear gas?", "This turn.", "This turn and the next.", {"gas": "next_turn"}),
    Ruling("Which chamber may be jettisoned?", "Any empty one.", "Only one's own.", {"jettison": "inside"}),
    Ruling("What of a spill with no adjacent chamber?", "It stays.", "It can be removed.", {"lone_spill": "vents"}),
    Ruling("Are chambers that touch at a corner adjacent?", "No.", "Yes.", {"adjacency": "sides_and_corners"}),
    Ruling("Do counters go back in the bag?", "Never.", "After every draw.", {"replacement": True}),
    Ruling("When are those still aboard stranded?", "After 100 rounds.", "After 1,000.", {"max_rounds": 1000}),
)


def read_part(key: str, value: Any) -> Any:
    """A layout, hazards, a bag or own rules that are sound by themselves, though they may not suit the rest."""
    if key in READERS:
        return written(key, READERS[key](value))
    if key == "layout":
        return value if value == AUTO else read_rows(value)
    table = lower_keys(value, key, VariantError)
    if key == "hazards":
        return {hazard: read_word(table.get(hazard, usual), key) for hazard, usual in Hazards()}
    if len(table) > MOST_COLOURS:
        raise VariantError(f"A bag has at most {MOST_COLOURS} colours. Take one out first.")
    return {read_word(word, key): check_whole(n, word, 0, MOST_COUNTERS, VariantError) for word, n in table.items()}


def sweepable(variant: EscapeVariant) -> dict[str, tuple[str, list[Any]]]:
    """The bag, with room in it for a new kind, and the numbers inside own rules."""
    bag = dict(variant.bag)
    if len(bag) < MOST_COLOURS:
        bag |= {colour: 0 for colour, kind in variant.kind_of.items() if kind not in FIVE and colour not in bag}
    found = {f"bag.{c}": (f"Bag: {c}", [max(n, 4) * k // 2 for k in range(5)]) for c, n in bag.items()}
    for colour in bag.keys() - variant.bag.keys():
        found[f"bag.{colour}"] = f"Bag: {colour}", [sum(bag.values()) * k // 40 for k in range(5)]
    for number in own_numbers(variant):
        step = len(number.values) // 7 + 1
        found[number.key.lower()] = number.title, sorted({*number.values[::step], number.now})
    return found


class OwnNumber(NamedTuple):
    key: str  # For `Variant.replace`.
    title: str
    now: int
    usual: int | None  # With this value, the rule would make no such difference.
    values: Sequence[int]  # Those that are worth a try.


def own_numbers(variant: EscapeVariant) -> Iterator[OwnNumber]:
    """Each number inside a rule that is in force."""
    rules, listed = variant.rules, _listed(variant)
    for key in variant.rules_in_force():
        rule = variant.option(key)
        numbers: dict[str, tuple[int, int | None, Sequence[int]]] = {}
        if isinstance(rule, ChamberRule):
            now, least = rule.capacity or rules.capacity, max(len(rule.contents or ()), 2)
            numbers = {"capacity": (now, rules.capacity, range(least, min(max(2 * now, 12), 30) + 1))}
        elif isinstance(rule, Role):
            numbers = {
                "draws": (rule.draws or rules.draws, rules.draws, variant.options()["draws"].values),
                "moves": (rule.moves, 1, Role.simple_options()["moves"].values),
                "actions": (rule.actions or rules.actions, rules.actions, variant.options()["actions"].values),
            }
        elif isinstance(rule, Card):
            last = min(max(2 * rule.from_round, 6), Card.simple_options()["from_round"].high)
            numbers = {"from_round": (rule.from_round, None, range(1, last + 1))}
        for field, about in numbers.items():
            yield OwnNumber(f"{key}.{field}", f"{listed[key][0]}, {field.replace('_', ' ')}", *about)


def _listed(variant: EscapeVariant) -> dict[str, tuple[str, str]]:
    found = {}
    for name in sorted(variant.kinds):
        found[f"kinds.{name}"] = f"Kind: {name}", rule_sentence(variant, f"kinds.{name}")
    for name in sorted(variant.chambers):
        found[f"chambers.{name}"] = f"Chamber {name}", chamber_sentence(name, variant.chambers[name])
    for name in sorted(variant.roles):
        found[f"roles.{name}"] = f"Role: {name}", role_sentence(name, variant.roles[name])
    for number, card in enumerate(variant.cards, start=1):
        is_plain = card.name and all(card.name != earlier.name for earlier in variant.cards[: number - 1])
        title = f"Card: {card.name}" if is_plain else f"Card {number}: {card.name}".removesuffix(": ")
        found[f"cards.{number}"] = title, card_sentence(card)
    return found


def _titles(variant: EscapeVariant) -> dict[str, str]:
    collapses = any(card.collapse for card in variant.cards_in_play.values())
    return {"collapses_by_cards": "Collapses from cards"} if collapses else {}


OWN_RULES = OwnRules(
    listed=_listed,
    why_it_cannot_fire=why_it_cannot_fire,
    titles=_titles,
    highest=lambda variant: {"collapse_hazards": max(len(variant.hazard_of) + 1, 2)},
)
