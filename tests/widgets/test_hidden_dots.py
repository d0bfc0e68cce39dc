from itertools import pairwise

import pytest

import station
from station.circle.odds import dots_under
from station.circle.reach import flaws
from station.circle.sheet import marks_of
from widgets import Table

DOUBT = station.load("real-doubt")


def shown(table):
    return table.odds.value, table.text.value, table.story.value, table.prompt.value, table.canvas.scene.shapes


def after_set_up(variant):
    game = station.Game(variant, 1, ["turn 0"])
    while game.state.in_setup:
        game.play(game.state.legal_moves()[0])
    table = Table(game, "person")
    table.counting.value = table.as_text.value = True
    return table


@pytest.mark.parametrize("preset", ["inner-circle", "hidden-dots", "real-doubt"])
def test_a_table_looks_the_same_whatever_lies_under_the_pawns_until_asked(preset):
    variant = station.load(preset)
    marks, rim = marks_of(variant.levels[0]), variant.grid.rim
    shuffled = variant.grid.draw(marks | {name: marks[other] for name, other in pairwise((*rim, rim[0]))})
    one, other = after_set_up(variant), after_set_up(variant.replace(levels=[shuffled, *variant.levels[1:]]))
    assert shown(one) == shown(other) and "turned" not in one.odds.value
    one.work_out.value = other.work_out.value = True
    assert one.odds.value != other.odds.value and "What has been seen leaves" in one.odds.value


def test_the_odds_of_a_random_space_are_counted_from_the_printed_sheet():
    table = after_set_up("inner-circle")
    drawing = table.game.variant.levels[0]
    assert all(f"{drawing.count(dots)} of the 27" in table.odds.value for dots in "1234")


def test_the_switch_is_there_only_when_dots_are_hidden():
    circle = station.load("inner-circle")
    tables = [Table(circle), Table(circle.replace(dots="open")), Table("classic"), Table(circle, odds=False)]
    assert [table.work_out.layout.display for table in tables] == [None, "none", "none", "none"]
    assert "Real doubt" in tables[0]._setup.preset.options


@pytest.mark.parametrize("level", range(len(DOUBT.levels)))
def test_real_doubt_leaves_several_turns_that_differ_wherever_a_pawn_can_start(level):
    sheets = DOUBT.sheets[level]
    starts = {spot for above in DOUBT.sheets[level - 1] for spot in above.spots} if level else DOUBT.grid.rim
    for sheet in sheets:
        alike = [other for other in sheets if (other.spots, other.present) == (sheet.spots, sheet.present)]
        assert len(alike) >= 3 and all(len({other.dots[name] for other in alike}) > 1 for name in starts)
    assert not any(flaws(DOUBT.levels, level))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_a_game_of_real_doubt_every_pawn_is_in_doubt_as_each_level_begins(players):
    game = station.Game(DOUBT.replace(players=players), 1)
    game.finish("greedy")
    first_lifts = {state.level: state for state in reversed(game.states) if state.phase == "lift"}
    assert len(first_lifts) == len(DOUBT.levels) and game.state.winners
    assert all(len(dots_under(state, name)) > 1 for state in first_lifts.values() for name in state.pawns)
