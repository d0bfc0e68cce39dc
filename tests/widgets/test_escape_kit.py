import random
import re
from html import unescape

import pytest

import station
from station.escape.sentences import card_sentence
from tests.random_rules import with_own_rules
from widgets.games.escape.kit import kit

CLASSIC = station.load("classic")


def words(variant):
    body = kit(variant).partition("<body>")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub("</?b>", "", body))).split())


@pytest.mark.parametrize(
    ("preset", "phrases"),
    [
        ("alien", ["has alien and no gas, your pawn is killed", "Put it in the bag", "try “Airing” on the chamber"]),
        ("crew", ["own chamber or its neighbours", "turns are skipped", "All win if all escape", "has 2 moves"]),
        ("escape-pods", ["any pod (A1 or C2)", "between B1 and B2", "from A1 to A2", "holds 4", "84 + 1 spare"]),
        (
            "explosions",
            ["grey about 10 spares debris It is not a hazard", "Try “Gas explodes”", "Try “Debris flies” on each"],
        ),
        ("radiation", ["purple 40 + about 10 spares radiation", "try “Radiation spreads” on every chamber"]),
        ("repair-kits", ["brown 84 kit It is not a hazard", "it loses 1 kit and 1 breach"]),
        ("wildfire", ["Keep count of the rounds", "After every 4 rounds", "from round 3"]),
    ],
)
def test_an_examples_kit_says_what_the_classic_one_does_not(preset, phrases):
    own, classic = words(station.load(preset)), words(CLASSIC)
    assert [phrase for phrase in phrases if phrase not in own or phrase in classic] == []


def test_a_kit_leaves_out_what_cannot_come_up():
    assert re.findall(r"card|role|pod|wall|door", words(CLASSIC).lower()) == []
    plain = CLASSIC.replace(bag={"brown": 9, "yellow": 0})
    assert re.findall(r"gas|breach|spill|overload|fire|burning|flee|push|ignition|spare", words(plain).lower()) == []


def test_a_changed_hazard_keeps_none_of_its_old_rules():
    changed = words(
        CLASSIC.replace(kinds={"spill": {"removal": "remove", "vented_by": []}, "gas": {"drives_out": "no"}})
    )
    assert "push" not in changed.lower() and "drives you out" not in changed


def test_only_a_game_where_a_pawn_can_be_held_in_a_fire_speaks_of_it():
    assert "stopped holding" not in words(CLASSIC)
    assert "stopped holding" in words(CLASSIC.replace(kinds={"fire": {"smothered_by": []}}))


def test_there_is_a_card_for_each_card_and_role_in_force():
    for seed in range(6):
        variant = with_own_rules(CLASSIC, random.Random(seed))
        in_force = [key for key in variant.rules_in_force() if key.startswith(("cards.", "roles."))]
        assert kit(variant).count('class="card"') == len(in_force)
        text = words(variant)
        assert [card for card in variant.cards if card.on and card_sentence(card) not in text] == []


def test_a_typed_name_stays_text():
    name = '<i>x</i> {0} {{ 1 }} $a$ "q" =1+1'
    variant = CLASSIC.replace(roles={name[:30]: {"player": 1}}, cards=[{"name": name, "when": "changed", "put": "gas"}])
    assert "<i>" not in kit(variant) and words(variant).count(name[:30]) == 3
