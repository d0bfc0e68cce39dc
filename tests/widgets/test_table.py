import base64
import re

import pytest

import station
from widgets import Board, Table
from widgets.games.canvas import DENSITY, SceneCanvas

CLASSIC = station.load("classic")


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    async def at_once(self, seconds):
        pass

    monkeypatch.setattr(Table, "wait", at_once)


def click(table, action):
    target = next(
        t for t in table.canvas.scene.targets if t.action == action and table.canvas.scene.action_at(t.x, t.y) == action
    )
    with table.reporting():
        table.canvas.click(target.x * DENSITY, target.y * DENSITY)


def press(table, action):
    """As the bar of moves would send it."""
    assert action.startswith("guess ") or action in table.moves.labels
    table.moves.hear({"action": action, "serial": table.moves.bar.offer["serial"]})


def record(table):
    return base64.b64decode(re.search(r"base64,([^\"]*)", table.download.value)[1])


@pytest.mark.parametrize("preset", station.presets())
def test_a_person_finishes_every_preset_with_the_bar_of_moves(preset, monkeypatch):
    monkeypatch.setattr(SceneCanvas, "show", lambda *_, animate: None)  # Each scene is still made, but not sent.
    table = Table(preset, seed=3)
    while not table.game.state.outcome:
        assert table.game.state.to_move in (0, None) and len(table.game.state.legal_moves()) > 1
        press(table, list(table.moves.labels)[table.game.cursor * 7 % len(table.moves.labels)])
    assert "Game over" in table.prompt.value and table.moves.labels == {"again": "Play again"}


@pytest.mark.parametrize("name", ["escape-jettison", "escape-spill", "escape-unseal", "escape-rescue", "circle-moving"])
def test_every_legal_move_can_be_clicked_on_the_board(name):
    for move in station.scenario(name).state.legal_moves():
        game = station.scenario(name)
        start, table = game.cursor, Table(game, "person")
        if move.verb in ("place", "push"):
            click(table, f"hold {move.args[0] if move.verb == 'place' else 'green'}")
        click(table, move)
        assert game.moves[start] == move


def test_a_refused_click_names_the_rule_and_changes_nothing():
    table = Table(station.scenario("escape-breach"), "person")
    before = table.game.moves
    click(table, "move B1")
    assert "Rule: Breach" in table.notice.text and table.game.moves == before


def test_undo_goes_back_to_the_persons_choice_and_redo_returns():
    table = Table("inner-circle", seed=1)
    click(table, "place a1")
    after = table.game.moves
    table.undo.click()
    assert len(after) == 3 and table.game.moves == after[:1]
    table.redo.click()
    assert table.game.moves == after


def test_autoplay_plays_to_the_end_and_the_scrubber_covers_the_game():
    table = Table(seed=2)
    table.autoplay.value = True
    assert table.game.state.outcome and not table.autoplay.value
    assert table.game.moves == list(station.Game("classic", 2).finish("loner").history)
    length = table.game.cursor
    table.scrubber._handle_custom_msg({"step": 20}, [])
    assert table.game.cursor == 20 and table.scrubber.place == (20, length)


def test_bots_alone_wait_to_be_stepped():
    table = Table(seats="random", seed=1)
    press(table, "step")
    assert table.game.cursor == 1


def test_chance_by_hand_stages_a_position_and_undo_keeps_it():
    table = Table(seats="person", seed=1)
    table.by_hand.value = True
    for action in ("start B1", "start B2", "start B3", "draw green", "draw blue"):
        click(table, action)
    assert table.game.state.chambers["B1"] == ("orange",) and "<td>83</td>" in table._face.stock.value


def test_the_odds_can_be_hidden_and_show_their_counting():
    table = Table(station.scenario("escape-danger"), "person")
    assert "equally likely ways" not in table.odds.value
    table.counting.value = True
    assert f"<b>{496 * 495 // 2:,}</b> equally likely ways" in table.odds.value
    table.show_odds.value = False
    assert table.odds.value == ""


def test_quick_set_up_reaches_the_first_turn():
    table = Table("inner-circle", seed=1)
    table.quick.click()
    assert len(table.game.state.pawns) == 18 and table.game.state.turns == 0


def test_the_set_up_strip_never_throws_a_game_away():
    table = Table(seed=1)
    setup = table._setup
    setup.players.value = 5
    assert table.game.variant.players == 5 and table.seating.seats == ["person", *["loner"] * 4]
    table.quick.click()
    game = table.game
    setup.preset.label = "Cramped station"
    assert table.game is game and "New game" in table.notice.text
    setup.seed.value = "soon"
    setup.start.click()
    assert table.game is game and "whole number" in table.notice.text
    setup.seed.value = "42"
    setup.start.click()
    assert (table.game.variant.name, table.game.variant.players, table.game.seed) == ("Cramped station", 3, 42)


