"""What a table teaches with: odds on the board, Counting, its words, its animations and the quiz."""

import json
import re
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import station
from station.core.bots import about_bot, built_in
from station.core.calibration import verdict
from station.drawing.scene import Label
from station.escape.hands import next_hands, working
from station.escape.odds import threats
from tests.core.test_quiz import fits
from tests.lessons.pages import words
from tests.widgets.test_table import no_pauses, press  # noqa: F401
from widgets import Table
from widgets.frame.charts.words import lift_words
from widgets.games.counts import short_percent
from widgets.games.registry import views_of

SAMPLES = Path(__file__).parents[1] / "samples"


def on_the_board(table):
    scene = table.canvas.scene
    return {shape.text: shape.size for shape in (*scene.shapes, *scene.frame(1)) if isinstance(shape, Label)}


def play_on(table, until, guess=lambda question: 50):
    while not until(table):
        if question := table.quizzing.question:
            press(table, f"guess {guess(question)}")
        else:
            press(table, list(table.moves.labels)[table.game.cursor * 7 % len(table.moves.labels)])


def is_over(table):
    return table.game.state.outcome is not None


def test_the_odds_show_once_with_the_bags_beside_the_board_and_the_chambers_on_it():
    table = Table(station.scenario("escape-station"), "person")
    state, labels, stock = table.game.state, on_the_board(table), words(table._face.stock)
    for colour, count in state.bag.items():
        assert f"{colour} {count} {short_percent(Fraction(count, sum(state.bag.values())))}" in stock
    risks = [each.burn.chance for name, each in threats(state).items() if not state.burning(name) and each.burn.ways]
    assert risks and all(labels[short_percent(chance)] >= 20 for chance in risks)
    harms = {short_percent(harm.chance) for each in threats(state).values() for harm in (each.burn, each.collapse)}
    assert {text for text in labels if "%" in text} <= harms and "%" not in words(table.odds)
    table.show_odds.value = False
    assert not any("%" in text for text in (*on_the_board(table), words(table._face.stock)))


