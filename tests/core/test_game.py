import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import station
from station.core.rng import Rng, below

SAMPLES = Path(__file__).parents[1] / "samples"


def finished(seed=7):
    game = station.Game("classic", seed)
    game.finish()
    return game


def test_the_generator_is_splitmix64_and_a_random():
    assert Rng(0).next64() == 0xE220A8397B1DCDAF
    rng = Rng(1)
    assert isinstance(rng, random.Random) and sorted(rng.sample(range(5), 5)) == list(range(5))
    assert {below(rng, 3) for _ in range(50)} == {0, 1, 2}


def test_a_seed_fixes_the_game():
    assert finished(1).moves == finished(1).moves != finished(2).moves


def test_undo_cannot_reroll_whatever_is_played_instead():
    game = station.Game("classic", 5, ["start B1", "start B2", "start B3"])
    first = [game.roll().history[-1] for _ in range(6)]
    game.go_to(2)
    game.play("start A2")
    assert game.undone == [] and [game.roll().history[-1] for _ in range(6)] == first


def test_undo_and_redo_stop_at_the_ends():
    game = station.Game("classic", 1, ["start B1"])
    assert game.redo() == game.state and game.undo() == game.undo() == game.variant.start()
    assert game.redo().pawns[0].at == "B1"


def test_a_refused_move_loses_nothing():
    game = finished()
    game.go_to(1)
    undone = game.undone
    with pytest.raises(station.IllegalMoveError):
        game.play(game.moves[0])
    assert game.undone == undone


def test_moves_are_read_in_any_case():
    assert station.Game("classic", 1, ["  START  b2 "]).moves == ["start B2"]


@pytest.mark.parametrize("seed", [-1, 1.5, "x", 2**64, True])
def test_a_bad_seed(seed):
    with pytest.raises(station.StationError, match="seed"):
        station.Game("classic", seed)


@pytest.mark.parametrize(
    ("bot", "said"), [(lambda view, rng: 1 / 0, "ZeroDivisionError"), (lambda view, rng: "done", "illegal")]
)
def test_a_failing_bot_is_named_with_the_position_and_seed(bot, said):
    with pytest.raises(station.BotError, match=rf"(?s)<lambda>.*{said}.*seed 12.*B2: empty"):
        station.Game("classic", 12).finish(bot)


def test_a_record_resolves_the_variant_and_needs_only_its_three_keys(tmp_path):
    game = finished()
    game.save(tmp_path / "game.json")
    data = json.loads((tmp_path / "game.json").read_text())
    assert data["variant"]["layout"] == ".#.\n###\n.#."
    bare = json.dumps({key: data[key] for key in ("format", "variant", "moves")})
    for text in (
        bare,
        bare.upper().replace("\\N", "\\n").replace("FALSE", "false").replace("TRUE", "true"),
        bare.encode("utf-16"),
    ):
        assert station.Game.from_json(text).state.outcome == game.state.outcome


@pytest.mark.parametrize(
    ("game", "outcome", "steps"), [("escape", ("escaped", "killed", "escaped"), 111), ("circle", ("won", "lost"), 100)]
)
def test_format_1_records_open_whole(game, outcome, steps):
    opened = station.Game.open(SAMPLES / f"record-1-{game}.json")
    assert (opened.seed, opened.cursor, opened.go_to(steps).outcome) == (7, steps - 2, outcome)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"moves": ["start B1", "start B1"]}, "Move 2.*taken"),
        ({"moves": ["strat B1"]}, 'Move 1.*Did you mean "start'),
        ({"moves": [3]}, "moves: item 1"),
        ({"moves": "start B1"}, "list"),
        ({"format": 2}, "newer"),
        ({"seed": "soon"}, "seed"),
        ({"variant": {"game": "escape", "players": 9}}, "variant, players"),
        ({"variant": "classic"}, "table"),
    ],
)
def test_a_wrong_record_names_the_place(change, said):
    with pytest.raises(station.RecordError, match=said):
        station.Game.from_json(json.dumps(json.loads(finished().to_json()) | change))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"variant": {"game": "escape"}, "mvoes": []}', '"mvoes" be "moves"'),
        ('{"moves": [], "moves": []}', "twice"),
        ('{"moves": ["start', "cut short"),
        ("[" * 100_000, "nests"),
        ("[" * 50 + "]" * 50, "nests"),
        ("[]", "table"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_record(text, said):
    with pytest.raises(station.RecordError, match=said):
        station.Game.from_json(text)


def run(*words):
    return subprocess.run([sys.executable, "-m", "station", *map(str, words)], capture_output=True, text=True)


def test_check_describes_a_variant():
    result = run("check", "cramped")
    assert result.returncode == 0 and "4 chambers" in result.stdout and "Capacity: 6" in result.stdout


def test_replay_tells_every_event():
    path = SAMPLES / "record-1-escape.json"
    told = run("replay", path).stdout
    assert all(event.text in told for event in station.Game.open(path).log)


@pytest.mark.parametrize(
    "words", [("check", "clasic"), ("check", SAMPLES), ("replay", SAMPLES / "variant-1-escape.toml")]
)
def test_bad_input_exits_2_with_one_message(words):
    result = run(*words)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
