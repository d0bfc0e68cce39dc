"""One test for each key of a designer's own rules in Station Escape, and for the order in which they act."""

from dataclasses import replace

import pytest

import station
from station.core.frozen import FrozenMap
from station.escape.board import Pawn
from station.escape.chamber import in_order
from tests.escape.test_escape_rules import CLASSIC, play, verbs

ALIEN = {"colour": "black"}


def design(**changes):
    """Two players in a row of three chambers."""
    return CLASSIC.replace(**{"players": 2, "layout": "###"} | changes)


def stage(variant, hand="", pawns=("A1", "C1"), turn=1, **contents):
    """A turn that has drawn its hand. Each chamber has one brown unless its kinds and colours are given."""

    def counters(names):
        return in_order(variant, [variant.colour_of[name] for name in names.split()])

    active = (turn - 1) % variant.players
    return replace(
        variant.start(),
        chambers=FrozenMap({name: counters(contents.get(name, "brown")) for name in variant.cells}),
        pawns=tuple(map(Pawn, pawns)),
        hand=counters(hand),
        phase="place" if hand else "react",
        turns=turn,
        active=active,
        moves_left=variant.book.roles[active].moves,
        actions_left=variant.book.roles[active].actions,
    )


def alien(hand="", rules=None, pawns=("A1", "C1"), A1="alien", B1="brown", **kind):
    return stage(design(kinds={"alien": ALIEN | kind}, **rules or {}), hand, pawns, A1=A1, B1=B1)


def held(state, chamber):
    return " ".join(state.variant.kind_of.get(colour, colour) for colour in state.chambers[chamber])


def fates(state):
    return [pawn.fate for pawn in state.pawns]


def cards(*listed, **changes):
    return design(cards=list(listed), **changes)


# Kinds


@pytest.mark.parametrize("hazard", [True, False])
def test_a_kind_counts_toward_collapse_if_it_is_a_hazard(hazard):
    state = alien("alien", {"collapse_hazards": 2}, B1="gas", hazard=hazard).play("place black B1")
    assert ("B1" in state.gone) == hazard


def test_a_kind_is_not_set_aside_with_the_neutrals():
    variant = design(kinds={"kit": {"colour": "brown", "hazard": False}}, neutrals="set_aside")
    assert play(variant.start(), "start A1, start B1, draw brown").chambers["A1"] == ("brown",)


def test_a_kind_drives_out_after_the_turn_or_at_once():
    later = alien("alien", A1="", drives_out="after_turn").play("place black A1")
    assert not later.fleeing and later.play("done").fleeing == (0,)
    assert alien("alien", A1="", drives_out="at_once").play("place black A1").fleeing == (0,)
    assert "move" not in verbs(alien(A1="", B1="alien", drives_out="at_once"))


def test_the_gas_option_applies_to_every_kind_that_drives_out_after_the_turn():
    assert not alien(rules={"gas": "next_turn"}, drives_out="after_turn").play("done").fleeing


def test_holding_beats_every_reason_to_flee():
    state = alien("fire", A1="alien gas", holds=True).play("place orange A1")
    assert state.burning("A1") and "move" not in verbs(state) and not state.play("done").fleeing


def test_a_pawn_flees_once_it_is_no_longer_held():
    assert alien(A1="alien fire", holds=True).play("remove black").fleeing == (0,)


def test_a_kind_stuns():
    assert verbs(alien(A1="", B1="alien", stuns=True).play("move B1")) == {"done"}


def test_a_kind_kills_the_pawn_that_says_done_and_the_chamber_stays():
    state = alien(pawns=("A1", "A1"), kills=True).play("done")
    assert fates(state) == ["killed", "aboard"] and held(state, "A1") == "alien"


def test_a_kind_is_pushed_by_its_colour_and_may_be_vented():
    state = alien(A1="alien spill", B1="gas", removal="push")
    assert [move for move in state.legal_moves() if move.verb in ("push", "remove")] == ["push B1", "push black B1"]
    assert held(state.play("push black B1"), "B1") == "gas alien"
    assert held(alien(B1="gas", removal="push", vented_by=["gas"]).play("push black B1"), "B1") == "gas"


def test_a_push_is_a_change_to_both_chambers():
    state = alien(A1="alien fire", B1="spill", removal="push", holds=True).play("push black B1")
    assert state.fleeing == (0,)