def test_a_downloaded_game_opens_with_its_seats_and_a_bad_one_changes_nothing():
    table, other = Table("hidden-dots", ["random", "person"], seed=4), Table()
    table.quick.click()
    other.upload.receive("game.json", record(table))
    assert (other.game.moves, other.seating.seats) == (table.game.moves, ["random", "person"])
    with pytest.raises(station.RecordError):
        other.upload.receive("game.json", record(table)[:-40])
    assert other.game.moves == table.game.moves


@pytest.mark.parametrize(
    ("written", "seats", "says"),
    [
        (["person", "sabotuer", "helper"], ["person", "person", "helper"], 'as Player 2, and .* mean "saboteur"'),
        (["persn", "Helper ", {}], ["person", "helper", "person"], 'mean "person".* as Player 3'),
        ("helper", ["helper"] * 3, "^$"),
        ("helpr", ["person"] * 3, 'mean "helper"'),
        (["helper"], ["person"] * 3, "not a list of 3 names"),
        (7, ["person"] * 3, "not a list of 3 names"),
    ],
)
def test_no_bot_takes_a_seat_that_a_record_leaves_unclear(written, seats, says):
    game, table = station.Game("classic", 1), Table()
    table.upload.receive("game.json", game.to_json(seats=written).encode())
    assert (table.seating.seats, table.game.moves) == (seats, []) and re.search(says, table.notice.text)


def test_bots_written_in_python_get_their_seats_back():
    seats = ["person", lambda view, rng: view.legal_moves()[0], lambda view, rng: view.legal_moves()[-1]]
    table, again = Table(seats=seats), Table(seats=seats)
    again.seating.seat("person")
    again.restore(table.record)
    assert again.seating.seats == seats and again.notice.text == ""


def test_the_rules_menu_has_each_set_of_rules_once():
    titles = tuple(station.load(name).title for name in station.presets("escape"))
    table = Table(seed=1)
    for players in (2, 4, 3):
        table._setup.players.value = players
        table.quick.click()
        table.restore(table.record)
        table._setup.start.click()
        assert table._setup.preset.options == titles
    table.quick.click()
    for capacity in (4, 5):
        table.propose(CLASSIC.replace(capacity=capacity), "design")
        assert table._setup.preset.options == (*titles, "Classic, changed")


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("how", ["New game", "Play again", "Play again, compact"])
@pytest.mark.parametrize("rules", [CLASSIC.replace(capacity=4, players=4), station.load("inner-circle")])
def test_the_next_game_has_the_rules_that_were_proposed(rules, how, reopened):
    table = Table(CLASSIC.replace(draws=3), seed=1, compact="compact" in how)
    table.act("start B1")
    table.propose(rules, "design")
    if reopened:
        table.restore(table.record)
    assert table.game.variant.rules.draws == 3 and table.game.moves[0] == "start B1"
    table._setup.start.click() if how == "New game" else table.act("again")
    assert table.game.variant == rules and table.other_rules.layout.display == "none"


def test_a_choice_in_the_menu_comes_before_the_proposed_rules():
    table = Table(seed=1)
    table.quick.click()
    table.propose(CLASSIC.replace(capacity=4), "design")
    table._setup.preset.label = "Classic"
    for _ in range(2):
        table._setup.start.click()
        assert table.game.variant == CLASSIC


def test_winning_chances_and_the_hint_are_the_engines_and_name_their_bots():
    table = Table(station.scenario("escape-jettison"), ["person", "saboteur"])
    table.winning.switch.value = True
    rates = station.analysis.winning_chances(table.game.state.view(0), ["loner", "saboteur"])
    assert all(f"<b>{rate.format(rate.value)}</b>" in table.winning.seats.value for rate in rates)
    assert "“loner” and “saboteur”" in table.winning.seats.value and "Player 2" in table.winning.chart.svg
    table.winning.ask.click()
    hints = re.findall(r"<tr><td>(Place [^<]*)</td><td>[^%]*<b>([\d.]+)%", table.winning.hint.value)
    assert len(hints) == 8 and hints[0][1] == "100" and hints[-1][0].endswith("A1") and float(hints[-1][1]) < 90
    click(table, "place yellow B2")
    assert table.winning.hint.value == ""


def test_a_still_board_carries_the_position_as_text():
    assert "B3: 1 yellow (gas), 1 orange (fire). Burning." in Board(station.scenario("escape-station")).picture.value


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_a_table_says_the_aim_until_play_begins(preset):
    table = Table(preset)
    assert "Your aim:" in table._aim.value and not Table(preset, compact=True)._aim.value
    table.quick.click()
    assert table.begun and not table._aim.value
