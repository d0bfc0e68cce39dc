"""One test for each rule, ruling and option of Station Escape."""

from dataclasses import replace

import pytest

import station
from station.core.frozen import FrozenMap
from station.escape.board import Pawn
from station.escape.chamber import in_order

CLASSIC = station.load("classic")
COLOURS = {"y": "yellow", "r": "red", "g": "green", "b": "blue", "o": "orange", "n": "brown"}


def stage(hand="", pawns=("A1", "B2"), rules=None, **contents):
    """Player 1's turn on four chambers, each with one brown unless given. None means that it has collapsed."""
    variant = CLASSIC.replace(**{"players": len(pawns), "layout": "##\n##"} | (rules or {}))

    def counters(letters):
        return in_order(variant, [COLOURS[letter] for letter in letters])

    chambers = dict.fromkeys(variant.cells, "n") | contents
    return replace(
        variant.start(),
        chambers=FrozenMap({name: counters(each) for name, each in chambers.items() if each is not None}),
        gone=FrozenMap({name: "capacity" for name, each in chambers.items() if each is None}),
        pawns=tuple(map(Pawn, pawns)),
        hand=counters(hand),
        phase="place" if hand else "react",
        turns=1,
        moves_left=1,
        actions_left=variant.rules.actions,
    )


def play(state, moves):
    for move in moves.split(", "):
        state = state.play(move)
    return state


def refused(state, move):
    with pytest.raises(station.IllegalMoveError) as refusal:
        state.play(move)
    return refusal.value.rule


def start(moves, **changes):
    return play(CLASSIC.replace(players=2, **changes).start(), moves)


def verbs(state):
    return {move.verb for move in state.legal_moves()}


@pytest.mark.parametrize(
    ("players", "names"),
    [(2, "A1 B1 A2 B2"), (3, "B1 A2 B2 C2 B3"), (4, "A1 B1 C1 A2 B2 C2"), (5, "A1 B1 A2 B2 C2 B3 C3")],
)
def test_the_automatic_layout_follows_the_players(players, names):
    assert list(CLASSIC.replace(players=players).cells) == names.split()


def test_spaces_are_ignored_and_a_short_row_ends_in_gaps():
    assert CLASSIC.replace(layout=" # # #\n #\n").plan == "###\n#.."


def test_adjacency_is_by_sides_or_also_corners_and_only_while_in_play():
    assert stage().adjacent("A1") == ["B1", "A2"]
    assert stage(B1=None).adjacent("A1") == ["A2"]
    assert stage(rules={"adjacency": "sides_and_corners"}).adjacent("A1") == ["B1", "A2", "B2"]


def test_draws_are_without_replacement_unless_the_option_says_so():
    after = start("start A1, start B1, draw red")
    assert str(after.chances()["draw red"]) == "83/503"
    assert str(start("start A1, start B1, draw red", replacement=True).chances()["draw red"]) == "1/6"


def test_a_colour_that_has_run_out_cannot_be_drawn():
    assert refused(start("start A1, start B1, draw red", bag={"red": 1, "blue": 3}), "draw red") == "The bag"


def test_players_pick_unoccupied_chambers_in_seat_order():
    state = start("start B2")
    assert state.to_move == 1 and refused(state, "start B2") == "Set-up"


def test_players_chambers_are_filled_first_then_the_rest_in_reading_order():
    assert start("start B2, start B1").to_fill == ("B2", "B2", "B1", "B1", "A1", "A1", "A2", "A2")


def test_seat_one_plays_first():
    state = start("start B2, start B1", starting_counters=0)
    assert (state.phase, state.active) == ("draw", 0)


def test_set_up_ignites_but_pawns_flee_only_when_it_is_over():
    state = start("start A1, start B2, draw green, draw blue")
    assert state.chambers["A1"] == ("orange",) and state.is_chance
    state = play(state, "draw orange, draw brown" + ", draw brown" * 4)
    assert state.fleeing == (0, 1) and verbs(state) == {"flee"}


def test_a_chamber_that_collapses_in_set_up_takes_no_more_draws():
    state = start("start A1, start B2, draw red, draw blue", starting_counters=4, collapse_hazards=2)
    assert state.pawns[0].fate == "killed" and state.to_fill[0] == "B2"


def test_filling_stops_when_the_bag_runs_out_and_danger_is_then_skipped():
    state = start("start A1, start B2, draw red", bag={"red": 1})
    assert (state.phase, state.to_move) == ("react", 0)


def test_danger_draws_as_many_as_the_bag_still_has():
    assert start("start A1, start B2, draw red", bag={"red": 1}, starting_counters=0).phase == "place"


@pytest.mark.parametrize("draws", [1, 2, 6])
def test_danger_draws_the_set_number(draws):
    state = start("start A1, start B2" + ", draw red" * draws, draws=draws, starting_counters=0)
    assert (state.phase, len(state.hand)) == ("place", draws)