def test_a_kind_that_never_shifts():
    assert not verbs(alien(removal="never", rules={"lone_spill": "vents"})) & {"remove", "push"}


def test_the_lone_spill_option_applies_to_every_kind_that_is_pushed():
    rules = {"lone_spill": "vents", "chambers": {"A1": {"closed_to": ["B1"]}}}
    assert "remove black" in alien(rules=rules, removal="push").legal_moves()


def test_a_smothered_kind_does_nothing_to_pawns():
    state = alien(A1="alien spill", kills=True, holds=True, drives_out="at_once", smothered_by=["spill"])
    assert "move B1" in state.legal_moves() and fates(state.play("done")) == ["aboard", "aboard"]
    assert fates(play(state, "push B1, done")) == ["killed", "aboard"]


def test_changing_one_of_the_five_keeps_the_rest_of_it():
    variant = design(kinds={"fire": {"kills": True}, "gas": {"drives_out": "no"}})
    assert fates(stage(variant, A1="fire").play("done"))[0] == "killed"
    assert fates(stage(variant, A1="fire breach").play("done"))[0] == "aboard"
    assert not stage(station.load(variant.to_dict()), A1="gas").play("done").fleeing


# Chambers


def test_a_chamber_has_its_own_capacity():
    state = stage(design(chambers={"B1": {"capacity": 2}}), "gas gas", A1="brown brown", B1="brown brown")
    assert list(play(state, "place yellow A1, place yellow B1").gone) == ["B1"]


def test_a_chamber_that_does_not_launch():
    state = stage(design(chambers={"A1": {"launches": False}}), A1="", B1="")
    assert [move for move in state.legal_moves() if move.verb == "jettison"] == ["jettison B1"]


def test_a_chamber_where_no_pawn_starts():
    assert design(chambers={"B1": {"starts": False}}).start().legal_moves() == ("start A1", "start C1")


def test_nothing_passes_a_closed_door_but_it_opens_from_the_other_side():
    variant = cards({"when": "turn_ends", "spread": ["fire"]}, chambers={"A1": {"closed_to": ["B1"]}})
    inside = stage(variant, A1="gas spill")
    assert not verbs(inside) & {"move", "push"} and not inside.play("done").fleeing
    assert held(inside.play("done"), "B1") == "brown"
    assert "move A1" in stage(variant, pawns=("B1", "C1")).legal_moves()


def test_contents_trigger_nothing_and_take_the_place_of_set_up_draws():
    variant = design(chambers={"A1": {"contents": ["spill", "blue"]}, "B1": {"contents": []}})
    state = play(variant.start(), "start A1, start B1")
    assert held(state, "A1") == "spill overload" and state.to_fill == ("C1", "C1") and state.bag == CLASSIC.start().bag


# Roles


def role(**keys):
    return design(roles={"hero": {"player": 1, **keys}})


def test_a_role_has_its_own_draws_and_actions():
    state = stage(role(draws=5, actions=2), turn=2).play("done")
    assert (state.draws_left, state.actions_left) == (5, 2) and stage(state.variant).play("done").draws_left == 2


def test_a_role_has_its_own_moves_which_come_before_any_action():
    assert "move" not in verbs(stage(role(moves=0)))
    state = stage(role(moves=2)).play("move B1")
    assert "move C1" in state.legal_moves() and "move" not in verbs(state.play("move C1"))
    assert "move" not in verbs(state.play("remove brown"))
    assert "move" in verbs(play(stage(role(moves=2).replace(order="either")), "move B1, remove brown"))


def test_a_role_ignores_kinds():
    variant = role(ignores=["fire", "overload"])
    assert "remove blue" in stage(variant, B1="fire overload").play("move B1").legal_moves()
    assert stage(variant, "fire", ("A1", "A1")).play("place orange A1").fleeing == (1,)


def test_a_role_for_a_player_who_is_not_in_the_game_is_unused():
    variant = design(roles={"hero": {"player": 5, "draws": 6}})
    assert station.Game(variant, 1).finish().history == station.Game(design(), 1).finish().history


# Cards


