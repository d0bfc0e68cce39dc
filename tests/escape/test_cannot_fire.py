import random
import re

import pytest

import station
from station.escape.cannot import why_it_cannot_fire
from tests.random_rules import with_own_rules

CLASSIC = station.load("classic")
ALIEN = {"alien": {"colour": "black", "kills": True}}
FOAM = {"foam": {"colour": "brown", "hazard": False}}


def card(when="changed", **keys):
    return {"when": when} | (keys if keys.keys() & {"take", "put", "spread"} else keys | {"collapse": True})


# The key, the variant's changes, some of the reason, and a further change that lets the rule fire.
CASES = [
    ("kinds.alien", {"kinds": ALIEN}, "the bag has no black", {"bag.black": 1}),
    ("kinds.alien", {"kinds": ALIEN}, "no chamber starts with any", {"chambers": {"B1": {"contents": ["alien"]}}}),
    (
        "kinds.alien",
        {"kinds": ALIEN, "cards": [card(has=["alien"], put=["alien"])]},
        "no card that can fire adds any",
        {"cards": [card(has=["alien"], put=["alien"]), card(has=["gas"], put=["alien"])]},
    ),
    ("kinds.foam", {"kinds": FOAM}, "it is not a hazard", {"cards": [card(has=["foam"])]}),
    ("kinds.foam", {"kinds": FOAM}, "does nothing to pawns", {"kinds": FOAM | {"fire": {"smothered_by": ["foam"]}}}),
    ("kinds.foam", {"kinds": FOAM}, "does nothing to pawns", {"kinds": FOAM | {"spill": {"vented_by": ["foam"]}}}),
    ("kinds.x", {"kinds": {"x": {"colour": "brown"}}, "collapse_hazards": 7}, "7 different", {"collapse_hazards": 6}),
    ("cards.1", {"cards": [card(has=["brown"])], "neutrals": "set_aside"}, "set aside", {"neutrals": "placed"}),
    ("cards.1", {"cards": [card(has=["gas"] * 3)], "bag.yellow": 2}, "has only 2", {"replacement": True}),
    ("cards.1", {"cards": [card(from_round=9)], "max_rounds": 8}, "ends after 8 rounds", {"max_rounds": 9}),
    ("cards.1", {"cards": [card(has=["gas"] * 11)]}, "at most 10", {"chambers": {"B1": {"capacity": 11}}}),
    ("cards.1", {"cards": [card("collapses", has=["gas"] * 12, spread="gas")]}, "more than 11", {"capacity": 11}),
    ("cards.1", {"cards": [card("collapses", spread="gas")], "bag": {"red": 10}}, "too few", {"bag": {"red": 11}}),
    (
        "cards.1",
        {"cards": [card(has=["gas", "red"])], "collapse_hazards": 2},
        "gas and breach",
        {"collapse_hazards": 3},
    ),
    ("cards.1", {"cards": [card("turn_ends", occupied=False)]}, "no pawn", {"cards": [card(occupied=False)]}),
    ("cards.1", {"cards": [card(has=["spill", "overload"], lacks="fire")]}, "“Ignition” comes", {"ignition": False}),
    (
        "cards.2",
        {"cards": [card(has="gas"), card(has=["gas", "fire"])]},
        "“Card 1” comes first and collapses",
        {"cards": [card(has="gas", chambers="B1"), card(has=["gas", "fire"])]},
    ),
    ("cards.1", {"cards": [card(on=False)]}, "switched off", {"cards": [card()]}),
    ("chambers.B1", {"chambers": {"B1": {"capacity": 10}}}, "changes nothing", {"capacity": 9}),
    ("chambers.B1", {"chambers": {"B1": {"capacity": 4}}, "bag": {"red": 4}}, "only 4", {"bag": {"red": 5}}),
    ("roles.cook", {"roles": {"cook": {"player": 4, "moves": 2}}}, "Player 4, and the game has only 3", {"players": 4}),
    ("roles.cook", {"roles": {"cook": {"player": 1, "draws": 2}}}, "changes nothing", {"draws": 1}),
    ("roles.cook", {"roles": {"cook": {"player": 1, "ignores": "gas"}}, "bag.yellow": 0}, "No gas", {"bag.yellow": 1}),
    ("rules.removed", {"removed": "to_bag", "replacement": True}, "never changes", {"replacement": False}),
    ("rules.removed", {"removed": "to_bag", "bag": {"green": 9}}, "can be removed", {"lone_spill": "vents"}),
    ("rules.draws_rise", {"draws_rise": 5, "max_rounds": 5}, "rise in round 6", {"max_rounds": 6}),
    ("rules.draws_rise", {"draws_rise": 1, "draws": 6}, "already draws 6", {"draws": 5}),
    ("rules.placing", {"placing": "near", "neutrals": "set_aside", "bag": {"pink": 9}}, "set aside", {"bag.red": 1}),
    ("rules.ignition", {"bag.blue": 0}, "It needs overload", {"bag.blue": 1}),
]


@pytest.mark.parametrize(("key", "changes", "reason", "cure"), CASES, ids=[case[2] for case in CASES])
def test_the_reason_is_given_until_it_is_cured(key, changes, reason, cure):
    variant = CLASSIC.replace(**changes)
    assert reason in why_it_cannot_fire(variant, key)
    assert why_it_cannot_fire(variant.replace(**cure), key) == ""


def test_every_rule_of_the_examples_may_fire():
    for name in ("alien", "crew", "escape-pods", "explosions", "radiation", "repair-kits", "wildfire"):
        variant = station.load(name)
        assert {why_it_cannot_fire(variant, key) for key in variant.rules_in_force()} == {""}


def test_a_house_rule_may_bring_in_anything():
    class Visitor(station.HouseRule):
        def turn_ends(self, step, seat):
            step.put_in("B1", "black")

    assert why_it_cannot_fire(CLASSIC.replace(kinds=ALIEN, house_rule=Visitor), "kinds.alien") == ""


def test_a_key_that_names_nothing_is_refused():
    with pytest.raises(station.VariantError, match="no rule"):
        why_it_cannot_fire(CLASSIC, "cards.1")


def pinched_variant(rng):
    """Small bags, short games and low limits, so that many rules are at the edge of being able to fire."""
    options = {
        o.key: rng.choice(o.choices) if o.choices else rng.randint(o.low, o.high) for o in CLASSIC.options().values()
    }
    options |= {"capacity": rng.randint(2, 6), "collapse_hazards": rng.randint(2, 6), "max_rounds": rng.randint(1, 4)}
    options |= {"starting_counters": rng.randint(0, 2), "draws_rise": rng.randint(0, 3), "players": rng.randint(2, 3)}
    bag = {colour: rng.choice([1, 2, 3, 12]) for colour in rng.sample(list(CLASSIC.bag), rng.randint(1, 6))}
    return with_own_rules(CLASSIC.replace(**options, bag=bag), rng)


def test_a_rule_that_cannot_fire_never_does(variants=200, games=3):
    reasons = set()
    for seed in range(variants):
        variant = pinched_variant(random.Random(seed))
        barred = {key: why for key in variant.rules_in_force() if (why := why_it_cannot_fire(variant, key))}
        reasons |= {re.sub(r"\d", "", why)[:12] for why in barred.values()}
        for number in range(games if barred else 0):
            game = station.Game(variant, number)
            game.finish()
            assert [(seed, key, barred[key]) for state in game.states for key in state.fired if key in barred] == []
    assert len(reasons) > 15