def test_counters_are_placed_in_any_order_in_any_chamber_in_play():
    state = stage("yr", A2=None)
    assert set(state.legal_moves()) == {f"place {c} {at}" for c in ("yellow", "red") for at in ("A1", "B1", "B2")}
    assert refused(state, "place red A2") == "Collapse" and refused(state, "place blue A1") == "Danger"


def test_neutrals_count_toward_capacity_and_keep_a_chamber_from_being_empty():
    assert "B1" in stage("nn", B1="n" * 9).play("place brown B1").chambers
    assert stage("nn", B1="n" * 10).play("place brown B1").gone == {"B1": "capacity"}
    assert refused(stage(), "jettison A1") == "Jettison"


def test_capacity_is_an_option():
    assert "B1" in stage("nn", B1="nn", rules={"capacity": 2}).play("place brown B1").gone


def test_neutrals_can_be_set_aside_in_set_up_too():
    state = start("start A1, start B2, draw brown", neutrals="set_aside")
    assert state.chambers["A1"] == () and state.to_fill[:2] == ("A1", "B2") and state.bag["brown"] == 83
    assert start("start A1, start B2, draw brown, draw red", neutrals="set_aside", starting_counters=0).hand == ("red",)


def test_five_hazards_collapse_a_chamber_and_kill_its_pawns():
    state = stage("bn", B2="yrgo").play("place blue B2")
    assert state.gone == {"B2": "hazards"} and state.pawns[1].fate == "killed"
    assert not stage("bn", B2="yrgo", rules={"collapse_hazards": 6}).play("place blue B2").gone


def test_collapse_comes_before_ignition():
    assert "B1" in stage("bn", B1="g" + "n" * 9).play("place blue B1").gone


def test_ignition_uses_one_spill_one_overload_and_a_spare_fire():
    before = stage("bn", B1="gg")
    after = before.play("place blue B1")
    assert after.chambers["B1"] == ("green", "orange") and after.bag == before.bag


def test_there_is_no_ignition_beside_a_fire_until_the_last_fire_is_removed():
    assert stage("bn", B1="go").play("place blue B1").chambers["B1"] == ("green", "blue", "orange")
    state = stage(A1="gbo").play("remove orange")
    assert state.chambers["A1"] == ("orange",) and not state.fleeing  # It was burning before, too.


def test_pawns_evacuate_in_seat_order_and_their_owners_choose():
    state = stage("on", pawns=("A1", "B2", "B2")).play("place orange B2")
    assert state.to_move == 1 and state.play("flee B1").to_move == 2
    assert play(state, "flee B1, flee A2").to_move == 0


def test_a_second_fire_causes_no_second_evacuation():
    assert not stage("on", B2="o").play("place orange B2").fleeing


def test_a_breach_stops_a_fire_burning_and_removing_the_last_one_evacuates():
    assert not stage("on", B2="r").play("place orange B2").fleeing
    assert not stage(A1="rro").play("remove red").fleeing
    assert stage(A1="ro").play("remove red").fleeing == (0,)


def test_fleeing_avoids_fire_if_it_can():
    state = stage("on", B1="o").play("place orange A1")
    assert state.legal_moves() == ("flee A2",) and refused(state, "flee B1") == refused(state, "flee B2") == "Fleeing"


@pytest.mark.parametrize("trouble", ["o", "y"])
def test_a_pawn_forced_into_fire_or_gas_does_not_flee_again_on_arrival(trouble):
    state = play(stage("on", B1=trouble, A2="o"), "place orange A1, flee B1")
    assert state.awaiting == "place"
    assert play(state, "place brown B2, done").fleeing == (0,)


def test_with_no_adjacent_chamber_a_pawn_stays_with_no_step():
    assert stage("on", B1=None, A2=None).play("place orange A1").awaiting == "place"
    assert stage(A1="y", B1=None, A2=None).play("done").awaiting == "draw"


def test_fleeing_costs_neither_move_nor_action():
    assert verbs(play(stage("o"), "place orange A1, flee B1")) == {"move", "remove", "done"}


def test_a_player_killed_midway_places_the_rest_and_has_no_reaction():
    state = stage("nn", A1="n" * 10).play("place brown A1")
    assert (state.to_move, state.awaiting) == (0, "place")
    state = state.play("place brown B1")
    assert (state.active, state.awaiting) == (1, "draw")


def test_those_who_have_left_keep_their_danger_phase():
    state = play(stage(A1=""), "jettison A1, draw red, draw red, place red B1, place red B1, done, draw red, draw red")
    assert (state.to_move, state.awaiting) == (0, "place")


def test_one_move_then_one_action_then_done():
    assert verbs(stage().play("move B1")) == {"remove", "done"}
    state = stage(A1="nn").play("remove brown")
    assert state.legal_moves() == ("done",)
    assert refused(state, "move B1") == refused(state, "remove brown") == "Reaction"


def test_the_options_for_order_and_actions():
    state = stage(A1="nnn", rules={"order": "either", "actions": 2}).play("remove brown")
    assert verbs(state) == {"move", "remove", "done"}
    assert play(state, "move B1, remove brown").legal_moves() == ("done",)