@pytest.mark.parametrize(
    ("condition", "contents", "fires"),
    [
        ({"has": ["gas", "yellow"]}, "gas", False),
        ({"has": ["gas", "yellow"]}, "gas gas", True),
        ({"has": ["gas"], "take": ["gas"]}, "gas", True),
        ({"take": ["gas"]}, "fire", False),
        ({"lacks": ["gas", "fire"]}, "fire", False),
        ({"lacks": ["gas"]}, "fire", True),
        ({"chambers": ["A1"]}, "", False),
        ({"chambers": ["A1", "B1"]}, "", True),
        ({"occupied": True}, "", False),
        ({"occupied": False}, "", True),
        ({"from_round": 2}, "", True),
        ({"from_round": 3}, "", False),
    ],
)
def test_a_cards_conditions(condition, contents, fires):
    variant = cards({"when": "changed", "put": ["breach"], **condition})
    assert stage(variant, "brown", turn=3, B1=contents).play("place brown B1").has("B1", "breach") == fires


def test_changed_cards_are_tried_once_each_in_order_after_ignition():
    variant = cards(
        {"when": "changed", "take": ["breach"], "put": ["brown"]},
        {"name": "Hot", "when": "changed", "take": ["fire"], "put": ["breach"]},
    )
    state = stage(variant, "spill", B1="overload").play("place green B1")
    assert held(state, "B1") == "breach" and state.events[-1].text == "“Hot”: a fire in B1 turns into a breach."


def test_collapse_is_tested_before_the_cards_and_after_each():
    grow, shrink = {"when": "changed", "put": ["gas", "gas"]}, {"when": "changed", "take": ["brown", "brown"]}
    assert stage(cards(shrink, capacity=2), "brown", B1="brown brown").play("place brown B1").gone
    assert stage(cards(grow, shrink, capacity=3), "brown").play("place brown B1").gone == {"B1": "capacity"}
    assert not stage(cards(shrink, grow, capacity=3), "brown").play("place brown B1").gone


def test_a_card_collapses_a_chamber():
    state = stage(cards({"when": "changed", "has": ["gas"], "collapse": True}), "gas").play("place yellow C1")
    assert state.gone == {"C1": "card"} and fates(state) == ["aboard", "killed"]


def test_a_turn_ends_in_the_chamber_that_the_pawn_has_fled_to():
    state = play(stage(cards({"when": "turn_ends", "put": ["breach"]}), A1="gas"), "done, flee B1")
    assert (held(state, "A1"), held(state, "B1")) == ("gas", "breach brown")


def test_a_round_ends_after_the_last_seat_and_what_spreads_does_not_spread_on():
    variant = cards({"when": "round_ends", "has": ["gas"], "spread": ["gas"]}, layout="####")
    assert not stage(variant, pawns=("A1", "A1"), D1="gas").play("done").has("C1", "gas")
    state = stage(variant, pawns=("A1", "A1"), turn=2, D1="gas").play("done")
    assert [state.has(name, "gas") for name in variant.cells] == [False, False, True, True]


def test_what_spreads_lands_only_where_there_is_none_and_is_a_change():
    variant = cards({"when": "turn_ends", "spread": ["spill"]})
    state = stage(variant, pawns=("B1", "B1"), A1="spill", C1="overload").play("done")
    assert (held(state, "A1"), held(state, "C1")) == ("spill", "fire")


def test_a_timed_card_takes_only_what_is_still_there():
    variant = cards(
        {"when": "round_ends", "take": ["gas"], "put": ["brown"], "spread": ["breach"]},
        {"when": "changed", "chambers": ["B1"], "take": ["gas", "breach"]},
    )
    state = stage(variant, pawns=("C1", "C1"), turn=2, A1="gas", B1="gas").play("done")
    assert held(state, "B1") == "brown"


def test_collapses_are_judged_on_what_was_there_and_chain():
    variant = cards({"when": "collapses", "has": ["gas"], "spread": ["gas"]}, capacity=2, layout="####")
    state = stage(variant, "gas", ("D1", "D1"), A1="brown brown", B1="brown brown").play("place yellow A1")
    assert list(state.gone) == ["A1", "B1"] and held(state, "C1") == "gas brown"


@pytest.mark.parametrize(("chamber", "spreads"), [("A1", True), ("C1", False)])
def test_collapses_are_judged_on_who_was_there(chamber, spreads):
    variant = cards({"when": "collapses", "occupied": True, "spread": ["gas"]}, capacity=2)
    state = stage(variant, "gas", ("A1", "B1"), **{chamber: "brown brown"}).play(f"place yellow {chamber}")
    assert state.has("B1", "gas") == spreads


