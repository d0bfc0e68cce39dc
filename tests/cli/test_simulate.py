import json
import socket

import pytest

import station
from station.analysis.figures import figures


def test_simulate_prints_and_saves_what_the_library_finds(command, tmp_path):
    results = station.simulate("classic", bots=["loner", "helper", "random"], games=500, seed=1)
    words = ("simulate", "classic", "--bots", "loner, helper,Random", "--games", 500, "--seed", 1, "--workers", 2)
    assert command(*words, "--csv", tmp_path / "games.csv") == (0, f"{results}\n", "")
    assert (tmp_path / "games.csv").read_text() == results.to_csv()
    summary = json.loads(command(*words, "--json")[1])
    assert (
        summary["engine"] == "compiled"
        and summary["rates"]["killed"]["seats"][2]["low"] == results.rate("killed", 2).low
    )


def test_one_game_is_still_valid_json(command):
    summary = json.loads(command("simulate", "inner-circle", "--games", 1, "--json")[1], parse_constant=pytest.fail)
    assert summary["means"]["turns"]["low"] is None


def test_sweep_takes_lists_and_ranges(command):
    code, out, _ = command(
        "sweep", "classic", "--vary", "draws=1..2,4", "--vary", "Replacement=true", "--games", 9, "--json"
    )
    assert code == 0
    assert [point["settings"] for point in json.loads(out)] == [{"draws": n, "replacement": True} for n in (1, 2, 4)]


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("simulate clasic", '"classic"'),
        ("simulate classic --games 0", "1 to"),
        ("simulate classic --bots greedy", "loner"),
        ("simulate classic --csv no/such/folder.csv", "folder"),
        ("sweep classic --vary capacity", "capacity=6,8,10"),
        ("sweep classic --vary capacity=9..3", "upward"),
        ("sweep classic --vary capacity=3 --vary capacity=4", "twice"),
        ("sweep classic --vary capacity=3,ten", "2 to 30"),
    ],
)
def test_bad_input_gets_one_message(command, words, cure):
    code, out, err = command(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1) and cure in err


def test_a_scheduler_that_does_not_answer_gets_one_message(command):
    pytest.importorskip("distributed")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, _, err = command("sweep", "classic", "--vary", "draws=1", "--scheduler", address)
    assert code == 2 and "no Dask scheduler answers" in err


def test_the_report_has_every_figure_and_the_panel_of_bots(command):
    words = ("simulate", "inner-circle", "--bots", "greedy", "--games", 100, "--seed", 1, "--report")
    found, text = json.loads(command(*words, "--json")[1]), command(*words)[1]
    assert list(found["figures"]) == list(figures(station.load("inner-circle"))) and "rates" in found
    assert list(found["panel"]) == ["greedy", "random", "search"] and found["warnings"][0] in text
    assert found["panel"]["greedy"]["turns"] == found["means"]["turns"] and found["summary"] in text


def test_tune_prints_and_saves_what_the_library_finds(command, tmp_path):
    goals, vary = {"wins": (0.45, 0.55), "turns@random": (None, 20)}, {"draws": None, "bag": None, "capacity": [4, 5]}
    start = station.load("classic").replace(players=4)
    found = station.tune(start, goals, bots="loner", lineups=["helper"], vary=vary, games=50_000, seed=1)
    words = "tune classic --goal wins=45%..0.55 --goal turns@random=..20 --bots loner --bots helper --games 50000"
    words = (*words.split(), "--vary", "draws,bag", "--vary", "capacity=4..5", "--seed", 1, "--set", "players=4")
    assert command(*words, "--out", tmp_path / "best.toml")[:2] == (0 if found.met else 3, f"{found}\n")
    assert station.load(tmp_path / "best.toml") == found.best.variant
    assert json.loads(command(*words, "--json")[1]) == found.to_dict()


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--goal wins", "two dots"),
        ("--goal wins=0.5", "two dots"),
        ("--goal wins=0...5", "two dots"),
        ("--goal wins=0..1 --goal wins=0..0.5", "twice"),
        ("--goal wins=45..55", "0.45 or 45%"),
        ("--goal fun=0..1", "no figure called"),
        ("--goal wins=0..1 --vary spots", "nothing called"),
        ("--goal wins=0..1 --bots loner,loner", "2 bots for 3 players"),
        ("--goal wins=0..1 --seconds -1", "seconds"),
        ("--goal wins=0..1 --set players", "with its value"),
        ("--goal wins=0..1 --set players=9", "2 to 5"),
        ("--goal wins=0..1 --out no/such/best.toml", "--out"),
    ],
)
def test_tune_refuses_bad_input_in_one_line(command, words, says):
    code, out, error = command("tune", "classic", *words.split())
    assert (code, out, error.count("\n")) == (2, "", 1) and says in error