def test_a_move_is_to_an_adjacent_chamber_that_is_not_burning_and_pawns_may_share():
    assert refused(stage(), "move B2") == "Moving" and refused(stage(B1="o"), "move B1") == "Fire"
    assert stage(pawns=("A1", "B1"), B1="or").play("move B1").aboard("B1") == [0, 1]


@pytest.mark.parametrize("trouble", ["y", "o"])
def test_a_breach_holds_a_pawn_in_gas_and_in_fire(trouble):
    state = stage(A1="r" + trouble)
    assert refused(state, "move B1") == "Breach" and not state.play("done").fleeing


def test_a_spill_is_pushed_and_not_removed():
    assert refused(stage(A1="g"), "remove green") == refused(stage(A1="g"), "push B2") == "Spill"
    after = stage(A1="g").play("push B1")
    assert (after.chambers["A1"], after.chambers["B1"]) == ((), ("green", "brown"))


def test_a_pushed_spill_drains_through_a_breach_or_lands_like_any_counter():
    assert stage(A1="g", B1="r").play("push B1").chambers["B1"] == ("red",)
    assert stage(A1="g", B1="b").play("push B1").burning("B1")
    assert "B1" in stage(A1="g", B1="n" * 10).play("push B1").gone


def test_a_lone_spill_stays_or_vents():
    assert stage(A1="g", B1=None, A2=None).legal_moves() == ("done",)
    assert "remove green" in stage(A1="g", B1=None, A2=None, rules={"lone_spill": "vents"}).legal_moves()
    assert "remove green" not in stage(A1="g", rules={"lone_spill": "vents"}).legal_moves()


def test_any_empty_chamber_can_be_jettisoned_with_or_without_pawns():
    state = stage(B1="", B2="")
    assert state.play("jettison B1").gone == {"B1": "jettisoned"}
    assert [pawn.fate for pawn in state.play("jettison B2").pawns] == ["aboard", "escaped"]


def test_jettison_can_be_limited_to_ones_own_chamber():
    state = stage(A1="", B1="", rules={"jettison": "inside"})
    assert "jettison A1" in state.legal_moves() and refused(state, "jettison B1") == "Jettison"


def test_leaving_the_station_ends_the_reaction_with_no_done():
    assert stage(A1="").play("jettison A1").awaiting == "draw"


def test_entering_an_overload_takes_every_action():
    state = stage(B1="b", A2="").play("move B1")
    assert state.legal_moves() == ("done",) and refused(state, "jettison A2") == "Overload"
    assert "remove blue" in stage(A1="b").legal_moves()


def test_fleeing_into_an_overload_counts_in_ones_own_turn_even_after_moving_on():
    assert play(stage("o", B1="b"), "place orange A1, flee B1, move B2").legal_moves() == ("done",)


def test_fleeing_into_an_overload_in_anothers_turn_costs_nothing():
    state = play(stage("o", B1="b"), "place orange B2, flee B1")
    assert "remove" in verbs(state)
    assert "remove" in verbs(play(state, "done, draw red, draw red, place red A2, place red A2"))


def test_an_overload_that_lands_after_entry_costs_nothing():
    assert "remove" in verbs(play(stage("ob"), "place orange A1, flee B1, place blue B1"))


def test_gas_drives_a_pawn_out_once_after_done_unless_it_is_cleared():
    assert play(stage(A1="y", B1="y"), "done, flee B1").awaiting == "draw"
    assert not play(stage(A1="y"), "remove yellow, done").fleeing


def test_slow_gas_needs_a_second_done_with_no_entry_between():
    round_ = "draw brown, draw brown, place brown A2, place brown A2"
    state = stage(A1="y", B1="y", rules={"gas": "next_turn"}).play("done")
    assert not state.fleeing
    state = play(state, f"{round_}, done, {round_}")
    assert state.play("done").fleeing == (0,) and not play(state, "move B1, done").fleeing


def test_the_game_ends_the_moment_no_pawn_is_aboard():
    state = stage("nn", pawns=("A1", "A1"), A1="n" * 10).play("place brown A1")
    assert state.outcome == ("killed", "killed") and state.hand and state.winners == ()
    assert refused(state, "place brown B1") == "The end"


def test_any_number_can_win():
    assert stage(pawns=("A1", "A1"), A1="").play("jettison A1").winners == (0, 1)


def test_those_aboard_after_the_last_round_are_stranded():
    state = play(stage(A1="", rules={"max_rounds": 1}), "jettison A1, draw red, draw red, place red B1, place red B1")
    assert state.outcome is None and state.play("done").outcome == ("escaped", "stranded")


def test_a_hazard_can_have_another_colour_and_its_old_one_is_then_neutral():
    state = start("start A1, start B1, draw green, draw blue", hazards={"overload": "purple"})
    assert state.chambers["A1"] == ("green", "blue")
    assert play(station.load("skittles").start(), "start B1, start B2, start B3, draw green, draw purple").burning("B1")
