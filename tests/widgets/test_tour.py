"""The tours in notebooks/, run as they are written."""

import asyncio
import json
import re
from pathlib import Path

import pytest

import station
from station.formats.cells import run_cell
from station.formats.notebook import read_parts
from station.formats.resources import NOTEBOOKS
from station.pages import app_cell
from tests.history import FIRST, release
from tests.presser import visible
from widgets import Board, NavBar, Table, Tour, TourPlayer
from widgets.games.canvas import DENSITY
from widgets.table import tour_player
from widgets.table.visit import Visit

# For each stop that promises a refusal: what it says to click, the moves that this asks for, and the rule.
PROMISES = {
    "escape-breach": ("Click B1", ["move B1"], "Breach"),
    "circle-blocked": ("Click the spot at b3", ["move b3"], "Blocking"),
    "circle-gaps": ("Click a dark gap", [f"move {gap}" for gap in ("a1", "a4", "d1", "d7", "g1", "g4")], "Gaps"),
}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(Table, "wait", lambda self, seconds: asyncio.sleep(0))


def source(game, folder=NOTEBOOKS):
    return (folder / f"rules-{game}.ipynb").read_text(encoding="utf-8")


@pytest.fixture(params=["escape", "circle"], scope="module")
def tour(request):
    return TourPlayer(source(request.param))


def go(tour, name):
    tour.menu.value = [stop.scenario for stop in tour.stops].index(name)
    tour.again.click()
    return tour.stops[tour.menu.value]


def stops(tour):
    return (go(tour, stop.scenario) for stop in list(tour.stops))


def opened(name, old="", new=""):
    """A tour at this stop, after an edit to its notebook."""
    text, old, new = source(name.split("-")[0]), json.dumps(old)[1:-1], json.dumps(new)[1:-1]
    assert old in text
    tour = TourPlayer(text.replace(old, new))
    go(tour, name)
    return tour


def instructions(tour):
    """All that tells the reader to do something: the tour's line, the table's prompt, its buttons and its glow."""
    table, shown = tour.table, set(visible([tour]))
    still = table.seating.look.paint(table.game.state.view(0), (), "")
    found = {
        "tour": tour.verdict in shown,
        "prompt": table.prompt in shown and not table.game.state.outcome,
        "buttons": table.moves in shown,
        "glow": table.canvas.scene.shapes != still.shapes,
    }
    return {name for name, there in found.items() if there}


def test_the_tour_shows_every_rule_that_the_engine_names(tour):
    shown = set()
    for _ in stops(tour):
        game = tour.table.game
        while game.undone:
            shown |= {event.rule for event in game.redo().events}
    files = (Path(station.__file__).parent / game.variant.game).glob("*.py")
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r'_(?:tell|end_level)\(\s*"([^"]+)"', code))
    need_a_variant = {"House rule", "Neutrals", "Card", "Rolling", "Bending", "Swapping", "Capturing", "Extra turn"}
    assert len(named) > 10 and named - shown <= need_a_variant


def test_every_task_starts_undone_and_show_me_does_it(tour):
    tasks = 0
    for stop in filter(lambda stop: stop.goal, stops(tour)):
        assert stop.task and tour.verdict.text == f"Your turn: try it. {stop.task}"
        assert not stop.goal(tour.table.game.state)
        tour.table.act("roll" if tour.table.game.state.is_chance else tour.table.game.state.legal_moves()[-1])
        tour.solve.click()
        assert tour.verdict.text.startswith("That's it") and instructions(tour) == {"tour"}
        tasks += 1
    assert tasks >= 6


def test_next_walks_to_the_end_and_back_with_one_instruction_at_every_watch_stop(tour):
    go(tour, tour.stops[0].scenario)
    seen = set()
    while not tour.next.disabled:
        stop = tour.stops[tour.menu.value]
        seen.add(tour.menu.value)
        if not stop.task:
            assert instructions(tour) == {"tour"} and tour.verdict.text.count("Press Next") == 1, stop.title
            assert not re.search(r"\b(click|tick|try)\b", stop.text, re.IGNORECASE), stop.title
        tour.next.click()
        assert not tour.notice.text
    assert seen == set(range(len(tour.stops) - 1))
    assert instructions(tour) == {"prompt", "buttons", "glow"}  # The last stop is for free play.
    while not tour.back.disabled:
        tour.back.click()
    assert tour.menu.value == 0


def test_a_reader_who_leaves_a_demonstration_is_led_by_the_table_alone():
    tour = opened("escape-gas")
    tour.table.act("move B1")
    assert instructions(tour) == {"prompt", "buttons", "glow"}
    tour.back.click()
    tour.next.click()
    assert tour.table.game.moves[-1] == "done"
    assert tour.verdict.text == "Player 1 is done. Player 1 must flee the gas in A1.\nPress Next to watch: move 2 of 2."


def ways_to_the_goal(visit, first):
    """Play every line to the end of the first player's turn, checking the verdict at each step."""
    game = visit.game
    if visit.played and visit.goal(game.state):
        assert visit.standing == "reached", visit.played
        return 1
    ways = 0
    if game.state.in_setup or game.state.active == first:
        for move in game.state.legal_moves():
            game.play(move)
            ways += ways_to_the_goal(visit, first)
            game.undo()
    assert visit.standing == ("trying" if ways else "missed"), visit.played
    return ways


def test_every_legal_way_to_a_goal_counts_and_not_yet_means_that_none_is_left(tour):
    ways = {}
    for stop in filter(lambda stop: stop.goal, stops(tour)):
        ways[stop.scenario] = ways_to_the_goal(Visit(tour.table.game, stop.goal), tour.table.game.state.active)
    assert all(ways.values())
    by_hand = {"escape-start": 4 * 3, "escape-ignition": 1 + 4, "circle-placing": 18 * 17, "circle-win": 1}
    assert {name: ways[name] for name in by_hand if name in ways}.items() <= by_hand.items()


