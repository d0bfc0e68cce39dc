"""Inner Circle's own rules at a table, and in its kit."""

import pytest

import station
from widgets import Table
from widgets.games.circle.drawing import paint_with_odds
from widgets.games.circle.kit import kit


def test_a_person_rolls_the_die_after_the_quiz_has_asked_about_it():
    game = station.Game("circle-dice", 1)
    while game.state.phase != "roll":
        game.step("greedy")
    table = Table(game, "person")
    assert table.moves.labels == {"roll": "Roll"}
    assert "The die" in table.odds.value and "dots" not in table.odds.value
    table.quizzing.switch.value = True
    table.act("guess 50")
    assert table.game.state.rolled and [guess.total for guess in table.quizzing.quiz.guesses] == [4]


@pytest.mark.parametrize("preset", ["circle-dice", "circle-hunt"])
def test_every_move_of_a_game_can_be_clicked(preset):
    game = station.Game(preset, 3)
    game.finish("greedy")
    for state, move in zip(game.states, game.moves, strict=False):
        scene = paint_with_odds(state.view(0), state.legal_moves(), "", work_out=False)
        target = next(target for target in scene.targets if target.action == move)
        assert scene.action_at(target.x, target.y) == move
    assert {rule for state in game.states for rule in state.fired} == set(game.variant.rules_in_force())


def test_the_kit_gives_just_the_rules_in_force():
    words = ["dots under", "<b>Roll</b>", "Swap.", "Extra turn.", "changes direction", "Capture."]
    pages = [kit(station.load(preset)) for preset in ("inner-circle", "circle-dice", "circle-hunt")]
    found = [[word for word in words if word in page] for page in pages]
    assert found == [words[:1], words[1:4], words[:1] + words[4:]]
