"""One test for each rule, ruling and option of Inner Circle."""

from dataclasses import replace

import pytest

import station
from station.circle.hexes import grid
from station.circle.odds import dots_under
from station.core.frozen import FrozenMap

DEFAULT = station.load("inner-circle")
TABLE = grid(3)


def level(**marks):
    """A sheet with one dot everywhere else."""
    return TABLE.draw(dict.fromkeys(TABLE.names, "1") | marks)


def stage(pawns, rules=None, **marks):
    """Player 1 to lift on level 1 of 2. The spots are b2 and b3 unless more are given."""
    players = max(2, max(pawns.values()) + 1)
    levels = [level(**{"b2": "o", "b3": "o"} | marks), level(d4="o")]
    variant = DEFAULT.replace(**{"levels": levels, "players": players} | (rules or {}))
    return replace(variant.start().play("turn 0"), phase="lift", pawns=FrozenMap(pawns))


def play(state, moves):
    for move in moves.split(", "):
        state = state.play(move)
    return state


def refused(state, move):
    with pytest.raises(station.IllegalMoveError) as refusal:
        state.play(move)
    return refusal.value.rule


def test_the_default_board():
    sheets = [turns[0] for turns in DEFAULT.sheets]
    assert [(len(sheet.present), len(sheet.spots)) for sheet in sheets] == [(37, 10), (31, 7), (25, 3), (19, 1)]


def test_one_sixth_turns_clockwise_and_names_stay():
    assert (TABLE.turned("a1", 1), TABLE.turned("a4", 1), TABLE.turned("d4", 1)) == ("a4", "d7", "d4")
    assert DEFAULT.start().play("turn 1").showing["a4"] == DEFAULT.start().play("turn 0").showing["a1"]


def test_all_six_turns_are_listed_even_if_they_look_alike():
    chances = DEFAULT.replace(levels=[level(d4="o")]).start().chances()
    assert {move: str(chance) for move, chance in chances.items()} == {f"turn {n}": "1/6" for n in range(6)}


@pytest.mark.parametrize(("players", "pawns", "each"), [(2, "auto", 9), (3, "auto", 6), (4, "auto", 4), (3, 2, 2)])
def test_pawns_are_placed_in_seat_order_and_seat_one_moves_first(players, pawns, each):
    state, seats = DEFAULT.replace(players=players, pawns=pawns).start().play("turn 0"), []
    while state.phase == "place":
        seats.append(state.to_move)
        state = state.play(state.legal_moves()[0])
    assert seats == list(range(players)) * each and state.to_move == 0


def test_pawns_start_on_free_rim_positions():
    state = play(DEFAULT.start(), "turn 0, place a1")
    assert refused(state, "place a1") == refused(state, "place d4") == "Set-up"


def test_only_ones_own_loose_pawns_can_be_lifted():
    state = stage({"b2": 0, "d4": 0, "g1": 1})
    assert state.legal_moves() == ("lift d4",)
    assert (refused(state, "lift b2"), refused(state, "lift g1")) == ("Safe", "Lifting")


def test_a_pawn_goes_exactly_its_dots_in_a_straight_line_to_a_free_position():
    state = stage({"d4": 0, "d6": 0, "g1": 1}, d4="2").play("lift d4")
    assert state.legal_moves() == ("move b2", "move b4", "move d2", "move f2", "move f4")
    assert {refused(state, f"move {name}") for name in ("d5", "d7", "b3", "d6")} == {"Moving"}


def test_a_pawn_may_cross_an_empty_spot_but_not_a_gap():
    state = stage({"d4": 0, "g1": 1}, d4="2", d5="o", d3=".").play("lift d4")
    assert "move d6" in state.legal_moves() and refused(state, "move d2") == "Gaps"


@pytest.mark.parametrize(
    ("option", "own", "other"), [("own", True, False), ("none", False, False), ("all", True, True)]
)
@pytest.mark.parametrize("mark", ["1", "o"])
def test_which_pawns_block_whether_loose_or_safe(option, own, other, mark):
    state = stage({"d4": 0, "d5": 0, "d3": 1}, {"pass_over": option}, d4="2", d5=mark, d3=mark).play("lift d4")
    assert ("move d6" in state.legal_moves(), "move d2" in state.legal_moves()) == (own, other)


def test_a_blocked_direction_is_not_a_shorter_move():
    state = stage({"d1": 0, "d3": 1}, d1="3").play("lift d1")
    assert (refused(state, "move d4"), refused(state, "move d2")) == ("Blocking", "Moving")


@pytest.mark.parametrize(
    ("pawns", "marks", "stops"),
    [
        ({"d6": 1}, {}, ["d5"]),  # Before the blocker.
        ({"d7": 1}, {}, ["d6"]),  # Even at the full count.
        ({"d7": 1}, {"d4": "4"}, ["d6"]),  # The line need not go on beyond it.
        ({"d5": 1}, {}, []),  # Not where it started.
        ({"d5": 0, "d6": 1}, {}, []),  # Not on a pawn.
        ({"d7": 0, "g1": 1}, {}, []),  # A pawn that may be passed over is no blocker.
        ({"d7": 1}, {"d5": "."}, []),  # Not across a gap.
    ],
)
def test_stopping_short(pawns, marks, stops):
    state = stage({"d4": 0} | pawns, {"blocked": "stop_short"}, **{"d4": "3"} | marks).play("lift d4")
    assert [name for name in ("d5", "d6", "d7") if f"move {name}" in state.legal_moves()] == stops