def test_cards_apply_in_set_up_where_nobody_flees_until_it_is_over():
    variant = cards({"when": "changed", "has": ["gas"], "put": ["fire"]}, starting_counters=1)
    state = play(variant.start(), "start A1, start B1, draw yellow")
    assert state.burning("A1") and not state.fleeing and play(state, "draw brown, draw brown").fleeing == (0,)


def test_evacuation_comes_after_all_the_cards():
    light, douse = {"when": "turn_ends", "put": ["fire"]}, {"when": "turn_ends", "take": ["fire"]}
    assert stage(cards(light)).play("done").fleeing == (0,) and not stage(cards(light, douse)).play("done").fleeing


def test_an_entry_after_done_does_not_stun():
    state = play(stage(cards({"when": "turn_ends", "put": ["fire"]}), B1="overload"), "done, flee B1")
    assert not any(event.rule == "Overload" for event in state.events)


def test_the_last_rounds_cards_come_before_stranding():
    variant = cards({"when": "round_ends", "chambers": ["A1"], "collapse": True}, max_rounds=1)
    assert stage(variant, turn=2).play("done").outcome == ("killed", "stranded")


# Options


def test_all_must_escape():
    variant = design(win="all", capacity=2)
    first_out = stage(variant, A1="", C1="").play("jettison A1")
    assert first_out.outcome is None
    both_out = play(first_out, "draw brown, draw brown, place brown B1, place brown B1, jettison C1")
    assert both_out.winners == (0, 1)
    one_lost = play(stage(variant, A1="").play("jettison A1"), "draw red, draw red, place red C1, place red C1")
    assert (one_lost.outcome, one_lost.winners) == (("escaped", "killed"), ()) and "rules.win" in one_lost.fired
    assert stage(variant, "gas", C1="gas gas").play("place yellow C1").outcome == ("stranded", "killed")


def test_the_first_to_escape_wins():
    state = stage(design(win="first"), A1="").play("jettison A1")
    assert (state.outcome, state.winners) == (("escaped", "stranded"), (0,))


def test_the_end_comes_before_evacuation():
    variant = cards({"when": "collapses", "spread": ["fire"]}, capacity=2, win="all")
    state = stage(variant, "gas", ("B1", "C1"), C1="gas gas").play("place yellow C1")
    assert state.outcome == ("stranded", "killed") and not state.legal_moves()


@pytest.mark.parametrize(("replacement", "in_bag"), [(False, 1), (True, 0)])
def test_a_removed_counter_goes_in_the_bag(replacement, in_bag):
    state = alien(rules={"removed": "to_bag", "replacement": replacement}).play("remove black")
    assert state.bag.get("black", 0) == in_bag == state.play("done").weights().get("draw black", 0)


def test_placing_near():
    state = stage(design(placing="near"), "gas")
    assert state.legal_moves() == ("place yellow A1", "place yellow B1")
    assert len(replace(state, pawns=(Pawn("A1", "killed"), Pawn("C1"))).legal_moves()) == 3


def test_a_departed_players_turn_counts_and_has_no_step():
    variant = cards({"when": "round_ends", "chambers": ["B1"], "put": ["gas"]}, departed="rest")
    state = stage(variant, C1="").play("jettison C1").play("done")
    assert (state.active, state.turns, held(state, "B1")) == (0, 3, "gas brown")


def test_draws_rise_to_six():
    variant = design(draws=3, draws_rise=2)
    draws = [stage(variant, turn=turn).play("done").draws_left for turn in (3, 4, 7, 8, 12, 100)]
    assert draws == [3, 4, 4, 5, 6, 6]


def test_ignition_can_be_left_out():
    assert held(stage(design(ignition=False), "spill", B1="blue").play("place green B1"), "B1") == "spill overload"


# Switches, firing and refusals


@pytest.mark.parametrize("preset", ["alien", "crew", "escape-pods", "explosions", "repair-kits", "wildfire"])
def test_with_every_rule_switched_off_the_usual_game_is_left(preset):
    variant = station.load(preset)
    usual = CLASSIC.replace(bag=variant.bag, layout=variant.layout, draws=variant.rules.draws)
    for rule in reversed(variant.rules_in_force()):
        variant = variant if rule == "rules.ignition" else variant.without(rule)
    for bot in ("random", "loner"):
        off, plain = (station.simulate(each, bots=bot, games=3000, seed=1) for each in (variant, usual))
        assert off.rate().low < plain.rate().high and plain.rate().low < off.rate().high
    assert variant.rules_in_force() == ("rules.ignition",)