@pytest.mark.parametrize("preset", ["classic", "tiny-bag"])
def test_the_list_of_the_bag_has_a_dot_for_each_candy(preset):
    table = Table(preset, seed=1)
    table.quick.click()
    heaps = re.findall(r'<path d="([^"]*)" stroke="#0006"', table._face.stock.value)
    dots = [sum(int(length) // 10 + 1 for length in re.findall(r"h(\d+)", heap)) for heap in heaps]
    assert dots == [table.game.state.bag.get(colour, 0) for colour in table.game.variant.colours]


@pytest.mark.parametrize("preset", ["classic", "escape-pods", "circle-dice"])
def test_every_word_on_the_board_is_html_and_none_is_painted(preset):
    game, seen = station.Game(preset, 1), set()
    game.finish()
    for state in game.states[::5] + game.states[-1:]:
        scene = views_of(game.variant).paint_odds(state.view(0), state.legal_moves(), "", True)
        wordless, lifted, _ = lift_words(scene)
        painted = [each.text for each in (*wordless.shapes, *scene.frame(1)) if isinstance(each, Label)]
        assert not re.search("[A-Za-z]{3}", " ".join(painted))
        seen |= {each.text for each in lifted}
    assert game.state.prompt() in seen and seen & {"Round 1", "Level 1 of 4"}


def test_the_tools_are_put_away_and_stay_out_once_chosen():
    table, again = Table(seed=1), Table()
    assert table.drawers.opened == ""
    table.drawers.press("Chances")
    table._setup.start.click()
    again.restore(table.record)
    assert table.drawers.opened == again.drawers.opened == "Chances"
    again.drawers.press("Chances")
    assert again.drawers.opened == "" and "tools" not in json.loads(again.record)
    again.restore((SAMPLES / "record-1-tools.json").read_bytes())
    assert again.drawers.opened == "Replay and save"


def test_inner_circle_shows_each_pawns_chance_only_when_asked():
    table = Table("hidden-dots", "person", seed=1)
    table.quick.click()
    assert "picked at random" in words(table.odds) and not any("%" in text for text in on_the_board(table))
    table.work_out.value = True
    assert "chance to reach" in words(table.odds) and any("%" in text for text in on_the_board(table))


@pytest.mark.parametrize("put_back", [False, True])
def test_counting_lists_every_hand_and_each_count_is_its_ways(put_back):
    table = Table(station.load("classic").replace(replacement=put_back), "person", seed=1)
    table.quick.click()
    table.counting.value = True
    state = table.game.state
    hands, size = next_hands(state), sum(state.bag.values())
    assert table.odds.value.split("</table>")[0].count("<tr><td>") == len(hands) + 1 == 22
    assert sum(hands.values()) == (size**2 if put_back else comb(size, 2))
    for hand, ways in hands.items():
        assert eval(working(state, hand).replace("×", "*").replace("÷", "/").removesuffix(" orders")) == ways


def test_counting_sums_up_when_the_hands_are_many():
    table = Table(station.load("classic").replace(draws=4), "person", seed=1)
    table.quick.click()
    table.counting.value = True
    assert "other hands" in table.odds.value and "sl-every-hand" not in table.odds.value


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_every_bot_is_explained_where_it_is_chosen(preset):
    table = Table(preset)
    for bot in built_in(table.game.variant):
        about = about_bot(table.game.variant, bot)
        assert about in words(table._setup.bots) and "of its own" not in about


def test_a_player_who_has_escaped_is_told_so_and_why_they_still_draw():
    game = station.Game("classic", 7)
    while not (game.state.pawns and game.state.pawns[0].fate == "escaped"):
        game.step("loner")
    told = words(Table(game, ["person", "loner", "loner"])._face.standing)
    assert told.startswith("Player 1 has escaped, and won!") and "still draw" in told


def test_a_draw_and_a_collapse_are_animated_and_end_on_the_position():
    game, seen = station.Game("cramped", 1), set()
    while game.state.outcome is None:
        game.step()
        scene = views_of(game.variant).paint(game.state, (), "")
        drew = game.moves[-1].startswith("draw") and game.state.hand
        fell = any(event.rule == "Collapse" and event.at in game.state.gone for event in game.state.events)
        if drew or fell:
            seen.add("collapse" if fell else "draw")
            assert scene.seconds >= 0.4 and scene.frame(0.3) != scene.frame(0.6) != scene.frame(1)
    assert seen == {"draw", "collapse"}


def test_a_bad_seed_or_file_is_refused_in_plain_words():
    table = Table(seed=1)
    table._setup.seed.value = "-1"
    table._setup.start.click()
    assert "such as 42" in table.notice.text and "**" not in table.notice.text
    for contents in (b"{", b"[]", b'{"format": 1, "moves": 3}'):
        with pytest.raises(station.RecordError, match="not a saved game"):
            table.upload.receive("game.json", contents)
    with pytest.raises(station.RecordError, match="cut short at line 3"):
        table.upload.receive("game.json", b'{\n"format": 1,\n}')
    with pytest.raises(station.RecordError, match="draws: 99 is not allowed"):
        table.upload.receive(
            "game.json", b'{"format": 1, "moves": [], "variant": {"game": "escape", "rules": {"draws": 99}}}'
        )


def test_play_again_takes_newly_chosen_rules():
    table = Table("tiny-bag", seed=3)
    play_on(table, is_over)
    table._setup.preset.label = "Cramped station"
    assert "Play again" in table.notice.text
    press(table, "again")
    assert table.game.variant.name == "Cramped station" and not is_over(table)


def test_a_press_that_was_meant_for_an_earlier_offer_does_nothing():
    table = Table(seats="person", seed=1)
    message = {"action": "start B1", "serial": table.moves.bar.offer["serial"]}
    table.moves.hear(message)
    table.moves.hear(message | {"action": "start B2"})
    assert table.game.moves == ["start B1"]


@pytest.mark.parametrize("rules", ["classic", station.load("inner-circle").replace(pawns=2, patience=8)])
def test_the_quiz_pauses_with_the_odds_hidden_survives_a_reload_and_ends_with_a_verdict(rules):
    table, again = Table(rules, "person", seed=2), Table(rules)
    table.quizzing.switch.value = True
    play_on(table, lambda table: table.quizzing.question)
    assert "What is the chance that" in table.prompt.value and list(table.moves.labels) == ["guess"]
    assert table.odds.value == table._face.link.value == "" and not any("%" in text for text in on_the_board(table))
    with pytest.raises(station.StationError, match="guess first"):
        table.act(table.quizzing.move)
    play_on(
        table, lambda table: table.quizzing.quiz.guesses, lambda question: round(100 * question.ways / question.total)
    )
    assert "You said" in table.quizzing.card.value and "Exact chance" in table.quizzing.card.value
    again.restore(table.record)
    assert again.quizzing.quiz == table.quizzing.quiz and again.quizzing.switch.value
    play_on(again, is_over, lambda question: round(100 * question.ways / question.total))
    assert "<h3>Well calibrated</h3>" in again.quizzing.card.value
    made = list(again.quizzing.quiz.guesses)
    press(again, "again")
    assert again.quizzing.quiz.guesses == made and not is_over(again)
    play_on(again, lambda table: table.quizzing.question)
    again._setup.start.click()
    assert again.quizzing.quiz.guesses == []


def test_a_records_quiz_is_checked_and_its_words_stay_text():
    table = Table(seed=1)
    guess = {"event": "<img src=x>", "percent": 5, "ways": 1, "total": 2, "happened": True}
    record = json.loads(table.record) | {"switches": ["quiz"]}
    table.restore(json.dumps(record | {"quiz": {"guesses": [guess]}}))
    assert "&lt;img" in table.quizzing.card.value and "<img" not in table.quizzing.card.value
    with pytest.raises(station.RecordError, match="quiz"):
        table.restore(json.dumps(record | {"quiz": {"guesses": [guess | {"ways": 3}]}}))


def test_a_player_who_remembers_every_dot_that_has_shown_is_well_calibrated():
    def from_memory(question):
        shown = {}
        for state in table.game.states:
            shown |= state.showing if state.level == table.game.state.level else {}
        space = table.quizzing.move.split()[1]
        return 100 if fits(question, shown[space]) else 0

    table = Table("inner-circle", seed=3)
    table.quizzing.switch.value = True
    play_on(table, lambda table: len(table.quizzing.quiz.guesses) == 10, from_memory)
    guesses = table.quizzing.quiz.guesses
    assert verdict(guesses) == "Well calibrated" and {guess.percent for guess in guesses} == {0, 100}
    assert all(guess.said == guess.exact == guess.happened for guess in guesses)
    assert f"Exact chance {guesses[-1].percent}" in words(table.quizzing.card)


def test_a_reload_keeps_the_pawn_that_a_question_is_about():
    table, again = Table("real-doubt", seed=1), Table()
    table.quizzing.switch.value = True
    table.quick.click()
    press(table, lift := table.game.state.legal_moves()[3])
    again.restore(table.record)
    assert f"the pawn on {lift.args[0]}" in again.prompt.value and again.prompt.value == table.prompt.value
    again.quizzing.quiz.chosen = (again.game.cursor, again.game.state.legal_moves()[0])
    again.pause()
    assert again.canvas.scene.shapes != table.canvas.scene.shapes  # The pawn in question glows.
    again.restore(table.record)
    assert again.canvas.scene.shapes == table.canvas.scene.shapes
    press(again, "guess 50")
    assert again.game.moves[table.game.cursor] == lift and len(again.quizzing.quiz.guesses) == 1


def test_a_saved_question_opens_whole():
    table = Table()
    table.restore((SAMPLES / "record-1-quiz.json").read_bytes())
    saved = json.loads((SAMPLES / "record-1-quiz.json").read_text(encoding="utf-8"))["quiz"]
    assert table.quizzing.quiz.model_dump(mode="json") == saved
    assert table.quizzing.move == saved["chosen"][1] and list(table.moves.labels) == ["guess"]