def test_stopping_short_on_a_spot_is_safe():
    state = play(stage({"d4": 0, "d6": 1}, {"blocked": "stop_short"}, d4="3", d5="o"), "lift d4, move d5")
    assert state.loose(0) == []


def test_a_lifted_pawn_must_move_if_it_can_and_otherwise_loses_the_turn():
    state = stage({"d4": 0, "a1": 0, "g1": 1}, d4="4")
    assert refused(state.play("lift a1"), "pass") == refused(state, "pass") == "Passing"
    assert state.play("lift d4").legal_moves() == ("pass",) and play(state, "lift d4, pass").to_move == 1


def test_without_touch_move_only_a_pawn_that_can_move_is_lifted():
    assert stage({"d4": 0, "a1": 0, "g1": 1}, {"touch_move": False}, d4="4").legal_moves() == ("lift a1",)
    assert stage({"d4": 0, "g1": 1}, {"touch_move": False}, d4="4").legal_moves() == ("pass",)


def test_a_seat_with_no_loose_pawn_is_skipped_with_no_step():
    assert play(stage({"d4": 0, "b2": 1, "g1": 2}), "lift d4, move d5").to_move == 2


def test_a_full_level_eliminates_loose_pawns_and_the_safe_ones_drop_in_place():
    state = play(stage({"a1": 0, "g4": 0, "b3": 1, "g1": 2}), "lift a1, move b2")
    assert state.is_chance and state.play("turn 3").pawns == {"b2": 0, "b3": 1}


def test_the_order_of_turns_carries_on_across_levels():
    assert play(stage({"a1": 0, "b3": 1, "g1": 2}), "lift a1, move b2, turn 0").to_move == 1


def test_a_pawn_that_drops_on_a_spot_is_safe_already():
    assert play(stage({"a1": 0, "b3": 1, "d4": 1}, d4="o"), "lift a1, move b2, turn 0").outcome == ("lost", "won")


def test_the_only_player_with_safe_pawns_wins():
    state = play(stage({"a1": 0, "b3": 0, "g1": 1}), "lift a1, move b2")
    assert (state.outcome, state.winners) == (("won", "lost"), (0,))


def test_a_level_stalls_when_no_loose_pawn_could_move():
    assert play(stage({"d3": 0, "b2": 1}, d4="4"), "lift d3, move d4").outcome == ("lost", "won")


def test_a_level_is_tested_as_soon_as_placing_is_over():
    variant = DEFAULT.replace(pawns=1, levels=["4 4 4\n4 . . 4\n4 . o . 4\n4 . . 4\n4 4 4"])
    assert play(variant.start(), "turn 0, place a1, place a2").outcome == ("drawn", "drawn")


def test_patience_runs_out_and_with_no_safe_pawn_the_game_is_drawn():
    there_and_back = "lift d4, move d5, lift g1, move g2, lift d5, move d4, lift g2, move g1"
    state = play(stage({"d4": 0, "g1": 1}, {"patience": 5}), there_and_back)
    assert state.outcome is None and play(state, "lift d4, move d5").outcome == ("drawn", "drawn")


def test_reaching_a_spot_renews_patience():
    state = replace(stage({"a1": 0, "g1": 1}, {"patience": 5}), quiet=4)
    assert play(state, "lift a1, move b2").outcome is None


@pytest.mark.parametrize(
    ("dots", "free", "under"), [("covered", True, False), ("open", True, True), ("hidden", False, False)]
)
def test_which_dots_show(dots, free, under):
    state = stage({"d4": 0, "g1": 1}, {"dots": dots})
    assert ("d5" in state.showing, "d4" in state.showing) == (free, under)
    assert "d4" in state.play("lift d4").showing and "d4" in play(state, "lift d4, move d5").showing


def test_what_shows_changes_no_legal_move():
    games = [station.Game(DEFAULT.replace(dots=dots), 4) for dots in ("covered", "open", "hidden")]
    assert len({game.finish().history for game in games}) == 1


def test_a_view_remembers_dots_that_are_covered_again():
    state = play(DEFAULT.start(), "turn 0, place a1")
    assert "a1" not in state.showing and dots_under(state.view(1), "a1") == {2: 1}


def test_hidden_dots_leave_the_last_level_uncertain_until_pawns_are_lifted():
    game = station.scenario("circle-hidden")
    ring = [DEFAULT.sheets[3][0].dots[TABLE.turned("e5", turn)] for turn in range(6)]
    assert {dots: chance * 6 for dots, chance in dots_under(game.state, "e5").items()} == {
        n: ring.count(n) for n in ring
    }
    assert dots_under(game.redo(), "e5") == {1: 1} and len(game.state.possible) == ring.count(1)