def test_a_rule_is_counted_as_its_log_shows_and_can_be_watched():
    results = station.simulate("explosions", games=30, seed=1)
    logs = [results.game(number).log for number in range(30)]
    times = [sum(event.text.startswith("“Gas explodes”") for event in log) for log in logs]
    firing = results.fired("cards.1")
    assert (firing.per_game, firing.share.value) == (sum(times) / 30, sum(map(bool, times)) / 30)
    game = results.moment("cards.1")
    assert game.undone and "card" in game.state.gone.values() and "card" not in game.undo().gone.values()


def test_a_rule_that_never_fired_has_no_moment():
    results = station.simulate(cards({"when": "changed", "from_round": 999, "put": ["gas"]}), games=10, seed=1)
    assert results.fired("cards.1").example is None
    with pytest.raises(station.StationError, match="never fired"):
        results.moment("cards.1")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"kinds": {"alien": {}}}, "needs a colour"),
        ({"kinds": {"alien": {"colour": "red"}}}, "share red"),
        ({"kinds": {"brown": ALIEN}}, "name of a colour"),
        ({"kinds": {"alien": {"colour": "gas"}}}, "that is a kind"),
        ({"bag": {"fire": 5}, "cards": [{"when": "changed", "take": ["fire"]}]}, "both a kind and a colour"),
        ({"kinds": {"two words": ALIEN}}, "one word"),
        ({"kinds": {"fire": ALIEN}}, "hazards"),
        ({"kinds": {"alien": ALIEN | {"vented_by": ["breech"]}}}, 'Did you mean "breach"'),
        ({"kinds": {name: {"colour": f"{name}ish"} for name in "abcdefg"}}, "Keep to 6"),
        ({"chambers": {"D4": {"capacity": 4}}}, "D4"),
        ({"chambers": {"A1": {"closed_to": ["C1"]}}}, "not next to it"),
        ({"chambers": {"A1": {"capacity": 31}}}, "30"),
        ({"chambers": {"A1": {"capacity": 2, "contents": ["gas"] * 3}}}, "more than it can hold"),
        ({"chambers": {"A1": {"contents": ["gas", "fire"]}}, "collapse_hazards": 2}, "different hazards"),
        ({"chambers": {name: {"launches": False} for name in ("A1", "B1", "C1")}}, "No chamber launches"),
        ({"chambers": {name: {"starts": False} for name in ("A1", "B1")}}, "start of their own"),
        ({"roles": {"a": {"player": 1}, "b": {"player": 1}}}, "two roles"),
        ({"roles": {"a": {"player": 1, "ignores": ["lava"]}}}, "lava"),
        ({"cards": [{"when": "changed", "put": ["gas"]}] * 13}, "Keep to 12"),
        ({"cards": [{"name": "Creep", "when": "changed", "spread": ["gas"]}]}, '"Creep" .* cannot spread'),
        ({"cards": [{"when": "collapses", "put": ["gas"]}]}, "all that it can do is spread"),
        ({"cards": [{"when": "changed", "take": ["gas"], "lacks": ["yellow"]}]}, "has gas and has no gas"),
        ({"cards": [{"when": "changed", "put": ["pink"]}]}, "pink"),
        ({"cards": [{"when": "changed", "chambers": ["Z9"], "put": ["gas"]}]}, "Z9"),
        ({"cards": [{"when": "changed"}]}, "does nothing"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, words):
    with pytest.raises(station.VariantError, match=words):
        design(**changes)


def test_a_bag_may_have_a_colour_with_the_name_of_a_new_key():
    assert design(bag={"win": 3, "cards": 2}).bag == {"win": 3, "cards": 2}
    with pytest.raises(station.VariantError, match=r"under \[rules\]"):
        design(bag={"red": 3, "win": "all"})


def test_a_kind_that_is_off_takes_its_cards_and_contents_with_it():
    kits = station.load("repair-kits").replace(chambers={"A2": {"contents": ["kit", "gas"]}})
    off = kits.without("kinds.kit")
    assert "cards.1" not in off.rules_in_force() and off.start().chambers["A2"] == ("yellow",)
    assert station.Game(off.without("chambers.A2"), 1).finish().history == station.Game(CLASSIC, 1).finish().history
