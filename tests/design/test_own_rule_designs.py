"""Telling own rules apart, sweeping their numbers, and tuning around them."""

import random
from pathlib import Path

import pytest

import station
from station.core.registry import entry_of
from station.design.differences import differences
from station.design.space import DesignSpace
from station.design.tuner import Tuner

EVERY = station.load(Path(__file__).parents[1] / "samples" / "variant-1-own-rules.toml")
CLASSIC, CARDS = station.load("classic"), EVERY.to_dict()["cards"]


def test_differences_tell_own_rules_apart_in_sentences():
    ((title, was, now),) = differences(EVERY, EVERY.replace(**{"cards.1.from_round": 5}))
    assert title == "Card: Fire spreads" and "round 2" in was and "round 5" in now
    assert [row[::2] for row in differences(EVERY, EVERY.without("chambers.B2"))] == [("Chamber B2", "off")]
    assert [row[::2] for row in differences(EVERY, EVERY.replace(cards=CARDS[1:]))] == [("Card: Fire spreads", "none")]
    assert differences(EVERY, EVERY.replace(**{"kinds.gas.holds": True})) == []  # It is off in both.
    ((title, _, now),) = differences(EVERY, EVERY.replace(cards=CARDS[::-1]))
    assert (title, now) == ("Order", "Card: Foam bursts, then Card: Fire spreads")


def test_a_sweep_is_offered_each_number_in_a_rule_and_a_kind_that_is_not_in_the_bag():
    offered = entry_of(EVERY).sweepable(EVERY)
    assert {"bag.white", "cards.2.from_round", "chambers.b1.capacity", "roles.dr. zoë.moves"} < offered.keys()
    for key, (_, values) in offered.items():
        assert [EVERY.replace(**{key: value}).option(key) for value in values] == values and len(set(values)) > 2


def by_place(variant, shift):
    """Each chamber rule and card, with the chambers that it names as columns and rows."""

    def places(names):
        return [(variant.cells[name][0] - shift[0], variant.cells[name][1] - shift[1]) for name in names]

    rules = [(places([name, *rule.closed_to]), rule.contents, rule.starts) for name, rule in variant.chambers.items()]
    return rules, [places(card.chambers) for card in variant.cards]


def test_rules_move_with_their_chambers():
    space = DesignSpace(EVERY)
    changes = ["Add a chamber left of A1", "Add a chamber above C1", "Remove chamber C2", "Chamber B1, capacity: 4 → 6"]
    changed = space.build(space.named(changes))
    assert by_place(changed, (1, 1)) == by_place(EVERY, (0, 0)) and changed.chambers["C2"].capacity == 6
    removals = [edit.words for edits in space.edits.values() for edit in edits if edit.words.startswith("Remove")]
    assert removals == ["Remove chamber C1", "Remove chamber C2"]


@pytest.mark.parametrize(
    "variant", [EVERY, CLASSIC, station.load("inner-circle").replace(die=4)], ids=["every", "classic", "die"]
)
def test_no_design_gains_or_loses_a_rule(variant):
    space, rng = DesignSpace(variant), random.Random(1)
    designs = [
        space.design(rng.choice(space.edits[part]) for part in rng.sample(list(space.edits), 3)) for _ in range(30)
    ]
    designs += [(edit,) for part in variant.OWN_OPTIONS for edit in space.edits.get(part, ())]
    built = list(filter(None, map(space.build, designs)))
    assert len(built) > 10 and {len(each.rules_in_force()) for each in built} == {len(variant.rules_in_force())}
    assert not {"win", "path"} & space.edits.keys()


def test_what_may_change_can_be_named():
    vary = {"Roles.dr. zoë.moves": [0, 3], "chambers.b1.capacity": None, "cards": None, "win": None}
    edits = DesignSpace(EVERY, vary).edits
    assert [edit.words for edit in edits["roles.Dr. Zoë.moves"]] == [f"Role: Dr. Zoë, moves: 2 → {n}" for n in (0, 3)]
    assert {"chambers.B1.capacity", "cards.1.from_round", "win"} < edits.keys()
    assert [edit.value for edit in DesignSpace(CLASSIC).edits["collapse_hazards"]] == [2, 3, 4, 6]


def test_a_goal_on_wins_is_about_winning_if_the_way_to_win_may_change():
    (goal,) = Tuner(CLASSIC, {"wins": (None, 0.7)}, vary="win").goals
    together = station.simulate(CLASSIC.replace(win="all"), games=300, seed=1)
    assert goal.figure.title == "Players won" and goal.figure.read(together) == together.rate() != together.rate(
        "escaped"
    )
