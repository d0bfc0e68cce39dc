from typing import get_args

import pytest

import station
from station.escape.sentences import card_sentence, chamber_sentence, kind_sentence, role_sentence, rule_sentence
from station.escape.vocabulary import Card, ChamberRule, Kind, Role, When

CLASSIC = station.load("classic")
COUNTERS = [("gas",), ("gas", "gas"), ("gas", "pink")]
KINDS = [("gas",), ("gas", "fire")]
OTHER_VALUES = {
    Kind: {
        "colour": ["pink"],
        "sign": ["star"],
        "hazard": [False],
        "drives_out": ["after_turn", "at_once"],
        "holds": [True],
        "stuns": [True],
        "kills": [True],
        "removal": ["push", "never"],
        "vented_by": KINDS,
        "smothered_by": KINDS,
    },
    ChamberRule: {
        "capacity": [4],
        "launches": [False],
        "starts": [False],
        "closed_to": [("A1",), ("A1", "B2")],
        "contents": [(), *COUNTERS],
    },
    Role: {"player": [2], "draws": [1], "actions": [2], "moves": [0, 2], "ignores": KINDS},
    Card: {
        "when": ["turn_ends", "round_ends", "collapses"],
        "has": [("fire",), ("fire", "fire")],
        "lacks": KINDS,
        "chambers": [("A1",), ("A1", "B2")],
        "occupied": [True, False],
        "from_round": [3],
        "take": COUNTERS,
        "put": COUNTERS,
        "spread": COUNTERS,
        "collapse": [True],
    },
}
READ_BACK = {
    Kind: lambda kind: kind_sentence("foam", kind, kind.colour),
    ChamberRule: lambda rule: chamber_sentence("B1", rule),
    Role: lambda role: role_sentence("cook", role),
    Card: card_sentence,
}


@pytest.mark.parametrize("plain", [Kind(), ChamberRule(), Role(player=1), Card(when="changed")], ids=type)
def test_every_key_shows_beside_every_other(plain):
    values = OTHER_VALUES[type(plain)]
    assert values.keys() == type(plain).model_fields.keys() - {"on", "name"}
    changes = [{}, *({key: value} for key in values for value in values[key])]
    rules = {plain.model_copy(update=one | other) for one in changes for other in changes}
    sentences = {READ_BACK[type(plain)](rule) for rule in rules}
    assert len(sentences) == len(rules)
    assert [text for text in sentences if not (text[0].isupper() and text[-1] == "." and text.count(".") <= 2)] == []


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            {"when": "round_ends", "from_round": 3, "has": "fire", "lacks": "breach", "spread": "fire"},
            "When a round ends, from round 3: if a chamber has fire and no breach, "
            "fire spreads to each neighbour that has none.",
        ),
        (
            {"when": "turn_ends", "has": "gas", "take": ["gas", "gas"], "put": "fire", "collapse": True},
            "When a pawn's turn ends in a chamber: if the chamber has at least 2 gas, "
            "it loses 2 gas and gains 1 fire, then the chamber collapses.",
        ),
        (
            {"when": "collapses", "chambers": ["A1", "B2"], "occupied": True, "spread": "debris"},
            "When A1 or B2 collapses: if it had a pawn in it, debris spreads to each neighbour that has none.",
        ),
        ({"when": "round_ends", "put": "gas"}, "When a round ends: every chamber gains 1 gas."),
        (
            {"when": "changed", "has": "gas", "lacks": "gas"},
            "When a chamber changes: if it has gas and no gas, nothing happens yet.",
        ),
    ],
)
def test_a_card_reads_back(keys, sentence):
    assert card_sentence(Card(**keys)) == sentence


def test_an_unfinished_card_says_so():
    assert all(card_sentence(Card(when=when)).endswith(": nothing happens yet.") for when in get_args(When))


def test_the_options_for_gas_and_spill_show_in_every_kind_that_they_apply_to():
    variant = CLASSIC.replace(kinds={"smoke": {"colour": "grey", "drives_out": "after_turn", "removal": "push"}})
    assert "two turns running" in rule_sentence(variant.replace(gas="next_turn"), "kinds.smoke")
    assert "or removed" in rule_sentence(variant.replace(lone_spill="vents"), "kinds.smoke")


def test_a_typed_name_stays_as_it_is():
    name = '<b>x</b> {0} $a$ "q" =1+1'
    variant = CLASSIC.replace(roles={name: {"player": 1}}, cards=[{"name": name, "when": "changed", "put": "gas"}])
    assert variant.describe().count(name) == 2


def test_a_description_tells_each_own_rule_once_and_no_rule_that_is_off():
    crew = station.load("crew").without("roles.scout")
    own = [rule_sentence(crew, key) for key in crew.rules_in_force() if key != "rules.ignition"]
    assert len(own) == 5 and crew.describe().splitlines()[-5:] == own
    assert "scout" not in crew.describe() and "usual" not in crew.describe()
    lines = crew.replace(capacity=6, ignition=False).describe().splitlines()
    assert lines[-7:-2] == own and [line.partition(":")[0] for line in lines[-2:]] == ["Capacity", "Ignition"]
