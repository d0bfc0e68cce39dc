"""The readable engine against counts made by independent programs."""

import json
import statistics
from pathlib import Path
from zlib import crc32

import pytest

import station

SAMPLES = Path(__file__).parents[1] / "samples"
REFERENCE = json.loads((SAMPLES / "reference-counts.json").read_text())
PLAYTHROUGHS = json.loads((SAMPLES / "playthroughs.json").read_text())


def name(case):
    return f"{case['game']}-{case['players']}"


def perft(state, depth):
    moves = state.legal_moves()
    return len(moves) if depth == 1 else sum(perft(state.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", REFERENCE["perft"], ids=name)
def test_perft(case):
    game = station.Game({"game": case["game"], "players": case["players"]}, 0, case["moves"])
    assert perft(game.state, case["depth"]) == case["count"]


@pytest.mark.parametrize("file", PLAYTHROUGHS)
def test_the_examples_of_own_rules_replay(file):
    for played in PLAYTHROUGHS[file]:
        game = station.Game(file.removesuffix(".toml"), 0, played["moves"])
        assert [len(state.legal_moves()) for state in game.states[:-1]] == played["choices"]
        assert (list(game.state.outcome), list(game.state.winners)) == (played["outcome"], played["winners"])


def test_released_seeds_give_the_games_that_they_gave():
    for case in json.loads((SAMPLES / "seeded-games.json").read_text()):
        game = station.Game(station.load(case["preset"]).replace(**case["changes"]), case["seed"])
        game.finish(case["bots"])
        assert (game.cursor, crc32(", ".join(game.moves).encode())) == (case["steps"], case["crc32"])


@pytest.mark.parametrize("case", REFERENCE["random_play"], ids=name)
def test_random_play_is_within_sampling_error(case):
    variant = station.load({"game": case["game"], "players": case["players"]})
    n = 300 if case["game"] == "escape" else 50
    ends = [station.Game(variant, seed).finish() for seed in range(n)]
    for key, values in (
        ("steps_per_game", [len(e.history) for e in ends]),
        ("turns_per_game", [e.turns for e in ends]),
    ):
        assert abs(statistics.mean(values) - case[key]) < 3.5 * statistics.stdev(values) / n**0.5
    for seat, share in enumerate(case[ends[0].WIN]):
        wins = sum(seat in end.winners for end in ends)
        assert abs(wins / n - share) < 3.5 * (share * (1 - share) / n) ** 0.5