@pytest.mark.parametrize("released", [False, True])
def test_brown_may_come_first_and_a_wrong_try_is_not_praised(released):
    tour = opened("escape-ignition")
    if released:
        tour = Tour()
        tour.add("escape-ignition", "Ignition", "", task="Burn B2.", goal=lambda state: state.burning("B2"))
    tour.table.act("place brown A1")
    assert tour.verdict.text.startswith("Your turn")
    tour.table.act("place blue A1")
    assert tour.verdict.text.startswith("Not yet") and instructions(tour) == {"tour"}
    tour.table.act("done")
    tour.back.click()  # Once is enough, however far the reader has gone.
    assert tour.table.game.moves[-1] == "place brown A1"
    tour.table.act("place blue B2")
    assert tour.verdict.text.startswith("That's it")


def test_a_goal_may_ask_about_a_chamber_that_has_collapsed():
    tour = Tour()
    tour.add("escape-hazards", "Clear up", "", task="Empty B2.", goal=lambda state: not state.chambers["B2"])
    tour.table.act("place blue B2")
    assert tour.verdict.text.startswith("Not yet")


def test_a_goal_that_is_too_far_to_search_for_is_not_called_missed():
    visit = Visit(station.scenario("circle-placing"), lambda state: state.pawns.get("a2") == 1 and state.turns)
    visit.game.play("place a1")
    assert visit.standing == "trying"


def test_every_promised_refusal_is_given_by_clicking_what_the_words_say(tour):
    promising = [stop.scenario for stop in stops(tour) if "refused" in stop.text + stop.task]
    assert promising and promising == [name for name in PROMISES if name.startswith(tour.table.game.variant.game)]
    for name in promising:
        words, actions, rule = PROMISES[name]
        assert words in go(tour, name).task
        for action in actions:
            target = next(each for each in tour.table.canvas.scene.targets if each.action == action)
            with tour.table.reporting():
                tour.table.canvas.click(target.x * DENSITY, target.y * DENSITY)
            assert tour.table.notice.text.endswith(f"(Rule: {rule})"), action
            assert tour.verdict.text.startswith("Your turn")
        tour.solve.click()
        assert not tour.table.notice.text


def test_the_stops_keep_their_released_titles(tour):
    """A bookmark is a title."""
    parts = read_parts(source(tour.table.game.variant.game, release(FIRST) / "notebooks"))
    released = re.findall(r'tour\.add\(\s*"([^"]+)",\s*"([^"]+)"', parts[0].code)
    assert released and set(released) <= {(stop.scenario, stop.title) for stop in tour.stops}


# One source


@pytest.mark.parametrize("game", ["escape", "circle"])
def test_the_app_opens_with_its_nav_bar_and_runs_only_the_first_stop(game, monkeypatch):
    ran = []
    monkeypatch.setattr(tour_player, "run_cell", lambda code, names: ran.append(code) or run_cell(code, names))
    [page] = run_cell(app_cell(json.loads(source(game))), {})
    assert any(isinstance(child, NavBar) for child in page.children)
    assert sum('scenario("' in code for code in ran) == 1 and not any("Board(" in code for code in ran)
    assert "Every fact" in source(game) and "Every fact" not in page.words.value
    assert app_cell(json.loads(source(game, release(FIRST) / "notebooks"))) is None


@pytest.mark.parametrize("game", ["escape", "circle"])
def test_each_stop_has_short_cells_that_can_be_run_again_and_ends_in_a_board(game):
    opening, *parts, _ = read_parts(source(game))
    cells = [cell.source for part in (opening, *parts) for cell in part.cells if cell.is_code]
    assert max(len(cell.splitlines()) for cell in cells) <= 20
    assert all(part.cells[-1].source.startswith("Board(") for part in parts)
    names = {}
    cells = [cell for cell in cells if not cell.startswith("Board(")]
    first = [run_cell(cell, names) for cell in cells]
    again = [run_cell(cell, names) for cell in reversed(cells)]
    assert repr(again[::-1]) == repr(first)


def test_changing_a_move_changes_the_tour():
    tour = opened("escape-gas", 'play(choking, "flee B1")', 'play(choking, "flee A2")')
    assert tour.table.game.undone == ["done", "flee A2"]


def test_changing_a_goal_changes_the_task():
    tour = opened("escape-ignition", 'state.burning("B2")', 'state.has("A1", "overload")')
    tour.table.act("place blue A1")
    assert tour.verdict.text.startswith("That's it")


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ('play(choking, "flee B2")', "B2 is not adjacent to A1"),
        ('play(chocking, "flee B1")', "NameError"),
        ('scenario("escape-fire")', "must go on from the first"),
    ],
)
def test_a_slip_in_one_stop_is_explained_and_leaves_the_others_open(slip, said):
    tour = opened("escape-gas", 'play(choking, "flee B1")', slip)
    assert "Gas drives you out" in tour.notice.text and said in tour.notice.text
    tour.next.click()
    assert not tour.notice.text and tour.verdict.text.startswith("Your turn")


def test_a_notebook_with_no_stops_or_no_file_is_explained(tmp_path):
    with pytest.raises(station.StationError, match="no stops"):
        TourPlayer('{"cells": []}')
    with pytest.raises(station.StationError, match="renamed"):
        TourPlayer.from_file(tmp_path / "renamed.ipynb")


def test_a_board_shows_before_and_after():
    before = station.scenario("escape-breach")
    pictures = Board(before, before.state.play("remove red")).picture.value.split("After")
    assert ["1 red (breach)" in picture for picture in pictures] == [True, False]
