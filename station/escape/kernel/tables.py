"""A variant as the tables that the kernel reads, so that no rule needs a compile.

Chambers are numbered in reading order, colours in the variant's order, and cards as the rulebook lists them. Sets of
these, and of seats, are bits. The kinds' colours come first, so a set of kinds is small enough to index a table.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from station.escape.board import MOST_DRAWS
from station.escape.bots import STYLES, style_in
from station.escape.kernel.sizes import BURNS, CARDS, CHAMBERS, COLOURS, FULLEST, KIND_SETS, STIRS
from station.escape.rulebook import CardInPlay
from station.escape.trouble import COLLAPSE, COUNTER, deadly_cards, trouble_of_kinds
from station.escape.variant import EscapeVariant
from station.escape.vocabulary import MOST_COUNTED
from station.kernel.records import MOST_SEATS, indexes, mask, numbers, record, slot, slot_field

EFFECTS = ("burning", "lingering", "holding", "stunning", "killing")

VARIANT = record(
    **numbers("players colours starting_counters collapse_hazards most_turns most_draws turns_to_rise"),
    **numbers("usual_draws usual_actions usual_capacity"),
    **numbers("own timed replacement refills either_order placing_near departed_rest"),  # Each is 0 or 1.
    **numbers("gas_waits all_must_escape first_wins hampered"),  # Sets of seats.
    **numbers("hazards kept removable removable_alone pushed counted_kinds"),  # Sets of colours.
    **numbers("jettison_anywhere launches starts blind may_fall shut set_up_apart"),  # Sets of chambers.
    **numbers("card_collapses cards_with_pawns cards_without_pawns deadly_cards"),  # Sets of cards.
    **indexes(" ".join(["kinds", *map(slot_field, EscapeVariant.OWN_OPTIONS)])),
    # By seat. Its outlook is 0 unless it ignores something.
    **dict.fromkeys(("draws", "actions", "moves", "outlook", "role_slot"), ("u1", MOST_SEATS)),
    **dict.fromkeys((*EFFECTS, "ignores"), ("i8", MOST_SEATS)),
    # By policy.
    **dict.fromkeys(("care", "company"), ("i8", len(STYLES) + 1)),
    # By colour.
    vented_by=("i8", COLOURS),
    kind_slot=("u1", COLOURS),
    # By chamber.
    neighbours=("i8", CHAMBERS),
    **dict.fromkeys(("capacity", "calm_up_to", "chamber_slot"), ("u1", CHAMBERS)),
    crowding=("u1", (CHAMBERS, FULLEST + 2)),  # By its counters: 1 when it is nearly full, and 2 when overfull.
    # By card, but for the first, which gives the cards of each "when".
    cards=("i8", 4),
    **dict.fromkeys(
        ("card_asks", "card_needs", "card_needs_several", "card_chambers", "card_first_turn"), ("i8", CARDS)
    ),
    card_slot=("u1", CARDS),
    card_counts=("u1", (CARDS, COLOURS)),
    card_lengths=("u1", (CARDS, 3)),  # Of its lists: take, put and spread.
    card_lists=("u1", (CARDS, 3, MOST_COUNTED)),
    # By the set of kinds in a chamber.
    plain_trouble=("u1", (FULLEST + 2, 32)),  # With no own rules, and by the number of counters.
    effects=("u1", KIND_SETS),
    awake=("u2", KIND_SETS),
    felt_anyway=("u2", KIND_SETS),
    trouble=("i2", (MOST_SEATS + 1, KIND_SETS, 3)),  # By outlook and crowding too.
)


@lru_cache(maxsize=16)
def pack_variant(variant: EscapeVariant) -> np.ndarray:
    packed = np.zeros(1, VARIANT)
    for part in (_options, _colours, _chambers, _seats, _cards, _kind_sets, _bots):
        part(variant, packed[0])
    return packed


def colour_set(variant: EscapeVariant, colours: Iterable[str]) -> int:
    return mask(map(variant.colours.index, colours))


def chamber_set(variant: EscapeVariant, chambers: Iterable[str]) -> int:
    return mask(map(list(variant.cells).index, chambers))


def _options(variant: EscapeVariant, fields: np.void) -> None:
    rules, players, everyone = variant.rules, variant.players, mask(range(variant.players))
    for key in ("starting_counters", "collapse_hazards", "replacement"):
        fields[key] = getattr(rules, key)
    for key in ("draws", "actions", "capacity"):
        fields[f"usual_{key}"] = getattr(rules, key)
    for key in variant.OWN_OPTIONS:
        fields[slot_field(key)] = slot(variant, f"rules.{key}")
    fields["players"], fields["own"], fields["refills"] = players, variant.has_own_rules, variant.bag_refills
    fields["most_turns"], fields["turns_to_rise"] = rules.max_rounds * players, rules.draws_rise * players
    fields["most_draws"] = MOST_DRAWS
    fields["either_order"] = rules.order == "either"
    fields["placing_near"] = rules.placing == "near"
    fields["departed_rest"] = rules.departed == "rest"
    fields["gas_waits"] = everyone if rules.gas == "next_turn" else 0
    fields["all_must_escape"] = everyone if rules.win == "all" else 0
    fields["first_wins"] = everyone if rules.win == "first" else 0
    fields["jettison_anywhere"] = mask(range(CHAMBERS)) if rules.jettison == "anywhere" else 0


def _colours(variant: EscapeVariant, fields: np.void) -> None:
    book, rules, colours = variant.book, variant.rules, variant.colours
    fields["colours"], fields["kinds"] = len(colours), colour_set(variant, variant.kind_colours.values())
    fields["hazards"] = colour_set(variant, variant.hazard_of)
    fields["kept"] = colour_set(variant, colours if rules.neutrals == "placed" else book.kinds)
    fields["removable"] = colour_set(variant, [colour for colour in colours if book.removal(colour) == "remove"])
    fields["pushed"] = colour_set(variant, [colour for colour in colours if book.removal(colour) == "push"])
    fields["removable_alone"] = fields["pushed"] if rules.lone_spill == "vents" else 0
    for colour, kind in book.kinds.items():
        fields["vented_by"][colours.index(colour)] = colour_set(variant, kind.vented_by)
        fields["kind_slot"][colours.index(colour)] = slot(variant, f"kinds.{kind.name}")
        if f"kinds.{kind.name}" in variant.rules_in_force():
            fields["counted_kinds"] |= colour_set(variant, [colour])


def _chambers(variant: EscapeVariant, fields: np.void) -> None:
    chambers, totals = variant.book.chambers.items(), np.arange(FULLEST + 2)
    sets = {
        "launches": [name for name, rule in chambers if rule.launches],
        "starts": [name for name, rule in chambers if rule.starts],
        "blind": [name for name, rule in chambers if rule.contents is None],
        "shut": [name for name, rule in chambers if rule.closed_to or not rule.launches],
        "set_up_apart": [name for name, rule in chambers if rule.contents is not None or not rule.starts],
        "may_fall": list(variant.cells) if variant.book.cards["collapses"] else [],
    }
    for key, names in sets.items():
        fields[key] = chamber_set(variant, names)
    for number, (name, rule) in enumerate(chambers):
        fields["neighbours"][number] = chamber_set(variant, variant.neighbours[name])
        fields["capacity"][number] = rule.capacity
        fields["calm_up_to"][number] = min(rule.capacity, variant.rules.capacity)
        fields["crowding"][number] = np.digitize(totals, [rule.capacity - 1, rule.capacity + 1])
        fields["chamber_slot"][number] = slot(variant, f"chambers.{name}")


def _seats(variant: EscapeVariant, fields: np.void) -> None:
    for seat, role in enumerate(variant.book.roles):
        fields["draws"][seat], fields["actions"][seat], fields["moves"][seat] = role.draws, role.actions, role.moves
        fields["outlook"][seat] = seat + 1 if role.ignores else 0
        fields["ignores"][seat] = colour_set(variant, role.ignores)
        fields["role_slot"][seat] = slot(variant, f"roles.{role.name}")
        fields["hampered"] |= (not role.moves or role.actions < variant.rules.actions) << seat
        for effect in EFFECTS:
            colours = {kind.colour for kind in getattr(variant.book, effect)}
            fields[effect][seat] = colour_set(variant, colours - role.ignores)


def _cards(variant: EscapeVariant, fields: np.void) -> None:
    book = variant.book
    cards = [card for each in book.cards.values() for card in each]

    def card_set(some: Iterable[CardInPlay]) -> int:
        return mask(map(cards.index, some))

    fields["cards"] = [card_set(each) for each in book.cards.values()]
    fields["timed"] = bool(book.cards["turn_ends"] or book.cards["round_ends"])
    fields["card_collapses"] = card_set(card for card in cards if card.collapse)
    fields["cards_with_pawns"] = card_set(card for card in cards if card.occupied is True)
    fields["cards_without_pawns"] = card_set(card for card in cards if card.occupied is False)
    fields["deadly_cards"] = card_set(card for card in deadly_cards(book) if card.occupied is not False)
    for number, card in enumerate(cards):
        needs = dict(card.needs)
        fields["card_needs"][number] = colour_set(variant, needs)
        fields["card_asks"][number] = colour_set(variant, [*needs, *card.lacks])
        fields["card_needs_several"][number] = colour_set(variant, [colour for colour in needs if needs[colour] > 1])
        fields["card_counts"][number, : len(variant.colours)] = [needs.get(colour, 0) for colour in variant.colours]
        fields["card_chambers"][number] = chamber_set(variant, card.chambers or variant.cells)
        fields["card_first_turn"][number] = (card.from_round - 1) * variant.players + 1 if card.from_round > 1 else 0
        fields["card_slot"][number] = slot(variant, card.key)
        for part, colours in enumerate((card.take, card.put, card.spread)):
            fields["card_lengths"][number, part] = len(colours)
            fields["card_lists"][number, part, : len(colours)] = [variant.colours.index(colour) for colour in colours]


def _kind_sets(variant: EscapeVariant, fields: np.void) -> None:
    """What each set of kinds does, worked out for all the sets at once."""
    kinds, changed = fields["kinds"], range(len(variant.book.cards["changed"]))
    sets = np.arange(kinds + 1)
    awake, felt = sets.copy(), np.zeros_like(sets)
    for colour, kind in variant.book.kinds.items():
        own, smothering = colour_set(variant, [colour]), sets & colour_set(variant, kind.smothered_by)
        awake[smothering != 0] &= ~own
        felt |= np.where(sets & own, smothering | (own if kind.removal == "never" else 0), 0)
    stirs = np.bitwise_count(sets & fields["hazards"]) >= variant.rules.collapse_hazards
    for card in changed:  # It may yet fail on its other conditions.
        stirs |= sets & fields["card_asks"][card] == fields["card_needs"][card] & kinds
    burns = awake & colour_set(variant, [kind.colour for kind in variant.book.burning]) != 0
    effects = stirs * (1 << STIRS) | burns * (1 << BURNS)
    for seat in range(variant.players):
        effects |= ((awake & fields["burning"][seat] != 0) & (awake & fields["holding"][seat] == 0)) * (1 << seat)
    fields["awake"][sets], fields["felt_anyway"][sets], fields["effects"][sets] = awake, felt, effects


def _bots(variant: EscapeVariant, fields: np.void) -> None:
    fields["care"][1:], fields["company"][1:] = zip(*(style_in(variant, bot) for bot in STYLES), strict=True)
    book = variant.book
    sets = [frozenset[str]()]
    for colour in variant.kind_colours.values():
        sets += [kinds | (book.kinds.keys() & [colour]) for kinds in sets]
    for outlook in {0, *fields["outlook"].tolist()}:
        seat = outlook - 1 if outlook else None
        rows = [(*trouble_of_kinds(book, frozenset(kinds), seat), COLLAPSE * 2) for kinds in sets]
        fields["trouble"][outlook, : len(sets)] = rows
    totals = np.arange(FULLEST + 2)[:, np.newaxis]
    of_kinds = fields["trouble"][0, :32, fields["crowding"][0]]
    fields["plain_trouble"] = np.clip(COUNTER * totals + of_kinds, 0, COLLAPSE)
